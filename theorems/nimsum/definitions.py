"""The binary digits of natural numbers, and the nim-sum of two."""

from gamecheck.logic import And, Bool, Expr, If, Int, Or, define

NAMESPACE = "binary"  # as in released certificates


@define(Int, Int, returns=Int, decreasing=lambda a, b: a + b)
def xor(a: Expr, b: Expr) -> Expr:
    """The last digits are added modulo 2, and the rest likewise. Negative numbers are given 0."""
    finished = Or(a < 0, b < 0, And(a == 0, b == 0))
    return If(finished, 0, (a + b) % 2 + 2 * xor(a // 2, b // 2))


@define(Int, Int, returns=Int, decreasing="place")
def digit(n: Expr, place: Expr) -> Expr:
    """The last digit is in place 0."""
    return If(place <= 0, n % 2, digit(n // 2, place - 1))


@define(Int, returns=Int, decreasing="n")
def top_place(n: Expr) -> Expr:
    """The place of a positive number's first digit."""
    return If(n <= 1, 0, 1 + top_place(n // 2))


@define(Int, Int, returns=Bool)
def has_top_bit_of(n: Expr, z: Expr) -> Expr:
    return digit(n, top_place(z)) == 1
