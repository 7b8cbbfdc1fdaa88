"""Values over a range of positions, such as `0..20` or `0..9,0..9`."""

import re
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from ..checking.evidence import ExitStatus
from ..errors import InputError
from .analysis import Analysis
from .analyst import Analyst
from .grids import grid
from .position_report import (
    cites_data,
    cites_lines,
    paragraphs,
    plain_position,
    play_text,
    stopped_lines,
)
from .rules import Rules
from .typed_numbers import joined, parse_range, quoted

MOST_CELLS = 10_000

_RANGE = re.compile(r"(\d[\d_^*+eE-]*\.\.+\d[\d_^*+eE-]*)")
_EXAMPLE = "Examples: 0..20, or 0..9,0..9 for two heaps"


@dataclass(frozen=True)
class Table:
    """`positions` and `analyses` have an entry for each point of the ranges that is a position."""

    rules: Rules
    misere: bool
    text: str
    ranges: list[range]
    positions: dict[tuple[int, ...], Any]
    analyses: dict[tuple[int, ...], Analysis]

    @property
    def stopped(self) -> str:
        return next((cell.stopped for cell in self.analyses.values() if not cell.outcome), "")

    @property
    def cites(self) -> list[str]:
        return sorted({claim for cell in self.analyses.values() for claim in cell.cites})

    @property
    def exit_status(self) -> ExitStatus:
        return ExitStatus.UNDECIDED if self.stopped else ExitStatus.AS_EXPECTED


def has_range(text: str) -> bool:
    """Dots in quotes are part of a position of the user's game."""
    return bool(_RANGE.search(joined(text))) and not set(text) & set("'\"")


def tabulate(analyst: Analyst, text: str) -> Table:
    pieces = _RANGE.split(joined(text))
    try:
        ranges = list(map(parse_range, pieces[1::2]))
        if len(ranges) > 2:
            raise InputError(f"a table has one range or two, not {len(ranges)}")
        if prod(span.stop - span.start for span in ranges) > MOST_CELLS:
            raise InputError(f"that is over the limit of {MOST_CELLS:,} positions in a table")
    except InputError as cause:
        raise InputError(f"the position {quoted(text)}: {cause}. {_EXAMPLE}") from None

    positions, refusals = {}, []
    for point in product(*ranges):
        pieces[1::2] = map(str, point)
        try:
            positions[point] = analyst.rules.parse_position("".join(pieces))
        except InputError as refusal:  # in Chomp, rows out of order leave a gap
            refusals.append(refusal)
    if not positions:
        raise refusals[0]
    order = sorted(positions, key=lambda point: prod(size + 1 for size in point))
    if analyst.rules.is_tabulated_largest_first:
        order.insert(0, order.pop())
    solved = {point: analyst.analyse(positions[point]) for point in order}
    analyses = {point: solved[point] for point in positions}
    return Table(analyst.rules, analyst.misere, text, ranges, positions, analyses)


def table_data(table: Table) -> dict[str, Any]:
    return {
        "rules": table.rules.name,
        "misere": table.misere,
        "table": [
            {"position": plain_position(at), "outcome": cell.outcome, "grundy": cell.grundy}
            for at, cell in zip(table.positions.values(), table.analyses.values(), strict=True)
        ],
        "cites": cites_data(table.cites),
        "stopped": table.stopped or None,
    }


def table_text(table: Table) -> str:
    entries = {point: _entry(cell) for point, cell in table.analyses.items()}
    content = "outcomes" if table.misere else "Grundy values, 0 at the P-positions"
    heading = [f"{play_text(table.rules, table.misere)} at {table.text}: {content}"]
    if len(table.ranges) == 2:
        down, across = table.ranges
        heading.append("The first range runs down, and the second across.")
        rows = [["", *map(str, across)]]
        rows += [[str(a), *(entries.get((a, b), "") for b in across)] for a in down]
    else:
        rows = [["n", "outcome", "value"]]
        rows += [[str(n), at.outcome or "?", entries[n,]] for (n,), at in table.analyses.items()]
        rows = [row[:2] if table.misere else row for row in rows]
    if "N" in entries.values() and not table.misere:
        heading.append("N is a value over 0 that a search within --limit does not reach.")
    stopped = stopped_lines(table.rules, table.stopped)
    return paragraphs(heading, grid(rows), stopped, cites_lines(table.cites))


def _entry(analysis: Analysis) -> str:
    return (analysis.outcome or "?") if analysis.grundy is None else str(analysis.grundy)
