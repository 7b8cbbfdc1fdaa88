"""`gamecheck grade`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .._runtime.outputs import Outputs
from ..errors import InputError
from .common import ForceOption, JsonOption, output_console
from .progress import progress_display


def grade(
    answers: Annotated[
        Path, typer.Argument(metavar="ANSWERS", help="An answer file, or a folder of them.")
    ],
    sheets: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder that `exercises` wrote. Default: worksheets."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            metavar="DIR",
            help="Where the table and feedback go. Default for a folder: reports/grades.",
        ),
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Mark answers to worksheets. Any right answer passes, and a wrong one gets the reason.

    Example: gamecheck grade handed-in --sheets week3
    """
    from ..games.words import counted
    from ..reporting.json_output import json_text
    from ..reporting.pictures import printable
    from ..reporting.terminal import print_wrapped
    from ..teaching.worksheets import feedback
    from ..teaching.worksheets.grading import exit_status, grade_file, grade_folder, sheet_places
    from ..teaching.worksheets.markbook import TABLE, write_marks

    if sheets and not sheets.exists():
        raise InputError(f"--sheets {sheets}: there is no such folder; give the --out of exercises")
    places = sheet_places(answers, sheets)
    out = out or (Path("reports", "grades") if answers.is_dir() else None)
    outputs = out and Outputs(out, "grade", force=force)
    if outputs:
        outputs.allow(TABLE)
    if answers.is_dir():
        with progress_display("answer files") as progress:
            results = grade_folder(answers, places, progress)
        data = {"submissions": list(map(feedback.graded_data, results))}
        text = feedback.summary_text(results)
    else:
        results = [grade_file(answers, places)]
        data, text = feedback.graded_data(results[0]), feedback.feedback_text(results[0])
    kept = write_marks(outputs, results) if outputs else 0
    if json:
        print(json_text(data))
    else:
        print_wrapped(output_console(), text)
    if out:
        others = f", and kept {counted(kept, 'earlier row')}" if kept else ""
        print(printable(f"Wrote {TABLE} and feedback in {out}{others}"), file=sys.stderr)
    raise typer.Exit(exit_status(results))
