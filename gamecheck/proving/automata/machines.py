"""An automaton in the logic, and the inductions that show what its state means."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial, reduce
from typing import NamedTuple

from ...logic import Defined, Lemma, Reason
from ...logic.kernel import INT, Term, literal, variable
from ..clock import Clock
from ..reading.generated import Generated
from ..reading.terms import FALSE, ZERO, apply, both, call, choice, implies, negation
from ..stating import cited, naturals, stated, unfolded
from .circuits import bits_of, coded, is_among, looked_up, record_for, register, truth_values
from .numerations import Numeration
from .tables import Automaton, Walk, letters_within, walk


def total(numbers: Sequence[Term]) -> Term:
    return reduce(partial(apply, "+"), numbers, ZERO)


def all_zero(numbers: Sequence[Term]) -> Term:
    return both(*(apply("<=", each, ZERO) for each in numbers))


def defined(name: str, parameters: Sequence[Term], body: Term) -> Defined:
    made = Generated(name, list(parameters), body.sort)
    made.means(body, None)
    return made


@dataclass
class Workshop:
    """What the automata of one numeration share. Its `clock` may be changed between questions."""

    numeration: Numeration
    clock: Clock
    _machines: dict[Automaton, "Table"] = field(default_factory=dict)

    def machine(self, automaton: Automaton) -> "Table":
        return self._machines.setdefault(automaton, Table(self, automaton))

    def lemma(
        self,
        name: str,
        numbers: Sequence[Term],
        then: Term,
        by: Callable[[], Sequence[Reason]],
        *,
        by_digits: bool = False,
    ) -> Lemma:
        """About natural numbers. `by_digits` assumes it of them without their last digits."""
        if not by_digits:
            return stated(name, naturals(numbers), then, by, lambda: self.clock)
        rests = dict(zip(numbers, self.numeration.rests(numbers), strict=True))
        laws = self.numeration.laws(numbers)
        induction = total(numbers), [rests]
        return stated(
            name, naturals(numbers), then, lambda: [*by(), *laws], lambda: self.clock, induction
        )

    def state_function(
        self, name: str, numbers: Sequence[Term], start: Term, following: Defined
    ) -> Defined:
        numeration, made = self.numeration, Generated(name, list(numbers), start.sort)
        step = call(following, call(made, *numeration.rests(numbers)), *numeration.lasts(numbers))
        made.means(
            choice(both(*naturals(numbers), negation(all_zero(numbers))), step, start),
            total(numbers),
        )
        made.by = numeration.laws(numbers)
        return made


class Machine(ABC):
    """Its states are numbers, whose `size` binary digits make a record in the logic."""

    def __init__(self, workshop: Workshop, width: int, size: int, start: int) -> None:
        self.workshop, self.width, self.size, self.start = workshop, width, size, start
        self._numbers = [variable(f"x{n}", INT) for n in range(width)]

    @abstractmethod
    def step(self, state: int, letter: int) -> int: ...

    @abstractmethod
    def _step_in_logic(self, bits: list[Term], digits: list[Term]) -> Term: ...

    @abstractmethod
    def _accepts_in_logic(self, bits: list[Term]) -> Term: ...

    @cached_property
    def any_state(self) -> Term:
        return variable("state", register(self.size))

    @cached_property
    def first_state(self) -> Term:
        return coded(self.start, self.size)

    @cached_property
    def next(self) -> Defined:
        digits = truth_values("digit", self.width)
        body = self._step_in_logic(bits_of(self.any_state), digits)
        return defined("next_state", [self.any_state, *digits], body)

    @cached_property
    def accepts(self) -> Defined:
        return defined("accepts", [self.any_state], self._accepts_in_logic(bits_of(self.any_state)))

    @cached_property
    def state(self) -> Defined:
        return self.workshop.state_function("state", self._numbers, self.first_state, self.next)

    def verdict(self, numbers: Sequence[Term]) -> Term:
        return call(self.accepts, call(self.state, *numbers))

    @cached_property
    def _reads(self) -> Lemma:
        numeration, numbers = self.workshop.numeration, self._numbers
        now, before = (call(self.state, *each) for each in (numbers, numeration.rests(numbers)))
        steps = apply("=", now, call(self.next, before, *numeration.lasts(numbers)))
        starts = implies(all_zero(numbers), apply("=", now, self.first_state))
        stays = unfolded(call(self.next, self.first_state, *[FALSE] * self.width))
        reasons = [unfolded(now), stays, *numeration.laws(numbers)]
        return self.workshop.lemma(
            "reads_the_last_digits", numbers, both(steps, starts), lambda: reasons
        )

    def reads(self, numbers: Sequence[Term]) -> Reason:
        return cited(self._reads, dict(zip(self._numbers, numbers, strict=True)))


class Table(Machine):
    def __init__(self, workshop: Workshop, automaton: Automaton) -> None:
        size = max(1, (len(automaton.next) - 1).bit_length())
        super().__init__(workshop, automaton.width, size, 0)
        self.automaton = automaton

    def step(self, state: int, letter: int) -> int:
        return self.automaton.next[state][letter]

    def _step_in_logic(self, bits: list[Term], digits: list[Term]) -> Term:
        rows = enumerate(self.automaton.next)
        table = {n << self.width | letter: to for n, row in rows for letter, to in enumerate(row)}
        return record_for([*bits, *digits], table, self.size)

    def _accepts_in_logic(self, bits: list[Term]) -> Term:
        automaton = self.automaton
        return looked_up(
            bits, {n: literal(n in automaton.accepting) for n in range(len(automaton.next))}
        )


class Run(NamedTuple):
    machine: Machine
    tracks: Sequence[Term]


def side_by_side(runs: Sequence[Run], tracks: Sequence[Term]) -> Walk[tuple[int, ...]]:
    workshop = runs[0].machine.workshop
    readers = [(run.machine.step, letters_within(tracks, run.tracks)) for run in runs]

    def step(states: tuple[int, ...], letter: int) -> tuple[int, ...]:
        pairs = zip(readers, states, strict=True)
        return tuple([own_step(state, part[letter]) for (own_step, part), state in pairs])

    start = tuple(run.machine.start for run in runs)
    return walk(workshop.numeration.digits, len(tracks), start, step, workshop.clock)


def agreement(
    runs: Sequence[Run], tracks: Sequence[Term], test: Callable[[list[Term]], Term]
) -> Lemma:
    """The automata's verdicts pass the test, as they do in all states that are reached together."""
    machines, workshop = [run.machine for run in runs], runs[0].machine.workshop
    numeration, width = workshop.numeration, len(tracks)
    remembered = width * numeration.digits.sparse
    states = [variable(f"state{n}", register(each.size)) for n, each in enumerate(machines)]
    before, digits = truth_values("before", width), truth_values("digit", width)

    def code(reached: tuple[int, ...], last: int) -> int:
        pairs = zip(machines, reached, strict=True)
        return reduce(lambda high, low: high << low[0].size | low[1], pairs, 0) << remembered | last

    bits = [*(bit for state in states for bit in bits_of(state)), *before[:remembered]]
    codes = (code(*each) for each in side_by_side(runs, tracks).reached)
    relation = defined("reached_together", [*states, *before[:remembered]], is_among(bits, codes))

    def related(own: Sequence[Term], lasts: Sequence[Term]) -> Term:
        return call(relation, *own, *lasts[:remembered])

    digit_of = dict(zip(tracks, digits, strict=True))
    steps = [
        call(run.machine.next, state, *map(digit_of.__getitem__, run.tracks))
        for run, state in zip(runs, states, strict=True)
    ]
    verdicts = [call(each.accepts, state) for each, state in zip(machines, states, strict=True)]
    first = related([each.first_state for each in machines], [FALSE] * width)
    now, then = related(states, before), related(steps, digits)
    kept = implies(now, both(test(verdicts), implies(numeration.may_follow(before, digits), then)))
    tables = list(map(unfolded, [first, now, then, *steps, *verdicts]))
    closed = workshop.lemma("the_tables_agree", [], both(first, kept), lambda: tables)

    def states_at(numbers: Mapping[Term, Term]) -> list[Term]:
        return [call(run.machine.state, *map(numbers.__getitem__, run.tracks)) for run in runs]

    def closed_at(numbers: Sequence[Term]) -> Reason:
        values = (*states_at(dict(zip(tracks, numbers, strict=True))), *numeration.lasts(numbers))
        pairs = zip((*states, *before, *digits), (*values, *numeration.lasts(tracks)), strict=True)
        return cited(closed, dict(pairs))

    invariant = related(states_at({each: each for each in tracks}), numeration.lasts(tracks))
    passes = test([run.machine.verdict(run.tracks) for run in runs])
    reasons = [closed_at(tracks), closed_at(numeration.rests(tracks))]
    reasons += (run.machine.reads(run.tracks) for run in runs)
    return workshop.lemma(
        "the_automata_agree", tracks, both(invariant, passes), lambda: reasons, by_digits=True
    )
