"""Writes a game as YAML or JSON. The libraries' writers would recurse."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from ..errors import InputError
from ..games import Chance, Game, Leaf, to_plain
from ..games.numbers import readable_text
from .document import MAX_NESTING
from .text import joined

# Deeper levels go on one line, or the indentation would grow as the square of the depth.
_INDENTED_LEVELS = 40
_INDENTED_LEVELS_IF_LARGE = 12
_LARGE_GAME = 50_000
_LONGEST_SIMPLE_KEY = 1000
_PLAIN = re.compile(r"[^\W\d_][\w'./-]*(?: [\w'./-]+)*")
_YAML_WORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


class _Number(str):
    """Text that YAML need not quote."""


def yaml_text(game: Game) -> str:
    return joined(_yaml_block(_plain(game, "YAML"), 0, _indented(game), cache(_yaml_scalar)))


def json_text(game: Game) -> str:
    return joined(_json_block(_plain(game, "JSON"), 0, _indented(game), cache(_json_scalar))) + "\n"


def _indented(game: Game) -> int:
    return _INDENTED_LEVELS_IF_LARGE if len(game.nodes) > _LARGE_GAME else _INDENTED_LEVELS


def _plain(game: Game, format: str) -> dict[str, Any]:
    levels = [2] * len(game.nodes)
    for at, node in enumerate(game.nodes):
        if not isinstance(node, Leaf):
            for child in game.children[at]:
                levels[child] = levels[at] + (3 if isinstance(node, Chance) else 2)
    if max(levels) > (limit := MAX_NESTING[format]):
        raise InputError(
            f"a game {game.length:,} moves deep nests past the limit of {limit:,} levels for"
            f" {format}; write it as .efg"
        )
    return to_plain(game, spell=lambda number: _Number(readable_text(number)))


def _yaml_block(
    data: dict[str, Any], level: int, last: int, scalar: Callable[[str], str]
) -> Iterator[str]:
    def spell(text: str) -> str:
        return text if isinstance(text, _Number) else scalar(text)

    indent = "  " * level
    for key, value in data.items():
        name = scalar(key)
        long = len(name.encode()) > _LONGEST_SIMPLE_KEY
        yield f"{indent}? {name}\n{indent}:" if long else f"{indent}{name}:"
        if level < last and _needs_lines(value):
            yield "\n"
            yield from _yaml_block(value, level + 1, last, scalar)
        else:
            yield " "
            yield from _one_line(value, spell, long_key_mark="? ")
            yield "\n"


def _json_block(
    data: dict[str, Any], level: int, last: int, scalar: Callable[[str], str]
) -> Iterator[str]:
    separator = "{"
    for key, value in data.items():
        yield f"{separator}\n{'  ' * (level + 1)}{scalar(key)}: "
        if level < last and _needs_lines(value):
            yield from _json_block(value, level + 1, last, scalar)
        else:
            yield from _one_line(value, scalar, long_key_mark="")
        separator = ","
    yield f"\n{'  ' * level}}}"


def _needs_lines(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    is_chance_leaf = list(value) == ["p", "then"] and isinstance(value["p"], _Number)
    return not (is_chance_leaf and isinstance(value["then"], list))


def _one_line(data: object, spell: Callable[[str], str], long_key_mark: str) -> Iterator[str]:
    # Each entry is some text to write, then a value unless that is None.
    pending: list[tuple[str, object]] = [("", data)]
    while pending:
        lead, value = pending.pop()
        if isinstance(value, dict):
            yield lead + "{"
            pending.append(("}", None))
            for place, (key, inner) in reversed(list(enumerate(value.items()))):
                name = spell(key)
                mark = long_key_mark * (len(name.encode()) > _LONGEST_SIMPLE_KEY)
                pending.append((f"{', ' * bool(place)}{mark}{name}: ", inner))
        elif isinstance(value, list):
            yield f"{lead}[{', '.join(map(spell, value))}]"
        else:
            yield lead + spell(value) if isinstance(value, str) else lead


def _yaml_scalar(text: str) -> str:
    """Quoted wherever any YAML reader could take it for something other than this text."""
    if _PLAIN.fullmatch(text) and text.lower() not in _YAML_WORDS:
        return text
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in escaped) + '"'


def _json_scalar(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())
