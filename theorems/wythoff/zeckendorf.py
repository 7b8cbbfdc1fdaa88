"""Zeckendorf's digits, which count 1, 2, 3, 5, 8, … and never have two 1s side by side."""

from gamecheck.logic import (
    And,
    Bool,
    Expr,
    If,
    Int,
    Not,
    Or,
    Reason,
    Script,
    computation,
    define,
    lemma,
)

from .definitions import excess
from .proofs import (
    below_the_floor,
    floors_reflect,
    lower,
    lower_is_at_least_n,
    lower_is_the_floor,
    lower_rises,
    phi_is_below_two,
    reflection,
)
from .roots import isqrt, square, the_floor_by_a_root

n, radicand = Int.variables("n radicand")
one = Bool.variable("one")


@define(Int, returns=Int)
def shrunk(n: Expr) -> Expr:
    """⌊(n + 1)/φ⌋: each digit of n counts as the Fibonacci number before its own."""
    return If(n <= 0, 0, lower(n + 1) - n - 1)


@define(Int, returns=Int)
def without_last_digit(n: Expr) -> Expr:
    return shrunk(n + 1) - 1


@define(Int, returns=Bool)
def ends_in_one(n: Expr) -> Expr:
    return shrunk(n) == shrunk(n + 1)


@define(Int, Bool, returns=Int)
def with_last_digit(n: Expr, one: Expr) -> Expr:
    return n + shrunk(n) + If(one, 1, 0)


@lemma(given=n >= 0, then=And(lower(n) < lower(n + 1), lower(n + 1) <= lower(n) + 2))
def floors_step(proof: Script) -> None:
    above = lower(n) + 1
    growth = excess(above, n) + 3 * above - 4 * n + 1
    proof.step("expand", excess(above + 2, n + 1) == growth, by=excess)
    proof.qed(
        by=[
            lower_rises.at(),
            lower_is_the_floor.at(),
            lower_is_at_least_n.at(),
            reflection.at(x=n, n=above - n),
            phi_is_below_two.at(x=n, n=above - n),
            below_the_floor.at(x=above + 2, n=n + 1),
        ]
    )


@lemma(then=And(lower(0) == 0, lower(1) == 1, lower(2) == 3))
def first_floors(proof: Script) -> None:
    proof.qed(by=computation)


@lemma(
    given=n >= 1,
    then=And(lower(lower(n)) == lower(n) + n - 1, lower(lower(n) + 1) == lower(n) + n + 1),
)
def floors_of_floors(proof: Script) -> None:
    floor = lower(n)
    reflected = [floors_reflect.at(x=x, n=n) for x in (floor, floor + 1)]
    proof.qed(by=[*reflected, floors_step.at(n=floor), lower_is_at_least_n.at()])


def _by_floors(x: Expr) -> list[Reason]:
    """Why the digit functions of x are what they are in terms of ⌊nφ⌋."""
    return [
        without_last_digit.at(x),
        ends_in_one.at(x),
        shrunk.at(x),
        shrunk.at(x + 1),
        first_floors.at(),
    ]


@lemma(
    given=[n >= 0, Not(And(one, ends_in_one(n)))],
    then=And(
        with_last_digit(n, one) >= 0,
        without_last_digit(with_last_digit(n, one)) == n,
        ends_in_one(with_last_digit(n, one)) == one,
    ),
)
def a_digit_may_follow(proof: Script) -> None:
    floors = [
        each.at(n=x)
        for each in (floors_of_floors, floors_step, lower_is_at_least_n)
        for x in (n + 1, n + 2)
    ]
    longer = with_last_digit(n, one)
    proof.qed(by=[with_last_digit.at(n, one), *_by_floors(n), *_by_floors(longer), *floors])


_rest, _digit = without_last_digit(n), If(ends_in_one(n), 1, 0)


@lemma(
    given=n >= 0,
    then=And(
        _rest >= 0,
        shrunk(_rest) >= 0,
        n == _rest + shrunk(_rest) + _digit,
        shrunk(n) == _rest + _digit,
        Not(And(ends_in_one(n), ends_in_one(_rest))),
        Or(n == 0, _rest < n),
    ),
)
def a_number_is_its_digits(proof: Script) -> None:
    k = proof.let("k", _rest + 1)
    between = proof.step(
        "n + 2 lies between two floors",
        And(k >= 1, k <= lower(k), lower(k) < n + 2, n + 2 <= lower(k + 1)),
        by=[
            *_by_floors(n),
            *(lower_is_at_least_n.at(n=x) for x in (k, n + 2)),
            *(floors_reflect.at(x=n + 2, n=x) for x in (k, k + 1)),
        ],
    )
    is_one = lower(k) == n
    proof.qed(
        by=[
            between,
            floors_step.at(n=k),
            floors_step.at(n=n + 1),
            *_by_floors(n),
            *_by_floors(_rest),
            with_last_digit.at(_rest, is_one),
            a_digit_may_follow.at(n=_rest, one=is_one),
        ]
    )


@lemma(
    given=[n >= 0, radicand == 5 * (n * n)], then=(n + isqrt(radicand)) // 2 == n + shrunk(n - 1)
)
def the_floor_by_digits(proof: Script) -> None:
    """⌊nφ⌋ is one more than n − 1 with a 0 after its digits."""
    root = proof.step("it is five squares", radicand == 5 * square(n), by=square)
    proof.qed(by=[root, the_floor_by_a_root.at(), shrunk.at(n - 1), first_floors.at()])
