"""From the bytes of a file to its text."""

import codecs
from pathlib import Path

from ..errors import InputError


class FileError(InputError):
    """A fault in a file, with its place."""

    def __init__(self, source: str, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.source, self.line, self.cause = source, line, cause

    def __str__(self) -> str:
        return f"{self.source}{f', line {self.line}' if self.line else ''}: {self.cause}"


def read_text(path: Path) -> str:
    """UTF-8, or UTF-16 with its byte-order mark; every kind of line end becomes a line feed."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise FileError(str(path), None, f"cannot read it: {error.strerror}") from None
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = _unix_lines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        cause = f"this is not {encoding.upper()} text; save the file as UTF-8"
        raise FileError(str(path), line, cause) from None
    return _unix_lines(text.removeprefix("\ufeff"))


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
