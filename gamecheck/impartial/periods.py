"""Finds the window of repeating values that a periodicity theorem asks for."""

import time
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from .._runtime.progress import Progress
from ..fast.memory import require_memory
from ..fast.octal import OctalValues
from ..fast.subtraction import SubtractionValues
from ..games.impartial import LimitError
from .rules import Rules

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


def theorem_for(rules: Rules) -> str:
    return f"{rules.kind}.periodicity"


class HeapValues:
    """The values of a subtraction or octal game, computed as far as is needed.

    `limit` counts heaps. Without one, an octal game also stops after a set amount of work, because
    what a heap costs cannot be told from the rules.
    """

    def __init__(
        self,
        rules: Rules,
        limit: int | None = None,
        *,
        misere: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self.rules = rules
        self.period: Period | None = None
        self._limit = limit or _default_limit(rules)
        self._limits_work = limit is None
        self._progress = progress
        self._source = _source_of_values(rules, misere)

    @property
    def values(self) -> "array[int]":
        return self._source.values

    def reach(self, heap: int) -> None:
        """Computes until the heap or a period is reached. Raises LimitError if neither is."""
        while self.period is None and len(self.values) <= heap:
            if len(self.values) >= self._limit:
                raise LimitError(f"no period shows within the limit of {self._limit:,} heaps")
            self._look_further(heap + 1)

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
        self.period = find_period(self.rules, self.values)

    def _advance(self, count: int) -> int:
        """Does one chunk of work, and estimates how many heaps the limits will allow."""
        source = self._source
        if not (self._limits_work and isinstance(source, OctalValues)):
            source.advance(count)
            return self._limit
        runner = source.runner
        heaps_before, steps_before = len(source.values), runner.steps
        source.advance(count)
        heaps = len(source.values)
        steps_left = (_COMPILED_STEPS if runner.is_compiled else _PLAIN_STEPS) - runner.steps
        if steps_left <= 0:
            self._limit = heaps
        heaps_left = steps_left * (heaps - heaps_before) // max(runner.steps - steps_before, 1)
        return min(self._limit, heaps + heaps_left)

    def __getitem__(self, heap: int) -> int:
        return self.values[self.period.reduce(heap) if self.period else heap]


def _default_limit(rules: Rules) -> int:
    if rules.kind == "subtraction":
        return min(1_000_000, 300_000_000 // len(rules.numbers))
    return 25_000_000 if rules.may_split else 1_000_000


def _source_of_values(rules: Rules, misere: bool) -> SubtractionValues | OctalValues:
    """Misère values are for subtraction games only: the parts of a split heap would not add."""
    if rules.kind == "subtraction":
        return SubtractionValues(rules.numbers, misere)
    if rules.kind != "octal" or misere:
        raise ValueError(f"{rules.name} has no sequence of values in this kind of play")
    return OctalValues(rules.numbers)


def find_period(rules: Rules, values: "array[int]") -> Period | None:
    """The least period whose whole window lies within the values.

    Any period is a multiple of the least, with the same preperiod, so the first to pass is least.
    """
    if rules.kind == "subtraction":
        first, matching = 0, rules.numbers[-1]
    else:
        # N values hold Guy and Smith's window if N ≥ 2n₀ + 2p + k, with n₀ ≥ 1. That is, if the
        # last (N + k)/2 of them also stand p places earlier, clear of g(0).
        last_place = len(rules.numbers) - 1
        first, matching = 1, (len(values) + last_place + 1) // 2
    period = _least_shift(values[first:][::-1], matching)
    if period is None:
        return None
    preperiod = _least_start(values, period, len(values) - period - matching)
    start = max(preperiod, first)
    stop = start + matching if rules.kind == "subtraction" else 2 * start + period + last_place
    return Period(preperiod, period, range(start, stop))


def outcome_pattern(values: Sequence[int], of_values: Period) -> OutcomePattern:
    start, length = of_values.preperiod, of_values.period
    outcomes = "".join("N" if value else "P" for value in values[: start + length])
    cycle = outcomes[start:]
    period = (cycle * 2).find(cycle, 1)
    preperiod = _least_start(outcomes, period, start)

    early = [n for n in range(preperiod) if outcomes[n] == "P"]
    residues = sorted(n % period for n in range(start, start + period) if outcomes[n] == "P")
    cases = _among(f"n % {period}", residues)
    if preperiod:
        repeating = cases[0] if len(cases) == 1 else f"({' or '.join(cases)})"
        cases = [*_among("n", early), f"(n >= {preperiod} and {repeating})"]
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
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    cases = [f"{run[0]} <= {term} <= {run[-1]}" for run in runs if len(run) >= _SHORTEST_RUN]
    if rest := tuple(number for run in runs if len(run) < _SHORTEST_RUN for number in run):
        cases.append(f"{term} in {rest}" if len(rest) > 1 else f"{term} == {rest[0]}")
    return cases
