"""`gamecheck period`."""

from typing import Annotated

import typer

from .common import JsonOption
from .progress import progress_display


def period(
    rules: Annotated[
        list[str],
        typer.Argument(metavar="RULES", help="A game such as {periodic_games}."),
    ],
    max_heap: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="The largest heap to compute before the answer is unknown. Default: up to"
            " 1,000,000; if heaps split, up to 25,000,000 within a set amount of work.",
        ),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Find the least preperiod and period of a game's Grundy values, and prove them.

    Example: gamecheck period octal:0.77
    """
    from ..impartial.games import parse_rules
    from ..impartial.period_report import period_data, period_text, report_period
    from ..reporting.json_output import json_text

    game = parse_rules(" ".join(rules))
    with progress_display("heaps") as progress:
        report = report_period(game, max_heap, progress)
    print(json_text(period_data(report)) if json else period_text(report))
    raise typer.Exit(report.exit_status)
