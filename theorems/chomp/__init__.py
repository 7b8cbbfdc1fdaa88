"""Chomp and strategy stealing."""

ORDER = 70
