"""The sum of two impartial games."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")


def game_sum(
    rule_a: Callable[[A], Iterable[A]], rule_b: Callable[[B], Iterable[B]]
) -> Callable[[tuple[A, B]], Iterator[tuple[A, B]]]:
    """The games lie side by side, and a move is made in either one."""

    def options(position: tuple[A, B]) -> Iterator[tuple[A, B]]:
        a, b = position
        yield from ((option, b) for option in rule_a(a))
        yield from ((a, option) for option in rule_b(b))

    return options
