"""Reads JSON. The standard library's reader would recurse, and forget which line a key is on."""

import json
import re

from .document import Document

_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+"|[][{}:,"]|[^][\s{}:,"]+')
_NUMBER_START = re.compile(r"[-+−–]?\.?\d")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONSTANTS = {"null": None, "true": "true", "false": "false"}
_CLOSERS = {"{": "}", "[": "]"}

_VALUE, _KEY, _COLON, _COMMA, _END = "a value", "a key in quotes", "':'", "','", "the file's end"


def read_json(text: str, source: str, *, keep_places: bool = False) -> Document:
    document = Document(
        "JSON", source, lambda at: text.count("\n", 0, at) + 1, keep_places=keep_places
    )
    closers: list[str] = []
    strings: dict[str, str] = {}
    wanted, previous, place = _VALUE, "", 0
    for match in _TOKEN.finditer(text):
        token, place = match[0], match.start()
        is_string = token[0] == '"' and len(token) > 1
        if is_string and wanted in (_KEY, _VALUE):
            if token not in strings:
                strings[token] = _string(token, document, place)
            document.add(strings[token], place)
            wanted = _COLON if wanted == _KEY else _COMMA
        elif token == ":" and wanted == _COLON:
            wanted = _VALUE
        elif token == "," and wanted == _COMMA:
            wanted = _KEY if closers[-1] == "}" else _VALUE
        elif token in _CLOSERS and wanted == _VALUE:
            document.open({} if token == "{" else [], place)
            closers.append(_CLOSERS[token])
            wanted = _KEY if token == "{" else _VALUE
        elif closers and token == closers[-1] and (wanted == _COMMA or previous in _CLOSERS):
            closers.pop()
            document.close()
            wanted = _COMMA
        elif wanted == _VALUE and (token in _CONSTANTS or _NUMBER_START.match(token)):
            document.add(_CONSTANTS.get(token, token), place)
            wanted = _COMMA
        else:
            if wanted == _COMMA:
                wanted = f"',' or {closers[-1]!r}"
            cause = f"expected {wanted}, found {token[:40]!r}{_mend(token, previous)}"
            raise document.error(cause, place)
        if not closers:
            wanted = _END
        previous = token
    if closers:
        raise document.error(f"the file ends before a closing {closers[-1]!r}", place)
    return document


def _string(token: str, document: Document, place: int) -> str:
    if "\\" not in token:
        return token[1:-1]
    try:
        text: str = json.loads(token, strict=False)
    except ValueError:
        cause = "a backslash starts no known escape; write \\\\ for a backslash"
        raise document.error(cause, place) from None
    if _SURROGATE.search(text):
        raise document.error("a \\u escape gives only half of a character", place)
    return text


def _mend(token: str, previous: str) -> str:
    if token == '"':
        return ". A closing quote is missing."
    if previous == "," and token in ("]", "}"):
        return ". Remove the comma before it."
    if token.startswith(("//", "/*", "#")):
        return ". JSON has no comments; remove it, or use YAML."
    if token[0] in "'“”„‘’" or token[0].isalpha():
        return '. Put text in straight double quotes (").'
    return ""
