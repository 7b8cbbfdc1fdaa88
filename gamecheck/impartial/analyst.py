"""Settles a position by its game's theorem where one applies, or else by its search."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

from .._runtime.progress import Progress
from ..errors import InputError
from ..games.impartial import LimitError, Parts
from .analysis import Analysis
from .rules import Rules
from .search import SearchSettings

if TYPE_CHECKING:
    from .conjecture.playing import Player

_CHEAP_LIMIT = 20_000
_MOST_HEAPS = 8


class Analyst:
    """Where a theorem gives only the outcome, the Grundy value gets a short search.

    With `grundy`, that search may go to the full limit. `where` helps a theorem to be found.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        misere: bool = False,
        limit: int | None = None,
        grundy: bool = False,
        where: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        if where is not None and not rules.seeks_a_theorem:
            raise InputError("--where is for a game of your own")
        self.rules, self.misere, self._grundy, self._where = rules, misere, grundy, where
        settings = SearchSettings(misere, limit, grundy, progress)
        short = replace(settings, limit=min(limit or _CHEAP_LIMIT, _CHEAP_LIMIT))
        self._search = rules.search(settings)
        self._grundy_search = self._search if grundy else rules.search(short)

    def analyse(self, position: Any) -> Analysis:
        try:
            found = self.rules.by_theorem(position, self.misere)
            if found is None:
                return self._without_a_known_theorem(position)
        except LimitError as limit:
            return Analysis(None, None, None, stopped=str(limit))
        return self._with_its_value(found, position)

    def _with_its_value(self, found: Analysis, position: Any) -> Analysis:
        if found.grundy is None and not self.misere:
            with suppress(LimitError):
                return replace(found, grundy=self._grundy_search.value(position))
        return found

    @cached_property
    def _player(self) -> "Player":
        from .conjecture.playing import Player

        return Player(self.rules, misere=self.misere, grundy=self._grundy, where=self._where)

    def _without_a_known_theorem(self, position: Any) -> Analysis:
        """A position that a search may well reach goes to that first, as it gives the value too."""
        parts: tuple[Any, ...] = (
            tuple(position) if isinstance(position, tuple | Parts) else (position,)
        )
        are_heaps = 0 < len(parts) <= _MOST_HEAPS and all(type(x) is int and x >= 0 for x in parts)
        if not (self.rules.seeks_a_theorem and are_heaps):
            return self._search.analyse(position)
        below = (
            sum(parts)
            if isinstance(position, Parts) and not self.misere
            else prod(x + 1 for x in parts)
        )
        if below <= self._search.limit:
            try:
                return self._search.analyse(position)
            except LimitError:
                if found := self._player.analyse(parts, is_a_sum=isinstance(position, Parts)):
                    return found
                raise
        found = self._player.analyse(parts, is_a_sum=isinstance(position, Parts))
        if self._player.has_long_loops(parts):
            if found is None:
                raise LimitError(
                    "the options are too many to list, and `conjecture` proved no theorem in time"
                )
            return found
        return self._with_its_value(found, position) if found else self._search.analyse(position)
