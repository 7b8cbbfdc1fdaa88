"""Marks an answer file by checking each answer against the sheet's own questions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..._runtime.files import handed_in
from ..._runtime.outputs import looks_written_by
from ..._runtime.progress import Progress
from ...checking.evidence import ExitStatus
from ...errors import InputError
from ...formats.text import FileError, read_text
from .answers import NOT_PLAIN_TEXT, sheet_code
from .folder import KEYS, PRINT, SEED, SHEETS, STUDENTS
from .marking import Mark, grade_text
from .sheets import read_sheet

_NOT_PLAIN = re.compile(
    r"\.(rtf|docx?|odt|pages|pdf|html?|[ct]sv|xlsx?|ods|ipynb|zip|7z|rar|tar|t?gz|png|jpe?g|heic)",
    re.IGNORECASE,
)
INTERRUPTED = "grading was interrupted before this file"


@dataclass
class Graded:
    """`error` says why the file could not be graded at all."""

    file: str
    student: str = ""
    sheet: str = ""
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: str = ""

    @property
    def score(self) -> int:
        return sum(mark.verdict == "right" for mark in self.marks)


def exit_status(results: Iterable[Graded]) -> ExitStatus:
    verdicts: set[str] = set()
    for result in results:
        if result.error == INTERRUPTED:
            return ExitStatus.INTERRUPTED
        verdicts |= {"unreadable"} if result.error else {mark.verdict for mark in result.marks}
    statuses = {
        "unreadable": ExitStatus.BAD_INPUT,
        "wrong": ExitStatus.FAILED,
        "blank": ExitStatus.FAILED,
        "undecided": ExitStatus.UNDECIDED,
    }
    found = (status for verdict, status in statuses.items() if verdict in verdicts)
    return next(found, ExitStatus.AS_EXPECTED)


def sheet_places(answers: Path, sheets: Path | None) -> list[Path]:
    """Where to look. Never in a student's own folder, which could hold a sheet of her making."""
    if sheets:
        return [sheets] if sheets.is_file() else [sheets / SHEETS, sheets]
    here = answers.absolute()
    around = [folder.parent for folder in [here, *here.parents][:3] if folder.name == STUDENTS]
    nearby = [Path("worksheets"), Path(), *around]
    return [folder / SHEETS for folder in nearby]


def grade_file(path: Path, places: Sequence[Path]) -> Graded:
    if _NOT_PLAIN.fullmatch(path.suffix) and path.exists():
        raise FileError(str(path), None, NOT_PLAIN_TEXT)
    text = read_text(path)
    code = sheet_code(str(path), text)
    records = (place if place.is_file() else place / f"{code}.json" for place in places)
    if (record := next(filter(Path.is_file, records), None)) is None:
        raise FileError(
            str(path),
            None,
            f"its sheet, {code}.json, is not in {places[0]}. Check the code against the worksheet,"
            " or name the folder that `gamecheck exercises` wrote, as in --sheets week3",
        )
    written_as, sheet = read_sheet(record)
    if written_as != code:
        raise FileError(str(path), None, f"it answers sheet {code}, but {record} is {written_as}")
    return Graded(str(path), sheet.student, code, *grade_text(text, sheet))


def _is_our_own(path: Path) -> bool:
    """Worksheets, keys and marks are no submissions. A worksheet handed in alone may be one."""
    if not path.is_file():
        return False
    if path.suffix in (".html", ".pdf"):
        is_kept = path.parent.name in (KEYS, PRINT) and (path.parents[1] / SHEETS).is_dir()
        has_answers = path.with_suffix(".txt").is_file()
        return (is_kept or has_answers) and looks_written_by("exercises", path)
    if path.suffix == ".json":
        return looks_written_by("exercises", path)
    return path.match(SEED) or looks_written_by("grade", path)


def grade_folder(
    folder: Path, places: Sequence[Path], progress: Progress = lambda *_: None
) -> list[Graded]:
    """A result for every file, however deep. A bad one stops no other, and Ctrl-C loses none."""
    files = [path for path in handed_in(folder) if not _is_our_own(path.absolute())]
    if not files:
        raise InputError(f"{folder}: there is no answer file in it, such as ada-lovelace.txt")
    results: list[Graded] = []
    with suppress(KeyboardInterrupt):
        for path in files:
            try:
                if not path.is_file():
                    raise FileError(str(path), None, "this is not an ordinary file")
                results.append(grade_file(path, places))
            except InputError as error:
                results.append(Graded(str(path), error=str(error)))
            progress(len(results), len(files), "")
    results += [Graded(str(path), error=INTERRUPTED) for path in files[len(results) :]]
    uses = Counter(result.sheet for result in results if result.sheet)
    for result in results:
        if uses[result.sheet] > 1:
            result.notes.append(f"{uses[result.sheet]} files answer this same sheet")
    return results
