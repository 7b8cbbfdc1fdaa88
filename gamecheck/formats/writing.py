"""Writes a game in any format."""

from enum import StrEnum
from pathlib import Path

from .._runtime.arguments import require
from .._runtime.files import write_whole
from ..errors import InputError, did_you_mean
from ..games import Game
from ..games.arguments import checked
from .efg_writer import efg_text
from .reading import collector_paused
from .strategic_writer import nfg_text, strategic_csv
from .text import Remarks
from .typed_writer import json_text, yaml_text


class Format(StrEnum):
    EFG = "efg"
    YAML = "yaml"
    JSON = "json"
    NFG = "nfg"
    CSV = "csv"


def format_named(name: str) -> Format:
    """The format for a name or an extension, such as "yaml" or ".YML"."""
    require("format", name, str, 'a name such as "yaml"')
    word = name.lower().removeprefix(".")
    try:
        return Format("yaml" if word == "yml" else word)
    except ValueError:
        known = [format.value for format in Format]
        raise InputError(
            f"{name!r} is not one of the formats {', '.join(known)}.{did_you_mean(word, known)}"
        ) from None


@checked
def game_text(
    game: Game,
    format: Format | str,
    *,
    reduced: bool = False,
    strategy_names: bool = False,
    ascii_only: bool = False,
    remarks: Remarks | None = None,
) -> str:
    """The game as the text of a file in that format."""
    with collector_paused():
        match format_named(format):
            case Format.EFG:
                return efg_text(game, ascii_only=ascii_only, remarks=remarks)
            case Format.YAML:
                return yaml_text(game)
            case Format.JSON:
                return json_text(game)
            case Format.CSV:
                return strategic_csv(game, reduced=reduced)
            case Format.NFG:
                return nfg_text(
                    game,
                    reduced=reduced,
                    strategy_names=strategy_names,
                    ascii_only=ascii_only,
                    remarks=remarks,
                )


@checked
def write_game(game: Game, path: str | Path) -> None:
    """Writes the format that the extension names. Notices go to standard error."""
    remarks = Remarks()
    write_whole(Path(path), game_text(game, Path(path).suffix, remarks=remarks))
    remarks.print_notices()
