"""Positions that no theorem covers, left to the plain solver within a limit."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from math import prod
from typing import Any

from .._runtime.progress import Progress
from ..games.heaps import Heaps
from ..games.impartial import ImpartialGame, LimitError, Outcome, Parts
from .analysis import Analysis, outcome_of

MoveRule = Callable[[Any], Iterable[Any]]

DEFAULT_LIMIT = 1_000_000
_MOVES_PER_POSITION = 10
_MOST_VALUES_SHOWN = 8


@dataclass(frozen=True)
class SearchSettings:
    """The options of `analyse`. Without a `limit`, each kind of search has its own."""

    misere: bool
    limit: int | None
    grundy: bool
    progress: Progress | None
    spend: Callable[[int], object] = lambda steps: None


class Search:
    """A game's fast path is a subclass. The limit on moves covers all that one search is asked.

    `canonical` gives one position for all that play alike. `fewest_positions` is a lower bound on
    what a search meets, so that a hopeless one is never begun.
    """

    def __init__(
        self,
        options: MoveRule,
        settings: SearchSettings,
        canonical: Callable[[Any], Any] = lambda position: position,
        fewest_positions: Callable[[Any], int] = lambda _: 0,
    ) -> None:
        self.options, self.misere = options, settings.misere
        self.limit = settings.limit or DEFAULT_LIMIT
        self._canonical, self._fewest_positions = canonical, fewest_positions
        self._moves_left = _MOVES_PER_POSITION * self.limit
        self._game = ImpartialGame(self._counted_options, misere=self.misere, limit=self.limit)

    def value(self, position: Any) -> int:
        """The Grundy value. In misère play too, it is 0 exactly at the P-positions."""
        if self._fewest_positions(position) > self.limit:
            raise LimitError(f"a search would pass its limit of {self.limit:,} positions")
        try:
            return self._game.grundy(self._canonical(position))
        except LimitError:
            self._moves_left -= self.limit  # or a table might run into the limit in every cell
            raise

    def analyse(self, position: Any) -> Analysis:
        """Under normal play, the values of the options also explain the Grundy value."""
        found = self.by_outcomes(position, lambda at: outcome_of(self.value(at)))
        if self.misere or not (below := sorted(set(map(self.value, self._moves(position))))):
            return found
        if isinstance(position, Parts):
            return self._as_a_sum(position, found)
        own = self.value(position)
        values = _values_text(below, own)
        why = f"The Grundy value is the least that no option has: mex {{{values}}} = {own}."
        splits = any(isinstance(each, Parts) for each in self._moves(position))
        cites = [*["grundy.sum"] * splits, "grundy.p-iff-zero"]
        return replace(found, grundy=own, why=[*found.why, why], cites=cites)

    def _as_a_sum(self, position: Parts, found: Analysis) -> Analysis:
        own, values = self.value(position), " ⊕ ".join(str(self.value(part)) for part in position)
        why = [*found.why, f"The values of the parts add as in Nim: {values} = {own}."]
        return replace(found, grundy=own, why=why, cites=["grundy.sum", "grundy.p-iff-zero"])

    def _moves(self, position: Any) -> Iterable[Any]:
        """As the rule gives them, and not in their canonical form."""
        return self._game.moves(position) if isinstance(position, Parts) else self.options(position)

    # For a claim's questions. None leaves them to the plain solver.

    def outcome(self, position: Any) -> Outcome | None:
        return None

    def grundy(self, position: Any) -> int | None:
        return None

    def winning_moves(self, position: Any) -> Iterable[Any] | None:
        return None

    def by_outcomes(self, position: Any, outcome: Callable[[Any], Outcome]) -> Analysis:
        """What the outcomes of a position and of its options show."""
        own = outcome(position)
        below = dict.fromkeys(self._moves(position))
        moves = [option for option in below if outcome(option) == "P"]
        why = (
            f"Every position that play can reach was solved. Moves to a P-position:"
            f" {len(moves) or 'none'} of {len(below):,}."
            if below
            else f"There is no move, and who cannot move {'wins' if self.misere else 'loses'}."
        )
        return Analysis(own, 0 if own == "P" and not self.misere else None, moves, [why])

    def _counted_options(self, position: Any) -> Iterator[Any]:
        for option in self.options(position):
            self._moves_left -= 1
            if self._moves_left < 0:
                most = _MOVES_PER_POSITION * self.limit
                raise LimitError(f"the search outgrew its limit of {most:,} moves")
            yield self._canonical(option)


def in_any_order(heaps: Heaps) -> Heaps:
    """The canonical position, if neither the order of heaps matters nor an empty one."""
    return tuple(sorted(filter(None, heaps)))


def smaller_pairs(heaps: Heaps) -> int:
    """The fewest positions, if any heap can shrink to any size and their order is ignored."""
    return prod(sorted(heap + 1 for heap in heaps)[-2:]) // 2


def _values_text(values: list[int], gap: int) -> str:
    """Shortened on both sides of the first gap."""
    most = _MOST_VALUES_SHOWN
    below = values[:gap] if gap <= most else [0, 1, "…", gap - 1]
    above = values[gap:] if len(values) - gap <= most else [*values[gap : gap + 2], "…"]
    return ", ".join(map(str, [*below, *above]))
