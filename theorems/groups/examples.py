"""The worked examples and figures of this chapter."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from operator import add, mul
from typing import TypeVar

from gamecheck.games.words import listed
from gamecheck.reporting.drawing.diagrams import grid_svg

from ..illustrations import Illustration, example, shown

T = TypeVar("T")

_CLOCK = range(5)


def _on_the_clock(a: int, b: int) -> int:
    return (a + b) % len(_CLOCK)


def table_svg(
    elements: Sequence[T], operation: Callable[[T, T], T], marked: Callable[[T, T], bool]
) -> str:
    cells = [[operation(a, b) for b in elements] for a in elements]
    pairs = product(enumerate(elements), repeat=2)
    names = [str(element).replace("-", "−") for element in elements]
    chosen = [(r, c) for (r, a), (c, b) in pairs if marked(a, b)]
    return grid_svg("The table of the operation", cells, names, names, chosen)


@example("group.cancellation")
def cancellation() -> Illustration:
    row = [_on_the_clock(2, b) for b in _CLOCK]
    return shown(
        f"Add on a clock of {len(_CLOCK)} hours. Cancellation says that no row of the table repeats"
        f" an entry: the row of 2 reads {listed(row)}.",
        table_svg(_CLOCK, _on_the_clock, lambda a, _: a == 2),
    )


@example("group.unique-identity")
def identity() -> Illustration:
    found = [e for e in _CLOCK if all(_on_the_clock(e, a) == a for a in _CLOCK)]
    return shown(
        f"An identity's row copies the headings. On the clock, that is the row of {listed(found)}.",
        table_svg(_CLOCK, _on_the_clock, lambda a, _: a in found),
    )


@example("group.unique-inverse")
def inverse() -> Illustration:
    found = [b for b in _CLOCK if _on_the_clock(2, b) == 0]
    return shown(
        "An inverse shows as the identity in the element's row. On the clock, 2 is undone by"
        f" {listed(found)}.",
        table_svg(_CLOCK, _on_the_clock, lambda a, b: _on_the_clock(a, b) == 0),
    )


@example("group.integers")
def integers() -> Illustration:
    return shown(
        "The table is endless. Its shaded cells pair each integer with its inverse.",
        table_svg(range(-2, 3), add, lambda a, b: a + b == 0),
    )


@example("group.non-zero-reals")
def reals() -> Illustration:
    some = [Fraction(-1), Fraction(1, 2), Fraction(1), Fraction(2)]
    return shown(
        "The shaded cells pair each number with its inverse. A row for 0 would have none.",
        table_svg(some, mul, lambda a, b: a * b == 1),
    )


@example("group.matrices")
def matrices() -> Illustration:
    (a, b), (c, d) = matrix = (2, 1), (5, 3)
    determinant = a * d - b * c
    undo = [[Fraction(entry, determinant) for entry in row] for row in ((d, -b), (-c, a))]
    both = [[sum(map(mul, row, column)) for column in zip(*undo, strict=True)] for row in matrix]
    return shown(
        f"The first matrix has determinant {determinant}. Swap its diagonal, negate the rest and"
        " divide by the determinant to get the second. The third is their product.",
        grid_svg("A matrix", matrix),
        grid_svg("Its inverse", undo),
        grid_svg("Their product", both),
    )
