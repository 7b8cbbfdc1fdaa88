"""Helper lemmas to try: simple relations among measures that hold on many small cases."""

import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, compress, permutations
from random import Random
from typing import Any, NamedTuple

from ..logic import kernel
from ..logic.definitions import admit
from ..logic.kernel import BOOL, INT, REAL, Term, builtin, literal, subterms, variables
from ..theorems.induction.definitions import Tree
from ..theorems.lists import Numbers, linked
from ..theorems.nimsum.definitions import xor
from .reading.folds import MAX
from .reading.terms import apply, call, either, implies, negation, part
from .testing import Sample, Tester

_MOST_NUMBERS, _MOST_GUESSES, _LEAST_SUPPORT = 8, 200, 4


class Column(NamedTuple):
    """A term, with its value in each sample."""

    term: Term
    values: tuple[Any, ...]

    def joined(
        self,
        other: "Column | int",
        how: Callable[[Term, Term], Term],
        do: Callable[[Any, Any], Any],
    ) -> "Column":
        if isinstance(other, int):
            other = Column(literal(other), (other,) * len(self.values))
        return Column(how(self.term, other.term), tuple(map(do, self.values, other.values)))

    def plus(self, other: "Column | int") -> "Column":
        if isinstance(other, int) and other < 0:
            return self.joined(-other, partial(apply, "-"), operator.sub)
        return self.joined(other, partial(apply, "+"), operator.add)

    def at_most(self, other: "Column | int") -> "Column":
        return self.joined(other, partial(apply, "<="), operator.le)

    def at_least(self, other: "Column | int") -> "Column":
        return self.joined(other, lambda a, b: apply("<=", b, a), operator.ge)

    def equals(self, other: "Column | int") -> "Column":
        return self.joined(other, partial(apply, "="), operator.eq)

    @property
    def twice(self) -> "Column":
        return self.joined(2, lambda a, b: apply("*", b, a), operator.mul)

    @property
    def parity(self) -> "Column":
        return self.joined(2, partial(builtin, "mod"), operator.mod)

    @property
    def is_true(self) -> bool:
        return all(self.values)

    def implies(self, other: "Column") -> "Column":
        return self.joined(other, implies, operator.le)

    def where(self, guard: "Column") -> "Column":
        return Column(self.term, tuple(compress(self.values, guard.values)))


def small_value(sort: kernel.Sort, random: Random) -> Any:
    if sort == Numbers.inner:
        top, count = random.choice([1, 2, 3, 7, 12]), random.choice([0, 1, 1, 2, 2, 3, 3, 4, 6])
        return linked([(random.randint(0, top),) for _ in range(count)])
    if sort == INT:
        return random.randint(0, random.choice([2, 6, 15, 40]))
    return Fraction(random.randint(-4, 4)) if sort == REAL else random.random() < 0.5


def guesses(
    measures: list[Term], whole: Term, given: Term, samples: Sequence[Sample]
) -> list[Term]:
    """`samples` give values to the goal's own variables, and the open ones get small values."""
    opened = [x for x in variables(*measures) if x is not whole and x not in variables(given)]
    terms = [*measures, *(x for x in (*opened, *variables(given), whole) if x.sort in (INT, REAL))]
    if whole.sort != INT:
        terms.append(part(whole, "is_node" if whole.sort == Tree.inner else "is_cons"))
    columns = _tabulated(list(dict.fromkeys(terms)), opened, given, samples)
    truths = [each for each in columns if each.term.sort == BOOL]
    truths += [Column(negation(term), tuple(map(operator.not_, values))) for term, values in truths]
    numbers = [each for each in columns if each.term.sort != BOOL][:_MOST_NUMBERS]
    always = [each.term for each in (*truths, *_relations(numbers)) if each.is_true]
    found = list(always)
    guards = [each for each in truths if not each.is_true and sum(each.values) >= _LEAST_SUPPORT]
    for guard in guards:
        others = [each.where(guard) for each in truths if each is not guard]
        there = (*others, *_relations([each.where(guard) for each in numbers]))
        found += [implies(guard.term, x.term) for x in there if x.is_true and x.term not in always]
    # A test against an open value, such as "all are below k", follows from a bound on that value.
    ends = [each for each in guards if set(opened) & set(variables(each.term))]
    for bound in _bounds([each for each in numbers if each.term in opened], numbers):
        if sum(bound.values) >= _LEAST_SUPPORT:
            found += [x.term for x in map(bound.implies, ends) if x.is_true]
    about_it = (each for each in found if not set(measures).isdisjoint(subterms(each)))
    return list(dict.fromkeys(about_it))[:_MOST_GUESSES]


