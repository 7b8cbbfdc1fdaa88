"""From the bytes of a file to its text."""

import codecs
import io
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError

MAX_FILE_BYTES = 256_000_000
STANDARD_STREAM = "-"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Python refuses five unassigned bytes that Windows itself passes through.
_WINDOWS_1252 = {
    byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)
}


class FileError(InputError):
    """A fault in a file, with its place."""

    def __init__(self, source: str, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.source, self.line, self.cause = source, line, cause

    def __str__(self) -> str:
        return f"{self.source}{f', line {self.line}' if self.line else ''}: {self.cause}"


@dataclass
class Remarks:
    """What the user should hear about a file that was read or written all the same."""

    notices: list[str] = field(default_factory=list)
    left_out: set[str] = field(default_factory=set)
    """The kinds of thing in the file that a game does not hold, such as "node labels"."""

    def note_once(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def note_rescaling(self, source: str, line: int | None, nodes: int) -> None:
        others = f" here and at {nodes - 1:,} more" if nodes > 1 else ""
        self.notices.append(
            f"{source}, line {line}: the probabilities at the chance node{others} were rescaled"
            " to total 1."
        )

    def print_notices(self) -> None:
        for notice in self.notices:
            shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in notice)
            print(f"Notice: {shown}", file=sys.stderr)
        self.notices.clear()


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def source_name(path: str | Path) -> str:
    return "standard input" if str(path) == STANDARD_STREAM else str(path)


def read_text(path: str | Path, remarks: Remarks | None = None) -> str:
    return decode(_read_bytes(path), source_name(path), remarks or Remarks())


def _read_bytes(path: str | Path) -> bytes:
    data = b""
    try:
        if str(path) == STANDARD_STREAM:
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
            size = len(data)
        elif (size := Path(path).stat().st_size) <= MAX_FILE_BYTES:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
            size = len(data)
    except OSError as error:
        raise FileError(source_name(path), None, f"cannot read it: {error.strerror}") from None
    if size > MAX_FILE_BYTES:
        cause = f"its size is over the limit of {MAX_FILE_BYTES // 10**6} MB"
        raise FileError(source_name(path), None, cause)
    return data


def decode(data: bytes, source: str, remarks: Remarks) -> str:
    """Unicode if it is valid, or else Windows-1252. Every line end becomes a line feed."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = _unix_lines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        if encoding != "utf-8":
            cause = f"this {encoding[:6].upper()} text is damaged or cut short; save it again"
            raise FileError(source, line, cause) from None
        if b"\0" in data:
            cause = "this is not a text file; save it as plain text"
            raise FileError(source, None, cause) from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("latin-1").translate(_WINDOWS_1252)
        remarks.notices.append(
            f"{source}, line {line}: this is not UTF-8, so the file was read as Windows-1252."
            " If names look wrong, save it as UTF-8."
        )
    return tidied(text)


def tidied(text: str) -> str:
    # DOS programs end a file with Ctrl-Z.
    return _unix_lines(text.lstrip("\ufeff").removesuffix("\x1a"))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Every format starts with an ASCII character, half of which is a zero byte in UTF-16.
    if data[:2].count(0) == 1:
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8"


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def joined(pieces: Iterable[str]) -> str:
    """The text of a file, refused as soon as it is too large to be read back."""
    out, size = io.StringIO(), 0
    for piece in pieces:
        size += len(piece) if piece.isascii() else len(piece.encode())
        require_writable(size)
        out.write(piece)
    return out.getvalue()


def require_writable(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"the output would be over the limit of {MAX_FILE_BYTES // 10**6} MB")
