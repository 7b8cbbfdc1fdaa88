"""Where just one heap can grow, the P-positions often repeat from some size on."""

from collections.abc import Sequence

from ...games.heaps import Heaps
from ..periods import outcome_pattern
from .covering import points_text
from .samples import Sample


def periodic_condition(sample: Sample) -> str | None:
    """The later half of each row must go at least twice through one period."""
    if len(sample.unbounded) > 1:
        return None
    names, at = sample.names, (*sample.unbounded, 0)[0]
    rows: dict[Heaps, dict[int, int]] = {}
    for position, label in sample.labels.items():
        rows.setdefault(position[:at] + position[at + 1 :], {})[position[at]] = label
    cases: dict[str, list[Heaps]] = {}
    points: list[Heaps] = []
    for others, row in sorted(rows.items()):
        outcomes = "".join("NP"[row.get(size, 0)] for size in sample.box(sample.side)[at])
        later = outcomes[(start := len(outcomes) // 2) :]
        period = later.find(later[: len(later) // 2], 1)
        if "P" not in later or not sample.unbounded:
            points += ((*others[:at], size, *others[at:]) for size, is_p in row.items() if is_p)
        elif period < 0 or not later.startswith(later[period:]):
            return None
        else:
            formula = outcome_pattern(
                [each == "N" for each in outcomes], start, period, names[at]
            ).formula
            cases.setdefault(formula, []).append(others)
    rest = names[:at] + names[at + 1 :]
    texts = [_case(rest, own, formula, len(own) == len(rows)) for formula, own in cases.items()]
    return " or ".join(texts + ([points_text(names, points)] if points else [])) or "False"


def _case(names: Sequence[str], rows: list[Heaps], formula: str, is_every_row: bool) -> str:
    if is_every_row:
        return formula
    return f"({points_text(names, rows)} and {f'({formula})' if ' or ' in formula else formula})"
