"""Wythoff's game, and the golden ratio in whole numbers."""

from gamecheck.logic import And, Bool, Expr, Int, Or, datatype, define

from ..positions.definitions import Impartial

TwoHeaps = datatype("TwoHeaps", heaps={"first": Int, "second": Int})


@define(TwoHeaps, TwoHeaps, returns=Bool)
def move(at: Expr, to: Expr) -> Expr:
    one, other = at.first - to.first, at.second - to.second
    return And(
        to.first >= 0,
        to.second >= 0,
        Or(And(one > 0, other == 0), And(one == 0, other > 0), And(one > 0, other == one)),
    )


WYTHOFF = Impartial("wythoffs_game", TwoHeaps, move, lambda at: at.first + at.second, ends=[move])


@define(Int, Int, returns=Int)
def excess(x: Expr, n: Expr) -> Expr:
    """This is (x − nφ)(x + n/φ), so for natural numbers it has the sign of x − nφ."""
    return x * x - x * n - n * n


@define(Int, Int, returns=Bool)
def is_golden_pair(low: Expr, high: Expr) -> Expr:
    """For n = high − low, low is ⌊nφ⌋: that is, low ≤ nφ < low + 1."""
    n = high - low
    return And(low >= 0, n >= 0, excess(low, n) <= 0, excess(low + 1, n) > 0)
