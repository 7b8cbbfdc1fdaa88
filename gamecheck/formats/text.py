"""From the bytes of a file to its text."""

import io
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import chardet

from ..errors import InputError

MAX_FILE_BYTES = 256_000_000
STANDARD_STREAM = "-"

_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "iso8859-1",
)
_DOS_END_OF_FILE = "\x1a"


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
    """Unicode or Windows-1252. Every line end becomes a line feed."""
    encoding = chardet.detect(
        data.removesuffix(_DOS_END_OF_FILE.encode()),
        # An accent on the last line decides the encoding, but more ASCII only costs time.
        max_bytes=2**16 if data.isascii() else MAX_FILE_BYTES,
        include_encodings=_ENCODINGS,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise FileError(source, None, "this is not a text file; save it as plain text")
    try:
        text = tidied(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = tidied(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        name = "Windows-1252" if encoding == "cp1252" else "-".join(encoding.upper().split("-")[:2])
        cause = f"this {name} text is damaged or cut short; save it again as UTF-8"
        raise FileError(source, line, cause) from None
    if encoding == "cp1252" and not text.isascii() and (accent := re.search(r"[^\0-\x7f]", text)):
        remarks.notices.append(
            f"{source}, line {line_at(text, accent.start())}: this is not UTF-8, so the file was"
            " read as Windows-1252. If names look wrong, save it as UTF-8."
        )
    return text


def tidied(text: str) -> str:
    text = text.lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE)
    return text.replace("\r\n", "\n").replace("\r", "\n")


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
