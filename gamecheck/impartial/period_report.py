"""The answer of `gamecheck period`, as data and as text."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from .._runtime.progress import Progress
from .._runtime.shell import command_line
from ..checking.evidence import SUPPORTING, ExitStatus, Record, Status
from ..errors import InputError
from .games import examples
from .periods import OutcomePattern, Period, outcome_pattern
from .rules import Rules
from .sums import SumOfHeaps

_MOST_VALUES_SHOWN = 200
_MOST_VALUES_IN_DATA = 1_000_000
_LONGEST_FORMULA_SHOWN = 2000


@dataclass(frozen=True)
class PeriodReport:
    """`theorem` is the periodicity theorem, whose checks are run only if a window is found."""

    rules: SumOfHeaps
    values: Sequence[int]
    found: Period | None = None
    theorem: Record | None = None
    outcomes: OutcomePattern | None = None

    @property
    def status(self) -> Status:
        """A window shows nothing if the theorem's own checks fail or are left undecided."""
        if self.theorem is None or self.theorem.status is Status.UNKNOWN:
            return Status.UNKNOWN
        return Status.PROVED if self.theorem.status in SUPPORTING else Status.ERROR

    @property
    def preperiod(self) -> int | None:
        return self.found.preperiod if self.found else None

    @property
    def period(self) -> int | None:
        return self.found.period if self.found else None

    @property
    def exit_status(self) -> ExitStatus:
        if self.status is Status.UNKNOWN:
            return ExitStatus.UNDECIDED
        return ExitStatus.AS_EXPECTED if self.status is Status.PROVED else ExitStatus.FAILED

    def _repr_html_(self) -> str:
        from ..reporting.notebook import page, preformatted

        return page(preformatted(period_text(self)))


def report_period(
    rules: Rules, max_heap: int | None = None, progress: Progress | None = None
) -> PeriodReport:
    if not isinstance(rules, SumOfHeaps):
        raise InputError(
            f"a period is for a subtraction or an octal game, not for {rules.name}."
            f" Examples: {', '.join(examples(SumOfHeaps))}"
        )
    heaps = rules.heap_values(None if max_heap is None else max_heap + 1, progress)
    found = heaps.find_period()
    if found is None:
        return PeriodReport(rules, heaps.values)

    from .citations import check_cited

    outcomes = None
    if rules.period_gives_a_formula:
        outcomes = outcome_pattern(heaps.values, found.preperiod, found.period)
    theorem = check_cited(rules.periodicity, topics=["periodicity"])
    return PeriodReport(rules, heaps.values, found, theorem, outcomes)


def period_data(report: PeriodReport) -> dict[str, Any]:
    found, theorem = report.found, report.theorem
    count = found.preperiod + found.period if found else 0
    return {
        "rules": report.rules.name,
        "status": report.status,
        "preperiod": report.preperiod,
        "period": report.period,
        "window": found and {"first": found.window[0], "last": found.window[-1]},
        "values": found and list(report.values[: min(count, _MOST_VALUES_IN_DATA)]),
        "values_complete": 0 < count <= _MOST_VALUES_IN_DATA,
        "outcomes": report.outcomes and asdict(report.outcomes),
        "max_heap": len(report.values) - 1,
        "cites": [{"id": theorem.id, "status": theorem.status}] if theorem else [],
    }


def period_text(report: PeriodReport) -> str:
    rules, found, theorem, values = report.rules, report.found, report.theorem, report.values
    if found is None or theorem is None:
        largest = max(values)
        return (
            f"{rules.name}: unknown\n\n"
            f"The values of the heaps 0 to {len(values) - 1:,} hold no window that would prove a"
            f" period.\nThe largest is g({values.index(largest)}) = {largest}."
            " A larger --max-heap looks further."
        )
    start, period = found.preperiod, found.period
    lines = [f"{rules.name}: preperiod {start}, period {period} ({report.status})", ""]
    if start:
        lines += _values_text("Before the period", values, range(start))
    lines += _values_text("One period", values, range(start, start + period))
    lines += ["", *_window_text(rules, found, values), *_theorem_text(theorem, found)]
    if report.outcomes:
        lines += ["", *_outcomes_text(rules, report.outcomes)]
    return "\n".join(lines)


def _values_text(title: str, values: Sequence[int], heaps: range) -> list[str]:
    shown = " ".join(str(values[n]) for n in heaps[:_MOST_VALUES_SHOWN])
    if len(heaps) > _MOST_VALUES_SHOWN:
        shown += " … (--json has them all)" if heaps.stop <= _MOST_VALUES_IN_DATA else " …"
    span = f"g({heaps[0]})" + (f" to g({heaps[-1]})" if len(heaps) > 1 else "")
    return [f"{title}, {span}:", *(f"  {line}" for line in textwrap.wrap(shown, 76))]


def _window_text(rules: SumOfHeaps, found: Period, values: Sequence[int]) -> list[str]:
    window, period, reason = found.window, found.period, rules.window_text(found)
    lines = [f"Checked: g(n + {period}) = g(n) for {window.start} ≤ n < {window.stop}.", reason]
    if window.start > found.preperiod:
        lines.append(f"The theorem needs n₀ ≥ 1; g({period}) = g(0) was checked apart.")
    if before := found.preperiod:
        lines.append(
            f"It starts no earlier: g({before - 1}) = {values[before - 1]},"
            f" but g({before - 1 + period}) = {values[before - 1 + period]}."
        )
    return lines


def _theorem_text(theorem: Record, found: Period) -> list[str]:
    if theorem.status not in SUPPORTING:
        return [
            f"But the checks of {theorem.id} end in {theorem.status}, so nothing follows.",
            f"`gamecheck check {theorem.id}` shows why.",
        ]
    standing = (
        "which is proved here"
        if theorem.status is Status.PROVED
        else f"which is cited: here it is only {theorem.status}"
    )
    return [f"So it holds for every n ≥ {found.preperiod}, by {theorem.id}, {standing}."]


def _outcomes_text(rules: Rules, outcomes: OutcomePattern) -> list[str]:
    heading = f"The outcomes have preperiod {outcomes.preperiod} and period {outcomes.period}."
    if len(outcomes.formula) > _LONGEST_FORMULA_SHOWN:
        return [heading, "The formula for the P-positions is long; --json has it."]
    return [
        heading,
        f"A heap of n is P exactly when: {outcomes.formula}",
        "  " + command_line("gamecheck", "conjecture", rules.name, outcomes.formula),
    ]
