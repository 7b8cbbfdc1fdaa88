"""Helper lemmas to try: simple relations among a goal's functions that hold on many small cases."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations
from operator import eq, le, xor as python_xor
from random import Random
from typing import Any, NamedTuple

from ..logic import NotRunnable, kernel
from ..logic.definitions import defined_named
from ..logic.kernel import BOOL, INT, REAL, Term, builtin, literal, subterms, variables
from ..logic.running import Machine
from ..theorems.induction import definitions as trees
from ..theorems.lists import Numbers, linked
from ..theorems.nimsum.definitions import xor
from .facts import calls_in
from .lemmas import OPAQUE
from .reading.terms import ZERO, alike, apply, call, implies, negation, number_in, part

Sample = dict[Term, Any]
_MOST_NUMBERS, _MOST_GUESSES, _LEAST_SUPPORT = 8, 160, 4


class Relation(NamedTuple):
    formula: Term
    holds: tuple[bool, ...]


def measures_in(terms: Sequence[Term], whole: Term, kept: Sequence[Term]) -> list[Term]:
    """Each recursive function of the terms, applied to `whole`. What else it takes is left open."""
    opened: dict[Term, Term] = {}

    def generalised(each: Term) -> Term | None:
        defined = defined_named(each.name)
        definition, places = (
            defined.definition,
            [n for n, x in enumerate(each.arguments) if x.sort == whole.sort],
        )
        if defined in OPAQUE or definition.binder or defined not in defined.reachable or not places:
            return None
        if whole.sort == INT:
            places = [
                n
                for n, p in enumerate(definition.parameters)
                if definition.measure and p in variables(definition.measure)
            ][-1:]
        arguments = list(each.arguments)
        for n, argument in enumerate(arguments):
            changes = any(
                inner.arguments[n] is not definition.parameters[n]
                for inner in calls_in(definition.body)
                if inner.name == each.name
            )
            if n in places[:1]:
                arguments[n] = whole
            elif (variables(argument) and argument not in kept) or (
                changes and argument.sort in (INT, REAL)
            ):
                arguments[n] = opened.setdefault(
                    argument, kernel.variable(f"k{len(opened) or ''}", argument.sort)
                )
        return defined.inner(*arguments)

    found: dict[Term, None] = {}
    for each in (x for x in terms if x.kind == "function"):
        if (own := generalised(each)) is None:
            continue
        if own.sort == trees.Payoffs.inner:
            found |= dict.fromkeys(call(trees.entry, own, who) for who in _players_in(terms))
            found[call(trees.entries, own)] = None
        elif own.sort in (BOOL, INT, REAL):
            found[own] = None
    return list(found)


def _players_in(terms: Sequence[Term]) -> list[Term]:
    asked = (each.arguments[1] for each in terms if each.name == trees.entry.inner.name)
    numbers = {number_in(each) for each in asked if each.kind == "literal"} | {0}
    return [literal(n) for n in sorted(n for n in numbers if n >= 0)[:3]]


def small_values(sort: kernel.Sort, random: Random, sample: Sample) -> Any:
    if sort == BOOL:
        return random.random() < 0.5
    if sort == Numbers.inner:
        top = random.choice([1, 2, 3, 7, 12])
        return linked(
            [(random.randint(0, top),) for _ in range(random.choice([0, 1, 1, 2, 2, 3, 3, 4, 6]))]
        )
    if sort == INT:
        return random.randint(0, random.choice([2, 6, 15, 40]))
    if sort == REAL:
        return Fraction(random.randint(-4, 4))
    raise NotRunnable(f"no values of sort {sort} are at hand")


def guesses(
    measures: list[Term], whole: Term, given: Term, samples: Sequence[Sample]
) -> list[Term]:
    """`samples` give values to the goal's own variables, and the open ones get small values."""
    random, rows = Random(0), []
    opened = [
        each for each in variables(*measures) if each is not whole and each not in variables(given)
    ]
    measures = [
        each
        for each in measures
        if all(x.sort in (BOOL, INT, REAL) for x in variables(each) if x in opened)
    ]
    opened = [each for each in opened if each in variables(*measures)]
    columns = [
        *measures,
        *(x for x in (*opened, *variables(given), whole) if x.sort in (INT, REAL)),
    ]
    columns = list(dict.fromkeys(columns))
    nonempty = (
        [part(whole, "is_cons")]
        if whole.sort == Numbers.inner
        else [part(whole, "is_node")]
        if whole.sort == trees.Tree.inner
        else []
    )
    for sample in samples:
        machine = Machine(most_calls=5000)
        for _ in range(3 if opened else 1):
            with suppress(NotRunnable):
                values = sample | {each: small_values(each.sort, random, sample) for each in opened}
                if machine.value(given, values):
                    rows.append([machine.value(each, values) for each in (*columns, *nonempty)])
    table = dict(zip((*columns, *nonempty), zip(*rows, strict=True), strict=False))
    truths = [Relation(each, values) for each, values in table.items() if each.sort == BOOL]
    truths += [Relation(negation(each), tuple(not x for x in values)) for each, values in truths]
    numbers = {each: values for each, values in table.items() if each.sort != BOOL}
    relations = list(_relations(dict(list(numbers.items())[:_MOST_NUMBERS])))
    found = [each.formula for each in (*truths, *relations) if all(each.holds)]
    guards = [each for each in truths if not all(each.holds) and sum(each.holds) >= _LEAST_SUPPORT]
    for guard in guards:
        for other in (*truths, *relations):
            if other is not guard and not all(other.holds) and _implies(guard, other):
                found.append(implies(guard.formula, other.formula))
    for other in (
        each
        for each in relations
        if sum(each.holds) >= _LEAST_SUPPORT and set(opened) & set(variables(each.formula))
    ):
        ends = (each for each in guards if set(opened) & set(variables(each.formula)))
        found += [implies(other.formula, each.formula) for each in ends if _implies(other, each)]
    is_about_it = (each for each in found if any(x in measures for x in subterms(each)))
    return list(dict.fromkeys(is_about_it))[:_MOST_GUESSES]


