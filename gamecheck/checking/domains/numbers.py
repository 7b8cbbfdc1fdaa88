"""Domains of numbers, and of fixed cases."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import gcd
from typing import Generic

from hypothesis import strategies as st

from ..settings import Effort
from .base import Case, Domain, compositions

Matrix = tuple[tuple[Fraction, Fraction], tuple[Fraction, Fraction]]


def naturals() -> st.SearchStrategy[int]:
    """Built from base-64 digits, so that numbers far beyond a machine word are common."""

    def with_digits(length: int) -> st.SearchStrategy[int]:
        digits = st.tuples(*[st.integers(0, 63)] * length)
        return digits.map(lambda ds: sum(digit * 64**place for place, digit in enumerate(ds)))

    return st.sampled_from([1, 2, 6, 11, 25]).flatmap(with_digits)


def _signed(magnitude: int) -> list[int]:
    return [magnitude, -magnitude] if magnitude else [0]


@dataclass(frozen=True)
class Naturals(Domain[int]):
    def cases(self, size: int) -> list[int]:
        return [size]

    def strategy(self) -> st.SearchStrategy[int]:
        return naturals()

    def size(self, case: int) -> int:
        return abs(case)

    def size_text(self, size: int) -> str:
        return f"size {size:,}"

    def default_size(self, effort: Effort) -> int:
        return effort.pick((16, 32, 128))

    @property
    def sampled_scope(self) -> str:
        return "natural numbers of up to 150 bits"

    def scope_up_to(self, size: int) -> str:
        return f"all natural numbers up to {size:,}"


class Integers(Naturals):
    def cases(self, size: int) -> list[int]:
        return _signed(size)

    def strategy(self) -> st.SearchStrategy[int]:
        return st.builds(lambda a, b: a - b, naturals(), naturals())

    @property
    def sampled_scope(self) -> str:
        return "integers of up to 150 bits"

    def scope_up_to(self, size: int) -> str:
        return f"all integers of magnitude up to {size:,}"


@dataclass(frozen=True)
class NonZeroFractions(Domain[Fraction]):
    """The size of p/q in lowest terms is |p| + q."""

    def cases(self, size: int) -> list[Fraction]:
        lowest = (p for p in range(1, size) if gcd(p, size - p) == 1)
        return [Fraction(signed, size - p) for p in lowest for signed in _signed(p)]

    def strategy(self) -> st.SearchStrategy[Fraction]:
        return st.builds(Fraction, st.integers(-99, 99).filter(bool), st.integers(1, 99))

    def size(self, case: Fraction) -> int:
        return abs(case.numerator) + case.denominator

    def size_text(self, size: int) -> str:
        return f"size {size:,}"

    def default_size(self, effort: Effort) -> int:
        return effort.pick((10, 14, 24))

    @property
    def sampled_scope(self) -> str:
        return "non-zero fractions with terms below 100"

    def scope_up_to(self, size: int) -> str:
        return f"all non-zero fractions p/q with |p| + q up to {size}"


@dataclass(frozen=True)
class InvertibleMatrices(Domain[Matrix]):
    """2×2, with integer entries. The size is the sum of their magnitudes."""

    def cases(self, size: int) -> Iterator[Matrix]:
        for magnitudes in compositions(size, 4):
            yield from filter(_invertible, map(_matrix, product(*map(_signed, magnitudes))))

    def strategy(self) -> st.SearchStrategy[Matrix]:
        return st.tuples(*[st.integers(-20, 20)] * 4).map(_matrix).filter(_invertible)

    def size(self, case: Matrix) -> int:
        return int(sum(abs(entry) for row in case for entry in row))

    def size_text(self, size: int) -> str:
        return f"size {size:,}"

    def default_size(self, effort: Effort) -> int:
        return effort.pick((6, 6, 8))

    @property
    def sampled_scope(self) -> str:
        return "invertible 2×2 matrices with entries in ±20"

    def scope_up_to(self, size: int) -> str:
        return f"all invertible 2×2 integer matrices with Σ|entry| up to {size}"


def _matrix(entries: tuple[int, ...]) -> Matrix:
    a, b, c, d = map(Fraction, entries)
    return (a, b), (c, d)


def _invertible(matrix: Matrix) -> bool:
    (a, b), (c, d) = matrix
    return a * d != b * c


@dataclass(frozen=True)
class Only(Domain[Case], Generic[Case]):
    """A single case, for a claim that is a computation."""

    unit = ("case", "cases")
    worth_sampling = False

    case: Case
    description: str

    def cases(self, size: int) -> list[Case]:
        return [self.case] if size == 1 else []

    @property
    def size_limit(self) -> int:
        return 1

    def strategy(self) -> st.SearchStrategy[Case]:
        return st.just(self.case)

    def size(self, case: Case) -> int:
        return 1

    def default_size(self, effort: Effort) -> int:
        return 1

    @property
    def sampled_scope(self) -> str:
        return self.description

    def scope_up_to(self, size: int) -> str:
        return self.description
