"""Audits a folder of submissions: one row and one feedback page for each."""

from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import NamedTuple

from .._runtime.files import handed_in
from .._runtime.outputs import Outputs, looks_written_by
from .._runtime.progress import Progress
from ..errors import InputError
from ..formats.spreadsheet import csv_text
from ..games.words import listed
from ..reporting.pages.report import HTML_REPORT
from ..reporting.pictures import printable
from .audit import MissingFunction, audit_file, not_run
from .feedback import feedback_page, verdict
from .report import audits_html
from .request import Audit, Observation, Request

TABLE = "results.csv"
_SKIPPED, _UNFINISHED = "skipped", "not finished"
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


class Audited(NamedTuple):
    """`left` says of each other file why it has no result."""

    audits: list[Audit]
    left: dict[str, str]
    interrupted: bool = False


def audit_folder(
    request: Request, folder: Path, name: str, jobs: int, progress: Progress, out: Path
) -> Audited:
    """Every Python file, in subfolders too. Ctrl-C keeps those that were finished."""
    files = {
        path: path.relative_to(folder).as_posix()
        for path in handed_in(folder)
        if not (path.resolve().is_relative_to(out.resolve()) and looks_written_by("audit", path))
    }
    submissions = [
        path
        for path in files
        if path.suffix.lower() == ".py" and path.is_file() and path.stem != "__init__"
    ]
    if not submissions:
        found = f", only {listed(list(files.values())[:5])}" if files else ""
        raise InputError(f"{folder}: there is no .py file in this folder{found}")
    stop = Event()

    def audit_one(path: Path) -> Audit:
        subject = files[path]
        try:
            return replace(audit_file(request, path, name, stop=stop), subject=subject)
        except MissingFunction as error:
            return not_run(request, subject, Observation("load", str(error)))

    futures: dict[Path, Future[Audit]] = {}
    with ThreadPoolExecutor(jobs) as pool:
        finished: set[Future[Audit]] = set()
        try:
            with suppress(KeyboardInterrupt):
                futures |= {path: pool.submit(audit_one, path) for path in submissions}
                for future in as_completed(futures.values()):
                    subject = printable(future.result().subject)
                    finished.add(future)
                    progress(len(finished), len(futures), subject)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    audits = {path: future.result() for path, future in futures.items() if future in finished}
    left = {
        subject: _UNFINISHED if path in submissions else _SKIPPED
        for path, subject in files.items()
        if path not in audits
    }
    return Audited(list(audits.values()), left, len(audits) < len(submissions))


def write_results(outputs: Outputs, audited: Audited) -> None:
    files = {_page_of(audit.subject): feedback_page(audit) for audit in audited.audits}
    rows = [list(map(printable, _cells(audit))) for audit in audited.audits]
    for subject, cause in audited.left.items():
        rows.append([printable(subject), cause, *[""] * (len(_COLUMNS) - 2)])
    files |= {HTML_REPORT: audits_html(audited.audits), TABLE: csv_text([_COLUMNS, *rows])}
    outputs.write(files)
    outputs.remove(map(_page_of, audited.left))


def _cells(audit: Audit) -> list[str]:
    observations = " ".join(each.message for each in audit.observations)
    call = " ".join((audit.call or "").split())
    right = listed(audit.right_answers, "or") if audit.right_answers else ""
    findings = [observations, audit.mistake or "", call, audit.answer or "", right]
    return [audit.subject, verdict(audit), audit.status, *findings, _page_of(audit.subject)]


def _page_of(subject: str) -> str:
    return f"feedback/{subject}.md"
