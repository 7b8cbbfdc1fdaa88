"""Backward induction, with every way to break ties."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from .display import markup
from .strategies import Profile
from .tree import Chance, Decision, Game, Leaf, Payoffs


class _ProfileAndPayoffs(NamedTuple):
    profile: Profile
    payoffs: Payoffs


class Solution(_ProfileAndPayoffs):
    """A backward-induction profile and its payoffs.

    It also keeps its game, so that a notebook can draw it.
    """

    game: Game | None = None

    def _repr_html_(self) -> str:
        return markup(self)


def backward_induction(game: Game) -> Solution:
    """One solution: of equally good moves, each mover takes the first."""
    return next(induction_solutions(game))


def induction_solutions(game: Game) -> Iterator[Solution]:
    """Every backward-induction profile with its payoffs, each computed only when asked for."""
    value: list[Payoffs] = [()] * len(game.nodes)
    profile: Profile = {}
    untried_ties: list[tuple[int, int]] = []

    def choose(at: int, move: int) -> None:
        profile[at] = move
        value[at] = value[game.children[at][move]]

    unsolved = len(game.nodes)
    while True:
        for at in reversed(range(unsolved)):
            below = [value[child] for child in game.children[at]]
            match game.nodes[at]:
                case Leaf(payoffs):
                    value[at] = payoffs
                case Chance(_, probabilities):
                    value[at] = average(probabilities, below)
                case Decision(mover):
                    first, *others = best_moves(mover, below)
                    choose(at, first)
                    untried_ties.extend((at, move) for move in reversed(others))
        solution = Solution(dict(sorted(profile.items())), value[0])
        solution.game = game
        yield solution
        if not untried_ties:
            return
        # A tie broken another way can change what is best at every node solved after it.
        unsolved, move = untried_ties.pop()
        choose(unsolved, move)


def best_moves(mover: int, values: Sequence[Payoffs]) -> list[int]:
    best = max(payoffs[mover] for payoffs in values)
    return [move for move, payoffs in enumerate(values) if payoffs[mover] == best]


def average(probabilities: Sequence[Fraction], values: Sequence[Payoffs]) -> Payoffs:
    return tuple(
        sum((p * payoff for p, payoff in zip(probabilities, column, strict=True)), Fraction(0))
        for column in zip(*values, strict=True)
    )


def induction_outcomes(game: Game) -> list[Payoffs]:
    """Every payoff vector that backward induction can give, in increasing order."""
    return sorted(equilibria_by_outcome(game))


def count_equilibria(game: Game) -> int:
    """The number of backward-induction profiles, in full strategies, without listing them."""
    return equilibria_by_outcome(game).total()


def equilibria_by_outcome(game: Game) -> Counter[Payoffs]:
    """For each outcome of backward induction, the number of profiles that give it."""
    ways: dict[int, Counter[Payoffs]] = {}
    for at in reversed(range(len(game.nodes))):
        below = [ways.pop(child) for child in game.children[at]]
        match game.nodes[at]:
            case Leaf(payoffs):
                ways[at] = Counter({payoffs: 1})
            case Chance(_, probabilities):
                ways[at] = _ways_at_chance(probabilities, below, len(game.players))
            case Decision(mover):
                ways[at] = _ways_at_decision(mover, below)
    return ways[0]


def _ways_at_decision(mover: int, children: Sequence[Counter[Payoffs]]) -> Counter[Payoffs]:
    """A child's outcome is taken whenever each other child's ties fall no better for the mover."""
    assured = max(min(outcome[mover] for outcome in child) for child in children)
    levels = {outcome[mover] for child in children for outcome in child}
    ways: Counter[Payoffs] = Counter()
    for level in (level for level in levels if level >= assured):
        no_better = [sum(n for o, n in child.items() if o[mover] <= level) for child in children]
        together = prod(no_better)
        for child, own in zip(children, no_better, strict=True):
            for outcome, count in child.items():
                if outcome[mover] == level:
                    ways[outcome] += count * (together // own)
    return ways


def _ways_at_chance(
    probabilities: Sequence[Fraction], children: Sequence[Counter[Payoffs]], players: int
) -> Counter[Payoffs]:
    """Ties fall independently in each child, so every combination is averaged."""
    ways = Counter({(Fraction(0),) * players: 1})
    for p, child in zip(probabilities, children, strict=True):
        before, ways = ways, Counter()
        for partial, count in before.items():
            for outcome, more in child.items():
                total = tuple(x + p * y for x, y in zip(partial, outcome, strict=True))
                ways[total] += count * more
    return ways
