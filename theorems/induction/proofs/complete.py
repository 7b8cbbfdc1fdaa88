"""Every subgame-perfect profile comes from backward induction, and single moves tell which."""

from gamecheck.logic import (
    And,
    Example,
    Implies,
    Neighbour,
    Or,
    Script,
    Together,
    computation,
    lemma,
)

from ..definitions import (
    INDUCTION,
    PERFECTION,
    SINGLE_MOVES,
    Profile,
    best_payoff,
    entry,
    is_backward_induction,
    is_decision,
    is_game,
    is_nash,
    is_profile,
    is_subgame_perfect,
    no_first_move_gains,
    no_single_move_gains,
    others_stay,
    others_stay_in_each,
    payoff,
    payoff_after,
    takes_a_best_child,
    width,
    within,
)
from .sound import (
    A_PROFILE,
    WAGER_SOLVED,
    best_move,
    f,
    i,
    no_move_beats_the_best,
    s,
    some_move_is_best,
    sound,
    ss,
    t,
    throughout,
)
from .witnesses import ENTRY, THREATEN, choose, decision

staying = Together()


@lemma(then=others_stay(t, s, s, i), induction_on=t, together=staying)
def nobody_changes(proof: Script) -> None:
    proof.qed(by=[others_stay, proof.hypothesis(nobody_changes_in_any)])


@lemma(then=others_stay_in_each(f, ss, ss, i), induction_on=f, together=staying)
def nobody_changes_in_any(proof: Script) -> None:
    proof.qed(by=[others_stay_in_each, proof.hypothesis(nobody_changes), proof.hypothesis()])


@lemma(given=[is_profile(t, s), is_subgame_perfect(t, s)], then=no_first_move_gains(t, s))
def perfection_covers_one_move(proof: Script) -> None:
    move = no_first_move_gains.witness(t, s)
    changed = proof.let("changed", Profile.choose(move, s.below))
    with proof.case("the move is legal", And(is_decision(t), within(move, width(t.children)))):
        proof.step(
            "to change one move is to change her strategy",
            And(is_profile(t, changed), others_stay(t, s, changed, t.mover)),
            by=[is_profile, others_stay, nobody_changes_in_any],
        )
    nash = is_nash.at(t, s, using=(t.mover, changed))
    proof.qed(by=[is_subgame_perfect, nash, no_first_move_gains])


@lemma(given=[*A_PROFILE, no_single_move_gains(t, s)], then=takes_a_best_child(t, s))
def an_unbeaten_move_is_best(proof: Script) -> None:
    move, best = best_move(t.children, s.below, t.mover), best_payoff(t.children, s.below, t.mover)
    with proof.case("a player moves", is_decision(t)):
        proof.step(
            "she could change to a best child",
            payoff(t, s, t.mover) >= best,
            by=[
                no_single_move_gains,
                no_first_move_gains.at(t, s, using=move),
                some_move_is_best.at(f=t.children, ss=s.below, i=t.mover),
                is_game,
                payoff,
            ],
        )
        proof.step(
            "no child is better",
            payoff(t, s, t.mover) <= best,
            by=[payoff, no_move_beats_the_best, is_profile],
        )
    proof.qed(by=takes_a_best_child)


perfection_covers_single_moves = throughout(PERFECTION, SINGLE_MOVES, perfection_covers_one_move)
single_moves_give_induction = throughout(SINGLE_MOVES, INDUCTION, an_unbeaten_move_is_best)


@lemma(then=is_nash(ENTRY, THREATEN))
def the_threat_is_nash(proof: Script) -> None:
    player = is_nash.witness(ENTRY, THREATEN, of="player")
    new = is_nash.witness(ENTRY, THREATEN, of="new")
    second = ENTRY.children.rest
    new_reply = new.below.rest.first
    proof.step(
        "the other player's move stays",
        Implies(
            others_stay(ENTRY, THREATEN, new, player),
            And(Or(player == 0, new.move == 0), Or(player == 1, new_reply.move == 0)),
        ),
        by=[
            others_stay,
            others_stay_in_each,
            others_stay_in_each.at(second, THREATEN.below.rest, new.below.rest, player),
        ],
    )
    proof.qed(by=[is_nash, is_profile, computation, *[payoff, payoff_after] * 3, *[entry] * 2])


@lemma(
    given=[*A_PROFILE, is_subgame_perfect(t, s)],
    then=is_backward_induction(t, s),
    witness=Example(WAGER_SOLVED, by=[sound.at(**WAGER_SOLVED)]),
    neighbour=Neighbour(
        "every Nash equilibrium is a backward-induction profile",
        given=[*A_PROFILE, is_nash(t, s)],
        false_at=Example({"t": ENTRY, "n": 2, "s": THREATEN}, by=[the_threat_is_nash]),
    ),
)
def complete(proof: Script) -> None:
    proof.qed(by=[perfection_covers_single_moves.at(), single_moves_give_induction.at()])


@lemma(
    given=A_PROFILE,
    then=no_single_move_gains(t, s) == is_subgame_perfect(t, s),
    witness=Example(WAGER_SOLVED),
    neighbour=Neighbour(
        "it is enough to check the first move",
        then=no_first_move_gains(t, s) == is_subgame_perfect(t, s),
        false_at=Example(
            {"t": decision(0, ENTRY), "n": 2, "s": choose(0, THREATEN)},
            by=[no_first_move_gains, complete.at(t=decision(0, ENTRY), n=2, s=choose(0, THREATEN))],
        ),
    ),
)
def single_moves_are_enough(proof: Script) -> None:
    proof.qed(
        by=[perfection_covers_single_moves.at(), single_moves_give_induction.at(), sound.at()]
    )
