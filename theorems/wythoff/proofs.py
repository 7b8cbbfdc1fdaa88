"""Wythoff's theorem, without real numbers.

Everything comes from φ = 1 + 1/φ, which in whole numbers says that x < nφ exactly when x + n > xφ.
"""

from gamecheck.logic import (
    And,
    Example,
    Expr,
    If,
    Implies,
    Int,
    Neighbour,
    Not,
    Or,
    Reason,
    Script,
    define,
    lemma,
)

from ..positions.proofs import forcing
from .definitions import WYTHOFF, TwoHeaps, excess, is_golden_pair, move

a, b, c, d, i, m, n, x, y = Int.variables("a b c d i m n x y")


@lemma(then=excess(x + n, x) == -excess(x, n))
def reflection(proof: Script) -> None:
    proof.qed(by=excess)


@lemma(given=[x >= 0, x <= n, n > 0], then=excess(x, n) < 0)
def phi_exceeds_one(proof: Script) -> None:
    proof.step("the products are in order", And(x * x <= x * n, n * n > 0))
    proof.qed(by=excess)


@lemma(then=And(excess(0, 0) == 0, Implies(x > 0, excess(x, 0) > 0)))
def multiples_start_at_zero(proof: Script) -> None:
    proof.qed(by=excess)


@lemma(given=[x >= 0, n >= 0, x + n > 0], then=excess(x, n) != 0, induction_on=x + n)
def phi_is_irrational(proof: Script) -> None:
    """By descent: if x/n were φ, so would n/(x − n) be."""
    proof.qed(
        by=[
            multiples_start_at_zero.at(),
            phi_exceeds_one.at(),
            reflection.at(x=n, n=x - n),
            proof.hypothesis().at(x=n, n=x - n),
        ]
    )


@lemma(then=excess(x + 1, n) == excess(x, n) + 2 * x + 1 - n)
def one_more(proof: Script) -> None:
    proof.qed(by=excess)


@lemma(given=[x >= 0, n >= 0, x <= y, excess(x, n) > 0], then=excess(y, n) > 0, induction_on=y)
def larger_stays_above(proof: Script) -> None:
    proof.qed(
        by=[
            phi_exceeds_one.at(),
            multiples_start_at_zero.at(),
            one_more.at(x=y - 1),
            proof.hypothesis().at(y=y - 1),
        ]
    )


@lemma(given=[n >= 0, x > 2 * n], then=excess(x, n) > 0)
def phi_is_below_two(proof: Script) -> None:
    proof.qed(by=[multiples_start_at_zero.at(), reflection, phi_exceeds_one.at(x=n, n=x - n)])


@define(Int, Int, returns=Int, decreasing="x")
def last_not_above(x: Expr, n: Expr) -> Expr:
    return If(And(x > 0, excess(x, n) > 0), last_not_above(x - 1, n), x)


@lemma(
    given=[x >= 0, n >= 0, excess(x + 1, n) > 0],
    then=is_golden_pair(last_not_above(x, n), last_not_above(x, n) + n),
    induction_on=x,
)
def counting_down_finds_the_floor(proof: Script) -> None:
    proof.qed(
        by=[
            last_not_above.at(x, n),
            is_golden_pair.at(x, x + n),
            phi_exceeds_one.at(),
            multiples_start_at_zero.at(),
            proof.hypothesis().at(x=x - 1),
        ]
    )


@define(Int, returns=Int)
def lower(n: Expr) -> Expr:
    """⌊nφ⌋. The pair is (lower(n), lower(n) + n)."""
    return last_not_above(2 * n, n)


@lemma(given=n >= 0, then=And(lower(n) >= 0, excess(lower(n), n) <= 0, excess(lower(n) + 1, n) > 0))
def lower_is_the_floor(proof: Script) -> None:
    proof.qed(by=[lower, counting_down_finds_the_floor, phi_is_below_two, is_golden_pair])


@lemma(given=[x >= 0, n >= 0], then=And(lower(n) >= 0, (x <= lower(n)) == (excess(x, n) <= 0)))
def below_the_floor(proof: Script) -> None:
    proof.qed(by=[lower_is_the_floor.at(), larger_stays_above])


