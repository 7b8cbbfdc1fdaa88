"""From the rules alone to a theorem: guess from small positions, try to prove, and look further."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from math import prod

from ...games.heaps import Heaps
from ...logic import FALSE, Expr, If
from ...proving.automata.learning import learned
from ...proving.clock import Clock, OutOfBudget
from ..formulas.expressions import Formula
from ..formulas.translation import Translation, translate
from ..patterns.covering import weight
from ..patterns.fitting import for_outcomes, for_values
from ..patterns.samples import MOST_POSITIONS, Sample
from .by_rules import Argument, argument_for
from .formal import FormalGame
from .game import Game, Pattern, PlainSolver, Recognised
from .proofs import Proved, by_the_rules, prove

_MOST_MOVES = 5_000_000
_ROUNDS_FOR_A_FORMULA = 2
_MOST_HEAPS_LEARNED = 5
_WORTH_WAITING = ((60, 200), (200, 2000))
"""Above this weight of a formula, a sample of fewer positions than this is worth enlarging."""


@dataclass
class Discovery:
    """The `pattern` is `proved`, or else only fits the `sample`. `failed` has where others broke.

    The plain solver gave the labels of `solved` positions.
    """

    sample: Sample
    solved: int = 0
    pattern: Pattern | None = None
    argument: Argument | None = None
    proved: Proved | None = None
    failed: dict[str, Heaps] = field(default_factory=dict)


def discover(game: Game, formal: FormalGame | None, solver: PlainSolver, clock: Clock) -> Discovery:
    hints = frozenset(formal.list.constants if formal else ())
    limits = {heap.name: most for heap, most in game.largest.items()}
    explorer = _Explorer(game, formal, solver, clock, Discovery(Sample(game.names, hints, limits)))
    explorer.explore()
    found = explorer.found
    if explorer.automaton and not found.proved:
        found.pattern, found.argument = explorer.automaton
        proved = by_the_rules(found.argument, clock)
        found.proved = proved if isinstance(proved, Proved) else None
    return found


@dataclass
class _Explorer:
    """An `automaton` that is right labels the positions, while a formula is still sought."""

    game: Game
    formal: FormalGame | None
    solver: PlainSolver
    clock: Clock
    found: Discovery
    automaton: tuple[Recognised, Argument] | None = None
    _held_back: list[Formula] | None = None
    """The first long formulas wait for one larger sample, which often shows a shorter one."""
    _undecided: set[str] = field(default_factory=set)

    def explore(self) -> None:
        with suppress(OutOfBudget):
            self._in_rounds()
        any(map(self._is_proved, self._with_those_held_back([])))

    def _in_rounds(self) -> None:
        found, rounds_left = self.found, _ROUNDS_FOR_A_FORMULA
        while rounds_left and self._grow():
            sample, clock = found.sample, self.clock.share(1 / 4 if self.automaton else 1)
            if found.pattern and self._fits(found.pattern):
                return
            found.pattern, rounds_left = None, rounds_left - bool(self.automaton)
            with suppress(OutOfBudget):
                fit = for_values if self.game.grundy else for_outcomes
                formulas = fit(sample, clock.share(1 / 4))
                if formulas and self._should_wait(formulas[0]):
                    self._held_back = formulas
                    continue
                if any(map(self._is_proved, self._with_those_held_back(formulas))):
                    return
            if self.formal and not (self.automaton or self.game.grundy):
                with suppress(OutOfBudget):
                    self.automaton = next(
                        self._right_automata(self.formal, clock.share(1 / 6)), None
                    )

    def _should_wait(self, formula: Formula) -> bool:
        sample, heavy = self.found.sample, weight(formula.text)
        is_cheap = any(heavy > most and len(sample.labels) < few for most, few in _WORTH_WAITING)
        return is_cheap and self._held_back is None and bool(sample.unbounded)

    def _with_those_held_back(self, formulas: list[Formula]) -> list[Formula]:
        earlier, self._held_back = self._held_back or [], []
        return sorted([*filter(self._fits, earlier), *formulas], key=lambda each: weight(each.text))

    def _fits(self, pattern: Pattern) -> bool:
        return all(
            self.game.label_by(pattern, at) == x for at, x in self.found.sample.labels.items()
        )

    def _grow(self) -> bool:
        sample, failed = self.found.sample, self.found.failed
        side = sample.next_side(max(map(max, failed.values()), default=0))
        if prod(map(len, sample.box(side))) > MOST_POSITIONS or (
            sample.side and not sample.unbounded
        ):
            return False
        self.solver.allow(_MOST_MOVES, self.clock.share(1 / 2))
        self.found.sample = sample.grown(side, self.game.has, self._label)
        self.found.solved = self.found.solved if self.automaton else len(self.found.sample.labels)
        return True

    def _label(self, position: Heaps) -> int:
        return self.automaton[0].value(position) if self.automaton else self.solver.label(position)

    def _is_proved(self, formula: Formula) -> bool:
        found = self.found
        if formula.text in found.failed or formula.text in self._undecided:
            return False
        logic = translate(formula)
        argument = argument_for(self.formal, logic) if self.formal else None
        result = prove(
            self.game, logic, argument, self.clock.share(1 / 2 if self.automaton else 9 / 10)
        )
        if isinstance(result, tuple):
            found.failed[formula.text] = result
            return False
        if result or not found.pattern:
            found.pattern, found.argument, found.proved = formula, argument, result
        self._undecided.add(formula.text)
        return bool(result)

    def _right_automata(
        self, formal: FormalGame, clock: Clock
    ) -> Iterator[tuple[Recognised, Argument]]:
        sample, settler = self.found.sample, formal.settler
        settler.allow(clock)
        for digits, decider in (
            settler.deciders.items() if self.game.heaps <= _MOST_HEAPS_LEARNED else ()
        ):
            if automaton := learned(digits, self.game.heaps, sample.labels, sample.side, clock):
                holds = Expr(decider.spell(automaton, formal.heaps))
                logic = Translation(tuple(map(Expr, formal.heaps)), If(holds, 1, 0), holds, FALSE)
                argument = argument_for(formal, logic)
                with suppress(OutOfBudget):
                    if all(
                        settler.least(duty.failure, {}) is None for duty in argument.obligations
                    ):
                        yield Recognised(automaton), argument
