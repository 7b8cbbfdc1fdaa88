"""The folder of a class: what each student gets, and what the lecturer keeps."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..files import make_folder, write_whole
from ..formats.text import read_text
from .answers import sheet_code, template
from .printing import Document, key, worksheet
from .sheets import Sheet, read_sheet, sheet_text
from .students import file_stems

STUDENTS, KEYS, SHEETS = "students", "keys", "sheets"


def write_class(
    out: Path,
    sheets: Sequence[Sheet],
    *,
    pdf: bool = False,
    progress: Callable[[int, int, str], None] = lambda *_: None,
) -> list[dict[str, object]]:
    """Returns each student's files. Nothing is written if that would orphan anyone's answers."""
    stems = file_stems([sheet.student for sheet in sheets])
    answer_files = [out / STUDENTS / stem / f"{stem}.txt" for stem in stems]
    kept = [_must_be_kept(out, *each) for each in zip(answer_files, sheets, strict=True)]
    written: list[dict[str, object]] = []
    for sheet, stem, answers, keep in zip(sheets, stems, answer_files, kept, strict=True):
        record = out / SHEETS / f"{sheet.code}.json"
        solutions = key(sheet)
        write_whole(record, sheet_text(sheet))
        if not keep:
            write_whole(answers, template(sheet))
        written.append(
            {
                "student": sheet.student,
                "sheet": sheet.code,
                "questions": str(record),
                "answers": str(answers),
                "answers_kept": keep,
                "worksheet": _write(answers.parent, stem, worksheet(sheet, answers.name), pdf),
                "key": _write(out / KEYS, f"{stem}-key", solutions, pdf),
            }
        )
        progress(len(written), len(sheets), "")
    return written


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
    make_folder(folder)
    try:
        if pdf:
            printed.write_bytes(document.pdf())
        elif printed.exists() and not (page.exists() and page.read_bytes() == html.encode()):
            # It shows an earlier run's questions, which the answer file beside it no longer has.
            printed.unlink()
    except OSError as error:
        raise InputError(f"{printed}: cannot write it: {error.strerror}") from None
    write_whole(page, html)
    return [str(page), *[str(printed)] * pdf]
