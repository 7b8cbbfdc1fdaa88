"""Reads a game file of any format."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from .._runtime.progress import Progress
from ..errors import InputError
from ..games import Game
from ..games.arguments import checked
from ..games.parameters import ParametricGame, ParametricReader, Values
from ..games.plain import PlainReader
from ..games.plain_fields import PlainError
from .efg import parse_efg
from .nested_lists import minimax_game
from .text import FileError, Remarks, read_text, source_name, tidied

if TYPE_CHECKING:
    from .document import Document

_EXTENSIONS = {".efg": "efg", ".yaml": "yaml", ".yml": "yaml", ".json": "json"}
_EXTENSIONS |= {".gbt": "xml", ".xml": "xml", ".ef": "ef"}
_GAMBIT_START = re.compile(r"\s*+[EN]FG\s++\d", re.IGNORECASE)
_FENCE = re.compile(r"\s*+(```[a-zA-Z]*+) *+\n")
_JSON_START = re.compile(r'\s*+\{\s*+"')
_XML_START = re.compile(r"\s*+<[?!a-zA-Z]")
_EF_START = re.compile(r"(?:\s*+%.*+)*+\s*+(?:player \d++ name|level [-\d.]++ node) ")
_LIST_START = re.compile(r"\s*+\[")


def is_game_file(name: str) -> bool:
    return Path(name).suffix.lower() in _EXTENSIONS


@checked
def read_game(
    path: str | Path,
    *,
    parameters: Values | None = None,
    rescale: bool = False,
    remarks: Remarks | None = None,
    progress: Progress | None = None,
) -> Game:
    """The game in a file, or on standard input for "-". Notices go to standard error.

    `parameters` has a value for each one that the file declares.
    """
    game = read_any_game(path, parameters or {}, rescale, remarks, progress)
    return _instance(game, source_name(path))


@checked
def read_parametric_game(path: str | Path, *, rescale: bool = False) -> ParametricGame:
    """The game in a file that declares `parameters`."""
    if isinstance(game := read_any_game(path, {}, rescale), Game):
        raise FileError(source_name(path), None, "it declares no parameters")
    return game


def read_any_game(
    path: str | Path,
    values: Values,
    rescale: bool,
    remarks: Remarks | None = None,
    progress: Progress | None = None,
) -> Game | ParametricGame:
    """It keeps the parameters that have no value."""
    remarks, source = remarks or Remarks(), source_name(path)
    try:
        game = _parsed(read_text(path, remarks), source, rescale, remarks, progress)
    finally:
        remarks.print_notices()
    if isinstance(game, Game):
        if values:
            raise FileError(source, None, "it declares no parameters to give a value")
        return game
    try:
        game = game.given(values)
    except InputError as error:
        raise FileError(source, None, str(error)) from None
    return game if game.parameters else _instance(game, source)


def _instance(game: Game | ParametricGame, source: str) -> Game:
    try:
        return game if isinstance(game, Game) else game.at({})
    except InputError as error:
        raise FileError(source, None, str(error)) from None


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
    return _instance(_parsed(text, source, rescale, remarks or Remarks(), progress), source)


def _parsed(
    text: str, source: str, rescale: bool, remarks: Remarks, progress: Progress | None
) -> Game | ParametricGame:
    text = _unfenced(tidied(text))
    if not text or text.isspace():
        raise FileError(source, 1, "the file is empty")
    named = _EXTENSIONS.get(Path(source).suffix.lower())
    is_xml = named == "xml" or bool(_XML_START.match(text))
    with collector_paused():
        if is_xml and not _GAMBIT_START.match(text):
            from .xml_games import efg_inside, parse_gte

            if "<gambit:document" not in text and "<efgfile>" not in text:
                return parse_gte(text, source, rescale, remarks)
            named, text = "efg", efg_inside(text, source)
        if named == "efg" or _GAMBIT_START.match(text):
            return parse_efg(text, source, rescale=rescale, remarks=remarks, progress=progress)
        if named == "ef" or _EF_START.match(text):
            from .gtdraw import parse_ef

            return parse_ef(text, source, rescale, remarks)
        is_json = named == "json" or (named is None and bool(_JSON_START.match(text)))
        return _typed_game(text, source, is_json or bool(_LIST_START.match(text)), rescale, remarks)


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


def _typed_game(
    text: str, source: str, is_json: bool, rescale: bool, remarks: Remarks
) -> Game | ParametricGame:
    def read(*, keep_places: bool) -> "Document":
        if is_json:
            from .json_reader import read_json

            return read_json(text, source, keep_places=keep_places)
        from .yaml_reader import read_yaml

        return read_yaml(text, source, keep_places=keep_places)

    document, reader = read(keep_places=False), PlainReader(rescale=rescale)
    game: Game | ParametricGame
    try:
        if isinstance(root := document.root, list) and is_json:
            game = minimax_game(root)
        elif isinstance(root, dict) and "parameters" in root:
            game = (reader := ParametricReader(rescale=rescale)).parametric_game(root)
        else:
            game = reader.game(root)
    except PlainError as error:
        raise FileError(source, read(keep_places=True).line_of(error.keys), str(error)) from None
    if reader.rescaled:
        line = read(keep_places=True).line_of(reader.first_rescaled)
        remarks.note_rescaling(source, line, reader.rescaled)
    if document.has_comments:
        remarks.left_out.add("comments")
    return game
