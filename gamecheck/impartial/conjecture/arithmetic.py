"""Settles an obligation with Z3 alone, given the right instances of its quantifiers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice

import z3

from ...games.heaps import Heaps
from ...logic import Lemma, StepFailed
from ...logic.definitions import defined_named
from ...logic.kernel import INT, Term, builtin, literal, substitute, subterms, variables
from ...logic.running import Machine
from ...proving.clock import Clock, OutOfBudget
from ...proving.reading.linear import NOTHING, Linear, difference, linear
from ...proving.reading.terms import (
    ZERO,
    apply,
    both,
    either,
    is_a,
    negation,
    number_in,
    replaced,
    simplified,
)
from ..formulas.encoding import (
    Integers,
    functions_in,
    inlined,
)
from .obligations import Instance, Obligation, body_of, by_remainders, quantifiers

_MOST_INSTANCES, _FAR = 400, 300
_MOST_ACCIDENTS = 12
"""Instances with a large constant, which serve little but the position that they came from."""


def all_of_few(duty: Obligation, clock: Clock) -> dict[Term, list[Instance]]:
    """Every instance of each way whose loops have few items at every position."""
    encoding, found = Integers(clock), {}
    for way in quantifiers(*duty.ways):
        bound, body = defined_named(way.name).definition.bound, body_of(way, written_out=False)
        conditions = (*duty.given, *(body.arguments if is_a("and", body) else [body]))
        possible = encoding.encode(both(*(x for x in conditions if not functions_in(x))))
        far = encoding.encode(either(*(apply("<", literal(_FAR), k) for k in bound)))
        if encoding.solve(z3.And(possible, far), bound) is None:
            items = list(islice(encoding.solutions(possible, bound), _MOST_INSTANCES + 1))
            if len(items) <= _MOST_INSTANCES:
                found[way] = [(way, tuple(map(literal, each))) for each in sorted(items)]
    return found


class Arithmetic:
    """Undecided is OutOfBudget, or a step that failed."""

    def __init__(self, duty: Obligation, largest: Mapping[Term, int], clock: Clock) -> None:
        self._duty, self._largest, self._clock = duty, largest, clock
        self._open = {way: body_of(way) for way in quantifiers(*duty.ways)}
        self._plain = [inlined(way) for way in duty.ways if way not in self._open]
        self.instances: list[Instance] = []
        self.applies = not functions_in(duty.plainly_given, *self._plain, *self._open.values())

    def settled(self, wanted: Sequence[Term]) -> Lemma | Heaps:
        for way, instances in all_of_few(self._duty, self._clock).items():
            self.instances += instances
            del self._open[way]
        if self._open and (found := self.counterexample(wanted)) is not None:
            return found
        try:
            return self._duty.proved(self.instances, [], self._clock)
        except StepFailed as failure:
            if failure.undecided or (found := self.counterexample(wanted)) is None:
                raise
            return found

    def counterexample(self, wanted: Sequence[Term]) -> Heaps | None:
        """A position that no instance serves gives another instance, unless nothing does."""
        encoding, free = Integers(self._clock), variables(*self._duty.given, *self._duty.ways)
        served = [*self._plain, *(body_of(*each) for each in self.instances)]
        unserved = encoding.encode(
            by_remainders(both(self._duty.plainly_given, negation(either(*served))))
        )
        # Where the heaps are far apart, it is plain which of them a move copies.
        large = [ZERO, *(each for each in free if each not in self._largest)]
        apart = both(*(_far_apart(x, y) for x, y in combinations(large, 2)))
        far = both(*(_far_apart(ZERO, x) for x in large[1:]))
        accidents = 0
        for preferred in dict.fromkeys((apart, far, both()) if self._open else [both()]):
            wish = encoding.encode(preferred)
            while (found := encoding.solve(z3.And(unserved, wish), [*free, *wanted])) is not None:
                at = dict(zip(free, found, strict=False))
                if (instance := self._serving(encoding, at)) is None:
                    return found[len(free) :]
                accidents += any(abs(linear(each).constant) >= _FAR for each in instance[1])
                if len(self.instances) >= _MOST_INSTANCES or accidents > _MOST_ACCIDENTS:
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


def _far_apart(x: Term, y: Term) -> Term:
    return either(*(apply("<", apply("+", a, literal(_FAR)), b) for a, b in ((x, y), (y, x))))


def _in_general(body: Term, bound: Sequence[Term], at: Mapping[Term, int]) -> tuple[Term, ...]:
    """Each item as the nearest place at which a comparison turns, plus a constant."""
    machine, chosen = Machine(), dict[Term, Term]()

    def taken(term: Term) -> Term:
        """With each choice made as it is here."""
        tests = (each.arguments[0] for each in subterms(term) if is_a("ite", each))
        return replaced(term, {test: literal(machine.value(test, at)) for test in tests})

    for k in bound:
        atoms = (
            x for x in subterms(body) if x.name in ("<", "<=", "=") and x.arguments[0].sort == INT
        )
        ends = [
            NOTHING.term,
            *(
                end
                for atom in atoms
                for end in solved_for(k, difference(builtin("=", *map(taken, atom.arguments))))
            ),
        ]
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


def solved_for(k: Term, whole: Linear) -> Iterator[Term]:
    """About where the sum is 0."""
    holders = [term for term in whole.factors if k in variables(term)]
    for quotient in (each for each in holders if is_a("div", each)):
        if divisor := number_in(quotient.arguments[1]):
            others = NOTHING.plus(
                whole.plus(Linear({quotient: 1}), -whole.factors[quotient]), divisor
            )
            yield from solved_for(
                k, others.plus(linear(quotient.arguments[0]), whole.factors[quotient])
            )
            return
    if holders != [k]:
        return
    factor = whole.factors[k]
    rest = NOTHING.plus(whole.plus(Linear({k: factor}), -1), -1 if factor > 0 else 1)
    yield rest.term if abs(factor) == 1 else builtin("div", rest.term, literal(abs(factor)))
