"""Examples for groups and the nim-sum."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from operator import add, mul
from typing import TypeVar

from ....games import nim_sum
from ....games.words import listed
from ....reporting.pages.blocks import Block
from ..diagrams import binary_svg, grid_svg
from .registry import example, shown

T = TypeVar("T")

_CLOCK = range(5)


def _on_the_clock(a: int, b: int) -> int:
    return (a + b) % len(_CLOCK)


def _table_svg(
    elements: Sequence[T], operation: Callable[[T, T], T], marked: Callable[[T, T], bool]
) -> str:
    cells = [[operation(a, b) for b in elements] for a in elements]
    pairs = product(enumerate(elements), repeat=2)
    names = [str(element).replace("-", "−") for element in elements]
    chosen = [(r, c) for (r, a), (c, b) in pairs if marked(a, b)]
    return grid_svg("The table of the operation", cells, names, names, chosen)


@example("group.cancellation")
def cancellation() -> list[Block]:
    row = [_on_the_clock(2, b) for b in _CLOCK]
    return shown(
        f"Add on a clock of {len(_CLOCK)} hours. Cancellation says that no row of the table repeats"
        f" an entry: the row of 2 reads {listed(row)}.",
        _table_svg(_CLOCK, _on_the_clock, lambda a, _: a == 2),
    )


@example("group.unique-identity")
def identity() -> list[Block]:
    found = [e for e in _CLOCK if all(_on_the_clock(e, a) == a for a in _CLOCK)]
    return shown(
        f"An identity's row copies the headings. On the clock, that is the row of {listed(found)}.",
        _table_svg(_CLOCK, _on_the_clock, lambda a, _: a in found),
    )


@example("group.unique-inverse")
def inverse() -> list[Block]:
    found = [b for b in _CLOCK if _on_the_clock(2, b) == 0]
    return shown(
        "An inverse shows as the identity in the element's row. On the clock, 2 is undone by"
        f" {listed(found)}.",
        _table_svg(_CLOCK, _on_the_clock, lambda a, b: _on_the_clock(a, b) == 0),
    )


@example("group.integers")
def integers() -> list[Block]:
    return shown(
        "The table is endless. Its shaded cells pair each integer with its inverse.",
        _table_svg(range(-2, 3), add, lambda a, b: a + b == 0),
    )


@example("group.non-zero-reals")
def reals() -> list[Block]:
    some = [Fraction(-1), Fraction(1, 2), Fraction(1), Fraction(2)]
    return shown(
        "The shaded cells pair each number with its inverse. A row for 0 would have none.",
        _table_svg(some, mul, lambda a, b: a * b == 1),
    )


@example("group.matrices")
def matrices() -> list[Block]:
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


@example("nimsum.is-xor")
def is_xor() -> list[Block]:
    a, b = 12, 10
    return shown(
        f"By digits, ${a} ⊕ {b} = {nim_sum(a, b)}$. Python evaluates `{a} ^ {b}` to {a ^ b}.",
        binary_svg(a, b),
    )


@example("nimsum.closure")
def closure() -> list[Block]:
    numbers = 1, 2, 4, 1
    return shown(
        "Each column gives a digit, so the result is again a number in binary:"
        f" ${' ⊕ '.join(map(str, numbers))} = {nim_sum(*numbers)}$.",
        binary_svg(*numbers),
    )


@example("nimsum.associative")
def associative() -> list[Block]:
    a, b, c = 3, 5, 9
    ab, bc = nim_sum(a, b), nim_sum(b, c)
    return shown(
        f"$({a} ⊕ {b}) ⊕ {c} = {ab} ⊕ {c} = {nim_sum(ab, c)}$, and"
        f" ${a} ⊕ ({b} ⊕ {c}) = {a} ⊕ {bc} = {nim_sum(a, bc)}$.",
        binary_svg(ab, c),
        binary_svg(a, bc),
    )


@example("nimsum.commutative")
def commutative() -> list[Block]:
    a, b = 3, 6
    return shown(
        f"${a} ⊕ {b} = {nim_sum(a, b)}$ and ${b} ⊕ {a} = {nim_sum(b, a)}$: the table is its own"
        " mirror image in the diagonal.",
        _table_svg(range(8), nim_sum, lambda x, y: {x, y} == {a, b}),
    )


@example("nimsum.identity")
def zero() -> list[Block]:
    return shown(f"A row of zeros flips no digit: $13 ⊕ 0 = {nim_sum(13, 0)}$.", binary_svg(13, 0))


@example("nimsum.inverse")
def own_inverse() -> list[Block]:
    return shown(
        f"Every column holds two ones or none: $13 ⊕ 13 = {nim_sum(13, 13)}$.", binary_svg(13, 13)
    )


@example("nimsum.cancellation")
def cancel() -> list[Block]:
    a, total = 5, 3
    x = nim_sum(a, total)
    return shown(
        f"To solve ${a} ⊕ x = {total}$, add {a} to both sides: $x = {a} ⊕ {total} = {x}$.",
        _table_svg(range(8), nim_sum, lambda row, b: row == a and nim_sum(a, b) == total),
    )
