"""A game on a fixed number of heaps, played out on the plain solver."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ...games.heaps import Heaps
from ...games.impartial import ImpartialGame, Outcome
from ..formulas.clock import Clock, OutOfBudget
from ..rules import Rules

_MOST_OPTIONS_LISTED = 100_000


@dataclass(frozen=True)
class Game:
    rules: Rules
    heaps: int
    misere: bool = False

    def takes_a_number(self) -> bool:
        return self.heaps == 1 and self.rules.takes_a_number()

    def listed_options(self, position: Heaps) -> list[Heaps] | None:
        """None if they are too many."""
        if not self.rules.lists_its_moves and sum(position) > _MOST_OPTIONS_LISTED:
            return None
        options = self.rules.options_in_conjectures(position)
        listed = list(islice(options, _MOST_OPTIONS_LISTED + 1))
        return listed if len(listed) <= _MOST_OPTIONS_LISTED else None


class PlainSolver:
    """Raises OutOfBudget after the moves or the time that it was last allowed."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._moves_left, self._clock = 0, Clock(0)
        self._solver = ImpartialGame(self._options, misere=game.misere)
        self._takes_a_number = game.takes_a_number()

    def allow(self, moves: int, clock: Clock) -> None:
        self._moves_left, self._clock = moves, clock

    def outcome(self, position: Heaps) -> Outcome:
        self._spend()
        return self._solver.outcome(self._as_taken(position))

    def winning_move(self, position: Heaps) -> Any:
        """For a position that has been solved."""
        options = self.game.rules.options_in_conjectures(self._as_taken(position))
        return next((to for to in options if self._solver.outcome(to) == "P"), None)

    def _as_taken(self, position: Heaps) -> Any:
        return position[0] if self._takes_a_number else position

    def _options(self, position: Any) -> Iterator[Any]:
        for option in self.game.rules.options_in_conjectures(position):
            self._spend()
            yield option

    def _spend(self) -> None:
        self._moves_left -= 1
        if self._moves_left < 0:
            raise OutOfBudget
        self._clock.check()
