"""Reads a game file of any format."""

import re
from pathlib import Path

from ..games import Game
from .efg import parse_efg
from .text import Remarks, read_text, source_name

_EXTENSIONS = {".efg": "efg", ".yaml": "yaml", ".yml": "yaml", ".json": "json"}
_GAMBIT_START = re.compile(r"\s*+[EN]FG\s++\d", re.IGNORECASE)


def is_game_file(name: str) -> bool:
    return Path(name).suffix.lower() in _EXTENSIONS


def read_game(path: str | Path, *, rescale: bool = False) -> Game:
    """The game in a file, or on standard input for "-". Notices go to standard error."""
    remarks = Remarks()
    try:
        return parse_efg(read_text(path, remarks), source_name(path))
    finally:
        remarks.print_notices()
