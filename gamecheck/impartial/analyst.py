"""Settles a position by its game's theorem where one applies, or else by its search."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from .._runtime.progress import Progress
from ..games.impartial import LimitError
from .analysis import Analysis
from .rules import Rules
from .search import SearchSettings

_CHEAP_LIMIT = 20_000


class Analyst:
    """Where a theorem gives only the outcome, the Grundy value gets a short search.

    With `grundy`, that search may go to the full limit.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        misere: bool = False,
        limit: int | None = None,
        grundy: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self.rules, self.misere = rules, misere
        settings = SearchSettings(misere, limit, grundy, progress)
        short = replace(settings, limit=min(limit or _CHEAP_LIMIT, _CHEAP_LIMIT))
        self._search = rules.search(settings)
        self._grundy_search = self._search if grundy else rules.search(short)

    def analyse(self, position: Any) -> Analysis:
        try:
            found = self.rules.by_theorem(position, self.misere)
            if found is None:
                return self._search.analyse(position)
        except LimitError as limit:
            return Analysis(None, None, None, stopped=str(limit))
        if found.grundy is None and not self.misere:
            with suppress(LimitError):
                return replace(found, grundy=self._grundy_search.value(position))
        return found
