"""Automata whose states stand for what is known of a sum on the digits so far."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...logic import Defined, Lemma, Reason
from ...logic.kernel import INT, Term, literal, substitute, subterms, variable
from ...theorems.nimsum import halving
from ...theorems.nimsum.bits import bit_and
from ...theorems.nimsum.definitions import xor
from ...theorems.wythoff.zeckendorf import shrunk
from ..reading.linear import NOTHING, Linear
from ..reading.terms import FALSE, ZERO, apply, both, call, choice, either, implies, negation
from ..stating import cited, unfolded
from .circuits import bits_of, looked_up, spells, truth_values
from .machines import Table, Workshop, defined, total
from .tables import MOST_TRANSITIONS, Automaton, BeyondAutomata, digits_of, smallest_automaton, walk

BY_DIGITS = {
    xor.inner.name: (int.__xor__, halving.the_nim_sum_goes_by_digits),
    bit_and.inner.name: (int.__and__, halving.common_bits_go_by_digits),
}


@dataclass(frozen=True)
class Regions:
    """A region says something of the `registers`, which are terms about the digits so far.

    `after` gives their next values from the present ones and the digits, for the `reasons`.
    """

    registers: Sequence[Term]
    after: Callable[[Sequence[Term], Sequence[Term]], Sequence[Term]]
    reasons: Sequence[Reason]
    start: Hashable
    step: Callable[[Any, int], Hashable]
    means: Callable[[Any, Sequence[Term]], Term]
    accepts: Callable[[Any], bool]
    tables: Callable[[Sequence[Term], Sequence[Term]], Sequence[Term]] = lambda *_: ()


def recogniser(
    workshop: Workshop, formula: Term, tracks: Sequence[Term], regions: Regions
) -> tuple[Table, Callable[[], Lemma]]:
    """The formula must hold in just the regions that are accepted."""
    numeration, width = workshop.numeration, len(tracks)
    paths = walk(numeration.digits, width, regions.start, regions.step, workshop.clock)
    automaton, classes = smallest_automaton(
        numeration.digits, paths, regions.accepts, workshop.clock
    )
    machine, remembered = workshop.machine(automaton), width * numeration.digits.sparse

    def proved() -> Lemma:
        state = machine.any_state
        registers = [variable(f"sum{n}", INT) for n in range(len(regions.registers))]
        before, digits = truth_values("before", width), truth_values("digit", width)
        cases = (
            both(
                spells(bits_of(state), own),
                regions.means(region, registers),
                spells(before[:remembered], last),
            )
            for (region, last), own in zip(paths.reached, classes, strict=False)
        )
        meaning = defined("stands_for", [state, *registers, *before[:remembered]], either(*cases))

        def means(own: Term, values: Sequence[Term], lasts: Sequence[Term]) -> Term:
            return call(meaning, own, *values, *lasts[:remembered])

        step, values = call(machine.next, state, *digits), regions.after(registers, digits)
        first = means(machine.first_state, [ZERO] * len(registers), [FALSE] * width)
        now, then = means(state, registers, before), means(step, values, digits)
        kept = both(first, implies(both(now, numeration.may_follow(before, digits)), then))
        tables = list(map(unfolded, [first, now, then, step, *regions.tables(registers, digits)]))
        closed = workshop.lemma("the_regions_follow", [], kept, lambda: tables)
        rests = numeration.rests(tracks)
        earlier = [
            substitute(each, dict(zip(tracks, rests, strict=True))) for each in regions.registers
        ]
        values = (
            call(machine.state, *rests),
            *earlier,
            *numeration.lasts(rests),
            *numeration.lasts(tracks),
        )
        at_the_rests = dict(zip((state, *registers, *before, *digits), values, strict=True))
        reasons = [cited(closed, at_the_rests), machine.reads(tracks), *regions.reasons]
        invariant = means(call(machine.state, *tracks), regions.registers, numeration.lasts(tracks))
        holds = workshop.lemma(
            "the_state_is_the_region", tracks, invariant, lambda: reasons, by_digits=True
        )
        verdict = machine.verdict(tracks)
        at_the_end = [cited(holds), unfolded(invariant), unfolded(verdict)]
        return workshop.lemma(
            "recognises", tracks, apply("=", formula, verdict), lambda: at_the_end
        )

    return machine, proved


def of_a_sum(
    workshop: Workshop,
    tracks: Sequence[Term],
    factors: Mapping[Term, int],
    cuts: set[int],
    holds: Callable[[int], bool],
) -> Regions:
    """`holds` may change only from below a cut to the cut."""
    if workshop.numeration.digits.sparse:
        return _in_zeckendorf(tracks, factors, cuts, holds)
    return _in_binary(workshop, tracks, factors, cuts, holds)


def _on_letters(tracks: Sequence[Term], factors: Mapping[Term, int]) -> list[int]:
    def digit(term: Term, own: Mapping[Term, int]) -> int:
        if term.kind == "variable":
            return own[term]
        return BY_DIGITS[term.name][0](*(digit(each, own) for each in term.arguments))

    letters = (
        dict(zip(tracks, digits_of(n, len(tracks)), strict=True)) for n in range(1 << len(tracks))
    )
    return [sum(factor * digit(term, own) for term, factor in factors.items()) for own in letters]


def _on_digits(tracks: Sequence[Term], factors: Mapping[Term, int], digits: Sequence[Term]) -> Term:
    def digit(term: Term) -> Term:
        if term.kind == "variable":
            return digits[tracks.index(term)]
        one, other = map(digit, term.arguments)
        return (
            both(one, other)
            if term.name == bit_and.inner.name
            else negation(apply("=", one, other))
        )

    return total([choice(digit(term), literal(factor), ZERO) for term, factor in factors.items()])


def laws_of_bits(workshop: Workshop, term: Term) -> list[Reason]:
    operations = [each for each in subterms(term) if each.name in BY_DIGITS]
    names = (halving.a.term, halving.b.term)
    laws = (
        cited(BY_DIGITS[x.name][1], dict(zip(names, x.arguments, strict=True))) for x in operations
    )
    return [*laws, *workshop.numeration.laws(operations)]


def _in_binary(
    workshop: Workshop,
    tracks: Sequence[Term],
    factors: Mapping[Term, int],
    cuts: set[int],
    holds: Callable[[int], bool],
) -> Regions:
    """A digit takes each interval into one interval, if what it takes to a cut is a cut too."""
    added, pending = _on_letters(tracks, factors), cuts
    while pending := {-((each - cut) // 2) for cut in pending for each in set(added)} - cuts:
        cuts = cuts | pending
        if len(cuts) > MOST_TRANSITIONS // len(added):
            raise BeyondAutomata("a sum has too large factors")
    ends = sorted(cuts)
    inside = [ends[0] - 1, *ends] if ends else [0]

    def means(region: int, registers: Sequence[Term]) -> Term:
        above = (
            apply("<=", literal(end), registers[0]) for end in ends[max(region - 1, 0) : region]
        )
        return both(
            *above, *(apply("<", registers[0], literal(end)) for end in ends[region : region + 1])
        )

    whole = Linear(factors).term
    zeros = [
        call(each, ZERO, ZERO)
        for each in (xor, bit_and)
        if each.inner.name in {x.name for x in subterms(whole)}
    ]
    return Regions(
        [whole],
        lambda sums, digits: [total([sums[0], sums[0], _on_digits(tracks, factors, digits)])],
        [*laws_of_bits(workshop, whole), *map(unfolded, zeros)],
        bisect_right(ends, 0),
        lambda region, letter: bisect_right(ends, 2 * inside[region] + added[letter]),
        means,
        lambda region: holds(inside[region]),
    )


def _in_zeckendorf(
    tracks: Sequence[Term],
    factors: Mapping[Term, int],
    cuts: set[int],
    holds: Callable[[int], bool],
) -> Regions:
    """The registers are the sum, and about 1/φ of it. Once both are far out, they stay so."""
    own = [factors.get(each, 0) for each in tracks]
    lesser = [factors.get(call(shrunk, each), 0) for each in tracks]
    small = NOTHING
    for track, factor, other in zip(tracks, own, lesser, strict=True):
        small = small.plus(Linear({track: other, call(shrunk, track): factor - other}))
    adding = [dict(zip(tracks, each, strict=True)) for each in (map(int.__add__, own, lesser), own)]
    to_large, to_small = (_on_letters(tracks, each) for each in adding)
    high = max(-min(to_large) - min(to_small), max(cuts, default=0)), -min(to_large)
    low = min(-max(to_large) - max(to_small), min(cuts, default=1) - 1), -max(to_large)

    def region_of(large: int, small: int) -> tuple[int, int]:
        if large >= high[0] and small >= high[1]:
            return high
        return low if large <= low[0] and small <= low[1] else (large, small)

    def means(region: tuple[int, int], sums: Sequence[Term]) -> Term:
        pairs = list(zip(map(literal, region), sums, strict=True))
        if region in (high, low):
            return both(*(apply("<=", *(pair if region == high else pair[::-1])) for pair in pairs))
        return both(*(apply("=", *pair) for pair in pairs))

    def after(sums: Sequence[Term], digits: Sequence[Term]) -> list[Term]:
        large, small = (_on_digits(tracks, each, digits) for each in adding)
        return [total([*sums, large]), total([sums[0], small])]

    return Regions(
        [Linear(factors).term, small.term],
        after,
        [],
        region_of(0, 0),
        lambda at, letter: region_of(at[0] + at[1] + to_large[letter], at[0] + to_small[letter]),
        means,
        lambda region: holds(region[0]),
    )


@dataclass(frozen=True)
class Spelt:
    """An automaton as a reader would define it: with numbers for its states."""

    automaton: Automaton
    next: Defined
    state: Defined

    @classmethod
    def of(cls, workshop: Workshop, automaton: Automaton, numbers: Sequence[Term]) -> "Spelt":
        state, digits = variable("state", INT), truth_values("digit", automaton.width)
        body = ZERO
        for n, row in reversed(list(enumerate(automaton.next))):
            own = looked_up(digits, dict(enumerate(map(literal, row))))
            body = choice(apply("=", state, literal(n)), own, body)
        following = defined("next_in_the_automaton", [state, *digits], body)
        return cls(
            automaton,
            following,
            workshop.state_function("state_of_the_automaton", numbers, ZERO, following),
        )

    def accepts(self, numbers: Sequence[Term]) -> Term:
        state = call(self.state, *numbers)
        return either(*(apply("=", state, literal(n)) for n in sorted(self.automaton.accepting)))

    def regions(self, tracks: Sequence[Term], holds: Callable[[int], bool]) -> Regions:
        def after(states: Sequence[Term], digits: Sequence[Term]) -> list[Term]:
            return [call(self.next, *states, *digits)]

        state = call(self.state, *tracks)
        return Regions(
            [state],
            after,
            [unfolded(state)],
            0,
            lambda region, letter: self.automaton.next[region][letter],
            lambda region, states: apply("=", states[0], literal(region)),
            holds,
            after,
        )
