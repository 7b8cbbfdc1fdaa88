"""Domains of numbers, and of fixed cases."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import gcd

from hypothesis import strategies as st

from .base import Case, Domain, compositions, with_digits

Matrix = tuple[tuple[Fraction, Fraction], tuple[Fraction, Fraction]]


def naturals() -> st.SearchStrategy[int]:
    """Built from base-64 digits, so that numbers far beyond a machine word are common."""
    return st.sampled_from([1, 2, 6, 11, 25]).flatmap(with_digits)


def _signed(magnitude: int) -> list[int]:
    return [magnitude, -magnitude] if magnitude else [0]


class Naturals(Domain[int]):
    default_up_to = (16, 32, 128)
    sampled_scope = "natural numbers of up to 150 bits"
    enumerated_scope = "all natural numbers up to {size:,}"

    def cases(self, size: int) -> list[int]:
        return [size]

    def strategy(self) -> st.SearchStrategy[int]:
        return naturals()

    def size(self, case: int) -> int:
        return abs(case)


class Integers(Naturals):
    sampled_scope = "integers of up to 150 bits"
    enumerated_scope = "all integers of magnitude up to {size:,}"

    def cases(self, size: int) -> list[int]:
        return _signed(size)

    def strategy(self) -> st.SearchStrategy[int]:
        return st.builds(lambda a, b: a - b, naturals(), naturals())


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
