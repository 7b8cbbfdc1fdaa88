"""Conjectures about the P-positions of an impartial game: a proof, or a counterexample."""

from .deciding import Verdict, check_conjecture

__all__ = ["Verdict", "check_conjecture"]
