"""`gamecheck solve`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..checking.evidence import ExitStatus
from ..errors import InputError
from .common import JsonOption, RescaleOption
from .progress import progress_display

if TYPE_CHECKING:
    from ..games import Game, Profile


def solve(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="An .efg, YAML or JSON file; - is standard input.")
    ],
    steps: Annotated[
        bool, typer.Option("--steps", help="Show the induction step by step.")
    ] = False,
    table: Annotated[
        bool,
        typer.Option(
            "--table",
            help="Show the strategic form (up to 10,000 cells), with its Nash and subgame-perfect"
            " cells and each incredible threat.",
        ),
    ] = False,
    profile: Annotated[
        str | None,
        typer.Option(
            metavar="MOVES",
            help="Say whether this profile is Nash and subgame-perfect. Give a move for every"
            ' node, as in "out, fight" or "Ann: a, e; Bob: c". Where labels repeat, name the node'
            " by the moves that lead to it (a/c=e, or /=a for the first), or write *=e for all.",
        ),
    ] = None,
    outcome: Annotated[
        int | None,
        typer.Option(metavar="N", help="Give the profile and the steps for outcome number N."),
    ] = None,
    rescale: RescaleOption = False,
    json: JsonOption = False,
) -> None:
    """Solve a game by backward induction: every outcome that ties allow, and a way to reach each.

    Example: gamecheck solve examples/market-entry.efg --table --profile "in, fight"
    """
    from ..formats.reading import collector_paused, read_game
    from ..solving.solved import solve_game

    with collector_paused():
        with progress_display("characters") as progress:
            game = read_game(file, rescale=rescale, progress=progress)
        given = None if profile is None else _typed_profile(game, profile)
        with progress_display("nodes") as progress:
            solved = solve_game(
                game, steps=steps, table=table, profile=given, outcome=outcome, progress=progress
            )
        if json:
            from ..reporting.solved_json import solved_json

            print(solved_json(solved))
        else:
            from ..reporting.solved_text import solved_text

            print(solved_text(solved))
        limit = solved.limit
        # Once it is back on, the collector would walk all that is left.
        del game, solved
    if limit:
        raise typer.Exit(ExitStatus.UNDECIDED)


def _typed_profile(game: "Game", text: str) -> "Profile":
    from ..formats.profiles import parse_profile

    try:
        return parse_profile(game, text)
    except InputError as error:
        raise InputError(f"--profile: {error}") from None
