"""Chomp. A position lists its row lengths, longest first; the poison is row 0, column 0."""

from collections.abc import Iterator
from typing import NamedTuple

from .display import markup

Rows = tuple[int, ...]
Square = tuple[int, int]


class Board(NamedTuple):
    """A whole Chomp bar."""

    rows: int
    columns: int

    @property
    def position(self) -> Rows:
        return (self.columns,) * self.rows

    @property
    def far_corner(self) -> Square:
        return self.rows - 1, self.columns - 1

    def _repr_svg_(self) -> str:
        return markup(self)


def bites(position: Rows) -> list[Square]:
    """Every square that is left, but the poison."""
    return [(row, column) for row, length in enumerate(position) for column in range(length)][1:]


def bite(position: Rows, square: Square) -> Rows:
    """What is left without the square and all those beyond it. Empty rows are dropped."""
    row, column = square
    if column == 0:
        return position[:row]
    end = row
    while end < len(position) and position[end] > column:
        end += 1
    return position[:row] + (column,) * (end - row) + position[end:]


def chomp(position: Rows) -> Iterator[Rows]:
    """The positions one bite away."""
    return (bite(position, square) for square in bites(position))
