"""Backward induction."""

ORDER = 30
