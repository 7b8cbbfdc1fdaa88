"""Judging one profile by best replies, in a pass over the tree for each player."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..errors import InputError
from ..games.equilibrium import Deviation
from ..games.induction import average
from ..games.numbers import digits_in
from ..games.paths import path_of_play
from ..games.strategies import Profile, Strategy
from ..games.tree import Chance, Decision, Game, Leaf, Payoffs

MOST_DIGITS_HELD = 200_000_000


class OneShotDeviation(NamedTuple):
    """At `node`, the mover would get `after` for `before` by changing only `move`, to `better`.

    In a Nash equilibrium it lies off the path of play: it is an incredible threat.
    """

    node: int
    player: int
    move: int
    better: int
    before: Fraction
    after: Fraction


class Judgement(NamedTuple):
    """A best deviation for each player who has one, holding only the moves that she changes."""

    profile: Profile
    payoffs: Payoffs
    deviations: list[Deviation]
    lapses: list[OneShotDeviation]

    @property
    def nash(self) -> bool:
        return not self.deviations

    @property
    def subgame_perfect(self) -> bool:
        return not self.lapses


def subgame_payoffs(game: Game, profile: Profile) -> list[Payoffs]:
    """For each node, what the profile pays in the subgame there."""
    value: list[Payoffs] = [()] * len(game.nodes)
    digits = 0
    for at in reversed(range(len(game.nodes))):
        match game.nodes[at]:
            case Leaf(payoffs):
                value[at] = payoffs
            case Chance(_, probabilities):
                value[at] = average(probabilities, [value[child] for child in game.children[at]])
                if (digits := digits + digits_in(value[at])) > MOST_DIGITS_HELD:
                    raise InputError(
                        f"the exact values of the nodes have over {MOST_DIGITS_HELD:,} digits,"
                        " which is the limit for steps and profiles"
                    )
            case Decision():
                value[at] = value[game.children[at][profile[at]]]
    return value


def best_reply(game: Game, profile: Profile, player: int) -> tuple[Strategy, Fraction]:
    """Her best strategy against the others', and what it pays her. On a tie she keeps her move."""
    strategy: Strategy = {}
    solved: list[Fraction] = []
    for at in reversed(range(len(game.nodes))):
        below = [solved.pop() for _ in game.children[at]]
        match game.nodes[at]:
            case Leaf(payoffs):
                solved.append(payoffs[player])
            case Chance(_, probabilities):
                solved.extend(average(probabilities, [(payoff,) for payoff in below]))
            case Decision(mover) if mover == player:
                strategy[at] = _best_move(below, profile[at])
                solved.append(below[strategy[at]])
            case Decision():
                solved.append(below[profile[at]])
    return strategy, solved.pop()


def one_shot_deviations(game: Game, profile: Profile) -> list[OneShotDeviation]:
    """Every node where changing that one move pays the mover, in the subgame there."""
    value = subgame_payoffs(game, profile)
    found = []
    for at, node in enumerate(game.nodes):
        if isinstance(node, Decision):
            below = [value[child][node.player] for child in game.children[at]]
            move = profile[at]
            if (better := _best_move(below, move)) != move:
                found.append(
                    OneShotDeviation(at, node.player, move, better, below[move], below[better])
                )
    return found


def judge_profile(game: Game, profile: Profile) -> Judgement:
    payoffs = subgame_payoffs(game, profile)[0]
    deviations = []
    for player, before in enumerate(payoffs):
        reply, after = best_reply(game, profile, player)
        if after > before:
            path = path_of_play(game, profile | reply)
            changes = {at: move for at, move in path if at in reply and move != profile[at]}
            deviations.append(Deviation(0, player, changes, before, after))
    return Judgement(profile, payoffs, deviations, one_shot_deviations(game, profile))


def decisive_threat(game: Game, profile: Profile) -> OneShotDeviation:
    """The threat that holds a Nash equilibrium up, or else the last one-shot deviation."""
    judged = judge_profile(game, profile)
    last_first = judged.lapses[::-1]
    # Where no one threat is needed alone, they are withdrawn one after another.
    trials = [[each] for each in last_first] + [
        last_first[:n] for n in range(2, len(last_first) + 1)
    ]
    for withdrawn in trials if judged.nash else ():
        if not judge_profile(game, profile | {each.node: each.better for each in withdrawn}).nash:
            return withdrawn[-1]
    return last_first[0]


def _best_move(payoffs: Sequence[Fraction], current: int) -> int:
    best = max(payoffs)
    return current if payoffs[current] == best else payoffs.index(best)
