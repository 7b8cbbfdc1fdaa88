"""`gamecheck solve`."""

from pathlib import Path
from typing import Annotated

import typer

from .common import JsonOption


def solve(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A Gambit .efg file.")],
    json: JsonOption = False,
) -> None:
    """Solve a game by backward induction, with every outcome that ties allow.

    Example: gamecheck solve examples/market-entry.efg
    """
    from ..formats.efg import read_efg
    from ..games import equilibria_by_outcome
    from ..reporting.json_output import json_text
    from ..reporting.solution import solution_data, solution_text

    game = read_efg(file)
    equilibria = equilibria_by_outcome(game)
    if json:
        print(json_text(solution_data(game, equilibria)))
    else:
        print(solution_text(game, equilibria))
