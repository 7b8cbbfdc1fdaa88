"""Conjectures about the P-positions of an impartial game: a proof, or a counterexample."""

from .deciding import ConjectureResult, check_conjecture

__all__ = ["ConjectureResult", "check_conjecture"]
