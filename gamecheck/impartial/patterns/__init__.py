"""Formulas that fit the labels of small positions. Each is only a guess."""
