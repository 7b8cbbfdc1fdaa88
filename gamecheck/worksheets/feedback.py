"""Marks as text, as JSON and as a table."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..files import write_whole
from ..formats.spreadsheet import csv_text
from ..games.words import listed
from ..reporting.pictures import printable
from .grading import Graded
from .students import file_stems

TABLE, FEEDBACK = "marks.csv", "feedback"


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


def _to_look_at(graded: Graded) -> str:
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
        lines.append(f"{score:12}" + "  ".join(filter(None, [each.student, _to_look_at(each)])))
    return "\n".join(map(printable, lines))


def table_text(results: Sequence[Graded]) -> str:
    """A part that could not be read or decided has an empty cell, not a 0."""
    parts = list(dict.fromkeys(mark.part for each in results for mark in each.marks))
    points = {"right": "1", "wrong": "0", "blank": "0"}
    rows = [["student", "file", "sheet", "score", "out of", *parts, "to look at"]]
    for each in results:
        marks = {mark.part: points.get(mark.verdict, "") for mark in each.marks}
        total = ["", ""] if each.error else [str(each.score), str(len(each.marks))]
        cells = [each.student, each.file, each.sheet, *total, *(marks.get(x, "") for x in parts)]
        rows.append(list(map(printable, [*cells, _to_look_at(each)])))
    return csv_text(rows)


def write_results(out: Path, results: Sequence[Graded]) -> None:
    write_whole(out / TABLE, table_text(results))
    stems = file_stems([each.student or Path(each.file).stem for each in results])
    for stem, each in zip(stems, results, strict=True):
        write_whole(out / FEEDBACK / f"{stem}-feedback.txt", feedback_text(each) + "\n")
