"""A finite group whose multiplication table is unknown."""

from collections.abc import Iterator
from itertools import product

import z3

from ..domains import Table
from .base import Formula, Instance, OnePerSize, Term, every


class AnyGroup:
    """The elements are 0, 1, 2…, and 0 is an identity."""

    def __init__(self, order: int) -> None:
        self.elements = [z3.IntVal(element) for element in range(order)]
        self.identity = self.elements[0]
        self.times = z3.Function("times", z3.IntSort(), z3.IntSort(), z3.IntSort())
        self._inverse = z3.Function("inverse", z3.IntSort(), z3.IntSort())
        self._named: list[Term] = []

    def any_elements(self, names: str) -> list[Term]:
        named: list[Term] = z3.Ints(names)
        self._named += named
        return named

    def _contains(self, element: Term) -> Formula:
        return z3.Or([element == known for known in self.elements])

    def axioms(self) -> Iterator[Formula]:
        """Lazy, so that it covers the elements that the statement goes on to name."""
        times, inverse, one = self.times, self._inverse, self.identity
        yield from map(self._contains, self._named)
        for a in self.elements:
            yield every(times(one, a) == a, times(a, one) == a, self._contains(inverse(a)))
            yield every(times(inverse(a), a) == one, times(a, inverse(a)) == one)
            yield from (self._contains(times(a, b)) for b in self.elements)
        for a, b, c in product(self.elements, repeat=3):
            yield times(times(a, b), c) == times(a, times(b, c))

    def decode(self, model: z3.ModelRef) -> Table:
        return tuple(
            tuple(
                model.eval(self.times(a, b), model_completion=True).as_long() for b in self.elements
            )
            for a in self.elements
        )


class GroupTables(OnePerSize):
    smallest = 1

    def instance(self, member: int) -> Instance:
        group = AnyGroup(member)
        return Instance(group, group.decode, group.axioms())

    def scope(self, size: int) -> str:
        return f"every group table of up to {size} elements"
