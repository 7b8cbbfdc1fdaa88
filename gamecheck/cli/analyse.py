"""`gamecheck analyse`."""

import re
import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from ..errors import InputError, did_you_mean
from .common import JsonOption, WhereOption
from .progress import progress_display

ANALYSE_SETTINGS = {"ignore_unknown_options": True}
"""So that -3 is refused as a negative heap, and not as an option."""

_OPTIONS = ("--misere", "--grundy", "--where", "--limit", "--max-moves", "--json", "--help")
_MOVES_IN_TEXT = 20
_MOVES_IN_JSON = 1000
_LARGEST_COUNT = 10**15


def analyse(
    rules: Annotated[str, typer.Argument(metavar="RULES", help="{games}.")],
    position: Annotated[
        list[str],
        typer.Argument(
            metavar="POSITION",
            help="Heaps, such as 4,6,5 or 10^100. For Chomp, 8x10 or row lengths. A range in place"
            " of one or two numbers, such as 0..20, gives a table.",
        ),
    ],
    misere: Annotated[bool, typer.Option("--misere", help="Who cannot move wins.")] = False,
    grundy: Annotated[
        bool,
        typer.Option("--grundy", help="Search for the Grundy value even where that is slow."),
    ] = False,
    where: WhereOption = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=_LARGEST_COUNT,
            metavar="N",
            help="Positions that a search may solve. Default: 1,000,000; more for Chomp's"
            " outcomes and for heaps that split.",
        ),
    ] = None,
    max_moves: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=_LARGEST_COUNT,
            metavar="N",
            help=f"Winning moves to list. Default: {_MOVES_IN_TEXT}; {_MOVES_IN_JSON:,} in JSON.",
        ),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Say who wins a position of an impartial game, with which moves, and why.

    Example: gamecheck analyse nim 4,6,5
    """
    from ..impartial.analyst import Analyst
    from ..impartial.games import parse_rules
    from ..impartial.position_report import position_data, report_position, report_text
    from ..impartial.tables import has_range, table_data, table_text, tabulate
    from ..reporting.json_output import json_text

    for word in (rules, *position):
        if re.fullmatch(r"--?[^\W\d]\w*(-\w+)*(=.*)?", word):
            raise InputError(f"there is no option {word}.{did_you_mean(word, _OPTIONS)}")
    game, text = parse_rules(rules), " ".join(position)
    # The user's function may print.
    with redirect_stdout(sys.stderr), progress_display("positions") as progress:
        grundy = grundy or has_range(text)
        analyst = Analyst(
            game, misere=misere, limit=limit, grundy=grundy, where=where, progress=progress
        )
        if has_range(text):
            table = tabulate(analyst, text)
            output = json_text(table_data(table)) if json else table_text(table)
            status = table.exit_status
        else:
            most_moves = max_moves or (_MOVES_IN_JSON if json else _MOVES_IN_TEXT)
            report = report_position(analyst, game.parse_position(text), most_moves)
            output = json_text(position_data(report)) if json else report_text(report)
            status = report.exit_status
    print(output)
    raise typer.Exit(status)
