"""The profile that the solver finds is a backward-induction profile, and pays what it says."""

from gamecheck.logic import And, Implies, Int, Script, Together, lemma

from ..definitions import (
    INDUCTION,
    Forest,
    Tree,
    are_games,
    are_profiles,
    average,
    best_payoff,
    entries,
    entry,
    is_game,
    is_profile,
    payoff,
    payoff_after,
    takes_a_best_child,
    width,
    within,
)
from ..solving import (
    best_move,
    best_outcome,
    mean_outcome,
    outcome,
    payoffs_mix_one_by_one,
    solution,
    solutions,
)

t, f, BOTH = Tree.variable("t"), Forest.variable("f"), Together()
n, i, m = Int.variables("n i m")


@lemma(
    given=is_game(t, n),
    then=And(
        is_profile(t, solution(t)),
        INDUCTION.in_tree(t, solution(t)),
        entries(outcome(t)) == n,
        Implies(within(i, n), payoff(t, solution(t), i) == entry(outcome(t), i)),
    ),
    induction_on=t,
    together=BOTH,
)
def the_solver_follows_backward_induction(proof: Script) -> None:
    """Each mover takes a best child, so the solver's payoffs are those of its profile."""
    below, found = proof.hypothesis(it_does_in_each_child), solution(t)
    proof.qed(
        by=[
            *(is_game.at(t, n), solution.at(t), outcome.at(t), is_profile.at(t, found)),
            *(INDUCTION.in_tree.at(t, found), takes_a_best_child.at(t, found)),
            *(payoff.at(t, found, who) for who in (i, t.mover)),
            *(below.at(f=t.children, m=t.mover, i=who) for who in (i, t.mover)),
        ]
    )


best, chosen = best_outcome(f, m), best_move(f, m)


@lemma(
    given=are_games(f, n),
    then=And(
        are_profiles(f, solutions(f)),
        INDUCTION.in_forest(f, solutions(f)),
        width(f) >= 0,
        Implies(
            f.is_cons,
            And(within(chosen, width(f)), entries(best) == n, entries(mean_outcome(f)) == n),
        ),
        Implies(within(i, n), average(f, solutions(f), i) == entry(mean_outcome(f), i)),
        Implies(
            And(f.is_cons, within(i, n)), payoff_after(f, solutions(f), chosen, i) == entry(best, i)
        ),
        Implies(And(f.is_cons, within(m, n)), best_payoff(f, solutions(f), m) == entry(best, m)),
    ),
    induction_on=f,
    together=BOTH,
)
def it_does_in_each_child(proof: Script) -> None:
    first, found = proof.hypothesis(the_solver_follows_backward_induction), solutions(f)
    mixed = payoffs_mix_one_by_one.at(
        payoffs=outcome(f.first), probability=f.probability, others=mean_outcome(f.rest), player=i
    )
    proof.qed(
        by=[
            *(are_games.at(f, n), solutions.at(f), are_profiles.at(f, found), width.at(f)),
            *(INDUCTION.in_forest.at(f, found), best_move.at(f, m), best_outcome.at(f, m)),
            *(mean_outcome.at(f), average.at(f, found, i), entry.at(mean_outcome(f), i), mixed),
            *(payoff_after.at(f, found, chosen, i), best_payoff.at(f, found, m)),
            *(first.at(t=f.first, i=who) for who in (i, m)),
            proof.hypothesis().at(f=f.rest),
        ]
    )
