"""Audits a folder of submissions: one row and one feedback page for each."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from threading import Event

from ..errors import InputError
from ..files import write_whole
from ..formats.spreadsheet import csv_text
from ..games.words import listed
from ..progress import Progress
from ..reporting.pages.report import HTML_REPORT
from ..reporting.pictures import printable
from .audit import MissingFunction, audit_file, not_run
from .feedback import feedback_page, verdict
from .report import audits_html
from .request import Audit, Observation, Request

TABLE = "results.csv"
_COLUMNS = (
    "submission",
    "verdict",
    "status",
    "observations",
    "mistake",
    "input",
    "answer",
    "right answers",
    "feedback",
)


def _submissions_in(folder: Path) -> list[Path]:
    """Every Python file, in subfolders too, but for hidden ones such as an archive's leftovers."""
    found = [
        path
        for path in sorted(folder.rglob("*.[pP][yY]"))
        if path.is_file()
        and not any(p.startswith((".", "__")) for p in path.relative_to(folder).parts)
    ]
    if not found:
        raise InputError(f"{folder}: there is no .py file in this folder")
    return found


def audit_folder(
    request: Request, folder: Path, name: str, jobs: int, progress: Progress
) -> list[Audit]:
    stop = Event()

    def audit_one(path: Path) -> Audit:
        subject = path.relative_to(folder).as_posix()
        try:
            return replace(audit_file(request, path, name, stop=stop), subject=subject)
        except MissingFunction as error:
            return not_run(request, subject, Observation("load", str(error)))

    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [pool.submit(audit_one, path) for path in _submissions_in(folder)]
            for done, future in enumerate(as_completed(futures), 1):
                progress(done, len(futures), printable(future.result().subject))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def write_results(folder: Path, audits: Sequence[Audit]) -> None:
    rows = []
    for audit in audits:
        page = f"feedback/{audit.subject}.md"
        write_whole(folder / page, feedback_page(audit))
        observations = " ".join(each.message for each in audit.observations)
        call, right = " ".join((audit.call or "").split()), audit.right_answers
        cells = [
            audit.subject,
            verdict(audit),
            audit.status,
            observations,
            audit.mistake or "",
            call,
        ]
        cells += [audit.answer or "", listed(right, "or") if right else "", page]
        rows.append(list(map(printable, cells)))
    write_whole(folder / HTML_REPORT, audits_html(audits))
    write_whole(folder / TABLE, csv_text([_COLUMNS, *rows]))
