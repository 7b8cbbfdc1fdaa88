"""Reads a game file of any format."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from .._runtime.progress import Progress
from ..games import Game
from ..games.arguments import checked
from ..games.plain import PlainReader
from ..games.plain_fields import PlainError
from .efg import parse_efg
from .text import FileError, Remarks, read_text, source_name, tidied

if TYPE_CHECKING:
    from .document import Document

_EXTENSIONS = {".efg": "efg", ".yaml": "yaml", ".yml": "yaml", ".json": "json"}
_GAMBIT_START = re.compile(r"\s*+[EN]FG\s++\d", re.IGNORECASE)
_FENCE = re.compile(r"\s*+(```[a-zA-Z]*+) *+\n")
_JSON_START = re.compile(r'\s*+\{\s*+"')


def is_game_file(name: str) -> bool:
    return Path(name).suffix.lower() in _EXTENSIONS


@checked
def read_game(
    path: str | Path,
    *,
    rescale: bool = False,
    remarks: Remarks | None = None,
    progress: Progress | None = None,
) -> Game:
    """The game in a file, or on standard input for "-". Notices go to standard error."""
    remarks = remarks or Remarks()
    try:
        return parse_game(read_text(path, remarks), source_name(path), rescale, remarks, progress)
    finally:
        remarks.print_notices()


@checked
def parse_game(
    text: str,
    source: str = "<text>",
    rescale: bool = False,
    remarks: Remarks | None = None,
    progress: Progress | None = None,
) -> Game:
    """The game in a text.

    The format is the one that the extension of `source` names, or else that the text shows.
    """
    remarks = remarks or Remarks()
    text = _unfenced(tidied(text))
    if not text or text.isspace():
        raise FileError(source, 1, "the file is empty")
    named = _EXTENSIONS.get(Path(source).suffix.lower())
    with collector_paused():
        if named == "efg" or _GAMBIT_START.match(text):
            return parse_efg(text, source, rescale=rescale, remarks=remarks, progress=progress)
        is_json = named == "json" or (named is None and bool(_JSON_START.match(text)))
        return _typed_game(text, source, is_json, rescale, remarks)


def _unfenced(text: str) -> str:
    """Drops the Markdown fence that comes with pasted text, but not its line."""
    if (fence := _FENCE.match(text)) and text.rstrip().endswith("\n```"):
        return text[: fence.start(1)] + text[fence.end(1) :].rstrip().removesuffix("```")
    return text


@contextmanager
def collector_paused() -> Iterator[None]:
    """Nodes form no cycles, and looking for some in a large game takes a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _typed_game(text: str, source: str, is_json: bool, rescale: bool, remarks: Remarks) -> Game:
    def read(*, keep_places: bool) -> "Document":
        if is_json:
            from .json_reader import read_json

            return read_json(text, source, keep_places=keep_places)
        from .yaml_reader import read_yaml

        return read_yaml(text, source, keep_places=keep_places)

    document, reader = read(keep_places=False), PlainReader(rescale=rescale)
    try:
        game = reader.game(document.root)
    except PlainError as error:
        raise FileError(source, read(keep_places=True).line_of(error.keys), str(error)) from None
    if reader.rescaled:
        line = read(keep_places=True).line_of(reader.first_rescaled)
        remarks.note_rescaling(source, line, reader.rescaled)
    if document.has_comments:
        remarks.left_out.add("comments")
    return game
