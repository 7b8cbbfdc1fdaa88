"""Checks on the arguments of public functions: a wrong kind is an error, never a wrong answer.

Each takes the argument's name first. Call them on entry, and never in a generator's body, which
runs only when it is iterated.
"""

import reprlib
from collections.abc import Collection
from numbers import Integral, Real
from os import PathLike
from types import UnionType

from .errors import InputError


def wrong_argument(name: str, value: object, wanted: str) -> InputError:
    """For instance: `game` must be a Game, not 'entry.efg'."""
    kind = type(value).__name__
    try:
        shown = reprlib.repr(value)
    except ValueError:  # repr refuses an integer of over 4,300 digits
        shown = "..."
    if "..." in shown and not isinstance(value, str | tuple | list):
        shown = f"{'an' if kind[0] in 'aeiouAEIOU' else 'a'} {kind}"
    return InputError(f"`{name}` must be {wanted}, not {shown}")


def require(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        raise wrong_argument(name, value, wanted)


def is_integer(value: object) -> bool:
    """NumPy's integers count. True and False do not."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def require_integer(name: str, value: int, least: int | None = 0, most: int | None = None) -> None:
    bounds = "" if least is None else f" of at least {least:,}"
    if most is not None:
        bounds = f" of at most {most:,}" if least is None else f" from {least:,} to {most:,}"
    if (
        not is_integer(value)
        or (least is not None and value < least)
        or (most is not None and value > most)
    ):
        raise wrong_argument(name, value, "a whole number" + bounds)


def require_seconds(name: str, value: float) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not value > 0:
        raise wrong_argument(name, value, "a number of seconds above 0")


def require_flags(**flags: object) -> None:
    """Otherwise the text "False" would count as true."""
    for name, value in flags.items():
        require(name, value, bool, "True or False")


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise wrong_argument(name, value, "one of " + ", ".join(f"'{one}'" for one in choices))


def require_function(name: str, value: object, wanted: str = "a function") -> None:
    if not callable(value):
        raise wrong_argument(name, value, wanted)


def require_path(name: str, value: object) -> None:
    require(name, value, str | PathLike, "a path, as a str or a Path")
