"""Games on a graph, and what a strategy achieves there, found by following every play."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import inf, prod
from random import Random
from typing import NamedTuple

from gamecheck.checking.domains import MoveGraph
from gamecheck.games import BLACK, WHITE, Result
from gamecheck.games.retrograde import Arena

_MOST_LISTED, _SAMPLED = 81, 4


def arenas(graph: MoveGraph, endless: Result = Result.DRAW) -> Iterator[Arena]:
    """With every choice of movers and results, or past four states perhaps with a few."""
    choices = [[WHITE, BLACK] if moves else list(Result) for moves in graph]
    random = Random(repr(graph))
    few = (tuple(random.choice(own) for own in choices) for _ in range(_SAMPLED))
    for marks in product(*choices) if prod(map(len, choices)) <= _MOST_LISTED else few:
        movers = [each if isinstance(each, int) else None for each in marks]
        ends = {at: each for at, each in enumerate(marks) if isinstance(each, Result)}
        yield Arena(graph, movers, ends, endless)


def taking_turns(graph: MoveGraph) -> Arena:
    """State 2n has White to move at position n, and 2n + 1 Black. Who cannot move loses."""
    states = list(product(range(len(graph)), (WHITE, BLACK)))
    children = [tuple(2 * to + 1 - mover for to in graph[at]) for at, mover in states]
    losses = {WHITE: Result.BLACK_WINS, BLACK: Result.WHITE_WINS}
    ends = {2 * at + mover: losses[mover] for at, mover in states if not graph[at]}
    return Arena(children, [mover for _, mover in states], ends)


class Plays(NamedTuple):
    results: set[Result]
    longest: float


def plays(arena: Arena, strategy: Mapping[int, int], start: int) -> Plays:
    """All that can come of it, while the states that it leaves out take any move at any time."""
    reached: dict[int, tuple[int, ...]] = {}
    pending = [start]
    while pending:
        if (at := pending.pop()) not in reached:
            moves = arena.children[at]
            reached[at] = (moves[strategy[at]],) if at in strategy else moves
            pending += reached[at]
    results, length = {arena.ends[at] for at in reached if at in arena.ends}, dict[int, int]()
    try:
        for at in TopologicalSorter(reached).static_order():
            length[at] = max((1 + length[to] for to in reached[at]), default=0)
    except CycleError:
        return Plays(results | {arena.endless}, inf)
    return Plays(results, length[start])


def own_states(arena: Arena, player: int) -> list[int]:
    return [at for at, moves in enumerate(arena.children) if moves and arena.movers[at] == player]


def strategies(arena: Arena, player: int) -> Iterator[dict[int, int]]:
    own = own_states(arena, player)
    for moves in product(*(range(len(arena.children[at])) for at in own)):
        yield dict(zip(own, moves, strict=True))
