"""King and rook against king, on a small board with no rule of repetition."""

from collections.abc import Iterator
from itertools import product, takewhile
from typing import NamedTuple

Square = tuple[int, int]
"""A file and a rank, from 0."""


class Position(NamedTuple):
    """The rook is None once it has been taken."""

    king: Square
    rook: Square | None
    lone_king: Square
    mover: int


def square_name(square: Square) -> str:
    return f"{'abcdefgh'[square[0]]}{square[1] + 1}"


def _touch(one: Square, other: Square) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= 1


class RookEnding:
    players = ("White", "Black")
    endless = (0, 0)

    def __init__(self, side: int, start: Position) -> None:
        self.side, self.start = side, start
        self._board = [(file, rank) for file, rank in product(range(side), repeat=2)]

    def _rook_moves(self, rook: Square, *pieces: Square) -> Iterator[Square]:
        for across, up in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            line = ((rook[0] + n * across, rook[1] + n * up) for n in range(1, self.side))
            yield from takewhile(lambda to: to in self._board and to not in pieces, line)

    def _king_moves(self, king: Square, rival: Square) -> list[Square]:
        return [
            to for to in self._board if to != king and _touch(to, king) and not _touch(to, rival)
        ]

    def mover(self, at: Position) -> int:
        return at.mover

    def moves(self, at: Position) -> dict[str, Position]:
        king, rook, lone, mover = at
        if rook is None:
            return {}
        if mover:
            attacked = set(self._rook_moves(rook, king))
            safe = (to for to in self._king_moves(lone, king) if to not in attacked)
            return {
                f"K{square_name(to)}": Position(king, None if to == rook else rook, to, 0)
                for to in safe
            }
        steps = (to for to in self._king_moves(king, lone) if to != rook)
        slides = self._rook_moves(rook, king, lone)
        return {f"K{square_name(to)}": Position(to, rook, lone, 1) for to in steps} | {
            f"R{square_name(to)}": Position(king, to, lone, 1) for to in slides
        }

    def payoffs(self, at: Position) -> tuple[int, int]:
        is_mate = at.rook is not None and at.lone_king in self._rook_moves(at.rook, at.king)
        return (1, -1) if is_mate else (0, 0)
