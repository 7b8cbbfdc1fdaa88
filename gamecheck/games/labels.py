"""The names of a game's players, moves and nodes, at a cost that does not grow with the game."""

from functools import cached_property
from itertools import compress, count

from .paths import Edge
from .plain import distinct_names
from .tree import Decision, Game

_LONGEST_PLACE = 8


class Labels:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.players = distinct_names(game.players)
        self._moves: dict[int, list[str]] = {}

    def moves(self, node: int) -> list[str]:
        given = self.game.nodes[node].moves
        # Nodes often share one tuple of moves, and the game keeps each alive.
        if id(given) not in self._moves:
            self._moves[id(given)] = distinct_names(given)
        return self._moves[id(given)]

    def move(self, node: int, move: int) -> str:
        return self.moves(node)[move]

    def mover(self, node: int) -> str:
        at = self.game.nodes[node]
        return self.players[at.player] if isinstance(at, Decision) else "chance"

    @cached_property
    def own_nodes(self) -> list[list[int]]:
        """Each player's nodes, in the order that a strategy lists her moves."""
        nodes: list[list[int]] = [[] for _ in self.players]
        for at in compress(count(), self.game.children):
            if isinstance(node := self.game.nodes[at], Decision):
                nodes[node.player].append(at)
        return nodes

    @cached_property
    def _parents(self) -> tuple[list[int], list[int]]:
        parents, moves = [0] * len(self.game.nodes), [0] * len(self.game.nodes)
        for at, children in enumerate(self.game.children):
            for move, child in enumerate(children):
                parents[child], moves[child] = at, move
        return parents, moves

    def route(self, node: int, most: int | None = None) -> list[Edge]:
        """The moves from the root to the node, or only the last `most` of them."""
        parents, moves = self._parents
        route: list[Edge] = []
        while node and len(route) != most:
            route.append(Edge(parents[node], moves[node]))
            node = parents[node]
        return route[::-1]

    def short_route(self, node: int) -> list[str] | None:
        """The names of the moves that lead to the node, unless they are too many to read."""
        route = self.route(node, _LONGEST_PLACE + 1)
        return [self.move(*edge) for edge in route] if len(route) <= _LONGEST_PLACE else None

    def place(self, node: int) -> str:
        """`at the start`, `after a, c` or, deep in the tree, `at @40 (after …, a, c)`."""
        if (route := self.short_route(node)) is not None:
            return f"after {', '.join(route)}" if route else "at the start"
        return f"at @{node} (after …, {', '.join(self.move(*e) for e in self.route(node, 2))})"