@lemma(then=is_golden_pair(a, b) == And(a >= 0, b >= a, a == lower(b - a)))
def pairs_by_difference(proof: Script) -> None:
    floor = [below_the_floor.at(x=low, n=b - a) for low in (a, a + 1)]
    proof.qed(by=[is_golden_pair, *floor])


@lemma(given=n >= 0, then=And(lower(n) >= n, lower(0) == 0))
def lower_is_at_least_n(proof: Script) -> None:
    proof.qed(by=[below_the_floor, phi_exceeds_one.at(x=n), multiples_start_at_zero.at(x=1)])


@lemma(given=[x >= 0, n >= 0, x + n > 0], then=(x <= lower(n)) == (x + n > lower(x)))
def floors_reflect(proof: Script) -> None:
    proof.qed(by=[below_the_floor.at(), below_the_floor, reflection.at(), phi_is_irrational.at()])


@lemma(given=n >= 0, then=lower(n) < lower(n + 1))
def lower_rises(proof: Script) -> None:
    floor = lower(n)
    growth = proof.step(
        "expand", excess(floor + 1, n + 1) == excess(floor, n) + floor - 3 * n - 1, by=excess
    )
    proof.qed(by=[growth, lower_is_the_floor.at(), phi_is_below_two, below_the_floor])


@lemma(given=[i >= 0, i < n], then=lower(i) < lower(n), induction_on=n)
def lower_is_increasing(proof: Script) -> None:
    proof.qed(by=[lower_rises.at(n=n - 1), proof.hypothesis().at(n=n - 1)])


@lemma(given=[i >= 0, n >= 1], then=lower(i) != lower(n) + n)
def no_upper_is_a_lower(proof: Script) -> None:
    floor, natural = lower(n), lower_is_at_least_n.at()
    proof.step(
        "the upper number falls between two consecutive lower ones",
        And(lower(floor) < floor + n, floor + n < lower(floor + 1)),
        by=[natural, floors_reflect.at(x=floor), floors_reflect.at(x=floor + 1)],
    )
    proof.qed(
        by=[natural, lower_is_increasing.at(n=floor), lower_is_increasing.at(i=floor + 1, n=i)]
    )


def as_lower(m: Expr) -> Expr:
    """The pair in which m is the lower number, if there is one."""
    return lower(m) - m + 1


def as_upper(m: Expr) -> Expr:
    return 2 * m - lower(m)


@lemma(
    given=m >= 1,
    then=Or(
        And(as_lower(m) >= 0, lower(as_lower(m)) == m),
        And(as_upper(m) >= 1, lower(as_upper(m)) + as_upper(m) == m),
    ),
)
def every_number_is_in_a_pair(proof: Script) -> None:
    k = proof.let("k", lower(m) - m)
    proof.step(
        "m lies between two consecutive lower numbers",
        And(k >= 0, k <= lower(k), lower(k) < m, m <= lower(k + 1)),
        by=[lower_is_at_least_n, floors_reflect.at(x=m, n=k), floors_reflect.at(x=m, n=k + 1)],
    )
    proof.qed(by=[floors_reflect.at(x=k, n=m - k), floors_reflect.at(x=k + 1, n=m - k)])


def is_listed(first: Expr, second: Expr) -> Expr:
    return Or(is_golden_pair(first, second), is_golden_pair(second, first))


def either_way(first: Expr, second: Expr) -> list[Reason]:
    return [pairs_by_difference.at(a=first, b=second), pairs_by_difference.at(a=second, b=first)]


@lemma(given=[is_listed(a, b), is_listed(a, c)], then=b == c)
def partners_are_unique(proof: Script) -> None:
    one, other = If(b >= a, b - a, a - b), If(c >= a, c - a, a - c)
    reasons = [*either_way(a, b), *either_way(a, c)]
    for first, second in ((one, other), (other, one)):
        reasons += [
            lower_is_increasing.at(i=first, n=second),
            no_upper_is_a_lower.at(i=first, n=second),
        ]
    proof.qed(by=reasons)