def _tabulated(
    terms: list[Term], opened: list[Term], given: Term, samples: Sequence[Sample]
) -> list[Column]:
    admit(given, *terms)
    random, rows = Random(0), []
    for sample in samples:
        machine = Tester()
        for _ in range(3 if opened else 1):
            values = sample | {each: small_value(each.sort, random) for each in opened}
            row = [machine.value_or_none(each, values) for each in terms]
            rows += [row] * bool(machine.value_or_none(given, values))
    columns = map(Column, terms, zip(*rows, strict=True))
    return [each for each in columns if None not in each.values]


def _bounds(opened: list[Column], numbers: list[Column]) -> Iterator[Column]:
    for k in opened:
        others = [each for each in numbers if each is not k]
        for f in others:
            yield from (
                each for n in (-1, 0) for each in (f.at_most(k.plus(n)), k.at_most(f.plus(n)))
            )
        yield from (f.plus(g).at_most(k) for f, g in combinations(others, 2))


def _first_true(*family: Column) -> list[Column]:
    return [each for each in family if each.is_true][:1]


def _relations(numbers: list[Column]) -> Iterator[Column]:
    """The simplest first. Of a family, only the strongest that holds."""
    below = {(f.term, g.term) for f, g in permutations(numbers, 2) if f.at_most(g).is_true}
    natural = {f.term for f in numbers if f.at_least(0).is_true}
    for f in numbers:
        yield from _first_true(*map(f.at_least, (2, 1, 0, -1)))
        yield from _first_true(*map(f.at_most, (-1, 0, 1, 2)))
        if f.term.sort == REAL and len(seen := sorted(set(f.values))) <= 3:
            yield Column(either(*(apply("=", f.term, literal(Fraction(x))) for x in seen)), (True,))
    for f, g in permutations(numbers, 2):
        yield from _first_true(*(f.at_most(g.plus(n)) for n in (-1, 0, 1)))
        yield from _first_true(*(f.twice.plus(n).at_most(g) for n in (1, 0, -1)))
        if (f.term, g.term) not in below:
            yield from _first_true(*(f.at_most(g.twice.plus(n)) for n in (-1, 0)))
    for f, g in combinations(numbers, 2):
        yield f.plus(g).equals(0)
        if f.term.sort == g.term.sort == INT and f.values != g.values:
            yield f.parity.equals(g.parity)
    for f in numbers:
        for g, h in combinations([each for each in numbers if each.values != f.values], 2):
            total = g.plus(h)
            exact = [*(total.plus(n) for n in (0, 1, -1)), g.joined(h, MAX.combine, max)]
            if {g.term, h.term} <= natural and {f.term.sort, g.term.sort, h.term.sort} == {INT}:
                exact.append(g.joined(h, partial(call, xor), operator.xor))
            yield from _first_true(*map(f.equals, exact))
            is_plain = any(
                (f.term, x.term) in below and y.term in natural for x, y in ((g, h), (h, g))
            )
            if not {(f.term, g.term), (f.term, h.term)} <= below:
                yield from _first_true(f.twice.at_most(total), *[f.at_most(total)] * (not is_plain))
            yield total.at_most(f)
