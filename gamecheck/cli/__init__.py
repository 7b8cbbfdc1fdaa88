"""The `gamecheck` command. Each command imports its engines when it runs, to start quickly."""

import io
import os
import sys

import typer

from ..checking.evidence import ExitStatus
from ..errors import InputError
from ..files import cache_folder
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
from .solve import solve
from .verify import verify

app = typer.Typer(
    help="Checks the theorems of finite games, and finds the smallest counterexamples.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(check)
app.command("list")(list_claims)
app.command()(show)
app.command()(verify)
app.command()(audit)
app.command()(solve)
app.command()(convert)
app.command()(draw)
app.command(context_settings=ANALYSE_SETTINGS)(analyse)
app.command()(period)
app.command()(conjecture)
app.command()(book)
app.command()(exercises)
app.command()(grade)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Hypothesis would otherwise leave its cache in whichever folder the user is in.
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(cache_folder() / ".hypothesis"))
    try:
        app(prog_name="gamecheck")
    except InputError as error:
        from ..reporting.pictures import printable

        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(ExitStatus.BAD_INPUT)
