"""Sums of multiples of terms."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ...logic.kernel import Term, literal
from .terms import apply, is_a, number_in


class Linear(NamedTuple):
    """The `factors` are of the terms that are no sums, and no multiples."""

    factors: Mapping[Term, int]
    constant: int = 0

    def plus(self, other: "Linear", times: int = 1) -> "Linear":
        factors = Counter(self.factors)
        factors.update({term: times * factor for term, factor in other.factors.items()})
        kept = {term: factor for term, factor in factors.items() if factor}
        return Linear(kept, self.constant + times * other.constant)

    @property
    def term(self) -> Term:
        whole = literal(0)
        for term, factor in sorted(self.factors.items(), key=lambda each: each[1] < 0):
            multiple = term if abs(factor) == 1 else apply("*", literal(abs(factor)), term)
            whole = apply("+" if factor > 0 else "-", whole, multiple)
        if not self.factors:
            return literal(self.constant)
        return apply("+" if self.constant > 0 else "-", whole, literal(abs(self.constant)))


NOTHING = Linear({})


@cache
def linear(term: Term) -> Linear:
    if term.kind == "literal":
        return Linear({}, number_in(term))
    if is_a("+", term) or is_a("-", term):
        return linear(term.arguments[0]).plus(
            linear(term.arguments[1]), -1 if term.name == "-" else 1
        )
    if is_a("*", term):
        for one, other in (term.arguments, term.arguments[::-1]):
            if not linear(one).factors:
                return NOTHING.plus(linear(other), linear(one).constant)
    return Linear({term: 1})


def difference(comparison: Term) -> Linear:
    left, right = map(linear, comparison.arguments)
    return left.plus(right, -1)
