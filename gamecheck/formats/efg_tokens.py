"""The tokens of a Gambit `.efg` file: words, quoted strings, braces and commas."""

import re
from fractions import Fraction

from ..errors import InputError
from ..games.numbers import parse_number
from .text import FileError, line_at

INTEGER = "-?+[0-9]{1,18}+"
STRING_CONTENT = r'[^"\\]*+(?:\\.[^"\\]*+)*+'
_STRING = re.compile(f'"{STRING_CONTENT}"|"', re.DOTALL)
_TOKEN = re.compile(rf'{_STRING.pattern}|[{{}},]|[^\s{{}},"]+', re.DOTALL)
_INTEGER = re.compile(INTEGER)
_ESCAPE = re.compile(r'\\(["\\])')
# A string that swallows the start of a node's line has probably lost its closing quote.
_RUNAWAY = re.compile(r'^"$|\n[^\S\n]*+[pct]\s+"$')


class Tokens:
    """A cursor over the tokens. `next` is the one to be read, and is empty at the end."""

    def __init__(self, text: str, source: str, offset: int = 0) -> None:
        self.text, self.source = text, source
        self._matches = _TOKEN.finditer(text, offset)
        self.advance()

    def advance(self) -> None:
        match = next(self._matches, None)
        self.next, self.offset = (match[0], match.start()) if match else ("", len(self.text))

    def error(self, cause: str, offset: int | None = None) -> FileError:
        """After a lost quote the tokens are garbled, so that is blamed for any later fault."""
        for string in _STRING.finditer(self.text, 0, self.offset + len(self.next)):
            if _RUNAWAY.search(string[0]):
                cause, offset = "unterminated string: a closing quote is missing", string.start()
                break
        line = line_at(self.text, self.offset if offset is None else offset)
        return FileError(self.source, line, cause)

    def unexpected(self, wanted: str) -> FileError:
        if not self.next:
            last = max(map(re.Match.start, _TOKEN.finditer(self.text)), default=0)
            return self.error(f"the file ends where {wanted} should follow", last)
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

    def label(self) -> str | None:
        """Reads a string if one is next."""
        if len(self.next) < 2 or self.next[0] != '"':
            return None
        content = self.next[1:-1]
        self.advance()
        return _ESCAPE.sub(r"\1", content) if "\\" in content else content

    def string(self, wanted: str) -> str:
        if (content := self.label()) is None:
            raise self.unexpected(wanted)
        return content

    def integer(self, wanted: str) -> int:
        if not _INTEGER.fullmatch(word := self.next):
            raise self.unexpected(wanted)
        self.advance()
        return int(word)

    def number(self, wanted: str) -> Fraction:
        if not self.next or self.next[0] in '{},"':
            raise self.unexpected(wanted)
        try:
            value = parse_number(self.next)
        except InputError as error:
            raise self.error(f"expected {wanted}: {error}") from None
        self.advance()
        return value