def _implies(one: Relation, other: Relation) -> bool:
    return all(map(le, one.holds, other.holds))


def _relations(numbers: dict[Term, tuple[Any, ...]]) -> Iterator[Relation]:
    """The simplest first. One that always holds hides the weaker ones of its family."""

    def related(
        name: str, left: Term, xs: Sequence[Any], right: Term, ys: Sequence[Any]
    ) -> Relation:
        return Relation(apply(name, left, right), tuple(map(eq if name == "=" else le, xs, ys)))

    def strongest(family: Sequence[Relation]) -> Iterator[Relation]:
        for each in family:
            if any(each.holds):
                yield each
            if all(each.holds):
                return

    def plus(term: Term, xs: Sequence[Any], n: int) -> tuple[Term, list[Any]]:
        return apply("+" if n >= 0 else "-", term, literal(abs(n))), [x + n for x in xs]

    def twice(term: Term, xs: Sequence[Any]) -> tuple[Term, list[Any]]:
        return apply("*", literal(2), term), [2 * x for x in xs]

    def joined(
        how: Callable[[Term, Term], Term], do: Callable[[Any, Any], Any], g: Term, h: Term
    ) -> tuple[Term, list[Any]]:
        return how(g, h), list(map(do, numbers[g], numbers[h]))

    below: set[tuple[Term, Term]] = set()
    for f, xs in numbers.items():
        yield from strongest([related("<=", literal(n), [n] * len(xs), f, xs) for n in (1, 0, -1)])
        yield from strongest(
            [related("<=", f, xs, literal(n), [n] * len(xs)) for n in (-1, 0, 1, 2)]
        )
        below |= {(ZERO, f)} if min(xs) >= 0 else set()
        if f.sort == REAL and set(xs) <= {-1, 0, 1}:
            yield Relation(
                kernel.connect("or", [apply("=", f, literal(n)) for n in (-1, 0, 1)]),
                (True,) * len(xs),
            )
    for f, g in permutations(numbers, 2):
        xs, ys = numbers[f], numbers[g]
        family = [related("<=", f, xs, *plus(g, ys, n)) for n in (-1, 0, 1)]
        below |= {(f, g)} if all(family[1].holds) else set()
        yield from strongest(family)
        others = [related("<=", f, xs, *plus(*twice(g, ys), n)) for n in (-1, 0)] * (
            (f, g) not in below
        )
        others += [related("<=", *plus(*twice(f, xs), n), g, ys) for n in (1, 0, -1)]
        yield from (each for each in others if all(each.holds))
    for f, g in combinations(numbers, 2):
        opposite = related(
            "=",
            *joined(lambda x, y: apply("+", x, y), lambda x, y: x + y, f, g),
            ZERO,
            [0] * len(numbers[f]),
        )
        yield from [opposite] * all(opposite.holds)
        if f.sort == g.sort == INT and numbers[f] != numbers[g]:
            f_odd, g_odd = (builtin("mod", each, literal(2)) for each in (f, g))
            parity = related(
                "=", f_odd, [x % 2 for x in numbers[f]], g_odd, [y % 2 for y in numbers[g]]
            )
            yield from [parity] * (2 * sum(parity.holds) > len(parity.holds))
    for f, xs in numbers.items():
        for g, h in combinations([each for each in numbers if each is not f], 2):
            total = joined(lambda x, y: apply("+", x, y), lambda x, y: x + y, g, h)
            exact = [related("=", f, xs, *plus(*total, n)) for n in (0, 1, -1)]
            exact.append(
                related(
                    "=",
                    f,
                    xs,
                    *joined(
                        lambda x, y: builtin("ite", apply("<", x, y), *reversed(alike(x, y))),
                        max,
                        g,
                        h,
                    ),
                )
            )
            if {f.sort, g.sort, h.sort} == {INT} and min(*numbers[g], *numbers[h]) >= 0:
                exact.append(
                    related("=", f, xs, *joined(lambda x, y: call(xor, x, y), python_xor, g, h))
                )
            is_plain = {(f, g), (ZERO, h)} <= below or {(f, h), (ZERO, g)} <= below
            if not any(numbers[f] == numbers[x] for x in (g, h)):
                yield from (each for each in exact if all(each.holds))
            bounds = [
                related("<=", *twice(f, xs), *total),
                *[related("<=", f, xs, *total)] * (not is_plain),
            ]
            yield from [
                each for each in bounds if all(each.holds) and not {(f, g), (f, h)} <= below
            ][:1]
            at_least = related("<=", *total, f, xs)
            yield from [at_least] * (
                all(at_least.holds) or (f.kind == "variable" and any(at_least.holds))
            )
