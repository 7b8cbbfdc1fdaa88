"""The tokens of a Gambit `.efg` file: words, quoted strings, braces and commas."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from ..errors import InputError
from ..games.numbers import parse_number
from .text import FileError

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{},"]|[^\s{},"]+', re.DOTALL)
_ESCAPE = re.compile(r'\\(["\\])')
_INTEGER = re.compile(r"-?[0-9]{1,18}")
_NODE_LINE = re.compile(r"\n[^\S\n]*+[pct]\s+\"$")

_MOST_REMEMBERED = 2**16

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A bounded cache. On millions of hits it takes a fraction of the time of `lru_cache`."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._function(key)
        return value


def _number_from(word: str) -> Fraction:
    return Fraction(int(word)) if _INTEGER.fullmatch(word) else parse_number(word)


class Tokens:
    """A cursor over the tokens. `next` is the one to be read, and is empty at the end."""

    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text, source
        self.number_from = Memo(_number_from).__getitem__
        self._runaway_string: int | None = None
        self.next, self.offset = "", 0
        self.seek(0)

    def seek(self, offset: int) -> None:
        self._matches = _TOKEN.finditer(self.text, offset)
        self.advance()

    def advance(self) -> None:
        match = next(self._matches, None)
        self.next, self.offset = (match[0], match.start()) if match else ("", self.offset)
        # A string that swallows the start of a node line has probably lost its closing quote.
        runaway = self.next == '"' or ("\n" in self.next and _NODE_LINE.search(self.next))
        if runaway and self._runaway_string is None:
            self._runaway_string = self.offset

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def error(self, cause: str, offset: int | None = None) -> FileError:
        """After a lost quote the tokens are garbled, so that is blamed for any later fault."""
        if self._runaway_string is not None:
            cause, offset = "unterminated string: a closing quote is missing", self._runaway_string
        return FileError(self.source, self.line(self.offset if offset is None else offset), cause)

    def unexpected(self, wanted: str) -> FileError:
        if not self.next:
            return self.error(f"the file ends where {wanted} should follow")
        shown = self.next if len(self.next) <= 40 else self.next[:40] + "…"
        curly = '. Use straight quotes ("), not curly ones' if shown[0] in "“”„" else ""
        return self.error(f"expected {wanted}, found {shown!r}{curly}")

    def skip(self, token: str) -> bool:
        """Reads the token if it is next."""
        if found := self.next == token:
            self.advance()
        return found

    def expect(self, token: str, wanted: str) -> None:
        if not self.skip(token):
            raise self.unexpected(wanted)

    @property
    def at_string(self) -> bool:
        return len(self.next) > 1 and self.next[0] == '"'

    def string(self, wanted: str) -> str:
        if not self.at_string:
            raise self.unexpected(wanted)
        content = self.next[1:-1]
        self.advance()
        return _ESCAPE.sub(r"\1", content) if "\\" in content else content

    def integer(self, wanted: str) -> int:
        if not _INTEGER.fullmatch(self.next):
            raise self.unexpected(wanted)
        value = int(self.next)
        self.advance()
        return value

    def number(self, wanted: str) -> Fraction:
        if not self.next or self.next[0] in '{},"':
            raise self.unexpected(wanted)
        try:
            value = self.number_from(self.next)
        except InputError as error:
            raise self.error(f"expected {wanted}: {error}") from None
        self.advance()
        return value
