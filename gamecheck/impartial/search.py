"""Positions that no theorem covers, left to the plain solver within a limit."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import prod
from typing import Any

from ..games.impartial import ImpartialGame, LimitError, Outcome
from .custom import MoveRule
from .rules import Rules
from .verdict import Verdict, outcome_of

DEFAULT_LIMIT = 1_000_000
MOVES_PER_POSITION = 10

_MOST_VALUES_SHOWN = 8


class Search:
    """The limit on moves covers all the questions that one search is asked."""

    def __init__(self, rules: Rules, misere: bool, limit: int) -> None:
        self._rules = rules
        self._moves_left = MOVES_PER_POSITION * limit
        self._game: ImpartialGame[Any] = ImpartialGame(self._options, misere=misere, limit=limit)

    def value(self, position: Any) -> int:
        """The Grundy value. In misère play too, it is 0 exactly at the P-positions."""
        limit = self._game.limit
        if self._rules.kind in ("moore", "wythoff") and _fewest_positions(position) > limit:
            raise LimitError(f"a search would pass its limit of {limit:,} positions")
        try:
            return self._game.grundy(self._simplest(position))
        except LimitError:
            self._moves_left -= limit  # or a table might run into the limit in every cell
            raise

    def _options(self, position: Any) -> Iterator[Any]:
        for option in self._rules.options(position):
            self._moves_left -= 1
            if self._moves_left < 0:
                most = MOVES_PER_POSITION * self._game.limit
                raise LimitError(f"the search outgrew its limit of {most:,} moves")
            yield self._simplest(option)

    def _simplest(self, position: Any) -> Any:
        """Neither the order of heaps matters, nor an empty one among any number of them."""
        if self._rules.kind == "custom":
            return position
        return tuple(sorted(position if self._rules.kind == "wythoff" else filter(None, position)))


def verdict_from_outcomes(
    position: Any, options: MoveRule, outcome: Callable[[Any], Outcome], misere: bool
) -> Verdict:
    """The verdict that the outcomes of a position and of its options give."""
    own = outcome(position)
    below = dict.fromkeys(options(position))
    moves = [option for option in below if outcome(option) == "P"]
    why = (
        f"Every position that play can reach was solved. Moves to a P-position:"
        f" {len(moves) or 'none'} of {len(below):,}."
        if below
        else f"There is no move, and who cannot move {'wins' if misere else 'loses'}."
    )
    return Verdict(own, 0 if own == "P" and not misere else None, moves, [why])


def verdict_from_values(
    position: Any, options: MoveRule, value: Callable[[Any], int], misere: bool
) -> Verdict:
    """Under normal play, the values of the options also explain the Grundy value."""
    verdict = verdict_from_outcomes(position, options, lambda at: outcome_of(value(at)), misere)
    if misere or not (below := sorted(set(map(value, options(position))))):
        return verdict
    own = value(position)
    values = _values_text(below, own)
    why = f"The Grundy value is the least that no option has: mex {{{values}}} = {own}."
    return replace(verdict, grundy=own, why=[*verdict.why, why], cites=["grundy.p-iff-zero"])


def _values_text(values: list[int], gap: int) -> str:
    """Shortened on both sides of the first gap."""
    most = _MOST_VALUES_SHOWN
    below = values[:gap] if gap <= most else [0, 1, "…", gap - 1]
    above = values[gap:] if len(values) - gap <= most else [*values[gap : gap + 2], "…"]
    return ", ".join(map(str, [*below, *above]))


def _fewest_positions(heaps: tuple[int, ...]) -> int:
    """A lower bound, if any heap can shrink to any size and their order is ignored."""
    return prod(sorted(heap + 1 for heap in heaps)[-2:]) // 2
