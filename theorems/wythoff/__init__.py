"""Wythoff's game."""

ORDER = 160
