"""Checks on the arguments of public functions: a wrong kind is an error, never a wrong answer.

Each takes the argument's name first. Call them on entry, and never in a generator's body, which
runs only when it is iterated.
"""

import reprlib
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import wraps
from inspect import Parameter, signature
from itertools import chain, repeat
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, get_args

from ..errors import InputError

P = ParamSpec("P")
R = TypeVar("R")
Check = Callable[[str, Any, Any], None]
"""It is given an argument's name and value, and the function's first argument."""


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


def several(name: str, values: Any, kind: type) -> tuple[Any, ...]:
    found = tuple(values) if isinstance(values, Iterable) else None
    if found is None or not all(isinstance(each, kind) for each in found):
        raise wrong_argument(name, values, f"a list, each of type {kind.__name__}")
    return found


def require_kind(kind: type | UnionType, wanted: str) -> Check:
    return lambda name, value, _: require(name, value, kind, wanted)


def require_whole(least: int | None = 0) -> Check:
    return lambda name, value, _: require_integer(name, value, least)


_BY_ANNOTATION: dict[object, Check] = {
    bool: require_kind(bool, "True or False"),
    str: require_kind(str, "text"),
    int: require_whole(None),
    float: lambda name, value, _: require_seconds(name, value),
    str | Path: lambda name, value, _: require_path(name, value),
}


def checking(checks: Mapping[object, Check]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Checks each argument by its name, or else by its annotation. `X | None` allows None."""

    def check_for(parameter: Parameter) -> Check | None:
        kind, table = parameter.annotation, {**_BY_ANNOTATION, **checks}
        is_optional = NoneType in get_args(kind)
        if is_optional and len(get_args(kind)) == 2:
            kind = get_args(kind)[0]
        check = table.get(parameter.name) or table.get(kind)
        if check and is_optional:
            return lambda name, value, first: None if value is None else check(name, value, first)
        return check

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        parameters = signature(function).parameters.values()
        own = {each.name: check for each in parameters if (check := check_for(each))}
        places = [each.name for each in parameters if each.kind <= Parameter.POSITIONAL_OR_KEYWORD]
        rest = next((x.name for x in parameters if x.kind is Parameter.VAR_POSITIONAL), "")
        named = {each.name for each in parameters}

        @wraps(function)
        def checked(*args: P.args, **keywords: P.kwargs) -> R:
            first = args[0] if args else keywords.get(places[0]) if places else None
            for name, value in zip(chain(places, repeat(rest)), args, strict=False):
                if name in own:
                    own[name](name, value, first)
            # The first parameter goes first, as the others may be checked against it.
            for name in sorted(keywords, key=lambda name: name not in places[:1]):
                if check := own.get(name) if name in named else checks.get(name):
                    check(name, keywords[name], first)
            return function(*args, **keywords)

        return checked

    return decorate
