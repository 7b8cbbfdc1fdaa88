"""Moore's theorem, for every j and any number of heaps.

Heaps are balanced if every column is a multiple of j + 1. No move keeps them balanced, and some
move balances them if they are not. Both are shown for the halved heaps first, and then for the
last digits.
"""

from gamecheck.logic import (
    And,
    Example,
    Expr,
    If,
    Int,
    Neighbour,
    Not,
    Or,
    Reason,
    Script,
    define,
    lemma,
)

from ...bouton.definitions import are_heaps, column, counters, counters_are_natural, nim_sum
from ...lists import Numbers, listing
from ...positions.proofs import forcing
from ..definitions import (
    MOORE,
    Table,
    changed,
    columns_are_multiples,
    cuts_down,
    each_change_takes_a_counter,
    move,
    remainder,
)
from .moore_columns import (
    balanced,
    balanced_by_halving,
    empty_heaps_are_balanced,
    halves,
    halves_are_smaller_heaps,
    is_multiple,
    last_column,
    multiples_are_far_apart,
    rounding_down,
    rounding_up,
)

heaps, after, upper = Numbers.variables("heaps after upper")
j, added, removed = Int.variables("j added removed")


def on_the_tails(proof: Script) -> list[Reason]:
    """For an induction along `heaps` and `after` together."""
    return [
        cuts_down.at(heaps, after),
        changed.at(heaps, after),
        proof.hypothesis().at(heaps=heaps.tail, after=after.tail),
    ]


@lemma(
    given=cuts_down(heaps, after),
    then=And(
        are_heaps(heaps),
        are_heaps(after),
        changed(heaps, after) >= 0,
        (changed(heaps, after) == 0) == (heaps == after),
    ),
    induction_on=heaps,
)
def cutting_down_leaves_heaps(proof: Script) -> None:
    proof.qed(by=[*on_the_tails(proof), are_heaps.at(heaps), are_heaps.at(after)])


@lemma(given=are_heaps(heaps), then=cuts_down(heaps, heaps), induction_on=heaps)
def cutting_nothing(proof: Script) -> None:
    proof.qed(by=[are_heaps, cuts_down, proof.hypothesis()])


@lemma(
    given=cuts_down(heaps, after),
    then=And(
        cuts_down(halves(heaps), halves(after)),
        changed(halves(heaps), halves(after)) <= changed(heaps, after),
    ),
    induction_on=heaps,
)
def the_halves_are_cut_too(proof: Script) -> None:
    unfolded = [each.at(halves(heaps), halves(after)) for each in (cuts_down, changed)]
    proof.qed(by=[*on_the_tails(proof), halves.at(heaps), halves.at(after), *unfolded])


@lemma(
    given=[cuts_down(heaps, after), halves(heaps) == halves(after)],
    then=column(heaps, 0) - column(after, 0) == changed(heaps, after),
    induction_on=heaps,
)
def only_last_digits_fall(proof: Script) -> None:
    digits = [*last_column(heaps), *last_column(after)]
    proof.qed(by=[*on_the_tails(proof), halves.at(heaps), halves.at(after), *digits])


@lemma(
    given=[
        j >= 1,
        cuts_down(heaps, after),
        changed(heaps, after) <= j,
        balanced(heaps),
        balanced(after),
    ],
    then=changed(heaps, after) == 0,
    induction_on=counters(heaps),
)
def no_move_keeps_the_balance(proof: Script) -> None:
    parts = [balanced_by_halving.at(), balanced_by_halving.at(heaps=after)]
    with proof.case("there is a counter", counters(heaps) > 0):
        proof.step(
            "the halves are unchanged",
            halves(heaps) == halves(after),
            by=[
                *parts,
                the_halves_are_cut_too.at(),
                halves_are_smaller_heaps.at(),
                counters_are_natural.at(heaps=halves(heaps)),
                cutting_down_leaves_heaps,
                proof.hypothesis().at(heaps=halves(heaps), after=halves(after)),
            ],
        )
    proof.qed(
        by=[
            *parts,
            only_last_digits_fall.at(),
            multiples_are_far_apart.at(n=column(heaps, 0), m=column(after, 0)),
            each_change_takes_a_counter.at(),
        ]
    )


