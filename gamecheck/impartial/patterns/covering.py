"""A condition for a set of positions, as a few cases that are each a few comparisons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from heapq import nlargest
from itertools import accumulate, chain, combinations
from math import log2
from operator import and_, or_

from ...games.heaps import Heaps
from ...proving.clock import Clock
from .samples import Sample
from .terms import Quantities, Quantity

_MOST_CASES, _MOST_TESTS, _MOST_POINTS, _BEAM = 14, 4, 60, 6
_LEAST_SUPPORT, _MOST_THRESHOLDS, _MOST_HALVED = 3, 300, 8
_THRIFT = 0.3
"""A case is worth the positions that it covers, over its length to this power."""


def weight(text: str) -> int:
    """Remainders and bits are harder to take in than sums, and fit more often by accident."""
    return len(text) + 8 * sum(map(text.count, ("%", "//", "^", "&", "**")))


@dataclass(frozen=True)
class Test:
    """`mask` has a bit for each position that passes. An equation keeps its `quantity`."""

    text: str
    mask: int
    quantity: Quantity | None = None

    @cached_property
    def length(self) -> int:
        return weight(self.text) + len(" and ")


Case = tuple[Test, ...]


def mask_of(flags: Sequence[object]) -> int:
    return int("".join("01"[bool(each)] for each in reversed(flags)), 2)


def among(text: str, values: Sequence[object]) -> str:
    return f"{text} == {values[0]}" if len(values) == 1 else f"{text} in {tuple(values)}"


def points_text(names: Sequence[str], points: Sequence[Heaps]) -> str:
    if len(names) == 1:
        return among(names[0], sorted(n for (n,) in points))
    return among(f"({', '.join(names)})", sorted(points))


class Coverer:
    """The positions come smallest first."""

    def __init__(self, sample: Sample, positions: Sequence[Heaps], clock: Clock) -> None:
        self._sample, self._positions, self._clock = sample, positions, clock
        self.everything = (1 << len(positions)) - 1
        self.quantities = Quantities(sample, positions)
        self._outer = mask_of([not (sample.unbounded and sample.is_inner(at)) for at in positions])
        quantities, symmetric = self.quantities, self.quantities.symmetric()
        self._tests = self._distinct(
            self._of_sizes(quantities.sizes),
            self._of_remainders(quantities.remainders()),
            self._of_balances(),
        )
        self._plain = [test for test in self._tests if weight(test.text) == len(test.text)]
        remainders = (each.by("%", m) for each in symmetric for m in quantities.moduli)
        self._symmetric = self._distinct(self._of_sizes(symmetric), self._of_remainders(remainders))

    def _distinct(self, *kinds: Iterator[Test]) -> list[Test]:
        shortest: dict[int, Test] = {}
        for test in chain(*kinds):
            self._clock.check()
            if test.mask not in shortest or test.length < shortest[test.mask].length:
                shortest[test.mask] = test
        return [test for mask, test in shortest.items() if mask not in (0, self.everything)]

    def _of_sizes(self, sizes: list[Quantity]) -> Iterator[Test]:
        heaps, reach = self.quantities.heaps, max(3 * self._sample.side // 5, 3)
        hinted = {sign * n + d for n in self._sample.hints for sign in (1, -1) for d in (-1, 0, 1)}
        near = hinted | set(range(-3, 7))
        for each in sizes:
            is_small = each in heaps and heaps.index(each) not in self._sample.unbounded
            values = sorted(each.masks)
            for value, up_to in zip(
                values, accumulate(map(each.masks.__getitem__, values), or_), strict=True
            ):
                if abs(value) <= reach or is_small or value in hinted:
                    yield from self._equations(each, [value], also_unequal=value in near)
                    if value in near or (each in heaps and value < _MOST_THRESHOLDS):
                        yield Test(each.compared("<=", value), up_to)
                        yield Test(each.compared(">=", value + 1), self.everything ^ up_to)

    def _of_remainders(self, remainders: Iterator[Quantity]) -> Iterator[Test]:
        for each in remainders:
            yield from self._equations(each, list(each.masks), also_unequal=len(each.masks) <= 3)

    def _of_balances(self) -> Iterator[Test]:
        for each in self.quantities.balances():
            yield Test(each.compared("==", 0), mask := mask_of([not x for x in each.values]))
            yield Test(each.compared("!=", 0), self.everything ^ mask)
            if each.sign == "^" and "(" not in each.text:
                yield Test(each.compared("==", 1), mask_of([x == 1 for x in each.values]))
        for each in self.quantities.margins():
            yield Test(each.compared("<=", -1), mask_of([x < 0 for x in each.values]))
        for heap in self.quantities.heaps:
            for remainder in (
                heap.by("%", m) for m in self.quantities.moduli if 3 < m <= _MOST_HALVED
            ):
                for end in range(1, max(remainder.masks)):
                    below = mask_of([x <= end for x in remainder.values])
                    yield Test(remainder.compared("<=", end), below)
                    yield Test(remainder.compared(">=", end + 1), self.everything ^ below)

    def _equations(
        self, quantity: Quantity, values: list[int], *, also_unequal: bool
    ) -> Iterator[Test]:
        for value in values:
            yield Test(quantity.compared("==", value), quantity.masks[value], quantity)
            if also_unequal:
                yield Test(quantity.compared("!=", value), self.everything ^ quantity.masks[value])

    def condition(self, wanted: int, unwanted: int) -> str | None:
        """It holds at all that are wanted, and at none that are unwanted."""
        if not wanted or not unwanted:
            return str(bool(wanted))
        alike = self._covering(wanted, unwanted, self._symmetric) if self._symmetric else None
        # With a symmetric formula at hand, only one of a few cases could be shorter.
        found = self._covering(wanted, unwanted, self._tests, 3 if alike else _MOST_CASES)
        if alike and not (found and weight(found) < weight(alike)):
            return alike
        if found is None or (weight(found) > len(found) and " or " in found):
            plain = self._covering(wanted, unwanted, self._plain)
            return (
                found if not plain or (found and 3 * weight(found) < 2 * weight(plain)) else plain
            )
        return found

    def _covering(
        self, wanted: int, unwanted: int, tests: list[Test], most_cases: int = _MOST_CASES
    ) -> str | None:
        cases: list[Case] = []
        points, left = 0, wanted
        while left:
            seed = left.bit_length() - 1
            # Among a few exceptions, remainders and bits would fit only by accident.
            are_few = not left & self._outer and left.bit_count() <= _MOST_POINTS
            allowed = self._plain if are_few else tests
            case = self._case_for([x for x in allowed if x.mask >> seed & 1], left, unwanted)
            covered = _mask(case) & left if case else 0
            is_inner = self._sample.is_inner(self._positions[seed])
            if case and covered.bit_count() >= max(
                _LEAST_SUPPORT, is_inner * _length(case) // (7 if left & self._outer else 5)
            ):
                cases.append(case)
                left ^= covered
            elif is_inner:
                points, left = points | 1 << seed, left ^ 1 << seed
            else:
                return None
            if len(cases) > most_cases or points.bit_count() > _MOST_POINTS:
                return None
        return self._text(cases, wanted)

    def _text(self, cases: list[Case], wanted: int) -> str:
        for case in reversed(list(cases)):
            others = [each for each in cases if each is not case]
            if not _mask(case) & wanted & ~reduce(or_, map(_mask, others), 0):
                cases = others
        points = wanted & ~reduce(or_, map(_mask, cases), 0)
        listed = [at for n, at in enumerate(self._positions) if points >> n & 1]
        texts = [
            " and ".join(sorted((x.text for x in case), key=lambda x: (len(x), x)))
            for case in cases
        ]
        texts += [points_text(self._sample.names, listed)] if listed else []
        return " or ".join(f"({x})" if " and " in x and texts[1:] else x for x in texts)

    def _case_for(self, tests: list[Test], wanted: int, unwanted: int) -> Case | None:
        """A beam search, by how much each test tells the wanted from the unwanted."""
        tests = [each for each in tests if (each.mask & wanted).bit_count() >= _LEAST_SUPPORT]
        beam: list[tuple[Case, int, int]] = [((), wanted, unwanted)]
        pure: list[tuple[float, Case]] = []
        at_first, best = log2(wanted.bit_count() / (wanted | unwanted).bit_count()), 0
        for _ in range(_MOST_TESTS):
            self._clock.check()
            longer: dict[tuple[int, int], tuple[float, Case]] = {}
            for case, good, bad in beam:
                length = _length(case)
                for test in tests:
                    kept, wrong = good & test.mask, bad & test.mask
                    if wrong == bad or 2 * (count := kept.bit_count()) < best:
                        continue
                    longest, worth = (*case, test), count / (length + test.length) ** _THRIFT
                    if not wrong:
                        pure.append((worth, longest))
                        best = max(best, count)
                        continue
                    gain = worth * (log2(count / (count + wrong.bit_count())) - at_first)
                    longer[kept, wrong] = max(
                        longer.get((kept, wrong), (gain, longest)), (gain, longest), key=_first
                    )
            telling = nlargest(_BEAM, longer, key=lambda key: longer[key][0])
            supported = (key for key in longer if key[0].bit_count() >= _LEAST_SUPPORT)
            sharp = nlargest(
                _BEAM // 2, supported, key=lambda key: key[0].bit_count() / (key[1].bit_count() + 3)
            )
            beam = [(longer[key][1], *key) for key in dict.fromkeys(telling + sharp)]
        tidy = (
            _widened(_pruned(case, unwanted), wanted, unwanted)
            for _, case in nlargest(20, pure, key=_first)
        )
        return max(
            tidy, key=lambda case: _worth((_mask(case) & wanted).bit_count(), case), default=None
        )


def _first(pair: tuple[float, Case]) -> float:
    return pair[0]


def _mask(case: Case) -> int:
    return reduce(and_, (test.mask for test in case), -1)


def _length(case: Case) -> int:
    return sum(test.length for test in case)


def _worth(count: int, case: Case) -> float:
    return float(count / _length(case) ** _THRIFT)


def _pruned(case: Case, unwanted: int) -> Case:
    fewer = (each for size in range(1, len(case)) for each in combinations(case, size))
    return next((each for each in fewer if not _mask(each) & unwanted), case)


def _widened(case: Case, wanted: int, unwanted: int) -> Case:
    """A remainder may be any of those that let in nothing unwanted."""
    for at, test in enumerate(case):
        if test.quantity and test.quantity.sign == "%":
            others, masks = _mask(case[:at] + case[at + 1 :]), test.quantity.masks
            fitting = (x for x in sorted(masks) if not masks[x] & others & unwanted)
            values = [x for x in fitting if masks[x] & others & wanted]
            wider = Test(
                among(test.quantity.text, values), reduce(or_, map(masks.__getitem__, values))
            )
            case = (*case[:at], wider, *case[at + 1 :])
    return case
