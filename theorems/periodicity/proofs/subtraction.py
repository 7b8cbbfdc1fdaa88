"""The Grundy values of subtraction games."""

from gamecheck.logic import (
    And,
    Example,
    Expr,
    If,
    Implies,
    Int,
    Neighbour,
    Reason,
    Script,
    computation,
    lemma,
)

from ...grundy.proofs import differs, natural, option_worth
from ...lists import Numbers
from ..definitions.subtraction import (
    SUBTRACTION,
    Pile,
    allows,
    g,
    largest,
    move,
    one_to,
    repeats_between,
)

amounts = Numbers.variable("amounts")
m, n, p, start, take, d, q, r = Int.variables("m n p start take d q r")


@lemma(then=allows(one_to(m), take) == And(take >= 1, take <= m), induction_on=m)
def one_to_lists_the_range(proof: Script) -> None:
    proof.qed(by=[one_to.at(m), allows.at(one_to(m), take), proof.hypothesis().at(m=m - 1)])


@lemma(
    then=And(largest(amounts) >= 0, Implies(allows(amounts, take), take <= largest(amounts))),
    induction_on=amounts,
)
def none_exceeds_the_largest(proof: Script) -> None:
    proof.qed(by=[allows, largest, proof.hypothesis()])


@lemma(given=[r >= 0, r < d, n == d * q + r], then=n % d == r)
def remainders_are_unique(proof: Script) -> None:
    gap = proof.let("gap", n // d - q)
    division = proof.step("divide", And(d * gap == r - n % d, n % d >= 0, n % d < d))
    large = proof.step("a positive multiple is too large", Implies(gap >= 1, d * gap >= d))
    small = proof.step("a negative one is too small", Implies(gap <= -1, d * gap <= -d))
    proof.step("the quotients agree", gap == 0, by=[division, large, small])


@lemma(given=[n >= 0, d >= 1], then=And(n % d >= 0, n % d < d, n % d <= n))
def remainders_are_small(proof: Script) -> None:
    with proof.case("n is its own remainder", n < d):
        proof.step("the quotient is 0", n % d == n, by=remainders_are_unique.at(q=0, r=n))


@lemma(
    given=[take >= 0, take < d],
    then=(n - take) % d == If(take <= n % d, n % d - take, n % d - take + d),
)
def remainder_after_taking(proof: Script) -> None:
    left = n % d - take
    with proof.case("the remainder covers it", left >= 0):
        unique = remainders_are_unique.at(n=n - take, q=n // d, r=left)
        proof.step("the quotient stays", proof.goal, by=unique)
    with proof.case("it does not", left < 0):
        unique = remainders_are_unique.at(n=n - take, q=n // d - 1, r=left + d)
        proof.step("the quotient falls by 1", proof.goal, by=unique)


@lemma(
    given=[m >= 1, n >= 0],
    then=g(one_to(m), n) == n % (m + 1),
    induction_on=n,
    witness=Example({"m": 3, "n": 10}),
    neighbour=lambda proved: Neighbour(
        "g(n) = n mod m",
        then=g(one_to(m), n) == n % m,
        false_at=Example({"m": 2, "n": 2}, by=[proved.at(m=2, n=2)]),
    ),
)
def consecutive(proof: Script) -> None:
    here, value, remainder = Pile.pile(one_to(m), n), g(one_to(m), n), n % (m + 1)
    small = proof.step(
        "both are natural numbers",
        And(value >= 0, remainder >= 0, remainder <= m, remainder <= n),
        by=[natural(SUBTRACTION, here), remainders_are_small.at(d=m + 1)],
    )

    def after_taking(taken: Expr) -> list[Reason]:
        return [
            small,
            one_to_lists_the_range.at(take=taken),
            remainder_after_taking.at(take=taken, d=m + 1),
            proof.hypothesis().at(n=n - taken),
        ]

    to, why = option_worth(SUBTRACTION, here, remainder)
    proof.step(
        "no option has the same remainder",
        value <= remainder,
        by=[*why, move.at(here, to), *after_taking(n - to.heap)],
    )
    to = Pile.pile(one_to(m), n - (remainder - value))
    proof.step(
        "every smaller remainder is some option's",
        value >= remainder,
        by=[differs(SUBTRACTION, here, to), move.at(here, to), *after_taking(remainder - value)],
    )


ONE_OR_TWO = one_to(2)


@lemma(given=n >= 0, then=g(ONE_OR_TWO, n) == n % 3)
def taking_one_or_two(proof: Script) -> None:
    proof.qed(by=consecutive.at(m=2))


@lemma(then=And(repeats_between(ONE_OR_TWO, 3, 0, 2), largest(ONE_OR_TWO) == 2))
def a_window_that_repeats(proof: Script) -> None:
    proof.qed(by=[repeats_between, taking_one_or_two, computation])


ONLY_TWO = Numbers.cons(2, Numbers.nil)


@lemma(then=And(g(ONLY_TWO, 0) == 0, g(ONLY_TWO, 1) == 0, g(ONLY_TWO, 2) != 0))
def taking_two(proof: Script) -> None:
    for heap in (0, 1):
        here = Pile.pile(ONLY_TWO, heap)
        to, why = option_worth(SUBTRACTION, here, 0)
        reasons = [*why, move.at(here, to), allows, allows]
        proof.step(f"a heap of {heap} has no move", g(ONLY_TWO, heap) == 0, by=reasons)
    proof.qed(
        by=[differs(SUBTRACTION, Pile.pile(ONLY_TWO, 2), Pile.pile(ONLY_TWO, 0)), move, allows]
    )


@lemma(
    given=[
        start >= 0,
        p >= 1,
        repeats_between(amounts, p, start, start + largest(amounts)),
        n >= start,
    ],
    then=g(amounts, n + p) == g(amounts, n),
    induction_on=n,
    witness=Example(
        {"amounts": ONE_OR_TWO, "p": 3, "start": 0, "n": 10}, by=[a_window_that_repeats.at()]
    ),
    neighbour=Neighbour(
        "a window of max(S) − 1 heaps is enough",
        given=[
            start >= 0,
            p >= 1,
            repeats_between(amounts, p, start, start + largest(amounts) - 1),
            n >= start,
        ],
        false_at=Example(
            {"amounts": ONLY_TWO, "p": 1, "start": 0, "n": 1}, by=[repeats_between, taking_two.at()]
        ),
    ),
)
def periodicity(proof: Script) -> None:
    end = start + largest(amounts)
    with proof.case("n is in the window", n < end):
        proof.step("as given", proof.goal, by=repeats_between.at(amounts, p, start, end, using=n))
    with proof.case("n is beyond it", n >= end):
        for name, one, other in (("n + p", n + p, n), ("n", n, n + p)):
            here, there = Pile.pile(amounts, one), Pile.pile(amounts, other)
            to, why = option_worth(SUBTRACTION, here, g(amounts, other))
            taken = one - to.heap
            alike = Pile.pile(amounts, other - taken)
            proof.step(
                f"each move from {name} is matched by taking the same amount from the other heap",
                g(amounts, one) <= g(amounts, other),
                by=[
                    *why,
                    move,
                    none_exceeds_the_largest,
                    proof.hypothesis().at(n=n - taken),
                    differs(SUBTRACTION, there, alike),
                ],
            )
