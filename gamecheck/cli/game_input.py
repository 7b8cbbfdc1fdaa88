"""The game that a command is given: a file, a file with parameters, or rules in Python."""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import InputError, did_you_mean
from .progress import progress_display

if TYPE_CHECKING:
    from ..formats.text import Remarks
    from ..games import Game
    from ..games.parameters import ParametricGame
    from ..games.state_graph import StateGraph
    from ..solving.cases.solved import SolvedCases

GAME_HELP = "A game file, or FILE.py:NAME for a game's rules; - is standard input."
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Give a parameter a value. Repeat for more."),
]


def names_rules(argument: str) -> bool:
    file, _, name = argument.rpartition(":")
    return any(x.lower().endswith(".py") for x in (argument, file if "/" not in name else ""))


def file_of(argument: str) -> str:
    has_a_name = names_rules(argument) and not argument.lower().endswith(".py")
    return argument.rpartition(":")[0] if has_a_name else argument


def values_in(settings: Sequence[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for setting in (each for typed in settings or () for each in re.split(",(?=[^,]*=)", typed)):
        name, sign, value = map(str.strip, setting.partition("="))
        if not (name and sign and value):
            raise InputError(f"--set needs NAME=VALUE, such as x=3, not {setting!r}")
        if values.setdefault(name, value) != value:
            raise InputError(f"--set gives {name} two values")
    return values


def game_in_file(
    argument: str, settings: Sequence[str] | None, rescale: bool, remarks: "Remarks | None" = None
) -> "Game | ParametricGame":
    from ..formats.reading import read_any_game

    with progress_display("characters") as progress:
        return read_any_game(argument, values_in(settings), rescale, remarks, progress)


def tree_named(
    argument: str, settings: Sequence[str] | None, rescale: bool, remarks: "Remarks | None" = None
) -> "Game":
    from ..formats.reading import read_game

    if not names_rules(argument):
        return read_game(argument, parameters=values_in(settings), rescale=rescale, remarks=remarks)
    refuse_unless(False, "game files", set=settings, rescale=rescale)
    with running_rules(argument) as rules:
        return graph_of(rules).tree()


def cases_of(argument: str, game: "ParametricGame", seconds: float | None = None) -> "SolvedCases":
    from ..solving.cases.solved import SECONDS, solve_cases

    try:
        return solve_cases(game, time_limit=seconds or SECONDS)
    except InputError as error:
        raise InputError(f"{argument}: {error}") from None


def refuse_unless(applies: bool, kind: str, **options: object) -> None:
    for name, value in options.items():
        if not applies and value is not None and value is not False:
            raise InputError(f"--{name.replace('_', '-')} is only for {kind}")


@contextmanager
def running_rules(argument: str) -> Iterator[Any]:
    """What the rules print goes to standard error, and a fault in them is placed in their file."""
    rules = _rules_named(argument)
    try:
        with redirect_stdout(sys.stderr):
            yield rules
    except InputError as error:
        raise InputError(f"{argument}: {error}") from None


def _rules_named(argument: str) -> Any:
    from .._runtime.user_code import load_module
    from ..games.rules import PARTS
    from ..games.words import listed

    file = file_of(argument)
    name = argument[len(file) + 1 :]
    module = load_module(Path(file))
    if name in vars(module):
        return _instance(vars(module)[name], argument)
    games = {
        key: value
        for key, value in {"": module, **vars(module)}.items()
        if not isinstance(value, type) and all(hasattr(value, part) for part in PARTS)
    }
    if not name and len(games) == 1:
        return next(iter(games.values()))
    offer = f"It has {listed(games)}" if games else f"None in it has all of {listed(PARTS)}"
    fault = f"has no {name!r}" if name else f"needs a game's name, as in {file}:NAME"
    raise InputError(f"{file} {fault}.{did_you_mean(name, vars(module)) or f' {offer}.'}")


def _instance(rules: Any, argument: str) -> Any:
    from .._runtime.user_code import describe_exception

    try:
        with redirect_stdout(sys.stderr):
            return rules() if isinstance(rules, type) else rules
    except Exception as error:
        raise InputError(
            f"{argument} is a class that cannot be called as it is: {describe_exception(error)}."
            f" Add a line such as game = {rules.__name__}(…), and name that"
        ) from None


def graph_of(
    rules: Any, state: str | None = None, after: Sequence[str] = (), max_states: int | None = None
) -> "StateGraph":
    from ..games.state_graph import MOST_STATES
    from ..solving.solved_rules import START, explore

    most = max_states or MOST_STATES
    with progress_display("states") as progress:
        start = START if state is None else _typed_state(rules, state)
        if start is START and state is not None:
            reached = explore(rules, START, (), most, progress).states
            alike = (each for each in reached if state in (repr(each), str(each)))
            if (start := next(alike, START)) is START:
                raise InputError(
                    f"--state: none of the states that play can reach prints as {state}. The start"
                    f" prints as {reached[0]!r}"
                )
        return explore(rules, start, after, most, progress)


def _typed_state(rules: Any, text: str) -> Any:
    """START, unless it is a literal of the start's own type. It is never run as code."""
    from ..solving.solved_rules import START

    kind, typed = type(getattr(rules, "start", None)), text
    with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        typed = ast.literal_eval(text.strip())
    return typed if type(typed) is kind else text if kind is str else START
