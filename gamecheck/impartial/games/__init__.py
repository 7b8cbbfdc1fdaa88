"""One file for each game, with one subclass of `Rules` in it. Nothing lists them by hand."""

import inspect
import re
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from ...errors import InputError, did_you_mean
from ..rules import Rules
from ..typed_numbers import quoted


@cache
def all_games() -> list[type[Rules]]:
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    games = [
        member
        for module in modules
        for _, member in inspect.getmembers(module, inspect.isclass)
        if issubclass(member, Rules) and member.__module__ == module.__name__
    ]
    return sorted(games, key=lambda game: (game.place_in_lists, game.word))


def examples(family: type = Rules) -> list[str]:
    return [game.example() for game in all_games() if issubclass(game, family)]


def parse_rules(text: str) -> Rules:
    """The last in the list are asked first, as `nim.py:options` begins like an earlier game."""
    text = text.strip()
    for game in reversed(all_games()):
        if rules := game.parse(text):
            return rules
    known = [name for game in all_games() for name in (game.word, *game.named_games)]
    word = re.split(r"[^a-z-]", text.lower())[0]
    raise InputError(
        f"there are no rules {quoted(text)}.{did_you_mean(word, known)}"
        f" Examples: {', '.join(examples())}"
    )
