"""Chooses how to settle a position: by a theorem where one applies, or else by search."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from .._runtime.progress import Progress
from ..fast.chomp_sieve import ChompOutcomes
from ..fast.chomp_values import ChompValues
from ..games.chomp import Rows
from ..games.impartial import LimitError
from .chomp import chomp_verdict, stolen_verdict
from .nim import misere_nim_verdict, moore_verdict, nim_verdict
from .rules import Rules
from .search import DEFAULT_LIMIT, Search, verdict_from_outcomes, verdict_from_values
from .sums import Sums
from .verdict import Verdict, undecided
from .wythoff import wythoff_verdict

_CHEAP_LIMIT = 20_000
_CHOMP_OUTCOMES_LIMIT = 2_000_000_000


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
        self.rules = rules
        self.misere = misere
        self._given_limit = limit
        self._limit = limit or DEFAULT_LIMIT
        self._insist_on_grundy = grundy
        self._progress = progress

    def verdict(self, position: Any) -> Verdict:
        try:
            verdict = self._by_theorem(position)
            if verdict is None:
                return self._by_search(position)
        except LimitError as limit:
            return undecided(str(limit))
        if verdict.grundy is None and not self.misere:
            with suppress(LimitError):
                return replace(verdict, grundy=self._grundy_search.value(position))
        return verdict

    def _by_theorem(self, position: Any) -> Verdict | None:
        match self.rules.kind, self.rules.numbers:
            case ("nim", _) | ("moore", (1,)):
                return misere_nim_verdict(position) if self.misere else nim_verdict(position)
            case "subtraction", _ if len(position) == 1:
                return self._sums.verdict(position)
            case _ if self.misere:
                return None
            case "subtraction" | "octal", _:
                return self._sums.verdict(position)
            case "moore", (at_most,):
                return moore_verdict(position, at_most)
            case "wythoff", _:
                return wythoff_verdict(position)
            case "chomp", _:
                return chomp_verdict(position)
        return None

    def _by_search(self, position: Any) -> Verdict:
        if self.rules.kind == "chomp":
            return self._by_chomp_search(position)
        return verdict_from_values(position, self.rules.options, self._search.value, self.misere)

    def _by_chomp_search(self, rows: Rows) -> Verdict:
        """Outcomes alone reach far further than Grundy values do."""
        options = self.rules.options
        if not self.misere:
            with suppress(LimitError):
                return verdict_from_values(rows, options, self._search.value, self.misere)
        try:
            return verdict_from_outcomes(rows, options, self._chomp_outcomes.outcome, self.misere)
        except LimitError as limit:
            if not self.misere and rows[0] == rows[-1]:
                return stolen_verdict(str(limit))
            raise

    @cached_property
    def _sums(self) -> Sums:
        return Sums(self.rules, self.misere, self._given_limit, self._progress)

    @cached_property
    def _chomp_outcomes(self) -> ChompOutcomes:
        limit = self._given_limit or _CHOMP_OUTCOMES_LIMIT
        return ChompOutcomes(self.misere, limit, self._progress)

    @cached_property
    def _search(self) -> Search | ChompValues:
        if self.rules.kind == "chomp" and not self._insist_on_grundy:
            return self._new_search(min(self._limit, DEFAULT_LIMIT))
        return self._new_search(self._limit)

    @cached_property
    def _grundy_search(self) -> Search | ChompValues:
        if self._insist_on_grundy:
            return self._search
        return self._new_search(min(self._limit, _CHEAP_LIMIT))

    def _new_search(self, limit: int) -> Search | ChompValues:
        if self.rules.kind == "chomp":
            return ChompValues(limit, self._progress)
        return Search(self.rules, self.misere, limit)
