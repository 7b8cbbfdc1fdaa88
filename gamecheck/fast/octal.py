"""The Grundy values of an octal game's single heaps, by the rare-values method.

Given a mask, a value is common if it has an odd number of the mask's bits, and otherwise rare. A
nim-sum is common only if one part is rare and the other common. So the splits with a rare part show
every common option, and the other splits are needed only until the least value not yet seen is
common. That is exact for any mask, and fast if few heaps are rare. The mask 0 has no common value,
and so tries every split.
"""

from array import array
from collections.abc import MutableSequence, Sequence
from operator import add, sub

from .kernels import AUTOMATIC, Pace, Runner

_SPLITS_PER_LOOK = 32
_MOST_HEAPS_PER_CHUNK = 500_000


class OctalValues:
    """`digits` are the code's, from the units place on."""

    def __init__(self, digits: Sequence[int], pace: Pace = AUTOMATIC) -> None:
        self.values = array("B", [0])
        self.runner = Runner(_extend, pace)
        self._digits = array("q", digits)
        self._splitting = array("q", [take for take, digit in enumerate(digits) if digit & 4])
        # Tables by value. Their length is a power of two, so they hold every nim-sum too.
        self._frequencies = array("q", [0])
        self._is_common = array("B", [0])
        self._mask = 0
        self._rare_heaps = array("q")
        self._rare_count = 0

    def advance(self, count: int) -> None:
        """One chunk of work towards having so many values."""
        values, heap = self.values, len(self.values)
        values.extend(array(values.typecode, [0]) * min(count - heap, _MOST_HEAPS_PER_CHUNK))
        seen_at = array("q", [0]) * (len(self._frequencies) + 1)
        tables = self._frequencies, self._is_common, self._rare_heaps, seen_at
        try:
            heap, self._rare_count, overflowed = self.runner.run_chunk(
                heap, self._rare_count, self._mask, self._digits, self._splitting, values, *tables
            )
        finally:
            del values[heap:]
        if overflowed:
            self._frequencies.extend([0] * len(self._frequencies))
            if len(self._frequencies) > 256**values.itemsize:
                self.values = array("I", values)
        if overflowed or self._rare_count == len(self._rare_heaps):
            self._choose_mask()

    def _choose_mask(self) -> None:
        """Leaves room for the rare heaps to double in number, when the choice is made again."""
        rare_counts = _rare_counts(self._frequencies)
        best = min(self._mask, *range(len(rare_counts)), key=rare_counts.__getitem__)
        if not self._splitting or 3 * rare_counts[best] > len(self.values):
            best = 0
        self._is_common = array("B", [(v & best).bit_count() % 2 for v in range(len(rare_counts))])
        rare_heaps = self._rare_heaps[: self._rare_count]
        if best != self._mask:
            heaps = range(1, len(self.values))
            rare_heaps = array("q", [h for h in heaps if not self._is_common[self.values[h]]])
        self._mask, self._rare_count = best, len(rare_heaps)
        self._rare_heaps = rare_heaps + array("q", [0]) * (len(rare_heaps) + 8)


def _rare_counts(frequencies: Sequence[int]) -> list[int]:
    """How many heaps each mask makes rare. The Walsh–Hadamard transform gives rare less common."""
    excess = list(frequencies)
    for _ in range(len(excess).bit_length() - 1):
        evens, odds = excess[::2], excess[1::2]
        excess = [*map(add, evens, odds), *map(sub, evens, odds)]
    return [(excess[0] + each) // 2 for each in excess]


def _extend(
    most_steps: int,
    heap: int,
    rare_count: int,
    mask: int,
    digits: Sequence[int],
    splitting: Sequence[int],
    values: MutableSequence[int],
    frequencies: MutableSequence[int],
    is_common: Sequence[int],
    rare_heaps: MutableSequence[int],
    seen_at: MutableSequence[int],
) -> tuple[int, int, int, bool]:
    """Fills `values` from `heap` on. Stops when `rare_heaps` is full, or before a value that
    overflows the tables. `seen_at` gives the last heap that had each value among its options.
    """
    steps = 0
    while heap < len(values) and rare_count < len(rare_heaps) and steps < most_steps:
        for take in range(min(len(digits), heap + 1)):
            if digits[take] & (2 if take < heap else 1):
                seen_at[values[heap - take]] = heap
        if mask:
            for take in splitting:
                left = heap - take
                usable = rare_count
                while usable and rare_heaps[usable - 1] >= left:
                    usable -= 1
                for index in range(usable):
                    part = rare_heaps[index]
                    seen_at[values[part] ^ values[left - part]] = heap
                steps += usable

        value, first = 0, 1
        while True:
            while seen_at[value] == heap:
                value += 1
            if value == len(frequencies):
                return steps, heap, rare_count, True
            if is_common[value] or 2 * first > heap or not len(splitting):
                break
            for take in splitting:
                left = heap - take
                for part in range(first, min(first + _SPLITS_PER_LOOK, left // 2 + 1)):
                    seen_at[values[part] ^ values[left - part]] = heap
                steps += _SPLITS_PER_LOOK
            first += _SPLITS_PER_LOOK

        values[heap] = value
        frequencies[value] += 1
        if not is_common[value]:
            rare_heaps[rare_count] = heap
            rare_count += 1
        heap += 1
        steps += len(digits) + value
    return steps, heap, rare_count, False