# Suppose that the halves have been cut down to `upper`. A heap whose half was cut is free to end in
# either digit. Any other keeps its last digit, unless it is odd and loses one counter.


@define(Numbers, Numbers, returns=Int, decreasing="heaps")
def uncut_odd(heaps: Expr, upper: Expr) -> Expr:
    first = If(upper.head == heaps.head // 2, heaps.head % 2, 0)
    return If(Or(heaps.is_nil, upper.is_nil), 0, first + uncut_odd(heaps.tail, upper.tail))


def first_share(heaps: Expr, upper: Expr, added: Expr, removed: Expr) -> tuple[Expr, Expr]:
    """How many of the ones to be added, and of those to be removed, fall to the first heap."""
    free = upper.head != heaps.head // 2
    gains, loses = And(free, added > 0), And(Not(free), heaps.head % 2 == 1, removed > 0)
    return If(gains, 1, 0), If(loses, 1, 0)


@define(Numbers, Numbers, Int, Int, returns=Numbers, decreasing="heaps")
def with_last_digits(heaps: Expr, upper: Expr, added: Expr, removed: Expr) -> Expr:
    """So many free heaps end in an `added` 1, and so many uncut heaps have their 1 `removed`."""
    up, down = first_share(heaps, upper, added, removed)
    first = If(upper.head == heaps.head // 2, heaps.head - down, 2 * upper.head + up)
    rest = with_last_digits(heaps.tail, upper.tail, added - up, removed - down)
    return If(heaps.is_nil, heaps, Numbers.cons(first, rest))


@lemma(then=uncut_odd(heaps, upper) >= 0, induction_on=heaps)
def uncut_odd_is_natural(proof: Script) -> None:
    proof.qed(by=[uncut_odd, proof.hypothesis()])


free_heaps, ones = changed(halves(heaps), upper), uncut_odd(heaps, upper)
completed = with_last_digits(heaps, upper, added, removed)


@lemma(
    given=[
        cuts_down(halves(heaps), upper),
        added >= 0,
        added <= free_heaps,
        removed >= 0,
        removed <= ones,
    ],
    then=And(
        cuts_down(heaps, completed),
        halves(completed) == upper,
        changed(heaps, completed) == free_heaps + removed,
        column(completed, 0) == ones + added - removed,
    ),
    induction_on=heaps,
)
def choosing_last_digits(proof: Script) -> None:
    afterwards = [
        with_last_digits.at(heaps, upper, added, removed),
        cuts_down.at(heaps, completed),
        halves.at(completed),
        changed.at(heaps, completed),
        *last_column(completed),
    ]
    up, down = first_share(heaps, upper, added, removed)
    rest = [
        proof.hypothesis().at(
            heaps=heaps.tail, upper=upper.tail, added=added - up, removed=removed - down
        ),
        each_change_takes_a_counter.at(heaps=halves(heaps.tail), after=upper.tail),
        uncut_odd_is_natural.at(heaps=heaps.tail, upper=upper.tail),
    ]
    free = upper.head != heaps.head // 2
    for name, condition in (
        ("there is no heap", heaps.is_nil),
        ("the first heap is free", And(heaps.is_cons, free)),
        ("the first heap is uncut", And(heaps.is_cons, Not(free))),
    ):
        with proof.case(name, condition):
            proof.step(
                "it adds up",
                proof.goal,
                by=[halves, cuts_down, changed, uncut_odd, *afterwards, *rest],
            )


def rounding(heaps: Expr, upper: Expr, j: Expr) -> tuple[Expr, Expr]:
    """How many ones to add and to remove. The excess is removed if the move may touch that many
    more heaps; if it may not, there are enough free heaps to round up.
    """
    over = remainder(uncut_odd(heaps, upper), j + 1)
    may_remove = changed(halves(heaps), upper) + over <= j
    return If(may_remove, 0, j + 1 - over), If(may_remove, over, 0)


@define(
    Numbers,
    Int,
    returns=Numbers,
    decreasing=lambda heaps, j: counters(heaps),
    by=[halves_are_smaller_heaps, counters_are_natural],
)
def rebalanced(heaps: Expr, j: Expr) -> Expr:
    upper = rebalanced(halves(heaps), j)
    finished = Or(Not(are_heaps(heaps)), counters(heaps) == 0)
    return If(finished, heaps, with_last_digits(heaps, upper, *rounding(heaps, upper, j)))


def is_balanced_within_reach(heaps: Expr, to: Expr) -> Expr:
    return And(cuts_down(heaps, to), changed(heaps, to) <= j, balanced(to))


@lemma(
    given=[j >= 1, are_heaps(heaps)],
    then=is_balanced_within_reach(heaps, rebalanced(heaps, j)),
    induction_on=counters(heaps),
)
def balance_is_within_reach(proof: Script) -> None:
    with proof.case("the heaps are empty", counters(heaps) == 0):
        proof.step(
            "they are balanced already",
            proof.goal,
            by=[
                rebalanced.at(heaps, j),
                empty_heaps_are_balanced.at(),
                cutting_nothing.at(),
                cutting_down_leaves_heaps.at(after=heaps),
            ],
        )
    with proof.case("there is a counter", counters(heaps) != 0):
        upper = proof.let("upper", rebalanced(halves(heaps), j))
        higher = proof.step(
            "the halves can be balanced",
            is_balanced_within_reach(halves(heaps), upper),
            by=[proof.hypothesis(), halves_are_smaller_heaps.at(), counters_are_natural],
        )
        to = rebalanced(heaps, j)
        proof.step(
            "and then the last column",
            And(
                cuts_down(heaps, to),
                changed(heaps, to) <= j,
                halves(to) == upper,
                is_multiple(column(to, 0)),
            ),
            by=[
                higher,
                rebalanced,
                choosing_last_digits,
                each_change_takes_a_counter,
                uncut_odd_is_natural,
                rounding_down,
                rounding_up,
            ],
        )
    proof.qed(by=balanced_by_halving.at(heaps=to))


table = Table.table(j, heaps)


@lemma(
    given=[j >= 1, are_heaps(heaps)],
    then=MOORE.is_n(table) == Not(balanced(heaps)),
    induction_on=counters(heaps),
)
def n_unless_balanced(proof: Script) -> None:
    def labelled_rightly(to: Expr) -> list[Reason]:
        return [
            move.at(table, to),
            cutting_down_leaves_heaps.at(after=to.heaps),
            each_change_takes_a_counter.at(after=to.heaps),
            proof.hypothesis().at(heaps=to.heaps),
        ]

    with proof.case("the heaps are balanced", balanced(heaps)):
        to = MOORE.is_n.witness(table)
        proof.step(
            "every move leaves an N-position",
            Not(MOORE.is_n(table)),
            by=[MOORE.is_n, no_move_keeps_the_balance, *labelled_rightly(to)],
        )
    with proof.case("they are not", Not(balanced(heaps))):
        to = Table.table(j, rebalanced(heaps, j))
        proof.step(
            "balancing them leaves a P-position",
            MOORE.is_n(table),
            by=[
                MOORE.is_n.at(table, using=to),
                balance_is_within_reach.at(),
                *labelled_rightly(to),
            ],
        )


@lemma(
    given=[j >= 1, are_heaps(heaps)],
    then=Not(MOORE.can_force_a_win(table)) == balanced(heaps),
    witness=Example({"j": 2, "heaps": listing([3, 5, 6, 7])}),
    neighbour=lambda theorem: Neighbour(
        "the mover loses exactly when the nim-sum is 0, whatever j is",
        then=Not(MOORE.can_force_a_win(table)) == (nim_sum(heaps) == 0),
        false_at=Example(
            {"j": 2, "heaps": listing([1, 1])},
            by=[
                theorem.at(j=2, heaps=listing([1, 1])),
                columns_are_multiples.at(listing([1, 1]), 3, using=0),
            ],
        ),
    ),
)
def theorem(proof: Script) -> None:
    proof.qed(by=[n_unless_balanced.at(), forcing(MOORE)])
