"""The table of marks and the feedback files, to which a late submission is added."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..._runtime.outputs import Outputs, looks_written_by
from ...formats.spreadsheet import as_text, csv_text
from ...formats.text import read_text
from ...reporting.pictures import printable
from .feedback import feedback_text, to_look_at
from .grading import INTERRUPTED, Graded
from .students import file_stems

TABLE, FEEDBACK = "marks.csv", "feedback"

_FIRST, _LAST = ("student", "file", "sheet", "score", "out of"), "to look at"
_POINTS = {"right": "1", "wrong": "0", "blank": "0"}

Row = dict[str, str]


def _row(graded: Graded) -> Row:
    """A part that could not be read or decided has an empty cell, not a 0."""
    total = ["", ""] if graded.error else [str(graded.score), str(len(graded.marks))]
    row = dict(zip(_FIRST, [graded.student, graded.file, graded.sheet, *total], strict=True))
    row |= {mark.part: _POINTS.get(mark.verdict, "") for mark in graded.marks}
    row[_LAST] = to_look_at(graded)
    return {column: as_text(printable(cell)) for column, cell in row.items()}


def _earlier_rows(table: Path) -> list[Row]:
    if not looks_written_by("grade", table):
        return []
    rows = csv.DictReader(io.StringIO(read_text(table)), restval="")
    return [{column: cell for column, cell in row.items() if column} for row in rows]


def write_marks(outputs: Outputs, results: Sequence[Graded]) -> int:
    """Rows of other files stay, and their number is returned."""
    earlier = _earlier_rows(outputs.folder / TABLE)
    new = [(_row(each), each) for each in results]
    sheets = {(row["student"], row["sheet"]) for row in earlier if row["sheet"]}
    students = {student for student, _ in sheets}
    for row, each in new:
        if row["student"] in students and (row["student"], row["sheet"]) not in sheets:
            if not outputs.force:
                table = outputs.folder / TABLE
                raise outputs.refusal(f"{table} has the marks of {each.student} for another sheet")
            earlier = []
    merged = _merged(earlier, new)
    uses = Counter(row["sheet"] for row, _ in merged if row["sheet"])
    for row, graded in merged:
        note = f"{uses[row['sheet']]} files answer this same sheet"
        if graded and uses[row["sheet"]] > 1 and "same sheet" not in row[_LAST]:
            row[_LAST] = "; ".join(filter(None, [row[_LAST], note]))
    stems = file_stems([row["student"] or Path(row["file"]).stem for row, _ in merged])
    files = {
        f"{FEEDBACK}/{stem}-feedback.txt": feedback_text(graded) + "\n"
        for stem, (_, graded) in zip(stems, merged, strict=True)
        if graded and graded.error != INTERRUPTED
    }
    columns = [*dict.fromkeys(x for row, _ in merged for x in row if x != _LAST), _LAST]
    cells = [[row.get(column, "") for column in columns] for row, _ in merged]
    outputs.write(files | {TABLE: csv_text([columns, *cells])})
    return sum(graded is None for _, graded in merged)


def _merged(
    earlier: Sequence[Row], new: Sequence[tuple[Row, Graded]]
) -> list[tuple[Row, Graded | None]]:
    """A new row replaces that of the same file, or that of its sheet if the old file is gone."""

    def place(row: Row) -> Path | None:
        path = Path(row["file"].removeprefix("'"))
        return path.resolve() if path.exists() else None

    graded_files = {place(row) for row, each in new if each.error != INTERRUPTED}
    known_files = set(map(place, earlier))
    rows: list[tuple[Row, Graded | None]] = [
        (row, None) for row in earlier if row["sheet"] or place(row) not in graded_files
    ]
    free = {(row["sheet"], place(row)): at for at, (row, _) in enumerate(rows)}
    for row, each in new:
        at = free.pop((row["sheet"], place(row)), None)
        if each.error == INTERRUPTED and place(row) in known_files:
            continue
        if at is None and row["sheet"]:
            at = free.pop((row["sheet"], None), None)
        if at is None:
            rows.append((row, each))
        else:
            rows[at] = (row, each)
    return rows
