"""Games played on heaps of counters: their move rules, and the nim-sum."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, product

from ..errors import InputError

Heaps = tuple[int, ...]
"""A position: the size of each heap."""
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


def octal_digits(code: str) -> tuple[int, ...]:
    """The digits of an octal code, from the units place to the last that is not 0."""
    example = "such as 0.77 or 4.3"
    written = re.fullmatch(r"([0-7]?)(?:\.([0-7]*))?", code.strip())
    if not written or not any(written.groups()):
        raise InputError(
            f"{code!r} is not an octal code: write digits from 0 to 7, with at most one before"
            f" the point, {example}"
        )
    digits = ((written[1] or "0") + (written[2] or "")).rstrip("0")
    if not digits:
        raise InputError(f"the octal code {code!r} allows no move: give a code {example}")
    if digits[0] not in "04":
        raise InputError(
            f"the octal code {code!r} must have 0 or 4 before the point, because a move that takes"
            f" nothing can only split a heap: give a code {example}"
        )
    return tuple(map(int, digits))


def octal(code: str) -> HeapRule:
    """The move rule of an octal game, such as "0.77".

    The digit at place k says what may remain of a heap once k counters are taken from it.

    It is the sum of 1 for nothing, 2 for one heap and 4 for two heaps. A heap that is taken whole
    stays as a 0, and the parts of a split heap take its place, the smaller first.
    """
    digits = octal_digits(code)

    def remains(heap: int) -> Iterator[Heaps]:
        for take, digit in enumerate(digits[: heap + 1]):
            left = heap - take
            if digit & (2 if left else 1):
                yield (left,)
            if digit & 4:
                yield from ((part, left - part) for part in range(1, left // 2 + 1))

    def options(heaps: Heaps) -> Iterator[Heaps]:
        for index, heap in enumerate(heaps):
            yield from ((*heaps[:index], *parts, *heaps[index + 1 :]) for parts in remains(heap))

    return options


def wythoff(heaps: Heaps) -> Iterator[Heaps]:
    """Take any number of counters from one of two heaps, or the same number from both."""
    if len(heaps) != 2:
        raise InputError(f"Wythoff's game has two heaps, such as 3,5, not {len(heaps)}")
    yield from nim(heaps)
    first, second = heaps
    yield from ((first - take, second - take) for take in range(1, min(heaps) + 1))
