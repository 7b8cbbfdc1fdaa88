"""The nim-sum of two natural numbers, by their binary digits."""

from ...checking.answers import Answer
from ...checking.declare import claim
from ...checking.domains import Naturals, Several
from ...games import nim_sum
from ...logic import And, Expr, If, Int, Or, define, run


@define(Int, Int, returns=Int, decreasing=lambda a, b: a + b)
def xor(a: Expr, b: Expr) -> Expr:
    """The last digits are added modulo 2, and the rest likewise. Negative numbers are given 0."""
    finished = Or(a < 0, b < 0, And(a == 0, b == 0))
    return If(finished, 0, (a + b) % 2 + 2 * xor(a // 2, b // 2))


@claim("definitions.xor", over=Several(a=Naturals(), b=Naturals()))
def xor_is_the_solvers(a: int, b: int) -> Answer:
    """The proofs' `xor` is the solver's nim-sum."""
    return bool(run(xor(a, b)) == nim_sum(a, b))
