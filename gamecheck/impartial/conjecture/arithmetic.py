"""Settles an obligation with Z3 alone, given the right instances of its quantifiers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice

import z3

from ...games.heaps import Heaps
from ...logic import Lemma, Reason, StepFailed
from ...logic.definitions import defined_named
from ...logic.kernel import INT, Term, builtin, literal, substitute, subterms, variable, variables
from ...logic.running import Machine
from ...proving.automata.linear import NOTHING, Linear, difference, linear
from ...proving.clock import Clock, OutOfBudget
from ...proving.reading.terms import (
    ZERO,
    apply,
    both,
    choice,
    either,
    is_a,
    negation,
    number_in,
    replaced,
    simplified,
)
from ...proving.stating import cited, stated, unfolded, witnesses
from ...theorems.nimsum.halving import small_bits
from ..formulas.encoding import (
    BIT_FUNCTIONS,
    Integers,
    functions_in,
    inlined,
    is_arithmetic,
    is_plainly_defined,
    largest_operand,
)

_MOST_INSTANCES, _FAR, _LARGE_MODULUS = 400, 300, 12


Instance = tuple[Term, tuple[Term, ...]]
"""A call of an Exists, with terms for what it says exists."""


@dataclass(frozen=True, eq=False)
class Obligation:
    """For all values, what is `given` implies one of the `ways`. Any Exists stands unnegated."""

    name: str
    given: Sequence[Term]
    ways: Sequence[Term]

    @property
    def then(self) -> Term:
        return either(*self.ways)

    @property
    def failure(self) -> Term:
        return both(*self.given, negation(self.then))

    @cached_property
    def plainly_given(self) -> Term:
        """With variables of their own for what is said to exist."""
        whole = inlined(both(*self.given))
        bodies = {}
        for n, each in enumerate(quantifiers(whole)):
            bound = defined_named(each.name).definition.bound
            bodies[each] = body_of(each, [variable(f"{k.name}.{n}", INT) for k in bound])
        return replaced(whole, bodies)


def quantifiers(*terms: Term) -> list[Term]:
    calls = (each for each in subterms(*terms) if each.kind == "function")
    return [each for each in calls if defined_named(each.name).definition.binder]


def body_of(call: Term, items: Sequence[Term] = (), *, written_out: bool = True) -> Term:
    _, parameters, body, _, bound, _ = defined_named(call.name).definition
    values = dict(zip((*parameters, *bound), (*call.arguments, *(items or bound)), strict=True))
    return substitute(inlined(body) if written_out else body, values)


def by_remainders(formula: Term) -> Term:
    """Z3 is slow to relate (n − 3) mod 201 to n mod 201, and quick once one remainder is left."""
    changes = {}
    for term in subterms(formula):
        if is_a("mod", term) and (modulus := number_in(term.arguments[1]) or 0) > _LARGE_MODULUS:
            factors, constant = linear(term.arguments[0])
            if factors and constant:
                plain, drop = (
                    builtin("mod", Linear(factors).term, literal(modulus)),
                    -constant % modulus,
                )
                lower, wrapped = (apply("-", plain, literal(n)) for n in (drop, drop - modulus))
                changes[term] = choice(apply("<=", literal(drop), plain), lower, wrapped)
    return replaced(formula, changes) if changes else formula


class Arithmetic:
    """Undecided is OutOfBudget, or a step that failed."""

    def __init__(self, duty: Obligation, largest: Mapping[Term, int], clock: Clock) -> None:
        self._duty, self._largest, self._clock = duty, largest, clock
        self._open = {way: body_of(way) for way in duty.ways if quantifiers(way)}
        self._plain = [inlined(way) for way in duty.ways if way not in self._open]
        self._whole = builtin("or", duty.plainly_given, either(*self._plain, *self._open.values()))
        self.instances: list[Instance] = []

    @property
    def applies(self) -> bool:
        return is_arithmetic(self._whole, self._largest)

    def settled(self, wanted: Sequence[Term]) -> Lemma | Heaps:
        self._try_all_of_few()
        if self._open and (found := self.counterexample(wanted)) is not None:
            return found
        lemma = stated(
            self._duty.name, self._duty.given, self._duty.then, self._reasons, lambda: self._clock
        )
        try:
            _ = lemma.proof
        except StepFailed as failure:
            if failure.undecided or (found := self.counterexample(wanted)) is None:
                raise
            return found
        return lemma

    def _try_all_of_few(self) -> None:
        """A loop whose items are few at every position is no longer open."""
        encoding = Integers(self._clock)
        for way in list(self._open):
            bound = defined_named(way.name).definition.bound
            body = body_of(way, written_out=False)
            conditions = (
                x for x in (body.arguments if is_a("and", body) else [body]) if not functions_in(x)
            )
            known = (x for x in self._duty.given if not functions_in(x))
            possible = encoding.encode(both(*known, *conditions))
            far = encoding.encode(either(*(apply("<", literal(_FAR), k) for k in bound)))
            if encoding.solve(z3.And(possible, far), bound) is None:
                items = list(islice(encoding.solutions(possible, bound), _MOST_INSTANCES + 1))
                if len(items) <= _MOST_INSTANCES:
                    self.instances += [(way, tuple(map(literal, each))) for each in sorted(items)]
                    del self._open[way]

    def counterexample(self, wanted: Sequence[Term]) -> Heaps | None:
        """Each position that no instance serves gives another instance, unless nothing serves it."""
        encoding, free = Integers(self._clock), variables(*self._duty.given, *self._duty.ways)
        served = [*self._plain, *(body_of(*each) for each in self.instances)]
        unserved = encoding.encode(
            by_remainders(both(self._duty.plainly_given, negation(either(*served))))
        )
        # Where the heaps are far apart, it is plain which of them a move copies.
        large = [ZERO, *(each for each in free if each not in self._largest)]
        apart = both(*(_far_apart(x, y) for x, y in combinations(large, 2)))
        far = both(*(_far_apart(ZERO, x) for x in large[1:]))
        for preferred in dict.fromkeys((apart, far, both()) if self._open else [both()]):
            wish = encoding.encode(preferred)
            while (found := encoding.solve(z3.And(unserved, wish), [*free, *wanted])) is not None:
                at = dict(zip(free, found, strict=False))
                if (instance := self._serving(encoding, at)) is None:
                    return found[len(free) :]
                if len(self.instances) >= _MOST_INSTANCES:
                    raise OutOfBudget
                self.instances.append(instance)
                unserved = z3.And(
                    unserved, encoding.encode(negation(by_remainders(body_of(*instance))))
                )
        return None

    def _serving(self, encoding: Integers, at: dict[Term, int]) -> Instance | None:
        here = {each: literal(value) for each, value in at.items()}
        for way, body in self._open.items():
            bound = defined_named(way.name).definition.bound
            items = encoding.solve(encoding.encode(replaced(body, here)), bound)
            if items is not None:
                return way, _in_general(body, bound, at | dict(zip(bound, items, strict=True)))
        return None

    def _reasons(self) -> list[Reason]:
        said = quantifiers(*self._duty.given)
        reasons = [*map(unfolded, said), *(unfolded(*each) for each in self.instances)]
        instances = (*((each, witnesses(each)) for each in said), *self.instances)
        terms = [
            *self._duty.given,
            *self._duty.ways,
            *(body_of(*x, written_out=False) for x in instances),
        ]
        for each in _definitions_in(terms):
            own = [unfolded(x) for x in _all_definitions_under(each)]
            if (shifted := by_remainders(plain := inlined(each))) is not plain:
                own = [
                    cited(
                        stated(
                            "remainders",
                            [],
                            apply("=", each, shifted),
                            own.copy,
                            lambda: self._clock,
                        )
                    )
                ]
            reasons += own
        return reasons + self._bit_tables(list(map(inlined, terms)))

    def _bit_tables(self, terms: Sequence[Term]) -> list[Reason]:
        if (most := largest_operand(self._whole, self._largest)) < 0:
            return []
        size, reasons = 1 << int(most).bit_length(), []
        for each in (x for x in subterms(*map(by_remainders, terms)) if x.name in BIT_FUNCTIONS):
            values = dict(
                zip((variable("a", INT), variable("b", INT)), each.arguments, strict=True)
            )
            reasons.append(
                cited(small_bits(defined_named(each.name), size.bit_length() - 1), values)
            )
        return reasons


def _definitions_in(terms: Sequence[Term]) -> list[Term]:
    return list(filter(is_plainly_defined, subterms(*terms)))


def _all_definitions_under(call: Term) -> list[Term]:
    found = [call]
    for each in found:
        found += [x for x in _definitions_in([body_of(each, written_out=False)]) if x not in found]
    return found


def _far_apart(x: Term, y: Term) -> Term:
    return either(*(apply("<", apply("+", a, literal(_FAR)), b) for a, b in ((x, y), (y, x))))


def _in_general(body: Term, bound: Sequence[Term], at: Mapping[Term, int]) -> tuple[Term, ...]:
    """Each item as the nearest place at which one of the body's comparisons turns, plus a constant."""
    machine, chosen = Machine(), dict[Term, Term]()
    for k in bound:
        atoms = (
            x for x in subterms(body) if x.name in ("<", "<=", "=") and x.arguments[0].sort == INT
        )
        ends = [NOTHING.term, *(end for atom in atoms for end in _solved_for(k, difference(atom)))]
        nearest = min(
            dict.fromkeys(ends),
            key=lambda end: (abs(machine.value(end, at) - at[k]), len(variables(end))),
        )
        value = linear(nearest).plus(Linear({}, at[k] - machine.value(nearest, at))).term
        chosen = {other: substitute(term, {k: value}) for other, term in chosen.items()} | {
            k: value
        }
        body = replaced(body, {k: value})
    return tuple(map(simplified, chosen.values()))


def _solved_for(k: Term, whole: Linear) -> Iterator[Term]:
    """About where the sum is 0."""
    holders = [term for term in whole.factors if k in variables(term)]
    if len(holders) != 1:
        return
    (holder,), factor = holders, whole.factors[holders[0]]
    rest = NOTHING.plus(whole.plus(Linear({holder: factor}), -1), -1 if factor > 0 else 1)
    value = rest.term if abs(factor) == 1 else builtin("div", rest.term, literal(abs(factor)))
    if holder is k:
        yield value
    elif is_a("ite", holder):
        for branch in holder.arguments[1:]:
            yield from _solved_for(k, linear(branch).plus(linear(value), -1))
    elif is_a("div", holder) and (divisor := number_in(holder.arguments[1])):
        yield from _solved_for(k, linear(holder.arguments[0]).plus(linear(value), -divisor))
