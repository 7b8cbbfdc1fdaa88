"""Marks as text and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ...games.words import listed
from ...reporting.pictures import printable
from .grading import INTERRUPTED, Graded


def graded_data(graded: Graded) -> dict[str, Any]:
    return {
        "file": graded.file,
        "student": graded.student or None,
        "sheet": graded.sheet or None,
        "score": None if graded.error else graded.score,
        "out_of": None if graded.error else len(graded.marks),
        "parts": list(map(asdict, graded.marks)),
        "notes": graded.notes,
        "error": graded.error or None,
    }


def feedback_text(graded: Graded) -> str:
    if graded.error:
        return printable(f"Not graded: {graded.error}")
    lines = [f"{graded.student}, sheet {graded.sheet}: {graded.score} of {len(graded.marks)}", ""]
    for mark in graded.marks:
        shown = " ".join(mark.answer.split())
        lines.append(f"{mark.part:4}{mark.verdict:12}{shown}".rstrip())
        if mark.reason:
            reason = mark.reason[0].upper() + mark.reason[1:]
            if mark.verdict == "unreadable":
                reason = f"Line {mark.line}: {mark.reason}"
            lines.append(f"{'':16}{reason}{'.' * (reason[-1] not in '.…?')}")
    if graded.notes:
        lines += ["", *(f"Note: {note}" for note in graded.notes)]
    return "\n".join(map(printable, lines))


def to_look_at(graded: Graded) -> str:
    """What a person should see before the mark stands."""
    open_parts = (
        f"{verdict}: {listed(parts)}"
        for verdict in ("unreadable", "undecided")
        if (parts := [mark.part for mark in graded.marks if mark.verdict == verdict])
    )
    return "; ".join(filter(None, [graded.error, *open_parts, *graded.notes]))


def summary_text(results: Sequence[Graded]) -> str:
    lines = []
    for each in results:
        score = "not graded" if each.error else f"{each.score:2} of {len(each.marks)}"
        lines.append(
            f"{score:12}"
            + "  ".join(
                filter(
                    None, [each.student, each.file * (each.error == INTERRUPTED), to_look_at(each)]
                )
            )
        )
    return "\n".join(map(printable, lines))
