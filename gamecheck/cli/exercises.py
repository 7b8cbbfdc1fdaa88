"""`gamecheck exercises`."""

from pathlib import Path
from typing import Annotated

import typer

from .._runtime.extras import require
from .._runtime.shell import command_line
from .common import ForceOption, JsonOption
from .progress import progress_display


def exercises(
    students: Annotated[
        str, typer.Argument(metavar="STUDENTS", help="A number, or a text or CSV file of names.")
    ] = "1",
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="DIR", help="Where the files go.")
    ] = Path("worksheets"),
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="Whoever guesses it can make the keys. Default: a long random one per folder.",
        ),
    ] = None,
    kinds: Annotated[
        str | None,
        typer.Option(
            metavar="KIND,…",
            help="The questions, in order. Default: tree, strategies, table, moves, positions,"
            " refute, step.",
        ),
    ] = None,
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="The heading of each sheet.")
    ] = "Finite games",
    pdf: Annotated[
        bool,
        typer.Option(
            "--pdf", help="Write PDFs too, with one of all the sheets and one of all the keys."
        ),
    ] = False,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Write a different worksheet for each student, with an answer file and a separate key.

    Example: gamecheck exercises 30 --out week3 --pdf
    """
    from ..games.words import counted, listed
    from ..reporting.json_output import json_text
    from ..reporting.pictures import printable
    from ..teaching.worksheets.folder import KEYS, PRINT, SHEETS, STUDENTS, seed_of, write_class
    from ..teaching.worksheets.sheets import generate_sheets, parse_kinds
    from ..teaching.worksheets.students import read_students

    if pdf:
        require("pdf", "--pdf")
    seed = seed_of(out) if seed is None else seed
    sheets = generate_sheets(read_students(students), parse_kinds(kinds), seed, title)
    with progress_display("worksheets") as progress:
        written = write_class(out, sheets, seed, pdf=pdf, force=force, progress=progress)
    if json:
        print(json_text({"seed": seed, "sheets": written.sheets, "print": written.to_print}))
        return
    lines = [
        f"Wrote {counted(len(sheets), 'worksheet')} of"
        f" {counted(len(sheets[0].questions), 'question')}.",
        *[f"Print:    {listed(written.to_print)}"] * pdf,
        f"Hand out: {out / STUDENTS} (a folder for each student)",
        f"Keep:     {out / KEYS} and {out / SHEETS}",
        f"To grade: gamecheck grade ANSWERS --sheets {command_line(str(out))}",
    ]
    if kept := sum(bool(each["answers_kept"]) for each in written.sheets):
        lines.append(f"Kept {counted(kept, 'answer file')} that had been filled in.")
    if not pdf and any((out / PRINT).glob("worksheets*.pdf")):
        lines.append(f"Kept the PDFs in {out / PRINT} as they were. Add --pdf to renew them.")
    print("\n".join(map(printable, lines)))
