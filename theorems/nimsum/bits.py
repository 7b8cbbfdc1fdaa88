"""Python's other operations on the bits of natural numbers, and how they bear on the nim-sum."""

from gamecheck.logic import And, Expr, If, Implies, Int, Or, Script, define, lemma

from .definitions import digit, has_top_bit_of, top_place, xor
from .proofs import (
    closure,
    digits_add_without_carry,
    digits_are_bits,
    has_its_own_top_bit,
    identity,
    zero_only_if_equal,
)

a, b, place = Int.variables("a b place")
NATURAL = [a >= 0, b >= 0]


@define(Int, Int, returns=Int, decreasing="a")
def bit_and(a: Expr, b: Expr) -> Expr:
    last = If(And(a % 2 == 1, b % 2 == 1), 1, 0)
    return If(Or(a <= 0, b <= 0), 0, last + 2 * bit_and(a // 2, b // 2))


@define(Int, Int, returns=Int)
def bit_or(a: Expr, b: Expr) -> Expr:
    return xor(a, b) + bit_and(a, b)


@define(Int, returns=Int, decreasing="n")
def bit_count(n: Expr) -> Expr:
    return If(n <= 0, 0, n % 2 + bit_count(n // 2))


@define(Int, returns=Int, decreasing="n")
def bit_length(n: Expr) -> Expr:
    return If(n <= 0, 0, 1 + bit_length(n // 2))


@define(Int, Int, returns=Int, decreasing="exponent")
def power(base: Expr, exponent: Expr) -> Expr:
    return If(exponent <= 0, 1, base * power(base, exponent - 1))


@lemma(
    given=NATURAL,
    then=And(
        a + b == xor(a, b) + 2 * bit_and(a, b),
        bit_and(a, b) >= 0,
        bit_and(a, b) <= a,
        bit_and(a, b) <= b,
    ),
    induction_on=a + b,
)
def the_carries_are_the_common_bits(proof: Script) -> None:
    """A sum is the nim-sum plus the carries."""
    halves = proof.hypothesis().at(a=a // 2, b=b // 2)
    proof.qed(by=[xor.at(a, b), bit_and.at(a, b), bit_and.at(a // 2, b // 2), halves])


def first_difference(a: Expr, b: Expr) -> Expr:
    return top_place(xor(a, b))


@lemma(
    given=NATURAL,
    then=Implies(a != b, digit(a, first_difference(a, b)) != digit(b, first_difference(a, b))),
)
def unequal_numbers_differ_in_a_digit(proof: Script) -> None:
    proof.qed(
        by=[
            closure.at(a=a, b=b),
            zero_only_if_equal.at(a=a, b=b),
            has_its_own_top_bit.at(z=xor(a, b)),
            has_top_bit_of,
            digits_add_without_carry.at(a=a, b=b, place=first_difference(a, b)),
        ]
    )


@lemma(given=NATURAL, then=And(Implies(a == 0, xor(a, b) == b), Implies(b == 0, xor(a, b) == a)))
def a_sum_with_zero(proof: Script) -> None:
    proof.qed(by=[identity.at(a=a), identity.at(a=b)])


@lemma(
    given=NATURAL,
    then=And(
        (digit(xor(a, b), place) == 0) == (digit(a, place) == digit(b, place)),
        *(Or(digit(n, place) == 0, digit(n, place) == 1) for n in (a, b, xor(a, b))),
    ),
)
def digits_add_modulo_two(proof: Script) -> None:
    proof.qed(by=[digits_add_without_carry, digits_are_bits])
