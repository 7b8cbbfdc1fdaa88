"""The P-positions or values of an impartial game: a formula with its proof, or a counterexample."""

from .deciding import check_conjecture
from .result import ConjectureResult

__all__ = ["ConjectureResult", "check_conjecture"]
