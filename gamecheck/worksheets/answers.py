"""The answer file: its template, and how a filled-in one is read."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from ..analysis.typed_numbers import quoted
from ..formats.text import FileError
from ..reporting.pictures import printable
from .sheets import CODE_LENGTH, Sheet

LONGEST_ANSWER = 2000
NOT_PLAIN_TEXT = "this is not plain text; save the answers as a .txt file"

_SHEET = re.compile(rf"sheet\s*[:=]?\s*([0-9a-f]{{{CODE_LENGTH}}})", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:q(?:uestion)?\s*)?([0-9]{1,3})\s*[.-]?\s*\(?([a-z])(?![a-z])\)?\s*[:.=]?\s*(.*)",
    re.IGNORECASE,
)


class Answer(NamedTuple):
    line: int
    text: str


@dataclass
class Answers:
    """`clashes` are the parts that have two different answers, with the line of the second."""

    given: dict[str, Answer]
    clashes: dict[str, int]
    unused: list[str]


def template(sheet: Sheet) -> str:
    lines = [
        f"# {printable(sheet.title)}: answers of {printable(sheet.student)}",
        "# Type each answer after its colon, and save this file as plain text.",
        "# Leave the next line as it is. Lines that start with # are not read.",
        f"sheet: {sheet.code}",
    ]
    for label, part in sheet.parts():
        if label.endswith("a"):
            number = int(label[:-1])
            lines += ["", f"# {number}. {sheet.questions[number - 1].title}"]
        lines += [f"#    {part.form.replace('…', '...')}", f"{label}: "]
    return "\n".join(lines) + "\n"


def _lines(text: str) -> list[tuple[int, str]]:
    """Numbered, without comments, and without what a word processor adds unseen."""
    plain = unicodedata.normalize("NFKC", re.sub("[²³]", lambda x: f"^{x[0]}", text))
    plain = re.sub("[\u200b\u200e\u200f\ufeff]", "", plain)
    stripped = (line.partition("#")[0].strip() for line in plain.split("\n"))
    return [(number, line) for number, line in enumerate(stripped, 1) if line]


def sheet_code(source: str, text: str) -> str:
    if text.startswith(("{\\rtf", "%PDF", "PK\x03\x04")):
        raise FileError(source, None, NOT_PLAIN_TEXT)
    codes = {found[1].lower(): n for n, line in _lines(text) if (found := _SHEET.fullmatch(line))}
    if not codes:
        raise FileError(
            source,
            None,
            "no line names the sheet. Add one with the code from the top of the worksheet, such as"
            " `sheet: 3f9a12c40b`",
        )
    if len(codes) > 1:
        raise FileError(source, max(codes.values()), "a second sheet is named; keep one in a file")
    return str(next(iter(codes)))


def read_answers(text: str, sheet: Sheet) -> Answers:
    parts = dict(sheet.parts())
    entries: list[tuple[str, int, list[str]]] = []
    unused = []
    is_open = False
    for number, line in _lines(text):
        found = _LABEL.fullmatch(line)
        label = f"{int(found[1])}{found[2].lower()}" if found else ""
        if found and label in parts:
            entries.append((label, number, [found[3]]))
            is_open = parts[label].many_lines or not found[3]
        elif _SHEET.fullmatch(line):
            is_open = False
        elif is_open and not (found and ":" in line) and not re.match(r"\d+\s*:", line):
            entries[-1][2].append(line)
            is_open = parts[entries[-1][0]].many_lines
        else:
            cause = f"there is no part {label}" if found else "it starts with no label, such as 1a:"
            unused.append(f"line {number}: {quoted(line)} was not read, because {cause}")
            is_open = False
    answers = Answers({}, {}, unused)
    for label, number, lines in entries:
        if typed := "\n".join(lines).strip():
            first = answers.given.setdefault(label, Answer(number, typed))
            if first.text.lower().split() != typed.lower().split():
                answers.clashes.setdefault(label, number)
    return answers
