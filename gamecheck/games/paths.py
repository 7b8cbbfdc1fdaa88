"""Where play can go when some or all of the moves are fixed."""

from typing import NamedTuple

from .strategies import Profile, Strategy
from .tree import Chance, Game


class Edge(NamedTuple):
    node: int
    move: int


def path_of_play(game: Game, profile: Profile) -> list[Edge]:
    """The moves that can be made, in the order of the nodes that they lead to.

    The path forks at chance, and at any node that the profile leaves out.
    """

    def open_moves(at: int) -> list[Edge]:
        if at in profile:
            return [Edge(at, profile[at])]
        node = game.nodes[at]
        moves = reversed(range(len(node.moves)))
        return [Edge(at, m) for m in moves if not isinstance(node, Chance) or node.probabilities[m]]

    path = []
    pending = open_moves(0)
    while pending:
        path.append(edge := pending.pop())
        pending += open_moves(game.children[edge.node][edge.move])
    return path


def needed_part(game: Game, strategy: Strategy) -> Strategy:
    """The strategy at just the nodes that play can reach while she follows it."""
    return {at: move for at, move in path_of_play(game, strategy) if at in strategy}
