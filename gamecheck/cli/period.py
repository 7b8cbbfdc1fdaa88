"""`gamecheck period`."""

from typing import Annotated

import typer

from .common import JsonOption


def period(
    rules: Annotated[
        list[str],
        typer.Argument(metavar="RULES", help="A game such as subtraction:1,3,4 or octal:0.77."),
    ],
    budget: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="HEAPS",
            help="How many values to compute before the answer is unknown."
            " Default: 50,000 if heaps can split, else up to 1,000,000.",
        ),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Find the least preperiod and period of a game's Grundy values, and prove them.

    Example: gamecheck period octal:0.77
    """
    from ..analysis.period_report import period_data, period_text, report_period
    from ..analysis.rules import parse_rules
    from ..reporting.json_output import json_text

    report = report_period(parse_rules(" ".join(rules)), budget)
    print(json_text(period_data(report)) if json else period_text(report))
    raise typer.Exit(report.exit_status)
