"""Games given by their rules. Try `gamecheck solve examples/rule_games.py:pirates`."""

from fractions import Fraction
from itertools import product


class Pirates:
    """The first pirate aboard proposes a split of the coins, and the others vote in turn.

    Unless half of those aboard agree, he goes overboard. Other things equal, the rest enjoy that.
    A state is (pirates lost, the split on offer, the votes so far).
    """

    title = "Three pirates and ten coins"
    players = ("Anne", "Bart", "Charles")
    start = (0, None, ())

    def mover(self, state):
        lost, _, votes = state
        return lost + len(votes)

    def moves(self, state):
        lost, split, votes = state
        aboard = len(self.players) - lost
        if split is None:
            splits = (each for each in product(range(11), repeat=aboard) if sum(each) == 10)
            return {"-".join(map(str, each)): (lost, each, (True,)) for each in splits}
        if 2 * sum(votes) >= aboard:
            return {}
        is_last = len(votes) + 1 == aboard
        refused = (lost + 1, None, ()) if is_last else (lost, split, (*votes, False))
        return {"aye": (lost, split, (*votes, True)), "nay": refused}

    def payoffs(self, state):
        lost, split, _ = state
        return (-1,) * lost + tuple(coins + Fraction(lost, 10) for coins in split)


class Chase:
    """A cop and a robber take turns to stay or to follow a road. He wins if he is never caught.

    A state is (her town, his town, who moves).
    """

    players = ("Cop", "Robber")
    start = ("a", "e", 0)
    endless = (-1, 1)

    def __init__(self, roads):
        self.roads = roads.split()

    def mover(self, state):
        return state[2]

    def moves(self, state):
        cop, robber, mover = state
        if cop == robber:
            return {}
        towns = sorted({town for road in self.roads if state[mover] in road for town in road})
        return {f"to {town}": (cop, town, 0) if mover else (town, robber, 1) for town in towns}

    def payoffs(self, state):
        return 1, -1


pirates = Pirates()
chase = Chase("ab ac bc bd cd de")
chase_round_a_square = Chase("ab bc cd de eb")
