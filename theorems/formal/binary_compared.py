"""The definitions of binary digits and the nim-sum, run beside the solver and Python."""

from gamecheck.checking.answers import Answer, suppose
from gamecheck.checking.declare import claim
from gamecheck.checking.domains import Naturals, Several
from gamecheck.games import nim_sum
from gamecheck.logic import And, run

from .binary import digit, has_top_bit_of, top_place, xor


@claim("definitions.xor", over=Several(a=Naturals(), b=Naturals()))
def xor_is_the_solvers(a: int, b: int) -> Answer:
    """The proofs' `xor` is the solver's nim-sum."""
    return bool(run(xor(a, b)) == nim_sum(a, b))


@claim("definitions.digits", over=Several(n=Naturals(), z=Naturals()))
def digits_are_pythons(n: int, z: int) -> Answer:
    """The proofs' `digit`, `top_place` and `has_top_bit_of` agree with Python's bit operations."""
    suppose(z > 0, "a positive z")
    top = z.bit_length() - 1
    bit = n >> top & 1
    return bool(
        run(And(top_place(z) == top, digit(n, top) == bit, has_top_bit_of(n, z) == bool(bit)))
    )
