"""Backward induction has one outcome if a mover's ties are everyone's, as in a zero-sum game."""

from gamecheck.logic import (
    And,
    Bool,
    Expr,
    Implies,
    Int,
    Or,
    Script,
    Together,
    constant,
    define,
    lemma,
)

from ..definitions import (
    Forest,
    Payoffs,
    Tree,
    are_games,
    are_zero_sum,
    entries,
    entry,
    has_no_chance,
    has_no_ties,
    have_no_chance,
    is_game,
    is_zero_sum,
    leaves_paying,
    leaves_paying_in_all,
    within,
)
from ..outcomes import can_pay_at_most, each_can_pay_at_most, is_outcome, is_outcome_of_one
from ..solving import best_outcome, outcome, payoffs_mix_one_by_one
from .sound import f, i, n, t, x
from .unique import first_and_rest, have_no_ties, no_ties_among_children, no_ties_in_parts

m, (p, q) = Int.variable("m"), Payoffs.variables("p q")
best, first, later = best_outcome(f, m), outcome(f.first), best_outcome(f.rest, m)


@define(Tree, returns=Bool, decreasing="tree")
def has_harmless_ties(tree: Expr) -> Expr:
    """Where the solver finds a mover indifferent, so is everyone."""
    return Or(tree.is_leaf, have_harmless_ties(tree.children, tree.mover))


@define(Forest, Int, returns=Bool, decreasing="forest")
def have_harmless_ties(forest: Expr, mover: Expr) -> Expr:
    one, other = outcome(forest.first), best_outcome(forest.rest, mover)
    here = Implies(And(forest.rest.is_cons, entry(one, mover) == entry(other, mover)), one == other)
    below = And(has_harmless_ties(forest.first), have_harmless_ties(forest.rest, mover))
    return Or(forest.is_nil, And(here, below))


agreeing = Together()


@lemma(
    given=[has_no_chance(t), has_harmless_ties(t), is_outcome(t, p)],
    then=p == outcome(t),
    induction_on=t,
    together=agreeing,
)
def harmless_ties_leave_one_outcome(proof: Script) -> None:
    """An outcome pays the mover neither more nor less than the solver's, and so is the same."""
    below = proof.hypothesis(no_child_has_another).at(f=t.children, m=t.mover, x=entry(p, t.mover))
    unfolded = [has_no_chance.at(t), has_harmless_ties.at(t), is_outcome.at(t, p), outcome.at(t)]
    proof.qed(by=[*unfolded, is_outcome_of_one.at(t.children, p), below])


@lemma(
    given=[have_no_chance(f), have_harmless_ties(f, m)],
    then=And(
        Implies(is_outcome_of_one(f, p), Or(entry(p, m) < entry(best, m), p == best)),
        Implies(And(f.is_cons, each_can_pay_at_most(f, m, x)), entry(best, m) <= x),
    ),
    induction_on=f,
    together=agreeing,
)
def no_child_has_another(proof: Script) -> None:
    in_first = proof.hypothesis(harmless_ties_leave_one_outcome)
    proof.qed(
        by=[
            *(have_no_chance.at(f), have_harmless_ties.at(f, m), best_outcome.at(f, m)),
            *(is_outcome_of_one.at(each, p) for each in (f, f.rest)),
            *(each_can_pay_at_most.at(f, m, x), can_pay_at_most.at(f.first, m, x)),
            *(in_first.at(t=f.first, p=y) for y in (p, can_pay_at_most.witness(f.first, m, x))),
            proof.hypothesis().at(f=f.rest),
        ]
    )


def is_a_split(paid: Expr) -> Expr:
    return And(entries(paid) == 2, entry(paid, 0) + entry(paid, 1) == 0)


@lemma(
    given=[is_a_split(p), is_a_split(q), within(m, constant(2)), entry(p, m) == entry(q, m)],
    then=p == q,
)
def one_share_fixes_the_other(proof: Script) -> None:
    for each in (p, q):
        proof.step(
            "it is a list of just its two entries",
            each == Payoffs.cons(entry(each, 0), Payoffs.cons(entry(each, 1), Payoffs.nil)),
            by=[
                *(entries.at(part) for part in (each, each.tail, each.tail.tail)),
                *(entry.at(each, 0), entry.at(each, 1), entry.at(each.tail, 0)),
                payoffs_mix_one_by_one.at(payoffs=each.tail.tail.tail),
            ],
        )


zero_sum = Together()


@lemma(
    given=[is_game(t, 2), has_no_chance(t), is_zero_sum(t)],
    then=And(has_harmless_ties(t), is_a_split(outcome(t))),
    induction_on=t,
    together=zero_sum,
)
def zero_sum_ties_are_harmless(proof: Script) -> None:
    below = proof.hypothesis(so_are_those_of_each_child).at(f=t.children, m=t.mover)
    proof.qed(by=[is_game, has_no_chance, is_zero_sum, has_harmless_ties, outcome, below])


@lemma(
    given=[are_games(f, 2), have_no_chance(f), are_zero_sum(f), within(m, constant(2))],
    then=And(have_harmless_ties(f, m), Implies(f.is_cons, is_a_split(best))),
    induction_on=f,
    together=zero_sum,
)
def so_are_those_of_each_child(proof: Script) -> None:
    proof.qed(
        by=[
            *(are_games.at(f, 2), have_no_chance.at(f), are_zero_sum.at(f)),
            *(have_harmless_ties.at(f, m), best_outcome.at(f, m)),
            one_share_fixes_the_other.at(p=first, q=later),
            proof.hypothesis(zero_sum_ties_are_harmless).at(t=f.first),
            proof.hypothesis().at(f=f.rest),
        ]
    )


untied = Together()


@lemma(
    given=[is_game(t, n), has_no_chance(t), has_no_ties(t, n)],
    then=And(has_harmless_ties(t), leaves_paying(t, i, entry(outcome(t), i)) >= 1),
    induction_on=t,
    together=untied,
)
def without_ties_none_does_harm(proof: Script) -> None:
    """Each outcome is some leaf's, so a tie between two would be one between two leaves."""
    below = proof.hypothesis(none_does_in_any_child).at(f=t.children, m=t.mover)
    unfolded = [is_game, has_no_chance, has_harmless_ties, outcome, leaves_paying]
    proof.qed(by=[*unfolded, no_ties_among_children.at(), below])


@lemma(
    given=[are_games(f, n), have_no_chance(f), have_no_ties(f, n), within(m, n)],
    then=And(
        have_harmless_ties(f, m),
        Implies(f.is_cons, leaves_paying_in_all(f, i, entry(best, i)) >= 1),
    ),
    induction_on=f,
    together=untied,
)
def none_does_in_any_child(proof: Script) -> None:
    proof.qed(
        by=[
            *(are_games.at(f, n), have_no_chance.at(f), no_ties_in_parts.at()),
            *(have_harmless_ties.at(f, m), best_outcome.at(f, m)),
            have_no_ties.at(f, n, using=(m, entry(first, m))),
            *first_and_rest(m, entry(first, m)),
            *first_and_rest(i, entry(best, i)),
            *(proof.hypothesis(without_ties_none_does_harm).at(t=f.first, i=y) for y in (i, m)),
            *(proof.hypothesis().at(f=f.rest, i=y) for y in (i, m)),
        ]
    )
