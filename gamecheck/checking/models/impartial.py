"""Impartial games whose P/N labels are unknown: Chomp boards, and arbitrary move graphs."""

from collections.abc import Callable
from itertools import product

import z3

from ...games import Board
from ..domains import MoveGraph
from .base import Formula, Instance, Model, OnePerSize, Term, exists, holds_in

Squares = frozenset[tuple[int, int]]


class AnyChomp:
    """A bar, and an unknown truth value for each position: whether the mover wins there."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.whole: Squares = frozenset(product(range(board.rows), range(board.columns)))

    def mover_wins(self, position: Squares) -> Formula:
        return z3.Bool(f"mover wins at {sorted(position)}")

    def bite(self, position: Squares, square: tuple[int, int]) -> Squares:
        return frozenset((r, c) for r, c in position if r < square[0] or c < square[1])

    def obeys_the_rules_at(self, position: Squares) -> Formula:
        """The mover wins exactly if some bite, not of the poison, leaves a lost position."""
        options = (self.bite(position, square) for square in sorted(position - {(0, 0)}))
        return self.mover_wins(position) == z3.Or([z3.Not(self.mover_wins(to)) for to in options])


class Bars(Model[Board]):
    """Every Chomp bar by its longer side."""

    in_order_of_size = False
    members_per_shard = 10

    def members(self, size: int) -> list[Board]:
        sides = ((short, size) for short in range(1, size + 1))
        return list(dict.fromkeys(Board(*way) for pair in sides for way in (pair, pair[::-1])))

    def instance(self, member: Board) -> Instance:
        return Instance(AnyChomp(member), lambda _: member)

    def scope(self, size: int) -> str:
        return f"every board up to {size}×{size}"


class AnyGraph:
    """Positions 0, 1, 2…, with unknown moves from each to earlier ones."""

    def __init__(self, positions: int) -> None:
        self._moves = [[z3.Bool(f"move{a}.{b}") for b in range(a)] for a in range(positions)]

    def labelling(self, name: str) -> list[Formula]:
        """For each position, whether it is labelled P."""
        return [z3.Bool(f"{name}{position}") for position in range(len(self._moves))]

    def some_labelling(self, condition: Callable[[list[Term]], Formula]) -> Formula:
        labels = self.labelling("some")
        return exists(labels, condition(labels))

    def obeys_the_rules(self, is_p: list[Formula]) -> Formula:
        rules = []
        for here, moves in zip(is_p, self._moves, strict=True):
            to_p = z3.Or([z3.And(move, is_p[there]) for there, move in enumerate(moves)])
            terminal = z3.Not(z3.Or(moves))
            rules += [z3.Implies(terminal, here), z3.Implies(here, z3.Not(to_p)), z3.Or(here, to_p)]
        return z3.And(rules)

    def decode(self, model: z3.ModelRef) -> MoveGraph:
        return tuple(
            tuple(there for there, move in enumerate(moves) if holds_in(model, move))
            for moves in self._moves
        )


class AnyGraphs(OnePerSize):
    def instance(self, member: int) -> Instance:
        graph = AnyGraph(member)
        return Instance(graph, graph.decode)

    def scope(self, size: int) -> str:
        return f"every impartial game of up to {size} positions"
