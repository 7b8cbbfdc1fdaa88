"""Settles an obligation by arithmetic or by Bouton's argument if it can, and else by automata."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from ...games.heaps import Heaps
from ...logic import Lemma, StepFailed
from ...logic.kernel import Term, literal
from ...logic.running import Machine
from ...proving.automata.deciding import Decided, Decider
from ...proving.automata.numerations import IN_BINARY, IN_ZECKENDORF
from ...proving.automata.tables import BeyondAutomata, Digits
from ...proving.clock import Clock, OutOfBudget
from ...proving.reading.terms import TRUE, replaced
from ..formulas.encoding import Integers, inlined, is_arithmetic
from .arithmetic import Arithmetic
from .obligations import Instance, Obligation, quantifiers
from .top_bits import by_top_bits


class Settler:
    """It notes the `digits` or the `instances` that settled each obligation.

    `obstacle` is why automata last gave up.
    """

    def __init__(self, largest: Mapping[Term, int], clock: Clock) -> None:
        self.largest, self.obstacle = largest, ""
        self.deciders = {each.digits: Decider(each, clock) for each in (IN_BINARY, IN_ZECKENDORF)}
        self.digits: dict[Obligation, Digits] = {}
        self.instances: dict[Obligation, list[Instance]] = {}
        self.allow(clock)

    def allow(self, clock: Clock) -> None:
        self.clock = clock
        for decider in self.deciders.values():
            decider.workshop.clock = clock

    def automaton(self, formula: Term) -> tuple[Decider, Decided] | None:
        decider = next((x for x in self.deciders.values() if x.can_read(formula)), None)
        try:
            if decider is None:
                raise BeyondAutomata("automata read only sums, remainders, and bits or ⌊nφ⌋")
            return decider, decider.decide(formula)
        except BeyondAutomata as cause:
            self.obstacle = str(cause)
            return None

    def least(self, formula: Term, weights: Mapping[Term, int]) -> dict[Term, int] | None:
        """The values with the least weight at which it holds. Undecided is OutOfBudget."""
        if (found := self.automaton(formula)) is None:
            raise OutOfBudget
        tracks = found[1].tracks
        order = [n for heap in weights for n, track in enumerate(tracks) if track is heap]
        values = found[1].automaton.least([weights.get(x, 0) for x in tracks], order, self.clock)
        return None if values is None else defaultdict(int, zip(tracks, values, strict=True))

    def solutions(
        self, formula: Term, known: Mapping[Term, int], wanted: Sequence[Term]
    ) -> Iterator[Heaps]:
        """Undecided is OutOfBudget."""
        if not wanted:
            return iter([()] * Machine().value(formula, known))
        plain = replaced(inlined(formula), {each: literal(n) for each, n in known.items()})
        if is_arithmetic(plain, self.largest):
            encoding = Integers(self.clock)
            return encoding.solutions(encoding.encode(plain), wanted)
        if (found := self.automaton(formula)) is None:
            raise OutOfBudget
        tracks, automaton = found[1].tracks, found[1].automaton
        every = automaton.completions({n: known[x] for n, x in enumerate(tracks) if x in known})
        return (tuple(each[tracks.index(x)] for x in wanted) for each in every)

    def settle(self, duty: Obligation, wanted: Sequence[Term]) -> Lemma | Heaps | None:
        """A proved lemma, or values at which the obligation fails, or None if neither was found."""
        arithmetic = Arithmetic(duty, self.largest, self.clock.share(2 / 3))
        with suppress(OutOfBudget, StepFailed):
            if arithmetic.applies:
                found = arithmetic.settled(wanted)
                self.instances[duty] = arithmetic.instances
                return found
            if not quantifiers(duty.failure) and duty.balance is TRUE:
                return duty.proved([], [], self.clock.share(1 / 20))
            if argued := by_top_bits(duty, self.clock.share(1 / 4)):
                lemma, self.instances[duty] = argued
                return lemma
        with suppress(OutOfBudget, StepFailed):
            if (values := self.least(duty.failure, dict.fromkeys(wanted, 1))) is not None:
                return tuple(values[each] for each in wanted)
            if decided := self.automaton(duty.failure):
                self.digits[duty] = decided[0].workshop.numeration.digits
                return _proved(decided[0].always(duty.name, duty.given, duty.then))
        return None


def _proved(lemma: Lemma | None) -> Lemma | None:
    return lemma if lemma and lemma.proof else None
