from gamecheck import Games, claim
from gamecheck.games import induction_outcomes


@claim(over=Games(zero_sum=True))
def one_outcome(game):
    """A zero-sum game has one backward-induction outcome."""
    return len(induction_outcomes(game)) == 1


@claim(over=Games(players=2, ties=False), expected="fails")
def someone_gets_her_best(game):
    """Without ties, backward induction gives some player her favourite leaf."""
    (outcome,) = induction_outcomes(game)
    return any(outcome[p] == max(leaf[p] for leaf in game.leaves.values()) for p in (0, 1))
