"""Misère Nim and Moore's Nim."""

ORDER = 150
