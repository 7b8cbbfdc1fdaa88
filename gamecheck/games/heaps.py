"""Games played on heaps of counters: their move rules, and the nim-sum."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, product

from ..errors import InputError

Heaps = tuple[int, ...]
HeapRule = Callable[[Heaps], Iterator[Heaps]]


def nim_sum(*numbers: int) -> int:
    """Binary addition without carry, digit by digit."""
    if any(number < 0 for number in numbers):
        raise InputError(f"the nim-sum is for natural numbers, not {min(numbers)}")
    total, place = 0, 1
    while any(numbers):
        total += place * (sum(number % 2 for number in numbers) % 2)
        numbers = tuple(number // 2 for number in numbers)
        place *= 2
    return total


def with_heap(heaps: Heaps, index: int, size: int) -> Heaps:
    return (*heaps[:index], size, *heaps[index + 1 :])


def nim(heaps: Heaps) -> Iterator[Heaps]:
    """Take any number of counters from one heap."""
    for index, heap in enumerate(heaps):
        for left in range(heap):
            yield with_heap(heaps, index, left)


def moore(at_most: int) -> HeapRule:
    """Take any numbers of counters from up to so many heaps at once."""
    if at_most < 1:
        raise InputError(f"Moore's Nim must allow at least one heap a move, not {at_most}")

    def options(heaps: Heaps) -> Iterator[Heaps]:
        for touched in range(1, min(at_most, len(heaps)) + 1):
            for chosen in combinations(range(len(heaps)), touched):
                yield from product(
                    *(range(heap) if at in chosen else [heap] for at, heap in enumerate(heaps))
                )

    return options


def subtraction(amounts: Iterable[int]) -> HeapRule:
    """Take one of the given amounts from one heap."""
    allowed = sorted(set(amounts))
    if not allowed or allowed[0] < 1:
        raise InputError(f"a subtraction game needs amounts of at least 1, not {allowed}")

    def options(heaps: Heaps) -> Iterator[Heaps]:
        for index, heap in enumerate(heaps):
            yield from (with_heap(heaps, index, heap - take) for take in allowed if take <= heap)

    return options
