"""Zermelo's theorem."""

ORDER = 50
