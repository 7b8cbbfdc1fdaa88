"""Domains of numbers, and of fixed cases."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import gcd
from operator import sub
from typing import Any

from hypothesis import strategies as st

from ..._runtime.arguments import require_integer
from ..settings import Bound
from .base import Case, Domain, Layout, compositions, require_at_least, rough_text, with_digits
from .variation import Scale, smaller_numbers

_SAMPLED = 99
Matrix = tuple[tuple[Fraction, Fraction], tuple[Fraction, Fraction]]


def naturals() -> st.SearchStrategy[int]:
    """Built from base-64 digits, so that numbers far beyond a machine word are common."""
    return st.sampled_from([1, 2, 6, 11, 25]).flatmap(with_digits)


def _signed(magnitude: int) -> list[int]:
    return [magnitude, -magnitude] if magnitude else [0]


@dataclass(frozen=True, kw_only=True)
class Integers(Domain[int]):
    """The integers from `min` to `max`, both included. Either may be left out."""

    default_up_to = (16, 32, 128)
    grows, share_for_numbers = True, 0.95

    min: int | None = None
    max: int | None = None
    up_to: Bound | None = None

    def __post_init__(self) -> None:
        require_at_least(0, up_to=self.up_to)
        if self.min is not None:
            require_integer("min", self.min, None)
        if self.max is not None:
            require_integer("max", self.max, self.min)

    def _clamped(self, number: int) -> int:
        number = number if self.min is None else max(number, self.min)
        return number if self.max is None else min(number, self.max)

    def simplest(self) -> int:
        return self._clamped(0)

    def _within(self, distance: int) -> tuple[int, int]:
        origin = self.simplest()
        return self._clamped(origin - distance), self._clamped(origin + distance)

    def cases(self, size: int) -> list[int]:
        return list(filter(self.contains, (self.simplest() + step for step in _signed(size))))

    def strategy(self) -> st.SearchStrategy[int]:
        """Small ones: only a search, which grows by degrees, can try large ones safely."""
        origin, (low, high) = self.simplest(), self._within(_SAMPLED)
        return st.integers(low - origin, high - origin).map(origin.__add__)

    def size(self, case: int) -> int:
        return abs(case - self.simplest())

    @property
    def size_offset(self) -> int:  # type: ignore[override]
        return abs(self.simplest())

    def size_text(self, size: int) -> str:
        return f"size {size + self.size_offset:,}"

    @property
    def size_limit(self) -> int | None:
        if self.min is None or self.max is None:
            return None
        return max(self.size(self.min), self.size(self.max))

    def contains(self, case: Any) -> bool:
        return type(case) is int and case == self._clamped(case)

    def varied(self, case: int, scale: Scale) -> int:
        origin = self.simplest()
        constants = [abs(constant - origin) for constant in scale.constants]
        largest = min(scale.largest, self.size_limit or scale.largest)
        distance = replace(scale, largest=largest, constants=constants).near(self.size(case))
        options = sorted(self.cases(distance), key=lambda n: abs(n - case)) or [case]
        return options[-1] if scale.happens(0.3) else options[0]

    def smaller(self, case: int) -> Iterator[int]:
        distances = (*smaller_numbers(self.size(case)), self.size(case))
        return (less for distance in distances for less in self.cases(distance))

    def layouts(self, longest: int) -> list[Layout]:
        return [] if longest else [lambda new: new(self.min, self.max)]

    def grown_scope(self, largest: int, most: int = 0) -> str:
        return "integers from {} to {}".format(*map(rough_text, self._within(largest)))

    @property
    def sampled_scope(self) -> str:
        return self.grown_scope(_SAMPLED)

    def layouts_scope(self, longest: int) -> str:
        ends = (("from", self.min), ("up to", self.max))
        return " ".join(["integers", *(f"{word} {end:,}" for word, end in ends if end is not None)])

    def scope_up_to(self, size: int) -> str:
        return f"all {self.grown_scope(size)}"


class LongIntegers(Integers):
    """For claims that cost little on any number. `min` is 0 or left out, and there is no `max`."""

    def strategy(self) -> st.SearchStrategy[int]:
        return naturals() if self.min == 0 else st.builds(sub, naturals(), naturals())

    @property
    def sampled_scope(self) -> str:
        return f"{'natural numbers' if self.min == 0 else 'integers'} of up to 150 bits"


NATURALS = LongIntegers(min=0)


class NonZeroFractions(Domain[Fraction]):
    """The size of p/q in lowest terms is |p| + q."""

    default_up_to = (10, 14, 24)
    sampled_scope = "non-zero fractions with terms below 100"
    enumerated_scope = "all non-zero fractions p/q with |p| + q up to {size}"

    def cases(self, size: int) -> list[Fraction]:
        lowest = (p for p in range(1, size) if gcd(p, size - p) == 1)
        return [Fraction(signed, size - p) for p in lowest for signed in _signed(p)]

    def strategy(self) -> st.SearchStrategy[Fraction]:
        return st.builds(Fraction, st.integers(-99, 99).filter(bool), st.integers(1, 99))

    def size(self, case: Fraction) -> int:
        return abs(case.numerator) + case.denominator


class InvertibleMatrices(Domain[Matrix]):
    """2×2, with integer entries. The size is the sum of their magnitudes."""

    default_up_to = (6, 6, 8)
    sampled_scope = "invertible 2×2 matrices with entries in ±20"
    enumerated_scope = "all invertible 2×2 integer matrices with Σ|entry| up to {size}"

    def cases(self, size: int) -> Iterator[Matrix]:
        for magnitudes in compositions(size, 4):
            yield from filter(_invertible, map(_matrix, product(*map(_signed, magnitudes))))

    def strategy(self) -> st.SearchStrategy[Matrix]:
        return st.tuples(*[st.integers(-20, 20)] * 4).map(_matrix).filter(_invertible)

    def size(self, case: Matrix) -> int:
        return int(sum(abs(entry) for row in case for entry in row))


def _matrix(entries: tuple[int, ...]) -> Matrix:
    a, b, c, d = map(Fraction, entries)
    return (a, b), (c, d)


def _invertible(matrix: Matrix) -> bool:
    (a, b), (c, d) = matrix
    return a * d != b * c


@dataclass(frozen=True)
class Only(Domain[Case]):
    """A single case, for a claim that is a computation."""

    unit = ("case", "cases")
    worth_sampling = False
    size_limit = 1
    default_up_to = 1

    case: Case
    description: str

    def cases(self, size: int) -> list[Case]:
        return [self.case] if size == 1 else []

    def strategy(self) -> st.SearchStrategy[Case]:
        return st.just(self.case)

    def size(self, case: Case) -> int:
        return 1

    @property
    def sampled_scope(self) -> str:
        return self.description

    def scope_up_to(self, size: int) -> str:
        return self.description
