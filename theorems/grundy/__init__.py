"""Grundy values and sums of games."""

ORDER = 130
