"""Finds the window of repeating values that a periodicity theorem asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from .rules import Rules
from .sequences import heap_values

_FIRST_LOOK = 64
_SHORTEST_RUN = 5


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


def default_budget(rules: Rules) -> int:
    """As many heaps as take some seconds. A heap that may split costs in proportion to its size."""
    if rules.kind == "subtraction":
        return min(1_000_000, 300_000_000 // len(rules.numbers))
    return 50_000 if any(digit & 4 for digit in rules.numbers) else 1_000_000


class HeapValues:
    """The values of a subtraction or octal game, computed as far as is needed, up to a budget."""

    def __init__(self, rules: Rules, budget: int | None = None, *, misere: bool = False) -> None:
        self.rules = rules
        self.budget = default_budget(rules) if budget is None else budget
        self.values: list[int] = []
        self.period: Period | None = None
        self._source = heap_values(rules, misere=misere)

    def reach(self, heap: int) -> bool:
        """Computes until the heap or a period is reached. False if the budget ends first."""
        while self.period is None and len(self.values) <= heap:
            done = len(self.values)
            if done >= self.budget:
                return False
            more = min(max(done // 4, _FIRST_LOOK), self.budget - done)
            self.values.extend(islice(self._source, more))
            self.period = find_period(self.rules, self.values)
        return True

    def find_period(self) -> Period | None:
        self.reach(self.budget)
        return self.period

    def __getitem__(self, heap: int) -> int:
        return self.values[self.period.reduce(heap) if self.period else heap]


def find_period(rules: Rules, values: Sequence[int]) -> Period | None:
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
    backwards = "".join(map(chr, reversed(values[first:])))
    period = backwards.find(backwards[:matching], 1)
    if period < 0:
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
