"""In a zero-sum game of two players, each backward-induction profile is a saddle point."""

from gamecheck.logic import And, Example, Neighbour, Script, Together, lemma

from ..definitions import (
    against,
    against_in_each,
    are_games,
    are_profiles,
    are_zero_sum,
    average,
    is_backward_induction,
    is_game,
    is_profile,
    is_zero_sum,
    others_stay,
    others_stay_in_each,
    payoff,
    payoff_after,
    weighted,
)
from .sound import d, ds, f, k, no_deviation_gains, p, s, ss, t, x, y
from .witnesses import BET, DECLINE, ENTRY, INDIFFERENT, LEFT, RIGHT, THREATEN, WAGER, YIELD


@lemma(given=x + y == 0, then=weighted(p, x) + weighted(p, y) == 0)
def weighting_keeps_opposites(proof: Script) -> None:
    proof.qed(by=weighted)


cancelling = Together()


@lemma(
    given=is_zero_sum(t),
    then=payoff(t, s, 0) + payoff(t, s, 1) == 0,
    induction_on=t,
    together=cancelling,
)
def payoffs_cancel(proof: Script) -> None:
    proof.qed(by=[is_zero_sum, payoff, proof.hypothesis(payoffs_cancel_in_each)])


@lemma(
    given=are_zero_sum(f),
    then=And(
        payoff_after(f, ss, k, 0) + payoff_after(f, ss, k, 1) == 0,
        average(f, ss, 0) + average(f, ss, 1) == 0,
    ),
    induction_on=f,
    together=cancelling,
)
def payoffs_cancel_in_each(proof: Script) -> None:
    proof.qed(
        by=[
            are_zero_sum,
            payoff_after,
            average,
            weighting_keeps_opposites,
            proof.hypothesis(payoffs_cancel),
            proof.hypothesis(),
        ]
    )


meeting = Together()
met, each_met = against(t, s, d), against_in_each(f, ss, ds)


@lemma(
    given=[is_game(t, 2), is_profile(t, s), is_profile(t, d)],
    then=And(is_profile(t, met), others_stay(t, s, met, 1), others_stay(t, d, met, 0)),
    induction_on=t,
    together=meeting,
)
def meeting_is_deviating(proof: Script) -> None:
    """Row s against column d is a deviation of player 1 from s, and of player 0 from d."""
    children = proof.hypothesis(meeting_is_deviating_in_each).at(
        f=t.children, ss=s.below, ds=d.below
    )
    proof.qed(by=[against, is_game, is_profile, others_stay, children])


@lemma(
    given=[are_games(f, 2), are_profiles(f, ss), are_profiles(f, ds)],
    then=And(
        are_profiles(f, each_met),
        others_stay_in_each(f, ss, each_met, 1),
        others_stay_in_each(f, ds, each_met, 0),
    ),
    induction_on=f,
    together=meeting,
)
def meeting_is_deviating_in_each(proof: Script) -> None:
    proof.qed(
        by=[
            against_in_each,
            are_games,
            are_profiles,
            others_stay_in_each,
            proof.hypothesis(meeting_is_deviating),
            proof.hypothesis(),
        ]
    )


TWO_PROFILES = [is_game(t, 2), is_profile(t, s), is_profile(t, d)]
BOTH_SOLVE = [is_backward_induction(t, s), is_backward_induction(t, d)]


@lemma(
    given=[*TWO_PROFILES, is_zero_sum(t), is_backward_induction(t, s)],
    then=And(
        payoff(t, against(t, s, d), 0) >= payoff(t, s, 0),
        payoff(t, against(t, d, s), 0) <= payoff(t, s, 0),
    ),
    witness=Example({"t": WAGER, "s": BET, "d": DECLINE}),
    neighbour=Neighbour(
        "her strategy secures her payoff in any game of two players",
        given=[*TWO_PROFILES, is_backward_induction(t, s)],
        false_at=Example({"t": ENTRY, "s": YIELD, "d": THREATEN}),
    ),
)
def saddle_point(proof: Script) -> None:
    """If s pays player 0 the amount v, her strategy in s gets at least v against any other, and
    her opponent's holds any of hers to v. So v is both the maxmin and the minmax.
    """
    hers, his = against(t, s, d), against(t, d, s)
    proof.step(
        "player 1 does not gain by deviating",
        payoff(t, hers, 1) <= payoff(t, s, 1),
        by=[meeting_is_deviating.at(), no_deviation_gains.at(n=2, d=hers, i=1)],
    )
    proof.step(
        "nor does player 0",
        payoff(t, his, 0) <= payoff(t, s, 0),
        by=[meeting_is_deviating.at(s=d, d=s), no_deviation_gains.at(n=2, d=his, i=0)],
    )
    proof.qed(by=[payoffs_cancel.at(), payoffs_cancel.at(s=hers)])


@lemma(
    given=[*TWO_PROFILES, is_zero_sum(t), *BOTH_SOLVE],
    then=And(payoff(t, s, 0) == payoff(t, d, 0), payoff(t, s, 1) == payoff(t, d, 1)),
    witness=Example({"t": WAGER, "s": BET, "d": DECLINE}),
    neighbour=Neighbour(
        "all backward-induction profiles pay the same in any game of two players",
        given=[*TWO_PROFILES, *BOTH_SOLVE],
        false_at=Example({"t": INDIFFERENT, "s": LEFT, "d": RIGHT}),
    ),
)
def one_value(proof: Script) -> None:
    proof.step(
        "each secures its payoff against the other",
        payoff(t, s, 0) == payoff(t, d, 0),
        by=[saddle_point.at(), saddle_point.at(s=d, d=s)],
    )
    proof.qed(by=[payoffs_cancel.at(), payoffs_cancel.at(s=d)])
