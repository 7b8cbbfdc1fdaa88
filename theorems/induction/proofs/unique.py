"""Without chance and without ties, two backward-induction profiles are the same."""

from gamecheck.logic import (
    And,
    Binder,
    Bool,
    Defined,
    Example,
    Expr,
    ForAll,
    Implies,
    Int,
    Neighbour,
    Real,
    Reason,
    Script,
    Together,
    define,
    lemma,
)

from ..definitions import (
    INDUCTION,
    Forest,
    are_games,
    are_profiles,
    entry,
    has_no_chance,
    has_no_ties,
    have_no_chance,
    is_backward_induction,
    is_decision,
    is_game,
    is_profile,
    leaves_paying,
    leaves_paying_in_all,
    payoff,
    payoff_after,
    takes_a_best_child,
    width,
    within,
)
from .sound import A_PROFILE, SOME_PROFILES, d, ds, f, i, k, n, s, ss, t, x
from .witnesses import ENTRY, INDIFFERENT, LEFT, RIGHT, YIELD

counting = Together()


@lemma(then=leaves_paying(t, i, x) >= 0, induction_on=t, together=counting)
def count_is_natural(proof: Script) -> None:
    proof.qed(by=[leaves_paying, proof.hypothesis(total_count_is_natural).at(f=t.children)])


@lemma(then=leaves_paying_in_all(f, i, x) >= 0, induction_on=f, together=counting)
def total_count_is_natural(proof: Script) -> None:
    proof.qed(by=[leaves_paying_in_all, proof.hypothesis(count_is_natural), proof.hypothesis()])


def first_and_rest(player: Expr, amount: Expr) -> list[Reason]:
    """The leaves of f that pay this amount are those of its first tree and those of the rest."""
    return [
        leaves_paying_in_all.at(f, player, amount),
        count_is_natural.at(t=f.first, i=player, x=amount),
        total_count_is_natural.at(f=f.rest, i=player, x=amount),
    ]


ending = Together()


@lemma(
    given=[has_no_chance(t), is_profile(t, s)],
    then=leaves_paying(t, i, payoff(t, s, i)) >= 1,
    induction_on=t,
    together=ending,
)
def play_ends_at_a_leaf(proof: Script) -> None:
    child = proof.hypothesis(each_move_ends_at_a_leaf).at(f=t.children, ss=s.below, k=s.move)
    proof.qed(by=[has_no_chance, is_profile, payoff, leaves_paying, child])


after = payoff_after(f, ss, k, i)


@lemma(
    given=[have_no_chance(f), are_profiles(f, ss), within(k, width(f))],
    then=leaves_paying_in_all(f, i, after) >= 1,
    induction_on=f,
    together=ending,
)
def each_move_ends_at_a_leaf(proof: Script) -> None:
    proof.qed(
        by=[
            have_no_chance.at(f),
            are_profiles.at(f, ss),
            width.at(f),
            payoff_after.at(f, ss, k, i),
            *first_and_rest(i, after),
            proof.hypothesis(play_ends_at_a_leaf).at(t=f.first, s=ss.first),
            proof.hypothesis().at(f=f.rest, ss=ss.rest, k=k - 1),
        ]
    )


m = Int.variable("m")


@lemma(
    given=[
        have_no_chance(f),
        are_profiles(f, ss),
        k >= 0,
        k < m,
        m < width(f),
        after == payoff_after(f, ss, m, i),
    ],
    then=leaves_paying_in_all(f, i, after) >= 2,
    induction_on=f,
)
def two_moves_end_at_two_leaves(proof: Script) -> None:
    parts = [
        have_no_chance.at(f),
        are_profiles.at(f, ss),
        width.at(f),
        *(payoff_after.at(f, ss, move, i) for move in (k, m)),
        *first_and_rest(i, after),
    ]
    with proof.case("k is the first move", k == 0):
        first = play_ends_at_a_leaf.at(t=f.first, s=ss.first)
        later = each_move_ends_at_a_leaf.at(f=f.rest, ss=ss.rest, k=m - 1)
        proof.step(
            "one leaf is in the first tree, one later", proof.goal, by=[*parts, first, later]
        )
    with proof.case("it is a later one", k > 0):
        proof.step("both leaves are later", proof.goal, by=[*parts, proof.hypothesis()])


@define(Forest, Int, returns=Bool)
def have_no_ties(forest: Expr, players: Expr) -> Binder:
    player, amount = Int.variable("player"), Real.variable("amount")
    once = leaves_paying_in_all(forest, player, amount) <= 1
    return ForAll([player, amount], Implies(within(player, players), once))


