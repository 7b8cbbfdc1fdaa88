"""Without chance, backward induction depends only on the order of each player's payoffs."""

from fractions import Fraction

from gamecheck.logic import (
    And,
    Binder,
    Example,
    Expr,
    If,
    Int,
    Lambda,
    Neighbour,
    Script,
    Together,
    define,
    lemma,
)

from ..definitions import (
    INDUCTION,
    Payoffs,
    Scale,
    are_games,
    are_profiles,
    best_payoff,
    each_rescaled,
    entries,
    entry,
    entry_rescaled,
    has_no_chance,
    have_no_chance,
    is_backward_induction,
    is_game,
    is_profile,
    is_strictly_increasing,
    payoff,
    payoff_after,
    rescaled,
    takes_a_best_child,
    width,
    within,
)
from .sound import A_PROFILE, SOME_PROFILES, f, i, k, n, s, ss, t, x, y
from .witnesses import END, ENTRY, LEFT, YIELD, choose, decision, leaf, lottery

# Player i's payoffs are changed by g, and j is any player.
g, j, u = Scale.variable("g"), Int.variable("j"), Payoffs.variable("u")
new_t, new_f = rescaled(t, i, g), each_rescaled(f, i, g)
A_RESCALING = [within(i, n), is_strictly_increasing(g)]


def changed(amount: Expr) -> Expr:
    """What becomes of an amount that is paid to j."""
    return If(j == i, g[amount], amount)


@lemma(
    given=is_strictly_increasing(g), then=And((g[x] < g[y]) == (x < y), (g[x] == g[y]) == (x == y))
)
def comparisons_are_kept(proof: Script) -> None:
    proof.qed(by=[is_strictly_increasing.at(g, using=pair) for pair in ((x, y), (y, x))])


@lemma(
    given=i < entries(u),
    then=entry(entry_rescaled(u, i, g), j) == If(i >= 0, changed(entry(u, j)), entry(u, j)),
    induction_on=u,
)
def one_entry_changes(proof: Script) -> None:
    proof.qed(
        by=[entries, entry_rescaled, entry, proof.hypothesis().at(u=u.tail, i=i - 1, j=j - 1)]
    )


@lemma(then=width(new_f) == width(f), induction_on=f)
def moves_are_kept(proof: Script) -> None:
    proof.qed(by=[each_rescaled, width, proof.hypothesis()])


fitting = Together()


@lemma(then=is_profile(new_t, s) == is_profile(t, s), induction_on=t, together=fitting)
def profiles_are_kept(proof: Script) -> None:
    children = proof.hypothesis(profiles_are_kept_in_each).at(f=t.children, ss=s.below)
    proof.qed(by=[rescaled, is_profile, moves_are_kept.at(f=t.children), children])


@lemma(then=are_profiles(new_f, ss) == are_profiles(f, ss), induction_on=f, together=fitting)
def profiles_are_kept_in_each(proof: Script) -> None:
    proof.qed(
        by=[
            each_rescaled.at(f, i, g),
            *(are_profiles.at(forest, ss) for forest in (f, new_f)),
            proof.hypothesis(profiles_are_kept).at(t=f.first, s=ss.first),
            proof.hypothesis().at(f=f.rest, ss=ss.rest),
        ]
    )


IN_A_TREE = [*A_PROFILE, has_no_chance(t), *A_RESCALING]
IN_A_FOREST = [*SOME_PROFILES, have_no_chance(f), *A_RESCALING]
INTO_THE_TREE = [is_game.at(t, n), is_profile.at(t, s), has_no_chance.at(t), rescaled.at(t, i, g)]
INTO_THE_FOREST = [
    are_games.at(f, n),
    are_profiles.at(f, ss),
    have_no_chance.at(f),
    each_rescaled.at(f, i, g),
]
paying = Together()


@lemma(
    given=IN_A_TREE,
    then=payoff(new_t, s, j) == changed(payoff(t, s, j)),
    induction_on=t,
    together=paying,
)
def payoffs_follow(proof: Script) -> None:
    """Play ends at one leaf, so what it pays changes as that leaf does."""
    child = proof.hypothesis(payoffs_follow_each_move).at(f=t.children, ss=s.below, k=s.move)
    proof.qed(by=[*INTO_THE_TREE, payoff, one_entry_changes.at(u=t.payoffs), child])


