"""A number as its last binary digit and the rest, which is how an automaton reads it."""

from gamecheck.logic import And, Bool, Expr, If, Int, Script, define, lemma

from .bits import bit_and, the_carries_are_the_common_bits
from .definitions import xor
from .proofs import closure

n, a, b = Int.variables("n a b")
one = Bool.variable("one")


@define(Int, returns=Int)
def half(n: Expr) -> Expr:
    return n // 2


@define(Int, returns=Bool)
def is_odd(n: Expr) -> Expr:
    return n % 2 == 1


@define(Int, Bool, returns=Int)
def doubled(n: Expr, one: Expr) -> Expr:
    return 2 * n + If(one, 1, 0)


@lemma(given=n >= 0, then=And(half(n) >= 0, n == 2 * half(n) + If(is_odd(n), 1, 0)))
def a_number_is_its_digits(proof: Script) -> None:
    proof.qed(by=[half, is_odd])


@lemma(
    given=n >= 0,
    then=And(doubled(n, one) >= 0, half(doubled(n, one)) == n, is_odd(doubled(n, one)) == one),
)
def any_digit_may_follow(proof: Script) -> None:
    proof.qed(by=[half, is_odd, doubled])


@lemma(
    given=[a >= 0, b >= 0],
    then=And(
        xor(a, b) >= 0,
        half(xor(a, b)) == xor(half(a), half(b)),
        is_odd(xor(a, b)) == (is_odd(a) != is_odd(b)),
    ),
)
def the_nim_sum_goes_by_digits(proof: Script) -> None:
    proof.qed(by=[half, is_odd, xor.at(a, b), closure.at()])


@lemma(
    given=[a >= 0, b >= 0],
    then=And(
        bit_and(a, b) >= 0,
        half(bit_and(a, b)) == bit_and(half(a), half(b)),
        is_odd(bit_and(a, b)) == And(is_odd(a), is_odd(b)),
    ),
)
def common_bits_go_by_digits(proof: Script) -> None:
    unfolded = [bit_and.at(a, b), bit_and.at(half(a), half(b)), bit_and.at(a // 2, b // 2)]
    proof.qed(by=[half, is_odd, *unfolded, the_carries_are_the_common_bits.at()])