def a_tie(untied: Defined, where: Expr) -> tuple[Expr, Expr]:
    """A player and an amount that she gets at two leaves, if there are any."""
    return untied.witness(where, n, of="player"), untied.witness(where, n, of="amount")


@lemma(given=[has_no_ties(t, n), t.is_node], then=have_no_ties(t.children, n))
def no_ties_among_children(proof: Script) -> None:
    tie = a_tie(have_no_ties, t.children)
    proof.qed(by=[have_no_ties, has_no_ties.at(t, n, using=tie), leaves_paying])


@lemma(
    given=[have_no_ties(f, n), f.is_cons],
    then=And(has_no_ties(f.first, n), have_no_ties(f.rest, n)),
)
def no_ties_in_parts(proof: Script) -> None:
    for name, untied, part in (
        ("first tree", has_no_ties, f.first),
        ("rest", have_no_ties, f.rest),
    ):
        player, amount = a_tie(untied, part)
        proof.step(
            f"a tie in the {name} would be one in the whole",
            untied(part, n),
            by=[
                untied.at(part, n),
                have_no_ties.at(f, n, using=(player, amount)),
                *first_and_rest(player, amount),
            ],
        )


@lemma(then=has_no_ties(ENTRY, 2))
def entry_has_no_ties(proof: Script) -> None:
    proof.qed(by=[has_no_ties, *[leaves_paying] * 3, *[leaves_paying_in_all] * 5, entry, entry])


agreeing = Together()
TWO_SOLUTIONS = [
    *A_PROFILE,
    is_profile(t, d),
    is_backward_induction(t, s),
    is_backward_induction(t, d),
]


@lemma(
    given=[*TWO_SOLUTIONS, has_no_chance(t), has_no_ties(t, n)],
    then=s == d,
    induction_on=t,
    together=agreeing,
    witness=Example({"t": ENTRY, "n": 2, "s": YIELD, "d": YIELD}, by=[entry_has_no_ties]),
    neighbour=Neighbour(
        "there is only one backward-induction profile, even with ties",
        given=[*TWO_SOLUTIONS, has_no_chance(t)],
        false_at=Example({"t": INDIFFERENT, "n": 2, "s": LEFT, "d": RIGHT}),
    ),
)
def at_most_one(proof: Script) -> None:
    below = proof.step(
        "they agree in each child's subgame",
        s.below == d.below,
        by=[
            is_game,
            is_profile,
            is_backward_induction,
            has_no_chance,
            no_ties_among_children.at(),
            proof.hypothesis(solutions_agree_in_each).at(f=t.children, ss=s.below, ds=d.below),
        ],
    )
    with proof.case("a player moves", is_decision(t)):
        one, other = (payoff_after(t.children, s.below, each.move, t.mover) for each in (s, d))
        equal = proof.step(
            "both moves are best, so they pay her the same",
            one == other,
            by=[below, is_backward_induction, takes_a_best_child, payoff],
        )
        once = proof.step(
            "only one leaf pays her that",
            leaves_paying_in_all(t.children, t.mover, one) <= 1,
            by=[has_no_ties.at(t, n, using=(t.mover, one)), leaves_paying, is_game],
        )
        two_leaves = (
            two_moves_end_at_two_leaves.at(f=t.children, ss=s.below, i=t.mover, k=a.move, m=b.move)
            for a, b in ((s, d), (d, s))
        )
        proof.step(
            "so they are one move",
            s.move == d.move,
            by=[equal, once, is_profile, has_no_chance, *two_leaves],
        )
    proof.qed(by=is_profile)


@lemma(
    given=[
        *SOME_PROFILES,
        are_profiles(f, ds),
        INDUCTION.in_forest(f, ss),
        INDUCTION.in_forest(f, ds),
        have_no_chance(f),
        have_no_ties(f, n),
    ],
    then=ss == ds,
    induction_on=f,
    together=agreeing,
)
def solutions_agree_in_each(proof: Script) -> None:
    proof.qed(
        by=[
            are_games.at(f, n),
            *(are_profiles.at(f, each) for each in (ss, ds)),
            *(INDUCTION.in_forest.at(f, each) for each in (ss, ds)),
            have_no_chance.at(f),
            no_ties_in_parts.at(),
            proof.hypothesis(at_most_one).at(t=f.first, s=ss.first, d=ds.first),
            proof.hypothesis().at(f=f.rest, ss=ss.rest, ds=ds.rest),
        ]
    )
