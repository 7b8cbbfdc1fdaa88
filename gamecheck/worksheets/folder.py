"""The folder of a class: what each student gets, and what the lecturer keeps."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files import write_whole
from ..formats.text import read_text
from ..progress import Progress
from .answers import sheet_code, template
from .printing import Document, key, pdf_of, worksheet
from .sheets import Sheet, read_sheet, sheet_text
from .students import file_stems

STUDENTS, KEYS, SHEETS, PRINT = "students", "keys", "sheets", "print"

_BATCH = 50
_BATCH_NAME = re.compile(r"(worksheets|keys)(-\d\d)?\.pdf")


class Written(NamedTuple):
    """Each student's files, and the PDFs that hold the whole class."""

    sheets: list[dict[str, object]]
    to_print: list[str]


def write_class(
    out: Path,
    sheets: Sequence[Sheet],
    *,
    pdf: bool = False,
    progress: Progress = lambda *_: None,
) -> Written:
    """Nothing is written if that would orphan anyone's answers."""
    stems = file_stems([sheet.student for sheet in sheets])
    answer_files = [out / STUDENTS / stem / f"{stem}.txt" for stem in stems]
    kept = [_must_be_kept(out, *each) for each in zip(answer_files, sheets, strict=True)]
    for path in (out / PRINT).glob("*.pdf"):
        if _BATCH_NAME.fullmatch(path.name):
            _remove(path)
    written = Written([], [])
    documents: dict[str, list[Document]] = {"worksheets": [], "keys": []}
    for sheet, stem, answers, keep in zip(sheets, stems, answer_files, kept, strict=True):
        record = out / SHEETS / f"{sheet.code}.json"
        questions, solutions = worksheet(sheet, answers.name), key(sheet)
        write_whole(record, sheet_text(sheet))
        if not keep:
            write_whole(answers, template(sheet))
        written.sheets.append(
            {
                "student": sheet.student,
                "sheet": sheet.code,
                "questions": str(record),
                "answers": str(answers),
                "answers_kept": keep,
                "worksheet": _write(answers.parent, stem, questions, pdf),
                "key": _write(out / KEYS, f"{stem}-key", solutions, pdf),
            }
        )
        if pdf:
            documents["worksheets"].append(questions)
            documents["keys"].append(solutions)
        progress(len(written.sheets), len(sheets), "")
    for name, batch in documents.items():
        written.to_print.extend(_write_batches(out / PRINT, name, batch))
    return written


def _write_batches(folder: Path, name: str, documents: Sequence[Document]) -> list[str]:
    """One PDF for the class. A large class gets several, as Typst holds every page in memory."""
    paths = []
    for number, start in enumerate(range(0, len(documents), _BATCH), 1):
        path = folder / (f"{name}-{number:02}.pdf" if len(documents) > _BATCH else f"{name}.pdf")
        write_whole(path, pdf_of(path.stem, documents[start : start + _BATCH]))
        paths.append(str(path))
    return paths


def _must_be_kept(out: Path, answers: Path, sheet: Sheet) -> bool:
    """Whether anything has been typed into the file, be it only a comment."""
    if not answers.exists():
        return False
    with suppress(InputError):
        text = read_text(answers)
        code = sheet_code(str(answers), text)
        if code == sheet.code:
            return text != template(sheet)
        if text == template(read_sheet(out / SHEETS / f"{code}.json")[1]):
            return False
    raise InputError(
        f"{answers} has been filled in, and is for another sheet. Nothing was written. Choose"
        f" another folder, as in --out {out}-2"
    )


def _write(folder: Path, stem: str, document: Document, pdf: bool) -> list[str]:
    page, printed, html = folder / f"{stem}.html", folder / f"{stem}.pdf", document.html()
    if pdf:
        write_whole(printed, pdf_of(document.title, [document]))
    elif not (page.exists() and page.read_bytes() == html.encode()):
        # It shows an earlier run's questions, which the answer file beside it no longer has.
        _remove(printed)
    write_whole(page, html)
    return [str(page), *[str(printed)] * pdf]


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot remove it: {error.strerror}") from None
