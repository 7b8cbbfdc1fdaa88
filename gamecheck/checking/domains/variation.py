"""Random changes to numbers and lists, and the steps back to simpler ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isqrt
from random import Random
from typing import TypeVar

from ...games import Heaps

T = TypeVar("T")


@dataclass(frozen=True)
class Scale:
    """How large a changed case may be: its `largest` number, and its `most` heaps, leaves or items.

    `constants` are numbers that the predicate cares about, and `gaps` are how far its comparisons
    were from equality on the case. `replies` gives the winning moves from a position in
    the games that it asks about, as P-positions are too rare to meet by chance.
    """

    random: Random
    largest: int
    most: int
    constants: Sequence[int] = ()
    gaps: Sequence[int] = ()
    replies: Callable[[Heaps], Sequence[Heaps]] = lambda _: ()

    def happens(self, probability: float) -> bool:
        return self.random.random() < probability

    def several(self, most: int) -> int:
        """From 1 to `most`, and often far fewer."""
        if self.happens(0.4):
            return self.random.randint(1, max(1, most))
        return self.random.randint(1, max(1, most >> self.random.randrange(most.bit_length() or 1)))

    def number(self) -> int:
        """A natural number, often next to one at which code or a pattern tends to break."""
        random = self.random
        if self.happens(0.15):
            return random.randint(0, min(3, self.largest))
        rough = random.randint(0, self.largest) if self.happens(0.6) else self.several(self.largest)
        match random.randrange(10):
            case 0 | 1:
                landmark = 1 << rough.bit_length()
            case 2:
                landmark = 10 ** (len(str(rough)) - 1)
            case 3:
                landmark = random.choice([isqrt(rough) ** 2, _fibonacci_below(rough)])
            case 4 | 5 if self.constants:
                landmark = abs(random.choice(self.constants)) * random.choice([1, 1, 1, 2])
            case _:
                return rough
        near = landmark + random.choice([-2, -1, -1, 0, 0, 1, 1, 2])
        return near if 0 <= near <= self.largest else rough

    def near(self, n: int) -> int:
        """Another natural number: a new one, or this one moved by a step of any size."""
        random = self.random
        match random.randrange(10):
            case 8 | 9 if self.gaps:
                moved = n + random.choice([-1, 1]) * random.choice(self.gaps)
            case 0 | 1:
                moved = n + random.choice([-2, -1, 1, 2])
            case 2:
                moved = n + random.choice([-1, 1]) * self.several(n)
            case 3:
                moved = n ^ 1 << random.randrange(n.bit_length() + 1)
            case 4:
                moved = random.choice([n // 2, 2 * n, 2 * n + 1])
            case _:
                return self.number()
        return moved if 0 <= moved <= self.largest else self.number()

    def relisted(self, items: Sequence[T], new: Callable[[], T], least: int, most: int) -> list[T]:
        """With items added, repeated, dropped or reordered."""
        random, changed = self.random, list(items)
        room, at = most - len(items), random.randint(0, len(items))
        match random.randrange(7):
            case 0 | 1 if room > 0:
                changed[at:at] = [new() for _ in range(self.several(room))]
            case 2 | 3 if room > 0:
                repeated = random.choice(items) if items and self.happens(0.5) else new()
                changed[at:at] = [repeated] * self.several(room)
            case 4 if len(items) > least:
                del changed[at - 1]
            case 5:
                random.shuffle(changed)
            case _ if most >= max(least, 1):
                changed = [new() for _ in range(random.randint(max(least, 1), most))]
        return changed


def _fibonacci_below(n: int) -> int:
    low, high = 0, 1
    while high <= n:
        low, high = high, low + high
    return low


def smaller_numbers(n: int) -> Iterator[int]:
    """Natural numbers below `n`, the boldest first."""
    places = range(n.bit_length())
    yield from range(min(n, 3))
    yield from (n >> shift for shift in reversed(places) if shift)
    yield from (n % (1 << place) for place in places)
    yield from (n - (1 << place) for place in reversed(places))
    yield from (n - step for step in range(3, min(n, 13)))


def shorter_lists(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    run = len(items)
    while run:
        yield from ((*items[:at], *items[at + run :]) for at in range(len(items) - run + 1))
        run //= 2


def smaller_together(numbers: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Changes to several natural numbers that keep an equality, a difference or the nim-sum."""
    for value in sorted(set(numbers), reverse=True):
        for less in smaller_numbers(value):
            yield tuple(less if n == value else n for n in numbers)
    places = range(max(numbers, default=0).bit_length())
    for place in reversed(places):
        bit = 1 << place
        yield tuple(n % bit for n in numbers)
        yield tuple((n >> place + 1 << place) + n % bit for n in numbers)
        yield tuple(n - bit if n >= bit else n for n in numbers)
        having = [at for at, n in enumerate(numbers) if n & bit]
        for pair in pairwise(having):
            yield tuple(n - bit * (at in pair) for at, n in enumerate(numbers))
    for at, value in enumerate(numbers):
        yield from ((*numbers[:at], less, *numbers[at + 1 :]) for less in smaller_numbers(value))
