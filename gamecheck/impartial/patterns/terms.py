"""The quantities that a pattern is made of, with their values at some positions."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import combinations, pairwise, permutations, product
from math import isqrt

from ...games.heaps import Heaps
from .samples import Sample

_OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "**": operator.pow,
    "%": operator.mod,
    "//": operator.floordiv,
    "^": operator.xor,
    "&": operator.and_,
}
_MOST_MODULI, _MOST_HEAPS_MIXED, _MOST_ON_LINES = 9, 4, 40


@dataclass(frozen=True)
class Quantity:
    """`sign` is that of its outermost operation. A difference keeps the text of its `sides`."""

    text: str
    values: tuple[int, ...]
    sign: str = ""
    sides: tuple[str, str] | None = None

    def _as_operand(self, sign: str, *, is_left: bool) -> str:
        chains = is_left and (self.sign == sign == "^" or {self.sign, sign} <= {"+", "-"})
        binds_tighter = self.sign in ("*", "**", "%", "//") and sign in "+-"
        return self.text if not self.sign or chains or binds_tighter else f"({self.text})"

    def by(self, sign: str, other: "Quantity | int") -> "Quantity":
        if isinstance(other, int):
            other = Quantity(str(other), (other,) * len(self.values))
        left, right = self._as_operand(sign, is_left=True), other._as_operand(sign, is_left=False)
        is_a_gap = sign == "-" and not other.text.isdigit() and "^" not in (self.sign, other.sign)
        values = tuple(map(_OPERATORS[sign], self.values, other.values))
        return Quantity(
            f"{left} {sign} {right}", values, sign, (self.text, other.text) if is_a_gap else None
        )

    def times(self, factor: int) -> "Quantity":
        return (
            self
            if factor == 1
            else Quantity(str(factor), (factor,) * len(self.values)).by("*", self)
        )

    @cached_property
    def masks(self) -> dict[int, int]:
        """For each value, the set of places that have it, as bits."""
        found = dict.fromkeys(self.values, 0)
        for place, value in enumerate(self.values):
            found[value] |= 1 << place
        return found

    def compared(self, sign: str, number: int) -> str:
        if self.sides is None:
            return f"{self.text} {sign} {number}"
        if (sign, number) in (("<=", -1), (">=", 1)):
            sign, number = sign[0], 0
        offset = f" {'+' if number > 0 else '-'} {abs(number)}" if number else ""
        return f"{self.sides[0]} {sign} {self.sides[1]}{offset}"


def _call(name: str, function: Callable[..., int], *arguments: Quantity) -> Quantity:
    text = f"{name}({', '.join(each.text for each in arguments)})"
    return Quantity(text, tuple(map(function, *(each.values for each in arguments))))


def _joined(sign: str, parts: Sequence[Quantity]) -> Quantity:
    return reduce(lambda left, right: left.by(sign, right), parts)


class Quantities:
    def __init__(self, sample: Sample, positions: Sequence[Heaps]) -> None:
        self._sample = sample
        columns = zip(*positions, strict=True)
        self.heaps = list(map(Quantity, sample.names, columns))
        hinted = [n + more for n in sorted(sample.hints, reverse=True) for more in (1, 0)]
        likely = dict.fromkeys([2, *sample.periods(), 3, 4, *hinted, 5])
        self.moduli = [m for m in likely if 1 < m < sample.side][:_MOST_MODULI]
        self._groups = [
            each for size in (2, 3) for each in combinations(self.heaps[:_MOST_HEAPS_MIXED], size)
        ]
        self._groups += [tuple(self.heaps)] * (len(self.heaps) > 3)

    @cached_property
    def sizes(self) -> list[Quantity]:
        """Those that it makes sense to compare by size."""
        found = [*self.heaps]
        for group in self._groups:
            found += [_joined("+", group), _call("min", min, *group), _call("max", max, *group)]
            if len(group) == 2:
                a, b = group
                found += [a.by("-", b), _call("abs", abs, a.by("-", b))]
                found += (x.by("-", y.times(2)) for x, y in permutations(group))
            for count in (
                range(1, len(group) // 2 + 1) if 2 < len(group) <= _MOST_HEAPS_MIXED else ()
            ):
                for few in combinations(group, count):
                    found.append(
                        _joined("+", few).by("-", _joined("+", [x for x in group if x not in few]))
                    )
        return found + list(self._lines())

    def symmetric(self) -> list[Quantity]:
        """For three heaps or more whose order does not matter."""
        if len(self.heaps) < 3 or not self._sample.is_symmetric:
            return []
        whole, least, most = (
            _joined("+", self.heaps),
            _call("min", min, *self.heaps),
            _call("max", max, *self.heaps),
        )
        odd = _joined("+", [heap.by("%", 2) for heap in self.heaps])
        found = [
            whole,
            least,
            most,
            odd,
            most.by("-", least),
            most.times(2).by("-", whole),
            whole.by("-", most),
        ]
        for size in (most, least):
            are_so = (
                Quantity(
                    f"({x.text} == {size.text})", tuple(map(operator.eq, x.values, size.values))
                )
                for x in self.heaps
            )
            found.append(_joined("+", list(are_so)))
        return found

    def _lines(self) -> Iterator[Quantity]:
        """Those that stay the same in a direction in which the larger P-positions often lie."""
        lost = [at for at, label in self._sample.labels.items() if label][-_MOST_ON_LINES:]
        for (i, a), (j, b) in combinations(enumerate(self.heaps[:_MOST_HEAPS_MIXED]), 2):
            steps = ((x[i] - y[i], x[j] - y[j]) for x, y in combinations(lost, 2))
            slopes = Counter(Fraction(up, across) for across, up in steps if across * up > 0)
            for slope, times in slopes.most_common(2):
                if slope != 1 and times > 2:
                    yield b.times(slope.denominator).by("-", a.times(slope.numerator))

    def remainders(self) -> Iterator[Quantity]:
        sums = [each for each in self.sizes if "*" not in each.text and "abs" not in each.text]
        yield from (x.by("%", m) for m in self.moduli for x in sums if m <= 4 or "(" not in x.text)
        # Modulo 3, the lowest bit tells whether a number ends in an odd number of zeros.
        yield from (bit.by("%", 3) for _, bit in self._lowest_bits())

    def _views(self, heap: Quantity) -> list[Quantity]:
        is_small = self.heaps.index(heap) not in self._sample.unbounded
        cut = (heap.by(sign, m) for m in self.moduli for sign in ("%", "//"))
        plain = [heap, heap.by("+", 1), heap.by("-", 1)]
        return plain + [heap if is_small and each.values == heap.values else each for each in cut]

    def nim_sums(self) -> Iterator[Quantity]:
        views = {heap.text: self._views(heap) for heap in self.heaps}
        for group in self._groups:
            yield from (
                _joined("^", alike) for alike in zip(*(views[x.text] for x in group), strict=True)
            )
        if len(self.heaps) == 2:
            a, b = self.heaps
            others = product([*views[a.text][3:], a], [*views[b.text][3:], b])
            yield from (x.by("^", y) for x, y in others)
        for order in (self.heaps, self.heaps[::-1]) if len(self.heaps) > 1 else ():
            # As in games with coins on a strip, where the gaps are the heaps.
            pairs = [order[max(at - 1, 0) : at + 1] for at in range(len(order) - 1, -1, -2)]
            for less in (0, 1):
                gaps = [x[1].by("-", x[0]) if x[1:] else x[0] for x in pairs]
                yield _joined("^", [x.by("-", 1) if less and x.sign else x for x in reversed(gaps)])

    def balances(self) -> Iterator[Quantity]:
        """Those of which it matters only whether they are 0."""
        yield from self.nim_sums()
        for a, b in (group for group in self._groups if len(group) == 2):
            mixed = product([*self._views(a)[3:], a], [*self._views(b)[3:], b])
            alike = zip(self._views(a)[3:], self._views(b)[3:], strict=True)
            yield from (x.by("-", y) for x, y in (mixed if len(self.heaps) == 2 else alike))
            gap = _call("abs", abs, a.by("-", b))
            floors = tuple((n + isqrt(5 * n * n)) // 2 for n in gap.values)
            golden = Quantity(
                f"({gap.text} + isqrt(5 * ({a.text} - {b.text})**2)) // 2", floors, "//"
            )
            yield from [_call("min", min, a, b).by("-", golden)] * (len(self.heaps) == 2)
        yield from (n.by("-", bit.times(odd)) for n, bit in self._lowest_bits() for odd in (3, 5))
        for heap in self.heaps:
            shifted = [heap.by("-", 1), heap, *(heap.by("+", n) for n in (1, 2, 3))]
            yield from (low.by("&", high) for low, high in pairwise(shifted))

    def margins(self) -> Iterator[Quantity]:
        """Those of which it matters only whether they are below 0."""
        if len(self.heaps) == 2:
            (a, b), most, least = (
                self.heaps,
                _call("max", max, *self.heaps),
                _call("min", min, *self.heaps),
            )
            # The ratio of the heaps is below φ, as in Euclid's game.
            yield most.by("**", 2).by("-", a.by("*", b).by("+", least.by("**", 2)))
        for heap, bit in self._lowest_bits():
            bracketed = Quantity(f"({bit.text})", bit.values)
            yield from (
                other.by("-", bracketed) for other in self.heaps if other.text not in heap.text
            )

    def _lowest_bits(self) -> Iterator[tuple[Quantity, Quantity]]:
        for n in (each for heap in self.heaps for each in (heap, heap.by("+", 1))):
            text = f"({n.text})" if n.sign else n.text
            yield n, Quantity(f"{text} & -{text}", tuple(x & -x for x in n.values), "&")