@lemma(
    given=[is_listed(a, b), is_listed(c, d)],
    then=Not(move(TwoHeaps.heaps(a, b), TwoHeaps.heaps(c, d))),
)
def no_move_joins_two_pairs(proof: Script) -> None:
    proof.step(
        "the first heap is not kept", Implies(a == c, b == d), by=partners_are_unique.at(c=d)
    )
    proof.step("nor is the second", Implies(b == d, a == c), by=partners_are_unique.at(a=b, b=a))
    proof.step(
        "nor is the difference",
        Implies(b - a == d - c, a == c),
        by=[*either_way(a, b), *either_way(c, d)],
    )
    proof.qed(by=move)


@define(Int, returns=Int)
def partner(m: Expr) -> Expr:
    return If(m == 0, 0, If(lower(as_lower(m)) == m, m + as_lower(m), m - as_upper(m)))


@lemma(given=m >= 0, then=And(partner(m) >= 0, is_listed(m, partner(m))))
def partners_make_pairs(proof: Script) -> None:
    proof.qed(
        by=[
            partner,
            every_number_is_in_a_pair.at(),
            lower_is_at_least_n,
            *either_way(m, partner(m)),
        ]
    )


@lemma(given=[a >= 0, a <= b, a < lower(b - a)], then=partner(a) < b)
def a_small_heap_has_an_earlier_partner(proof: Script) -> None:
    proof.qed(by=[partners_make_pairs, *either_way(a, partner(a)), lower_is_increasing])


@lemma(
    given=[a >= 0, b >= 0],
    then=Not(WYTHOFF.is_n(TwoHeaps.heaps(a, b))) == is_listed(a, b),
    induction_on=a + b,
)
def the_pairs_are_p(proof: Script) -> None:
    here, is_n = TwoHeaps.heaps(a, b), WYTHOFF.is_n

    def moving_to(first: Expr, second: Expr) -> list[Reason]:
        to = TwoHeaps.heaps(first, second)
        return [
            move.at(here, to),
            is_n.at(here, using=to),
            proof.hypothesis().at(a=first, b=second),
        ]

    with proof.case("it is a pair", is_listed(a, b)):
        to = is_n.witness(here)
        proof.step(
            "no option is a pair, so none is P",
            Not(is_n(here)),
            by=[is_n, *moving_to(to.first, to.second), no_move_joins_two_pairs],
        )
    for name, low, high, order in (("first", a, b, 1), ("second", b, a, -1)):
        gap, floor = high - low, lower(high - low)
        with proof.case(f"the {name} heap is the smaller", low <= high):
            proof.step(
                "if it is above the floor, take the excess from both",
                Implies(low > floor, is_n(here)),
                by=[
                    lower_is_at_least_n.at(n=gap),
                    pairs_by_difference.at(a=floor, b=floor + gap),
                    *moving_to(*(floor, floor + gap)[::order]),
                ],
            )
            proof.step(
                "if it is below the floor, cut the other to its partner",
                Implies(low < floor, is_n(here)),
                by=[
                    partners_make_pairs.at(m=low),
                    a_small_heap_has_an_earlier_partner.at(a=low, b=high),
                    *moving_to(*(low, partner(low))[::order]),
                ],
            )
    proof.qed(by=either_way(a, b))


mover_loses = Not(WYTHOFF.can_force_a_win(TwoHeaps.heaps(a, b)))


@lemma(
    given=[a >= 0, b >= 0],
    then=mover_loses == is_listed(a, b),
    witness=Example({"a": 3, "b": 5}),
    neighbour=lambda proved: Neighbour(
        "the mirror images can be left out",
        then=mover_loses == is_golden_pair(a, b),
        false_at=Example({"a": 2, "b": 1}, by=[proved.at(a=2, b=1), is_golden_pair, excess]),
    ),
)
def theorem(proof: Script) -> None:
    proof.qed(by=[the_pairs_are_p.at(), forcing(WYTHOFF)])
