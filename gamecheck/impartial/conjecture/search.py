"""The search for the smallest position at which a formula goes wrong, beyond the solver's reach.

If every move lowers the size, the smallest position that breaks a rule is also the smallest that is
labelled wrongly: its options are all labelled rightly.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import z3

from ...games.heaps import Heaps
from ...logic.definitions import defined_named
from ...logic.kernel import INT, Term, literal, subterms
from ...proving.automata.machines import total
from ...proving.clock import Clock, OutOfBudget
from ...proving.reading.terms import apply, both, either, negation
from ...theorems.wythoff.roots import isqrt
from ..formulas.encoding import BitVectors, Integers, can_encode, functions_in, inlined, needs_bits
from ..formulas.theorem import Theorem
from ..formulas.translation import Translation
from .arithmetic import all_of_few
from .by_rules import Argument
from .obligations import Obligation, body_of, by_remainders, quantifiers
from .settling import Settler

_BIT_WIDTHS = (8, 10, 12, 16, 24, 32, 48, 64)
_BITS_BEYOND_CONSTANTS = 8
_SPARE_BITS = 2
"""A loop's item may be larger than any heap."""


@dataclass(frozen=True)
class SearchResult:
    """No position of a size up to `clear` is one that was sought."""

    clear: int
    found: Heaps | None


@dataclass(frozen=True)
class Search:
    """It seeks a position that fails one of the `duties`, which are for heaps of so many bits.

    `theorem` is what it takes on trust. With a `settler` it uses automata, and otherwise Z3.
    """

    duties: Callable[[int], Sequence[Obligation]]
    in_bits: bool = False
    theorem: Theorem | None = None
    settler: Settler | None = None

    @property
    def is_limited(self) -> bool:
        """Whether its encoding is right only for heaps of the given bits."""
        return self.in_bits or bool(self.theorem and self.theorem.id)


def searches_for_faults(given: Term, formula: Translation) -> list[Search]:
    duty, fault = (
        Obligation("", [given], [negation(formula.fault.term)]),
        inlined(formula.fault.term),
    )
    if not formula.can_fault or not can_encode(fault, inlined(given)):
        return []
    return [Search(lambda _: [duty], needs_bits(inlined(duty.failure)))]


def by_the_rules(argument: Argument) -> list[Search]:
    """The likeliest to succeed comes first. Z3's also stop where the formula has no value."""
    duties = [*argument.obligations, argument.has_a_value]
    searches = [Search(lambda _: argument.obligations, settler=argument.formal.settler)]
    open_ways = [body_of(way) for duty in duties for way in quantifiers(*duty.ways)]
    plain = [inlined(way) for duty in duties for way in duty.ways if not quantifiers(way)]
    whole = both(*(duty.plainly_given for duty in duties), either(*open_ways, *plain))
    # A root is encoded by a side condition, which cannot go under a quantifier.
    if can_encode(whole, *open_ways, *plain) and isqrt.inner.name not in functions_in(*open_ways):
        has_bits = any(map(needs_bits, (*open_ways, *plain, *(x.plainly_given for x in duties))))
        searches += [
            Search(lambda _: duties, in_bits)
            for in_bits in (False, True)
            if in_bits or not has_bits
        ]
    return searches


def by_a_theorem(
    given: Term, formula: Translation, theorem: Theorem, settler: Settler | None
) -> list[Search]:
    def duties(bits: int) -> list[Obligation]:
        is_right = formula.holds == theorem.in_logic(formula.heaps, bits)
        return [Obligation("", [given], [both(negation(formula.fault.term), is_right.term)])]

    searches = [Search(duties, False, theorem, settler)] if settler and not theorem.id else []
    if can_encode(plain := inlined(duties(1)[0].failure)):
        searches += [Search(duties, False, theorem)] * (theorem.is_linear and not needs_bits(plain))
        searches.append(Search(duties, True, theorem))
    return searches


def smallest(search: Search, formula: Translation, clear: int, clock: Clock) -> SearchResult:
    heaps = [each.term for each in formula.heaps]
    if search.settler is None:
        return _by_z3(search, heaps, _bit_widths(formula), clear, clock)
    search.settler.allow(clock)
    try:
        least = (
            search.settler.least(duty.failure, dict.fromkeys(heaps, 1)) for duty in search.duties(0)
        )
        positions = [
            tuple(values[heap] for heap in heaps) for values in least if values is not None
        ]
    except OutOfBudget:
        positions = []
    found = min(positions, key=lambda at: (sum(at), at), default=None)
    return SearchResult(sum(found) - 1 if found else clear, found)


def _failure(encoding: Integers, duty: Obligation, clock: Clock) -> Any:
    few = all_of_few(duty, clock)
    tried = [body_of(*each) for instances in few.values() for each in instances]
    plain = either(*tried, *(inlined(way) for way in duty.ways if not quantifiers(way)))
    parts = [encoding.encode(by_remainders(both(duty.plainly_given, negation(plain))))]
    for way in (each for each in quantifiers(*duty.ways) if each not in few):
        bound = [encoding.variable(each.name) for each in defined_named(way.name).definition.bound]
        parts.append(z3.ForAll(bound, encoding.encode(negation(body_of(way)))))
    return z3.And(parts)


def _by_z3(
    search: Search, heaps: list[Term], widths: list[int], clear: int, clock: Clock
) -> SearchResult:
    """Climbs from the size `clear` until something is found, and then closes in by halving."""
    size = total(heaps)

    @cache
    def encoded(bits: int) -> tuple[Integers, Sequence[Any]]:
        spare = 0 if search.theorem else _SPARE_BITS
        encoding = BitVectors(bits + spare, clock) if search.in_bits else Integers(clock)
        return encoding, [_failure(encoding, duty, clock) for duty in search.duties(bits)]

    def find(bits: int, largest: int | None) -> Heaps | None:
        encoding, ways = encoded(bits if search.is_limited else 0)
        limit = [] if largest is None else [apply("<=", size, literal(largest))]
        within = encoding.encode(both(apply("<", literal(clear), size), *limit))
        return next(
            filter(None, (encoding.solve(z3.And(within, way), heaps) for way in ways)), None
        )

    found = None
    with suppress(OutOfBudget):
        for bits in widths:
            if (largest := (1 << bits) - 1) > clear:
                if found := find(bits, largest):
                    break
                clear = largest
        if not found and not search.is_limited:
            found = find(bits, None)
        # What is found first is often the only one, and then one query settles it.
        largest = sum(found) - 1 if found else clear
        while found and sum(found) - 1 > clear:
            if smaller := find(bits, largest):
                found = smaller
            else:
                clear = largest
            largest = (clear + sum(found)) // 2
    return SearchResult(clear, found)


def _bit_widths(formula: Translation) -> list[int]:
    terms = subterms(formula.holds.term, formula.fault.term)
    constants = (int(term.name) for term in terms if (term.kind, term.sort) == ("literal", INT))
    beyond = max((each.bit_length() for each in constants), default=0) + _BITS_BEYOND_CONSTANTS
    return [*_BIT_WIDTHS, beyond] if beyond > _BIT_WIDTHS[-1] else list(_BIT_WIDTHS)
