"""Reads YAML from PyYAML's events, which neither recurse nor guess at types."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import yaml

from ..errors import did_you_mean
from .document import MERGE, Document
from .text import FileError

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_TAGS = {None, "!", *(f"tag:yaml.org,2002:{t}" for t in ("str", "int", "float", "seq", "map"))}
_UNFINISHED = object()
_INDENT = re.compile(r"^[ \t\xa0]++(?=[^\n#])", re.MULTILINE)
_NO_BREAK_AFTER_KEY = re.compile(r"""^( *+(?:"[^"\n]*+"|[^\n"':]++):)\xa0""", re.MULTILINE)
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_HINTS = {
    "mapping values are not allowed": "Check the indentation, and put names with ': ' in quotes.",
    "could not find expected ':'": "Write each entry as `name: value`, with a space after ':'.",
    "expected key": "Check the indentation, and any bracket or quote just before.",
    "expected <block end>": "Check the indentation, and any bracket or quote just before.",
    "expected ','": "Is a comma or a closing bracket missing?",
    "end of stream": "Is a closing quote missing?",
    "escape character": "In double quotes, write \\\\ for a backslash.",
}
_USUAL_HINT = "Put names that hold signs such as * & @ % - or : in quotes."


def read_yaml(text: str, source: str, *, keep_places: bool = False) -> Document:
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        cause = f"YAML does not allow the control character {control[0]!r}; remove it"
        raise FileError(source, line, cause)
    text = _indented_with_spaces(text)
    document = Document("YAML", source, lambda line: line + 1, keep_places=keep_places)
    try:
        _assemble(text, document)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, document) from None
    except (ValueError, OverflowError) as error:
        if isinstance(error, FileError):
            raise
        # PyYAML lets these through from an escape that names no character.
        raise FileError(source, None, "an escape names no Unicode character") from None
    return document


def _indented_with_spaces(text: str) -> str:
    """Web pages paste no-break spaces. Tabs are clear only where no line uses spaces."""
    if "\xa0" in text:
        text = _INDENT.sub(lambda indent: indent[0].replace("\xa0", " "), text)
        text = _NO_BREAK_AFTER_KEY.sub(r"\1 ", text)
    if "\t" in text and not any(" " in indent[0] for indent in _INDENT.finditer(text)):
        text = _INDENT.sub(lambda indent: "  " * len(indent[0]), text)
    if "\t" in text:
        text = re.sub(r"^[ \t]++(?=#|$)", "", text, flags=re.MULTILINE)
    return text


def _assemble(text: str, document: Document) -> None:
    anchors: dict[str, object] = {}
    open_anchors: list[str | None] = []
    hashes_in_names = 0
    event: Any
    for event in _with_whole_brackets(yaml.parse(text, _LOADER)):
        kind, line = type(event), event.start_mark.line
        if (tag := getattr(event, "tag", None)) not in _TAGS:
            cause = f"the tag {tag!r} has no meaning here; put a name that starts with ! in quotes"
            raise document.error(cause, line)
        if kind is yaml.ScalarEvent:
            value = event.value if event.style else event.value.strip()
            hashes_in_names += value.count("#")
            if event.anchor:
                anchors[event.anchor] = value
            if value == "<<" and not event.style and document.wants_key:
                document.add(MERGE, line)
            elif value or open_anchors:
                _add(document, value, line, open_anchors)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            _require_first(document, line, open_anchors)
            document.open({} if kind is yaml.MappingStartEvent else [], line)
            open_anchors.append(event.anchor)
            if event.anchor:
                anchors[event.anchor] = _UNFINISHED
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            content = document.close()
            if (anchor := open_anchors.pop()) and anchors[anchor] is _UNFINISHED:
                anchors[anchor] = content
        elif kind is yaml.AliasEvent:
            _add(document, _aliased(event.anchor, anchors, document, line), line, open_anchors)
    document.has_comments = text.count("#") > hashes_in_names


def _with_whole_brackets(events: Iterator[Any]) -> Iterator[Any]:
    """Within braces YAML ends a value at any comma, and so takes `a: (0, 4)` for two entries."""
    for event in events:
        is_cut = type(event) is yaml.ScalarEvent and not event.style and event.value[:1] == "("
        held, depth = [event], _open_brackets(event.value) if is_cut else 0
        while depth > 0:
            held.extend(islice(events, 2))
            if not _is_a_lone_key(*held[-2:]):
                break
            if not (depth := depth + _open_brackets(held[-2].value)):
                event.value = ", ".join([event.value, *(key.value for key in held[1::2])])
                held = [event]
        yield from held


def _open_brackets(text: str) -> int:
    return text.count("(") - text.count(")")


def _is_a_lone_key(key: Any, value: Any) -> bool:
    are_plain = all(type(each) is yaml.ScalarEvent and not each.style for each in (key, value))
    return are_plain and bool(key.value) and not value.value


def _add(document: Document, value: object, line: int, parents: list[str | None]) -> None:
    _require_first(document, line, parents)
    document.add(value, line)


def _require_first(document: Document, line: int, parents: list[str | None]) -> None:
    if not parents and document.root is not None:
        raise document.error("a second document starts here; keep one game in a file", line)


def _aliased(name: str, anchors: dict[str, object], document: Document, line: int) -> object:
    if name not in anchors:
        cause = f"no anchor &{name} comes before the alias *{name}.{did_you_mean(name, anchors)}"
        raise document.error(cause, line)
    if anchors[name] is _UNFINISHED:
        raise document.error(f"*{name} is inside its own anchor, so the game never ends", line)
    return anchors[name]


def _syntax_error(error: yaml.MarkedYAMLError, text: str, document: Document) -> FileError:
    problem = error.problem or "it cannot be parsed"
    line = error.problem_mark.line if error.problem_mark else 0
    if "nesting depth" in problem:
        return document.too_deep(line)
    # An unclosed bracket or quote is noticed some lines after it.
    if error.context_mark and re.search("flow [sm]|quoted|simple key", error.context or ""):
        problem += f" by line {line + 1}" * (error.context_mark.line != line)
        line = error.context_mark.line
    last_lines = text.split("\n", line + 2)[line : line + 2]
    if any(re.match(r" *\t", shown) for shown in last_lines):
        hint = "The indentation mixes tabs and spaces, so its depth is unclear; use only spaces."
    elif any("\xa0" in shown for shown in last_lines):
        hint = "There is a no-break space here; retype it as an ordinary space."
    else:
        hint = next((hint for sign, hint in _HINTS.items() if sign in problem), _USUAL_HINT)
    return document.error(f"this is not valid YAML: {problem}. {hint}", line)
