"""A game on a fixed number of heaps, played out on the plain solver."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from ...checking.deadline import OutOfTime, deadline
from ...errors import InputError
from ...games.heaps import Heaps
from ...games.impartial import ImpartialGame, LimitError, Parts
from ...logic.kernel import INT, Term, literal, variable
from ...proving.automata.tables import Automaton
from ...proving.clock import Clock, OutOfBudget
from ...proving.reading.terms import apply, both
from ...proving.stating import naturals
from ..formulas.encoding import is_impossible
from ..formulas.expressions import Formula, place
from ..formulas.parsing import parse_formula
from ..formulas.translation import translate
from ..rules import SECONDS_FOR_A_SMALL_POSITION, Rules

_LARGEST_LIMIT, _SECONDS_FOR_A_LIMIT = 200, 0.5


class Disagreement(Exception):
    """Two engines contradict each other: a fault in gamecheck, not in the formula."""


@dataclass(frozen=True)
class Recognised:
    """The P-positions as an automaton, where no formula was found."""

    automaton: Automaton

    def value(self, position: Heaps) -> int:
        return self.automaton.accepts(position)


Pattern = Formula | Recognised


@dataclass(frozen=True)
class Game:
    """`where` is the user's formula for which tuples of heaps are positions.

    With `grundy`, a position's label is its Grundy value. Otherwise it is 1 for P, and 0 for N.
    """

    rules: Rules
    names: tuple[str, ...]
    misere: bool = False
    where: Formula | None = None
    grundy: bool = False

    @property
    def heaps(self) -> int:
        return len(self.names)

    @cached_property
    def conditions(self) -> list[Formula]:
        own = self.rules.where(self.names)
        return [*([parse_formula(own, self.names)] if own else []), *filter(None, [self.where])]

    @property
    def variables(self) -> tuple[Term, ...]:
        return tuple(variable(name, INT) for name in self.names)

    @cached_property
    def is_position(self) -> Term:
        return both(
            *naturals(self.variables), *(translate(each).holds.term for each in self.conditions)
        )

    @cached_property
    def largest(self) -> dict[Term, int]:
        """The size that a heap cannot pass, for each that has a small one."""

        def cannot_pass(heap: Term, size: int) -> bool:
            passes = both(self.is_position, apply("<", literal(size), heap))
            return is_impossible(passes, Clock(_SECONDS_FOR_A_LIMIT))

        limited = (x for x in self.variables if self.where and cannot_pass(x, _LARGEST_LIMIT))
        return {
            x: bisect_left(range(_LARGEST_LIMIT), True, key=partial(cannot_pass, x))
            for x in limited
        }

    def label_by(self, pattern: Pattern, position: Heaps) -> int:
        return pattern.value(position) if self.grundy else bool(pattern.value(position))

    def has(self, position: Heaps) -> bool:
        return all(condition.holds(position) for condition in self.conditions)

    def place(self, position: Heaps) -> str:
        return place(self.names, position)

    @cached_property
    def takes_a_number(self) -> bool:
        """Several heaps of such a game are played as a sum."""
        return self.rules.takes_a_number()

    def as_taken(self, position: Heaps) -> Any:
        if not self.takes_a_number:
            return position
        return position[0] if self.heaps == 1 else Parts(*position)

    def as_heaps(self, option: Any) -> Heaps | None:
        """None for anything but this many heaps."""
        parts = (option,) if isinstance(option, int) else option
        heaps: tuple[Any, ...] = tuple(parts) if isinstance(parts, tuple | Parts) else ()
        return (
            heaps if len(heaps) == self.heaps and all(isinstance(x, int) for x in heaps) else None
        )

    def left_behind(self, position: Heaps, to: Heaps) -> InputError:
        return InputError(
            f"--where must keep every move, but at {self.place(position)} one leads to"
            f" {self.place(to)}, where `{self.where and self.where.text}` is false"
        )


class PlainSolver:
    """Raises OutOfBudget after the moves or the time that it was last allowed."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._moves_left, self._clock = 0, Clock(0)
        self._solver = ImpartialGame(self._options, misere=game.misere)

    def allow(self, moves: int, clock: Clock) -> None:
        self._moves_left, self._clock = moves, clock

    def label(self, position: Heaps) -> int:
        self.spend()
        taken = self.game.as_taken(position)
        try:
            return (
                self._solver.grundy(taken)
                if self.game.grundy
                else self._solver.outcome(taken) == "P"
            )
        except LimitError:
            raise OutOfBudget from None

    def options(self, position: Heaps) -> list[Any]:
        """A function that never returns is noticed here."""
        try:
            with deadline(SECONDS_FOR_A_SMALL_POSITION):
                return self._solver.moves(self.game.as_taken(position))
        except (OutOfTime, LimitError):
            raise OutOfBudget from None

    def winning_move(self, position: Heaps) -> Any:
        """For a position that has been solved."""
        return next((to for to in self.options(position) if self._solver.outcome(to) == "P"), None)

    def require_no_way_out(self, position: Heaps) -> None:
        game = self.game
        for to in filter(None, map(game.as_heaps, self.options(position))):
            if game.where and min(to) >= 0 and not game.has(to):
                raise game.left_behind(position, to)

    def _options(self, position: Any) -> Iterator[Any]:
        for option in self.game.rules.options_in_conjectures(position):
            self.spend()
            yield option

    def spend(self) -> None:
        self._moves_left -= 1
        if self._moves_left < 0:
            raise OutOfBudget
        self._clock.check()
