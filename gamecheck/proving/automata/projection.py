"""From an automaton to one that asks whether some number on one of its tracks is accepted."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ...logic import Defined, Lemma, Reason
from ...logic.kernel import Term, literal, variable
from ...logic.vocabulary import KERNEL
from ...theorems.nimsum.halving import n as any_number, one as any_digit
from ..reading.generated import Generated
from ..reading.terms import (
    FALSE,
    TRUE,
    ZERO,
    apply,
    both,
    call,
    choice,
    either,
    implies,
    negation,
    replaced,
)
from ..stating import cited, naturals, stated, unfolded
from .circuits import bits_of, is_among, looked_up, packed, register, spells, truth_values
from .machines import Machine, Run, Table, agreement, all_zero, defined, total
from .tables import digits_of, letters_within, smallest_automaton, walk


class Subsets(Machine):
    """Its state has a bit for each place that the `inner` automaton may be in, and still accept.

    A place is a state, doubled, plus the hidden track's last digit if the next depends on that.
    """

    def __init__(
        self, inner: Table, accepting: frozenset[int], tracks: Sequence[Term], hidden: Term
    ) -> None:
        self.inner, self.accepting = inner, accepting
        digits, width = inner.workshop.numeration.digits, len(tracks) - 1
        live = replace(inner.automaton, accepting=accepting).live() | {0}
        shown = letters_within(tracks, [each for each in tracks if each is not hidden])
        own = letters_within(tracks, [hidden])
        self.places, self.depths = [0], {0: 0}
        self.moves: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for place in self.places:
            for letter, digit in enumerate(own):
                if (to := inner.step(place >> 1, letter)) in live and not place & digit:
                    after = 2 * to + digit * digits.sparse
                    self.moves.setdefault((place, shown[letter]), []).append((after, digit))
                    self.places += [after] * (after not in self.places)
        for place in (at_the_start := [0]):
            for after, _ in self.moves.get((place, 0), ()):
                if after not in self.depths:
                    self.depths[after] = self.depths[place] + 1
                    at_the_start.append(after)
        self.places.sort(key=lambda place: self.depths.get(place, len(self.depths)))
        self._bit = {place: 1 << n for n, place in enumerate(reversed(self.places))}
        self._rows = [
            [
                sum({self._bit[to] for to, _ in self.moves.get((place, letter), ())})
                for place in reversed(self.places)
            ]
            for letter in range(1 << width)
        ]
        self.ends = [place for place in self.places if place >> 1 in accepting]
        self._final = sum(map(self._bit.__getitem__, self.ends))
        super().__init__(
            inner.workshop, width, len(self.places), sum(map(self._bit.__getitem__, self.depths))
        )

    def step(self, state: int, letter: int) -> int:
        row, after = self._rows[letter], 0
        while state:
            after |= row[place := state.bit_length() - 1]
            state ^= 1 << place
        return after

    def is_final(self, state: int) -> bool:
        return bool(state & self._final)

    def ways_into(
        self, bits: list[Term], digits: list[Term]
    ) -> dict[int, list[tuple[Term, int, int]]]:
        """When each place is reached from which other, by which hidden digit; shallow first."""
        letters: dict[tuple[int, int, int], list[int]] = {}
        for (place, letter), steps in self.moves.items():
            for after, digit in steps:
                letters.setdefault((after, place, digit), []).append(letter)
        bit = dict(zip(self.places, bits, strict=True))
        order = {place: n for n, place in enumerate(self.places)}
        ways: dict[int, list[tuple[Term, int, int]]] = {place: [] for place in self.places}
        for after, place, digit in sorted(letters, key=lambda way: order[way[1]]):
            is_open = both(bit[place], is_among(digits, letters[after, place, digit]))
            ways[after].append((is_open, place, digit))
        return ways

    def _step_in_logic(self, bits: list[Term], digits: list[Term]) -> Term:
        ways = self.ways_into(bits, digits).values()
        return packed([either(*(is_open for is_open, _, _ in each)) for each in ways])

    def _accepts_in_logic(self, bits: list[Term]) -> Term:
        return either(*(bits[self.places.index(place)] for place in self.ends))


class Projection:
    """`machine` accepts the `tracks` just if `inner` does with some number on the `hidden` one.

    `is_negated` turns the verdict of `inner` around first.
    """

    def __init__(
        self, inner: Table, tracks: Sequence[Term], hidden: Term, *, is_negated: bool
    ) -> None:
        automaton = inner.automaton.negated() if is_negated else inner.automaton
        self._inner, self._all, self._hidden, self._is_negated = inner, tracks, hidden, is_negated
        self.tracks = tuple(each for each in tracks if each is not hidden)
        self._subsets = subsets = Subsets(inner, automaton.accepting, tracks, hidden)
        workshop, digits = inner.workshop, automaton.digits
        paths = walk(digits, subsets.width, subsets.start, subsets.step, workshop.clock)
        self.machine = workshop.machine(
            smallest_automaton(digits, paths, subsets.is_final, workshop.clock)[0]
        )

    def _signed(self, verdict: Term) -> Term:
        return negation(verdict) if self._is_negated else verdict

    @cached_property
    def any_number_serves(self) -> Lemma:
        runs = [Run(self._inner, self._all), Run(self.machine, self.tracks)]
        return agreement(runs, self._all, lambda said: implies(self._signed(said[0]), said[1]))

    @cached_property
    def witness(self) -> tuple[Term, Lemma]:
        """A number for the hidden track, and the lemma that it serves if `machine` accepts."""
        walker, subsets, tracks = (
            _WalkBack(self._subsets, self._all, self._hidden),
            self._subsets,
            self.tracks,
        )
        state = call(subsets.state, *tracks)
        end = walker.first_of(
            [(bits_of(state)[subsets.places.index(at)], at, 0) for at in subsets.ends]
        )
        ending = defined(
            "accepting_place", [subsets.any_state], replaced(end, {state: subsets.any_state})
        )
        place = call(ending, state)
        number = call(walker.number, *tracks, place)
        with_it = [number if each is self._hidden else each for each in self._all]
        serves = both(apply("<=", ZERO, number), self._signed(self._inner.verdict(with_it)))
        runs = [Run(subsets, tracks), Run(self.machine, tracks)]

        def reasons() -> list[Reason]:
            calls = [
                place,
                subsets.verdict(tracks),
                self._inner.verdict(with_it),
                walker.holds(state, place),
            ]
            return [
                cited(agreement(runs, tracks, lambda said: implies(said[1], said[0]))),
                cited(walker.arrives, {walker.place: place}),
                *map(unfolded, calls),
            ]

        then = implies(self.machine.verdict(tracks), serves)
        return number, self._inner.workshop.lemma("some_number_serves", tracks, then, reasons)


class _WalkBack:
    """Finds a number that leads to a place, from its last digit to its first.

    In the logic a place is the state's bits, the digit to remember, and the digit just read.
    """

    def __init__(self, subsets: Subsets, every: Sequence[Term], hidden: Term) -> None:
        self._subsets, self._every, self._hidden = subsets, every, hidden
        self._tracks = [each for each in every if each is not hidden]
        self._size = subsets.inner.size + 2
        self.place = variable("place", register(self._size))
        self._digits = truth_values("digit", subsets.width)
        key, state = bits_of(self.place)[:-1], subsets.any_state
        bits = bits_of(state)
        has = looked_up(key, dict(zip(subsets.places, bits, strict=True)), FALSE)
        self._has = defined("may_be_at", [state, self.place], has)
        ways = {
            at: _first_open(each, self._size)
            for at, each in subsets.ways_into(bits, self._digits).items()
        }
        columns = ({at: each[n] for at, each in ways.items()} for n in range(self._size))
        back = packed([looked_up(key, column) for column in columns])
        self._back = defined("place_before", [state, self.place, *self._digits], back)
        depths = {at: literal(depth) for at, depth in subsets.depths.items()}
        self._depth = defined("depth", [self.place], looked_up(key, depths))

    def first_of(self, ways: list[tuple[Term, int, int]]) -> Term:
        return packed(_first_open(ways, self._size))

    def holds(self, state: Term, place: Term) -> Term:
        return call(self._has, state, place)

    def _is_start(self, place: Term) -> Term:
        return spells(bits_of(place)[:-1], 0)

    def _measure(self, numbers: Sequence[Term], place: Term) -> Term:
        beyond = apply("+", total(numbers), literal(len(self._subsets.depths)))
        return choice(all_zero(numbers), call(self._depth, place), beyond)

    @cached_property
    def _earlier(self) -> tuple[list[Term], Term]:
        numeration = self._subsets.workshop.numeration
        rests = numeration.rests(self._tracks)
        before = call(self._subsets.state, *rests)
        return rests, call(self._back, before, self.place, *numeration.lasts(self._tracks))

    @cached_property
    def number(self) -> Defined:
        tracks, (rests, earlier) = self._tracks, self._earlier
        made = Generated("number_leading_to", [*tracks, self.place], ZERO.sort)
        measure, joined = (
            self._measure(tracks, self.place),
            self._subsets.workshop.numeration.joined,
        )
        goes_on = KERNEL.smaller(self._measure(rests, earlier), measure)
        longer = call(joined, call(made, *rests, earlier), bits_of(earlier)[-1])
        made.means(choice(goes_on, longer, ZERO), measure)
        return made

    def _with_hidden(self, shown: Sequence[Term], own: Term) -> list[Term]:
        others = iter(shown)
        return [own if each is self._hidden else next(others) for each in self._every]

    @cached_property
    def _steps_back(self) -> Lemma:
        subsets, place, digits = self._subsets, self.place, self._digits
        state, numeration = subsets.any_state, subsets.workshop.numeration
        earlier, after = call(self._back, state, place, *digits), call(subsets.next, state, *digits)
        *bits, remembered, digit = bits_of(earlier)
        step = call(subsets.inner.next, packed(bits), *self._with_hidden(digits, digit))
        depth, its_depth = call(self._depth, place), call(self._depth, earlier)
        at_the_start = both(apply("=", state, subsets.first_state), *map(negation, digits))
        facts = both(
            self.holds(state, earlier),
            apply("=", step, packed(bits_of(place)[:-2])),
            numeration.may_follow([remembered], [digit]),
            apply("=", bits_of(place)[-2], digit if numeration.digits.sparse else FALSE),
            apply("<=", ZERO, its_depth),
            apply("<", its_depth, literal(len(subsets.depths))),
            implies(
                at_the_start,
                choice(
                    self._is_start(place), apply("=", depth, ZERO), apply("<", its_depth, depth)
                ),
            ),
        )
        calls = [
            earlier,
            after,
            step,
            depth,
            its_depth,
            self.holds(after, place),
            self.holds(state, earlier),
        ]
        then = implies(self.holds(after, place), facts)
        return subsets.workshop.lemma("steps_back", [], then, lambda: list(map(unfolded, calls)))

    @cached_property
    def arrives(self) -> Lemma:
        subsets, place, tracks, (rests, earlier) = (
            self._subsets,
            self.place,
            self._tracks,
            self._earlier,
        )
        workshop, inner = subsets.workshop, subsets.inner
        numeration, number = workshop.numeration, call(self.number, *tracks, place)
        with_it = self._with_hidden(tracks, number)
        is_there = both(
            apply("<=", ZERO, number),
            apply("=", call(inner.state, *with_it), packed(bits_of(place)[:-2])),
            apply("=", call(numeration.last, number), bits_of(place)[-2])
            if numeration.digits.sparse
            else TRUE,
        )
        stepping = (call(subsets.state, *rests), *numeration.lasts(tracks))
        joining = {
            any_number.term: call(self.number, *rests, earlier),
            any_digit.term: bits_of(earlier)[-1],
        }
        reasons = [
            unfolded(number),
            cited(
                self._steps_back,
                dict(zip((subsets.any_state, *self._digits), stepping, strict=True)),
            ),
            cited(numeration.joining_law, joining),
            subsets.reads(tracks),
            inner.reads(with_it),
            *numeration.laws([*tracks, number]),
        ]
        smaller = dict(zip((*tracks, place), (*rests, earlier), strict=True))
        then = implies(self.holds(call(subsets.state, *tracks), place), is_there)
        induction = self._measure(tracks, place), [smaller]
        return stated(
            "the_number_leads_there",
            naturals(tracks),
            then,
            lambda: reasons,
            lambda: workshop.clock,
            induction,
        )


def _first_open(ways: list[tuple[Term, int, int]], size: int) -> list[Term]:
    """Those of the first place whose condition holds, and then its digit."""
    bits = [FALSE] * size
    for n, (is_open, place, digit) in enumerate(reversed(ways)):
        own = [literal(bool(each)) for each in digits_of(2 * place + digit, size)]
        bits = [choice(is_open, new, old) if n else new for new, old in zip(own, bits, strict=True)]
    return bits
