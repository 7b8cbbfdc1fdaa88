"""The Grundy values of single heaps, g(0), g(1), g(2), …, faster than the plain solver."""

from collections.abc import Iterator, Sequence
from itertools import count
from operator import itemgetter

from ..games.impartial import mex
from .rules import Rules


def heap_values(rules: Rules, *, misere: bool = False) -> Iterator[int]:
    """Misère values are for subtraction games only: the parts of a split heap would not add."""
    if rules.kind == "subtraction":
        return _subtraction_values(rules.numbers, misere)
    if rules.kind != "octal" or misere:
        raise ValueError(f"{rules.name} has no sequence of values in this kind of play")
    return _octal_values(rules.numbers)


def _subtraction_values(amounts: Sequence[int], misere: bool) -> Iterator[int]:
    values: list[int] = []
    for heap in range(amounts[-1]):
        below = [values[-take] for take in amounts if take <= heap]
        values.append(mex(below) if below else int(misere))
        yield values[-1]
    # One amount is repeated, because an itemgetter of one item gives no tuple.
    options = itemgetter(-amounts[0], *(-take for take in amounts))
    while True:
        values.append(mex(options(values)))
        yield values[-1]


def _octal_values(digits: Sequence[int]) -> Iterator[int]:
    whole, one_heap, two_heaps = (
        [take for take, digit in enumerate(digits) if digit & bit] for bit in (1, 2, 4)
    )
    known = _PackedValues()
    splits: dict[int, str] = {}
    for heap in count():
        unsplit = {known.values[heap - take] for take in one_heap if take < heap}
        if heap in whole:
            unsplit.add(0)
        reached = "".join(map(chr, unsplit))
        if two_heaps:
            splits[heap] = known.splits(heap - two_heaps[0])
            splits.pop(heap - len(digits), None)
            reached += "".join(splits.get(heap - take + two_heaps[0], "") for take in two_heaps)
        value = 0
        while chr(value) in reached:
            value += 1
        known.append(value)
        yield value


class _PackedValues:
    """Values side by side in bytes, so that one `^` of long integers values every split of a heap.

    The results are the characters of a string, which is searched far faster than a set is built.
    """

    # Bytes a value, its codec, and the bound below which no nim-sum is a surrogate pair.
    _FORMS = ((1, "latin-1", 2**8), (2, "utf-16-le", 2**15), (4, "utf-32-le", 2**20))

    def __init__(self) -> None:
        self.values: list[int] = []
        self._pack(0)

    def append(self, value: int) -> None:
        if value >= self._bound:
            self._pack(value)
        self.values.append(value)
        self._little += value.to_bytes(self._width, "little")
        self._big += value.to_bytes(self._width, "big")

    def splits(self, total: int) -> str:
        """g(a) ⊕ g(total − a), for a from 1 to half the total."""
        half, width = max(total // 2, 0), self._width
        rising = int.from_bytes(self._little[width : (half + 1) * width], "little")
        falling = int.from_bytes(self._big[(total - half) * width : total * width], "big")
        sums = (rising ^ falling).to_bytes(half * width, "little")
        return sums.decode(self._codec, "surrogatepass")

    def _pack(self, largest: int) -> None:
        self._width, self._codec, self._bound = next(f for f in self._FORMS if largest < f[2])
        self._little = bytearray().join(v.to_bytes(self._width, "little") for v in self.values)
        self._big = bytearray().join(v.to_bytes(self._width, "big") for v in self.values)
