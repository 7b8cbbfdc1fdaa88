"""Finds the window of repeating values that a periodicity theorem asks for."""

import time
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from .._runtime.progress import Progress
from ..fast.kernels import Runner
from ..fast.memory import require_memory
from ..games.impartial import LimitError
from .typed_numbers import runs

_FIRST_LOOK = 64
_SHORTEST_RUN = 5
_BYTES_PER_HEAP = 32
_COMPILED_STEPS, _PLAIN_STEPS = 10_000_000_000, 400_000_000


@dataclass(frozen=True)
class Period:
    """The least preperiod and period. g(n + period) = g(n) was seen for every n in `window`."""

    preperiod: int
    period: int
    window: range

    @property
    def text(self) -> str:
        return f"repeat every {self.period} heaps from {self.preperiod} on"

    def reduce(self, heap: int) -> int:
        """The least heap that stands at the same place in the pattern."""
        start = self.preperiod
        return heap if heap < start else start + (heap - start) % self.period


@dataclass(frozen=True)
class OutcomePattern:
    """When a single heap is P. `formula` says so in the syntax of `conjecture`."""

    preperiod: int
    period: int
    formula: str


class ValueSource(Protocol):
    values: "array[int]"

    def advance(self, count: int) -> None:
        """One chunk of work towards having so many values."""


class HeapValues:
    """The values of single heaps, computed as far as is needed, and the period if one shows.

    `limit` counts heaps. With a `metered` runner, they also stop after a set number of its steps.
    """

    def __init__(
        self,
        source: ValueSource,
        period_in: Callable[["array[int]"], Period | None],
        limit: int,
        progress: Progress | None,
        metered: Runner | None = None,
    ) -> None:
        self.period: Period | None = None
        self._source, self._period_in, self._limit = source, period_in, limit
        self._progress, self._metered = progress, metered

    @property
    def values(self) -> "array[int]":
        return self._source.values

    def reach(self, heap: int) -> Period | None:
        """Computes until the heap is reached, or returns the period that leads to it."""
        while self.period is None and len(self.values) <= heap:
            if len(self.values) >= self._limit:
                raise LimitError(f"no period shows within the limit of {self._limit:,} heaps")
            self._look_further(heap + 1)
        return self.period if len(self.values) <= heap else None

    def find_period(self) -> Period | None:
        """None if the limit comes first."""
        while self.period is None and len(self.values) < self._limit:
            self._look_further(self._limit)
        return self.period

    def _look_further(self, wanted: int) -> None:
        count = min(len(self.values) + max(len(self.values) // 8, _FIRST_LOOK), self._limit)
        require_memory(count * _BYTES_PER_HEAP, f"a table of {count:,} heaps")
        while len(self.values) < min(count, self._limit):
            before, started = len(self.values), time.monotonic()
            total, done = min(self._advance(count), wanted), len(self.values)
            if self._progress and before < done < total:
                left = (time.monotonic() - started) * (total - done) / (done - before)
                self._progress(done, total, "unless a period shows first", left)
        self.period = self._period_in(self.values)

    def _advance(self, count: int) -> int:
        """Does one chunk of work, and estimates how many heaps the limits will allow."""
        source, runner = self._source, self._metered
        if runner is None:
            source.advance(count)
            return self._limit
        heaps_before, steps_before = len(source.values), runner.steps
        source.advance(count)
        heaps = len(source.values)
        steps_left = (_COMPILED_STEPS if runner.is_compiled else _PLAIN_STEPS) - runner.steps
        if steps_left <= 0:
            self._limit = heaps
        heaps_left = steps_left * (heaps - heaps_before) // max(runner.steps - steps_before, 1)
        return min(self._limit, heaps + heaps_left)

    def value(self, heap: int) -> int:
        return self.values[self.period.reduce(heap) if self.period else heap]


def least_period(values: "array[int]", matching: int, first: int = 0) -> tuple[int, int] | None:
    """The least preperiod and period at which the last `matching` values recur, from `first` on.

    Any period is a multiple of the least, with the same preperiod, so the first to pass is least.
    """
    period = _least_shift(values[first:][::-1], matching)
    if period is None:
        return None
    return _least_start(values, period, len(values) - period - matching), period


def outcome_pattern(
    values: Sequence[int], start: int, length: int, name: str = "n"
) -> OutcomePattern:
    """For values that repeat with this length from the start on."""
    outcomes = "".join("N" if value else "P" for value in values[: start + length])
    cycle = outcomes[start:]
    period = (cycle * 2).find(cycle, 1)
    preperiod = _least_start(outcomes, period, start)

    early = [n for n in range(preperiod) if outcomes[n] == "P"]
    residues = sorted(n % period for n in range(start, start + period) if outcomes[n] == "P")
    cases = _among(f"{name} % {period}", residues)
    if preperiod:
        repeating = cases[0] if len(cases) == 1 else f"({' or '.join(cases)})"
        cases = [*_among(name, early), f"({name} >= {preperiod} and {repeating})"]
    return OutcomePattern(preperiod, period, " or ".join(cases))


def _least_shift(values: "array[int]", length: int) -> int | None:
    """The least place after 0 at which the first so many values stand again."""
    data, width = values.tobytes(), values.itemsize
    opening = data[: length * width]
    at = data.find(opening, width)
    while at > 0 and at % width:
        at = data.find(opening, at + 1)
    return at // width if at > 0 else None


def _least_start(sequence: Sequence[object], period: int, start: int) -> int:
    while start and sequence[start - 1] == sequence[start - 1 + period]:
        start -= 1
    return start


def _among(term: str, numbers: list[int]) -> list[str]:
    """Conditions of which one holds exactly if the term is one of the rising numbers."""
    parts = runs(numbers)
    cases = [f"{run[0]} <= {term} <= {run[-1]}" for run in parts if len(run) >= _SHORTEST_RUN]
    if rest := tuple(number for run in parts if len(run) < _SHORTEST_RUN for number in run):
        cases.append(f"{term} in {rest}" if len(rest) > 1 else f"{term} == {rest[0]}")
    return cases
