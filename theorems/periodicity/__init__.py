"""Subtraction games and octal games."""

ORDER = 140
