"""The `gamecheck` command. Each command imports its engines when it runs, to start quickly."""

import inspect
import io
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from .._runtime.files import cache_folder
from ..checking.evidence import ExitStatus
from ..errors import InputError
from .analyse import ANALYSE_SETTINGS, analyse
from .audit import audit
from .book import book
from .browse import list_claims, show
from .check import check
from .conjecture import conjecture
from .convert import convert
from .draw import draw
from .exercises import exercises
from .grade import grade
from .period import period
from .rules_help import CommandOnRules
from .solve import solve
from .verify import verify

_COMMANDS: dict[str, tuple[Callable[..., None], str]] = {
    "check": (check, "Check the theorems, or your own claims and proofs."),
    "list": (list_claims, "List the claims."),
    "show": (show, "Show a claim and its proof."),
    "verify": (verify, "Replay proof certificates with a second solver."),
    "audit": (audit, "Find the smallest input that your solver gets wrong."),
    "solve": (solve, "Solve a game tree, or judge a profile."),
    "convert": (convert, "Write a game in another format."),
    "draw": (draw, "Draw a game tree or a position."),
    "analyse": (analyse, "Say who wins a position of Nim, Chomp or the like."),
    "period": (period, "Find and prove the period of a game's Grundy values."),
    "conjecture": (conjecture, "Guess, prove or refute a formula for P-positions."),
    "book": (book, "Build a course book from a real run."),
    "exercises": (exercises, "Write worksheets and their keys."),
    "grade": (grade, "Mark answers to worksheets."),
}
_READER_LEFT = 141

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        from .. import __version__

        print(f"gamecheck {__version__}")
        raise typer.Exit


@app.callback()
def _gamecheck(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Checks the theorems of finite games, and finds the smallest counterexamples.

    Exit status: 0 as expected; 1 a claim, proof or solver fails; 2 bad input; 3 undecided.

    Example: gamecheck check bouton --effort quick
    """


def _discard_output() -> None:
    """Python would try to write it again on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _quiet_in_a_pipe(command: Callable[..., None]) -> Callable[..., None]:
    """Typer would answer `| head` with status 1, which here says that a claim failed."""

    @wraps(command)
    def quietly(**arguments: Any) -> None:
        try:
            try:
                command(**arguments)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            _discard_output()
            raise typer.Exit(_READER_LEFT) from None

    return quietly


for _name, (_command, _summary) in _COMMANDS.items():
    app.command(
        _name,
        # \b keeps the example on one line, to be copied.
        help=(inspect.getdoc(_command) or "").replace("\nExample:", "\n\b\nExample:"),
        cls=CommandOnRules if _command in (analyse, period, conjecture) else None,
        short_help=_summary,
        context_settings=ANALYSE_SETTINGS if _command is analyse else None,
    )(_quiet_in_a_pipe(_command))


def run() -> None:
    # A pipe on Windows would otherwise get a code page that has no trees and no ⊕.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # Hypothesis would otherwise leave its cache in whichever folder the user is in.
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(cache_folder() / ".hypothesis"))
    try:
        app(prog_name="gamecheck")
    except InputError as error:
        from ..reporting.pictures import printable

        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(ExitStatus.BAD_INPUT)
    except OSError as error:
        place = "cannot write the output" if error.filename is None else ascii(error.filename)
        _discard_output()
        print(f"Error: {place}: {error.strerror or error}", file=sys.stderr)
        sys.exit(ExitStatus.BAD_INPUT)
