"""Profiles, plays and deviations in words, abridged where they are long."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import prod
from typing import TypeVar

from ..formats.profiles import quoted
from ..games import Chance, Leaf, Profile
from ..games.labels import Labels
from ..games.numbers import number_text
from ..games.paths import Edge
from ..games.words import payoffs_text
from ..solving.replies import OneShotDeviation

T = TypeVar("T")

MOST_MOVES = 30
_MOST_PLAYS = 8
_LONGEST_PLAY = 12


def abridged(items: Sequence[T], most: int, noun: str, show: Callable[[T], str]) -> list[str]:
    """The first items and the last, with a count of those between."""
    if len(items) <= most + 1:
        return list(map(show, items))
    tail = max(1, most // 4)
    gap = f"… {len(items) - most:,} more {noun} …"
    return [*map(show, items[: most - tail]), gap, *map(show, items[-tail:])]


def indented(lines: Sequence[str], width: int = 2) -> list[str]:
    return [" " * width + line for line in lines]


def strategy_line(labels: Labels, player: int, profile: Profile) -> str:
    def show(at: int) -> str:
        return quoted(labels.move(at, profile[at]))

    return ", ".join(abridged(labels.own_nodes[player], MOST_MOVES, "moves", show))


def profile_line(labels: Labels, profile: Profile) -> str:
    """Unless it is abridged, `--profile` reads this back."""
    strategies = (
        f"{quoted(name)}: {strategy_line(labels, player, profile)}"
        for player, name in enumerate(labels.players)
        if labels.own_nodes[player]
    )
    return f"[{'; '.join(strategies)}]"


def play_lines(labels: Labels, path: list[Edge]) -> list[str]:
    """One line for each leaf that the path reaches."""
    game = labels.game
    edge_to = {game.children[edge.node][edge.move]: edge for edge in path}
    leaves = [(at, node) for at in edge_to if isinstance(node := game.nodes[at], Leaf)]

    def show_move(edge: Edge) -> str:
        return f"{labels.mover(edge.node)}: {labels.move(*edge)}"

    def show_play(ending: tuple[int, Leaf]) -> str:
        route = [edge_to[ending[0]]]
        while route[-1].node:
            route.append(edge_to[route[-1].node])
        route.reverse()
        odds = [n.probabilities[m] for at, m in route if isinstance(n := game.nodes[at], Chance)]
        chance = f" with probability {number_text(prod(odds, start=Fraction(1)))}" if odds else ""
        moves = abridged(route, _LONGEST_PLAY, "moves", show_move)
        return " → ".join([*moves, payoffs_text(ending[1].payoffs)]) + chance

    lines = abridged(leaves, _MOST_PLAYS, "plays", show_play)
    return [f"{'' if n else 'Play:':<9}{line}" for n, line in enumerate(lines)]


def one_shot_line(labels: Labels, deviation: OneShotDeviation) -> str:
    at = deviation.node
    return (
        f"{labels.place(at)}, {labels.mover(at)} is to play {labels.move(at, deviation.move)} and"
        f" get {number_text(deviation.before)}, but {labels.move(at, deviation.better)} would get"
        f" {number_text(deviation.after)}"
    )