@lemma(
    given=[*IN_A_FOREST, within(k, width(f))],
    then=payoff_after(new_f, ss, k, j) == changed(payoff_after(f, ss, k, j)),
    induction_on=f,
    together=paying,
)
def payoffs_follow_each_move(proof: Script) -> None:
    proof.qed(
        by=[
            *INTO_THE_FOREST,
            width.at(f),
            *(payoff_after.at(forest, ss, k, j) for forest in (f, new_f)),
            proof.hypothesis(payoffs_follow).at(t=f.first, s=ss.first),
            proof.hypothesis().at(f=f.rest, ss=ss.rest, k=k - 1),
        ]
    )


@lemma(
    given=[*IN_A_FOREST, f.is_cons],
    then=best_payoff(new_f, ss, j) == changed(best_payoff(f, ss, j)),
    induction_on=f,
)
def the_best_payoff_follows(proof: Script) -> None:
    first, later = payoff(f.first, ss.first, j), best_payoff(f.rest, ss.rest, j)
    proof.qed(
        by=[
            *INTO_THE_FOREST,
            each_rescaled.at(f.rest, i, g),
            *(best_payoff.at(forest, ss, j) for forest in (f, new_f)),
            payoffs_follow.at(t=f.first, s=ss.first),
            proof.hypothesis().at(f=f.rest, ss=ss.rest),
            comparisons_are_kept.at(x=first, y=later),
        ]
    )


@lemma(given=IN_A_TREE, then=takes_a_best_child(new_t, s) == takes_a_best_child(t, s))
def best_children_are_kept(proof: Script) -> None:
    taken, best = payoff(t, s, t.mover), best_payoff(t.children, s.below, t.mover)
    proof.qed(
        by=[
            *INTO_THE_TREE,
            takes_a_best_child,
            payoffs_follow.at(j=t.mover),
            the_best_payoff_follows.at(f=t.children, ss=s.below, j=t.mover),
            comparisons_are_kept.at(x=taken, y=best),
        ]
    )


solving = Together()


@lemma(
    given=IN_A_TREE,
    then=is_backward_induction(new_t, s) == is_backward_induction(t, s),
    induction_on=t,
    together=solving,
)
def solutions_are_kept(proof: Script) -> None:
    children = proof.hypothesis(solutions_are_kept_in_each).at(f=t.children, ss=s.below)
    proof.qed(by=[*INTO_THE_TREE, is_backward_induction, best_children_are_kept.at(), children])


@lemma(
    given=IN_A_FOREST,
    then=INDUCTION.in_forest(new_f, ss) == INDUCTION.in_forest(f, ss),
    induction_on=f,
    together=solving,
)
def solutions_are_kept_in_each(proof: Script) -> None:
    proof.qed(
        by=[
            *INTO_THE_FOREST,
            *(INDUCTION.in_forest.at(forest, ss) for forest in (f, new_f)),
            proof.hypothesis(solutions_are_kept).at(t=f.first, s=ss.first),
            proof.hypothesis().at(f=f.rest, ss=ss.rest),
        ]
    )


@define(returns=Scale)
def stretch() -> Binder:
    return Lambda(x, If(x <= 2, x, 2 * x))


@lemma(then=is_strictly_increasing(stretch()))
def stretch_increases(proof: Script) -> None:
    proof.qed(by=[is_strictly_increasing, stretch])


def gamble(prize: int) -> Expr:
    """She takes 2, or tosses a coin for the prize."""
    return decision(0, leaf(2), lottery((Fraction(1, 2), leaf(0)), (Fraction(1, 2), leaf(prize))))


@lemma(then=rescaled(gamble(3), 0, stretch()) == gamble(6))
def stretch_doubles_the_prize(proof: Script) -> None:
    proof.qed(by=[*[rescaled] * 3, *[each_rescaled] * 5, entry_rescaled, entry_rescaled, stretch])


@lemma(
    given=[is_game(t, n), has_no_chance(t), *A_RESCALING],
    then=And(is_profile(new_t, s), is_backward_induction(new_t, s))
    == And(is_profile(t, s), is_backward_induction(t, s)),
    witness=Example(
        {"t": ENTRY, "n": 2, "i": 0, "g": stretch(), "s": YIELD}, by=[stretch_increases]
    ),
    neighbour=Neighbour(
        "only the order of the payoffs matters, even with chance",
        given=[is_game(t, n), *A_RESCALING],
        false_at=Example(
            {"t": gamble(3), "n": 1, "i": 0, "g": stretch(), "s": choose(0, END, LEFT)},
            by=[
                stretch_increases,
                stretch_doubles_the_prize,
                is_backward_induction.at(gamble(6), choose(0, END, LEFT)),
            ],
        ),
    ),
)
def ordinal(proof: Script) -> None:
    proof.qed(by=[profiles_are_kept.at(), solutions_are_kept.at()])
