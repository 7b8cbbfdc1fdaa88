"""Nim, and Bouton's theorem."""

ORDER = 110
