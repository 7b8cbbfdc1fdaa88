"""Conjectures about the P-positions of an impartial game."""
