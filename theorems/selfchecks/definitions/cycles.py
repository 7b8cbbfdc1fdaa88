"""The definitions of play on a graph with cycles, run beside the solver."""

from collections.abc import Callable, Iterator
from typing import Any

from gamecheck import Fails, Graphs, claim
from gamecheck.checking.answers import Answer
from gamecheck.checking.domains import MoveGraph
from gamecheck.games import AT_LEAST_A_DRAW, BLACK, WHITE, WIN
from gamecheck.games.retrograde import Arena, Retrograde
from gamecheck.logic import Expr, constant, run

from ...lists import listing
from ...zermelo.definitions import cycles as formal
from ...zermelo.graphs import arenas, strategies
from . import Search


def states_of(arena: Arena) -> Expr:
    states = formal.States.nil
    for at in reversed(range(len(arena.children))):
        score = int(arena.ends[at].payoffs[WHITE]) if at in arena.ends else 0
        is_whites = constant(arena.movers[at] == WHITE)
        states = formal.States.cons(is_whites, score, listing(arena.children[at]), states)
    return states


def search_in(arena: Arena, player: int) -> Search:
    """A play that is longer than the list of states has repeated one."""
    size = len(arena.children)

    def plans(*_: object) -> Iterator[Callable[[int], Any]]:
        for each in strategies(arena, player):
            own = [arena.children[at][each[at]] if at in each else at for at in range(size)]
            yield own.__getitem__

    return {
        formal.wins_within: lambda *_: range(size),
        formal.holds_out: lambda *_: range(size),
        formal.holds_out_for_ever: lambda *_: [size],
        formal.can_win: lambda *_: ((plan, size) for plan in plans()),
        formal.can_avoid_losing: plans,
    }


@claim("definitions.cycles", over=Graphs(cycles=True, max_nodes=3, up_to=(2, 2, 3)))
def cycles(graph: MoveGraph) -> Answer:
    """On a graph, the definitions and the solver agree on who can win, or avoid losing."""
    for arena in arenas(graph):
        result, states = Retrograde(arena).result(0), states_of(arena)
        for player in (WHITE, BLACK):
            for goal, can in ((WIN, formal.can_win), (AT_LEAST_A_DRAW, formal.can_avoid_losing)):
                said = run(can(states, constant(player == WHITE), 0), search_in(arena, player))
                if said != (result in goal[player]):
                    return Fails(f"In {arena}, {can.name} is {said} for player {player}.")
    return True
