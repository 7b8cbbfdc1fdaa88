"""`gamecheck book`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from .._runtime.extras import require
from .._runtime.files import make_folder
from .._runtime.outputs import Outputs
from ..checking.settings import Effort, Settings
from .common import EffortOption, ForceOption, FreshOption, JobsOption, JsonOption, SeedOption
from .progress import progress_display


def book(
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="DIR", help="Where the site goes.")
    ] = Path("book"),
    pdf: Annotated[bool, typer.Option("--pdf", help="Write a handout, book.pdf, too.")] = False,
    effort: EffortOption = Effort.QUICK,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    fresh: FreshOption = False,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Check every claim, and build a course book from the results.

    Example: gamecheck book --out site --pdf
    """
    from ..catalogue import select
    from ..checking.sharding.schedule import run_in_shards
    from ..checking.sharding.workers import workers_for
    from ..reporting.json_output import json_text, run_data
    from ..reporting.pages.records import surprise
    from ..reporting.pages.report import run_summary
    from ..reporting.pictures import printable
    from ..teaching.book.contents import book_pages
    from ..teaching.book.edition import Edition
    from ..teaching.book.publishing import HANDOUT, write_book

    if pdf:
        require("pdf", "--pdf")
    outputs = Outputs(out, "book", force=force)
    outputs.allow("index.html", "book.css", "play.js", *[HANDOUT] * pdf)
    make_folder(out)
    claims = select([])
    with workers_for(jobs) as workers, progress_display("shards") as progress:
        run = run_in_shards(claims, Settings(effort, seed), workers, fresh=fresh, progress=progress)
    if run.interrupted:
        print("Interrupted, so no book was written. The same command resumes.", file=sys.stderr)
        raise typer.Exit(run.exit_status)
    print("Typesetting the pages", file=sys.stderr)
    edition = Edition(claims, replace(run, brief=True))
    write_book(outputs, book_pages(edition), pdf=pdf)

    written = [str(out / name) for name in ("index.html", *[HANDOUT] * pdf)]
    problems = [f"{record.id}: {surprise(record)}" for record in edition.surprises] + edition.faults
    if json:
        print(json_text(run_data(run) | {"files": written, "problems": problems}))
    else:
        lines = [run_summary(edition.run), *(f"Not as expected: {problem}" for problem in problems)]
        print("\n".join(map(printable, lines)))
    print(printable(f"Wrote {' and '.join(written)}"), file=sys.stderr)
    raise typer.Exit(edition.exit_status)
