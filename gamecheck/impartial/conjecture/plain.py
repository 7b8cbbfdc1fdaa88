"""A game on a fixed number of heaps, played out on the plain solver."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ...games.heaps import Heaps
from ...games.impartial import ImpartialGame, Outcome
from ..custom import one_heap
from ..formulas.clock import Clock, OutOfBudget
from ..formulas.expressions import ListedMove
from ..rules import Rules

_MOST_OPTIONS_LISTED = 100_000


@dataclass(frozen=True)
class Game:
    """A position has `heaps` numbers: in Chomp, rows that have been eaten stay as zeros.

    `moves` are those of the user's own game, if they could be read from its source.
    """

    rules: Rules
    heaps: int
    misere: bool = False
    moves: tuple[ListedMove, ...] | None = None

    @property
    def has_formal_moves(self) -> bool:
        """If so, every move leads to a smaller position with as many heaps."""
        return self.rules.kind not in ("octal", "custom") or self.moves is not None

    @property
    def lists_its_moves(self) -> bool:
        """Whether one finite list holds the moves from every position, however large."""
        return self.rules.kind == "subtraction" or self.moves is not None

    def takes_a_number(self) -> bool:
        """Whether the move rule is the user's own function, and wants a lone heap as a number."""
        is_own = self.rules.kind == "custom" and self.moves is None
        return is_own and self.heaps == 1 and one_heap(self.rules.options, 1) == 1

    def positions(self, size: int) -> Iterator[Heaps]:
        if self.rules.kind != "chomp":
            return _splits(size, self.heaps)
        return _descending(size, self.heaps, size) if size else iter(())

    def options(self, position: Any) -> Iterable[Any]:
        options = self.rules.options(position)
        if self.rules.kind == "chomp":
            return (rows + (0,) * (self.heaps - len(rows)) for rows in options)
        if self.rules.kind == "octal":
            return (tuple(sorted(filter(None, heaps))) for heaps in options)
        return options

    def listed_options(self, position: Heaps) -> list[Heaps] | None:
        """None if they are too many."""
        if not self.lists_its_moves and sum(position) > _MOST_OPTIONS_LISTED:
            return None
        options = list(islice(self.options(position), _MOST_OPTIONS_LISTED + 1))
        return options if len(options) <= _MOST_OPTIONS_LISTED else None


def _splits(size: int, heaps: int) -> Iterator[Heaps]:
    """The domains have this too, but importing them loads Hypothesis."""
    if heaps == 1:
        yield (size,)
        return
    for first in range(size + 1):
        yield from ((first, *rest) for rest in _splits(size - first, heaps - 1))


def _descending(size: int, rows: int, longest: int) -> Iterator[Heaps]:
    if rows == 0:
        yield ()
        return
    for first in range(-(-size // rows), min(size, longest) + 1):
        yield from ((first, *rest) for rest in _descending(size - first, rows - 1, first))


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
        options = self.game.options(self._as_taken(position))
        return next((to for to in options if self._solver.outcome(to) == "P"), None)

    def _as_taken(self, position: Heaps) -> Any:
        return position[0] if self._takes_a_number else position

    def _options(self, position: Any) -> Iterator[Any]:
        for option in self.game.options(position):
            self._spend()
            yield option

    def _spend(self) -> None:
        self._moves_left -= 1
        if self._moves_left < 0:
            raise OutOfBudget
        self._clock.check()
