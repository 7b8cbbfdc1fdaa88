"""Strategies, and how many there are."""

ORDER = 120
