"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_MISREAD = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]|[0-9]+/[0-9]+$")
# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
_FORMULA_AFTER_A_BREAK = re.compile(r'(?<=[;\t\r\n])(?=[ "]*[=+\-@])')


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_as_text, row) for row in rows)
    return "\ufeff" + out.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe goes before whatever a spreadsheet would run, or would take for a date."""
    if _PLAIN_NUMBER.fullmatch(cell):
        return cell
    return "'" * bool(_MISREAD.match(cell)) + _FORMULA_AFTER_A_BREAK.sub("'", cell)
