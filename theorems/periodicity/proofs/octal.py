"""The periodicity theorem of Guy and Smith."""

from collections.abc import Callable

from gamecheck.logic import (
    And,
    Example,
    Expr,
    If,
    Implies,
    Int,
    Neighbour,
    Not,
    Reason,
    Script,
    lemma,
)

from ...grundy.proofs import adding, differs, natural, option_worth
from ...lists import Numbers, item, length, listing
from ...nimsum.proofs import inverse
from ..definitions.octal import OCTAL, Heaps, g, may_leave, move, repeats_between

code = Numbers.variable("code")
n, p, start, place = Int.variables("n p start place")
heaps_add = adding(OCTAL, OCTAL, OCTAL)


def rule(code: Expr, size: Expr | int, to: Expr) -> list[Reason]:
    return [move.at(Heaps.heap(code, size), to), may_leave.at(code, size, to)]


@lemma(
    then=And(length(code) >= 0, Implies(item(code, place) != 0, place < length(code))),
    induction_on=code,
)
def later_digits_are_zero(proof: Script) -> None:
    proof.qed(by=[item, length, proof.hypothesis()])


TAKE_ONE, TAKE_ONE_AND_SPLIT = listing([0, 3]), listing([0, 4])


@lemma(given=n >= 0, then=g(TAKE_ONE, n) == n % 2, induction_on=n)
def taking_one_alternates(proof: Script) -> None:
    """In 0.3 the only move takes one counter."""
    here, below = Heaps.heap(TAKE_ONE, n), Heaps.heap(TAKE_ONE, n - 1)
    earlier, digits = proof.hypothesis().at(n=n - 1), [item] * 3
    to, why = option_worth(OCTAL, here, n % 2)
    only = proof.step(
        "there is no other move",
        Implies(move(here, to), And(n > 0, to == below)),
        by=[*rule(TAKE_ONE, n, to), *digits],
    )
    proof.step("no option has the value n mod 2", g(TAKE_ONE, n) <= n % 2, by=[*why, only, earlier])
    proof.qed(by=[differs(OCTAL, here, below), *rule(TAKE_ONE, n, below), *digits, earlier])


@lemma(
    then=And(
        *(g(TAKE_ONE_AND_SPLIT, size) == 0 for size in range(3)), g(TAKE_ONE_AND_SPLIT, 3) != 0
    )
)
def splitting_starts_late(proof: Script) -> None:
    """In 0.4 a heap of 3 is the first that has a move."""
    code, digits = TAKE_ONE_AND_SPLIT, [item] * 3
    for size in range(3):
        to, why = option_worth(OCTAL, Heaps.heap(code, size), 0)
        reasons = [*why, *rule(code, size, to), *digits]
        proof.step(f"a heap of {size} has no move", g(code, size) == 0, by=reasons)
    one = Heaps.heap(code, 1)
    split = Heaps.beside(one, one)
    allowed = proof.step(
        "a heap of 3 can be split",
        move(Heaps.heap(code, 3), split),
        by=[*rule(code, 3, split), *digits],
    )
    proof.qed(by=[allowed, differs(OCTAL, Heaps.heap(code, 3), split), heaps_add, inverse])


last_place = length(code) - 1
end = 2 * start + p + last_place
passes_the_test = [p >= 1, repeats_between(code, p, start, end), n >= start]


@lemma(
    given=[start >= 1, *passes_the_test],
    then=g(code, n + p) == g(code, n),
    induction_on=n,
    witness=Example(
        {"code": TAKE_ONE, "p": 2, "start": 1, "n": 10}, by=[repeats_between, taking_one_alternates]
    ),
    neighbour=Neighbour(
        "the test may start from 0",
        given=[start >= 0, *passes_the_test],
        false_at=Example(
            {"code": TAKE_ONE_AND_SPLIT, "p": 1, "start": 0, "n": 2},
            by=[repeats_between, splitting_starts_late.at()],
        ),
    ),
)
def periodicity(proof: Script) -> None:
    with proof.case("n is in the window", n < end):
        proof.step("as given", proof.goal, by=repeats_between.at(code, p, start, end, using=n))
    with proof.case("n is beyond it", n >= end):
        match_every_move(proof, "n + p", n + p, n, earlier=lambda size: size - p)
        match_every_move(proof, "n", n, n + p, earlier=lambda size: size)


def match_every_move(
    proof: Script, name: str, one: Expr, other: Expr, earlier: Callable[[Expr], Expr]
) -> None:
    """Shows that g(one) ≤ g(other): otherwise `one` has an option worth g(other), and resizing its
    larger heap gives `other` such an option too. `earlier` is the lesser of that heap's two sizes.
    """
    here, there = Heaps.heap(code, one), Heaps.heap(code, other)
    to, why = option_worth(OCTAL, here, g(code, other))

    def resized(part: Expr) -> Expr:
        return Heaps.heap(code, part.size + other - one)

    with proof.case(f"{name} has the greater value", g(code, one) > g(code, other)):
        option = proof.step(
            "it has an option of the other's value",
            And(may_leave(code, one, to), OCTAL.value(to) == g(code, other)),
            by=[*why, natural(OCTAL, there), move.at(here, to)],
        )
        left, right = to.left, to.right
        split, on_left = to.is_beside, left.size >= right.size
        taken = one - If(split, left.size + right.size, to.size)
        for shape, condition, larger, alike in (
            ("one heap is left", to.is_heap, to, resized(to)),
            (
                "the left heap is larger",
                And(split, on_left),
                left,
                Heaps.beside(resized(left), right),
            ),
            (
                "the right heap is larger",
                And(split, Not(on_left)),
                right,
                Heaps.beside(left, resized(right)),
            ),
        ):
            with proof.case(shape, condition):
                size = earlier(larger.size)
                large = proof.step(
                    "that heap is in the periodic part, and resizing it gives a move",
                    And(
                        larger == Heaps.heap(code, larger.size),
                        start <= size,
                        size < n,
                        move(there, alike),
                    ),
                    by=[
                        option,
                        may_leave.at(code, one, to),
                        *rule(code, other, alike),
                        later_digits_are_zero.at(place=taken),
                    ],
                )
                proof.step(
                    "the value is kept, so the other heap has an option of its own value",
                    proof.goal,
                    by=[
                        option,
                        large,
                        proof.hypothesis().at(n=size),
                        heaps_add.at(x=left, y=right),
                        heaps_add.at(x=alike.left, y=alike.right),
                        differs(OCTAL, there, alike),
                    ],
                )
