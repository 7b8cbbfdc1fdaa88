"""Assembles YAML or JSON into dicts, lists and strings, with no recursion.

Every scalar stays text, so `no` is not a boolean and `0.1` is not a float.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..games.plain_fields import Keys
from .text import FileError

# libyaml itself stops at 1,000 levels.
MAX_NESTING = {"YAML": 1000, "JSON": 10_000}
MAX_MERGED_KEYS = 2_000_000

MERGE = object()
"""YAML's `<<` key, which takes in the entries of other mappings."""
_NO_KEY = object()


@dataclass(slots=True)
class _Open:
    content: Any
    start: int
    places: dict[object, int]
    key: object = _NO_KEY


class Document:
    """A place is whatever number the parser has at hand; `line_at` turns it into a line.

    Keeping every place doubles the memory, so a file is read again with `keep_places` to report
    a fault.
    """

    def __init__(
        self, format: str, source: str, line_at: Callable[[int], int], *, keep_places: bool
    ) -> None:
        self.root: object = None
        self.has_comments = False
        self._format, self._source, self._line_at = format, source, line_at
        self._root_place = 0
        self._open: list[_Open] = []
        self._places: dict[int, dict[object, int]] | None = {} if keep_places else None
        self._merged_keys = 0

    def error(self, cause: str, place: int) -> FileError:
        return FileError(self._source, self._line_at(place), cause)

    def too_deep(self, place: int) -> FileError:
        limit = f"{MAX_NESTING[self._format]:,} levels for {self._format}"
        return self.error(f"nesting is over the limit of {limit}; .efg has no such limit", place)

    @property
    def wants_key(self) -> bool:
        top = self._open[-1] if self._open else None
        return top is not None and type(top.content) is dict and top.key is _NO_KEY

    def open(self, container: dict[str, object] | list[object], place: int) -> None:
        if len(self._open) >= MAX_NESTING[self._format]:
            raise self.too_deep(place)
        self._open.append(_Open(container, place, {}))

    def close(self) -> object:
        closed = self._open.pop()
        if MERGE in closed.places:
            closed.content = self._merged(closed)
        if self._places is not None:
            self._places[id(closed.content)] = closed.places
        self.add(closed.content, closed.start)
        return closed.content

    def add(self, value: object, place: int) -> None:
        if not self._open:
            self.root, self._root_place = value, place
            return
        top = self._open[-1]
        if type(top.content) is list:
            top.places[len(top.content)] = place
            top.content.append(value)
        elif top.key is not _NO_KEY:
            top.content[top.key] = value
            top.key = _NO_KEY
        elif not (isinstance(value, str) or value is MERGE):
            cause = "a key must be a name, not a list or mapping; put it in quotes"
            raise self.error(cause, place)
        elif value in top.places:
            raise self.error(
                f"the key {'<<' if value is MERGE else value!r} is repeated from line"
                f" {self._line_at(top.places[value])}. Rename or remove one, or check the"
                " indentation.",
                place,
            )
        else:
            top.key, top.places[value] = value, place

    def _merged(self, mapping: _Open) -> dict[object, object]:
        """A mapping's own keys win, and then those of the earlier source."""
        place = mapping.places[MERGE]
        merged: dict[object, object] = {}
        for key, value in mapping.content.items():
            if key is not MERGE:
                merged[key] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    cause = (
                        "<< merges a mapping, as in <<: *name; as a move's name, put it in quotes"
                    )
                    raise self.error(cause, place)
                self._merged_keys += len(source) + 1
                if self._merged_keys > MAX_MERGED_KEYS:
                    cause = f"merged aliases expand past the limit of {MAX_MERGED_KEYS:,} keys"
                    raise self.error(cause, place)
                for name, entry in source.items():
                    merged.setdefault(name, entry)
                    mapping.places.setdefault(name, place)
        return merged

    def line_of(self, keys: Keys) -> int:
        """The line of the last key that can be followed from the root."""
        place = self._root_place
        value: Any = self.root
        for key in keys:
            places = (self._places or {}).get(id(value), {})
            if key not in places:
                break
            place, value = places[key], value[key]
        return self._line_at(place)
