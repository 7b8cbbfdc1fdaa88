"""A class list as people save it, and a safe file name for each student."""

import csv
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import InputError
from ..formats.reading import is_game_file
from ..formats.text import FileError, Remarks, read_text

MOST_STUDENTS = 2000

_NOT_TEXT = "this is not a text file; save the names as CSV or text"
_LONGEST_NAME = 200
_LONGEST_STEM = 40
_WHOLE_NAME = ("name", "names", "full name", "student name", "student", "students")
_FIRST_NAME = ("first name", "firstname", "first", "given name", "forename")
_LAST_NAME = ("last name", "lastname", "last", "family name", "surname")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def read_students(argument: str) -> list[str]:
    """So many numbered students, or the names in a file. Namesakes are numbered apart."""
    if re.fullmatch(r"[-+]?[0-9]{1,18}", argument.strip()):
        size = _within_limits(int(argument))
        return [f"Student {number:02}" for number in range(1, size + 1)]
    if argument != "-" and not Path(argument).is_file():
        raise InputError(
            f"{argument}: this is not a file. Give a number of students, such as 30, or a file"
            " with a name on each line"
        )
    if is_game_file(argument):
        raise FileError(
            argument,
            None,
            "this is a game, not a list of names. `exercises` makes up its own games; for yours,"
            f" `gamecheck draw {argument} --unsolved -o question.pdf` gives the picture and"
            f" `gamecheck solve {argument} --steps --table` the working",
        )
    if Path(argument).suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers", ".docx"):
        raise FileError(argument, None, _NOT_TEXT)
    remarks = Remarks()
    text = read_text(argument, remarks)
    remarks.print_notices()
    if "\0" in text:
        raise FileError(argument, None, _NOT_TEXT)
    names = [" ".join(name.split()) for name in _names(argument, text)]
    names = [unicodedata.normalize("NFC", name) for name in names if name]
    if not names:
        raise FileError(argument, None, "there is no name in it; write one on each line")
    if len(longest := max(names, key=len)) > _LONGEST_NAME:
        cause = f"{longest[:30]!r}… is too long for a name; write one name on each line"
        raise FileError(argument, None, cause)
    _within_limits(len(names))
    return _numbered_apart(names, "{} ({})")


def _within_limits(size: int) -> int:
    if not 1 <= size <= MOST_STUDENTS:
        raise InputError(f"there can be from 1 to {MOST_STUDENTS:,} students, not {size:,}")
    return size


def _names(source: str, text: str) -> Iterable[str]:
    lines = [line for line in text.split("\n") if line.strip()]
    if not lines:
        return []
    delimiter = max(",;\t", key=lines[0].count)
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise FileError(source, None, f"{error}; write one name on each line") from None
    if columns := _name_columns(rows[0]):
        return (" ".join(row[n] for n in columns if n < len(row)) for row in rows[1:])
    cells = list(filter(None, rows[0]))
    if len(cells) > 2 or (len(cells) == 2 and re.search(r"[@\d]", "".join(cells))):
        cause = "no column is headed Name; add a first row such as: Name, Email"
        raise FileError(source, 1, cause)
    # Without a heading, a line is one name, even one such as `Lovelace, Ada`.
    return (_unquoted(line.strip().rstrip(",;")) for line in lines)


def _unquoted(cell: str) -> str:
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*"', cell)
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _name_columns(header: Sequence[str]) -> list[int]:
    headings = [" ".join(cell.lower().replace("_", " ").split()) for cell in header]

    def column(choices: Sequence[str]) -> list[int]:
        return [headings.index(choice) for choice in choices if choice in headings][:1]

    first, last = column(_FIRST_NAME), column(_LAST_NAME)
    if first and last:
        return first + last
    whole = column(_WHOLE_NAME)
    return first + whole + last if whole else []


def file_stems(names: Sequence[str]) -> list[str]:
    """Lower-case letters, digits and hyphens, distinct even where the disk ignores case."""
    stems = []
    for name in names:
        folded = unicodedata.normalize("NFKC", name).casefold()
        encoding = sys.getfilesystemencoding()
        spelt = folded.encode(encoding, "replace").decode(encoding)
        kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in spelt)
        stem = "-".join(kept.split())[:_LONGEST_STEM].strip("-") or "student"
        stems.append(f"{stem}-student" if _WINDOWS_DEVICE.fullmatch(stem) else stem)
    return _numbered_apart(stems, "{}-{}")


def _numbered_apart(texts: Sequence[str], pattern: str) -> list[str]:
    seen: Counter[str] = Counter()
    distinct: dict[str, None] = {}
    for text in texts:
        candidate = text
        while candidate in distinct:
            seen[text] += 1
            candidate = pattern.format(text, seen[text] + 1)
        distinct[candidate] = None
    return list(distinct)
