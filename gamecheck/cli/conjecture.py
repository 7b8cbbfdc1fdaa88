"""`gamecheck conjecture`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .common import JsonOption


def conjecture(
    rules: Annotated[
        str,
        typer.Argument(
            metavar="RULES",
            help="A game such as subtraction:1,3,4, nim, moore:2, wythoff or chomp.",
        ),
    ],
    formula: Annotated[
        str,
        typer.Argument(
            metavar="FORMULA",
            help="True just where the mover loses, in Python's syntax and in quotes."
            " One heap is n; several are a, b, c and so on.",
        ),
    ],
    misere: Annotated[bool, typer.Option("--misere", help="Who cannot move wins.")] = False,
    heaps: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many heaps, if the formula does not name them all."),
    ] = None,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long to look for a proof or an error.")
    ] = 20,
    certificates: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the proof there, for `gamecheck verify`."),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Prove a formula for a game's P-positions, or find its smallest counterexample.

    Example: gamecheck conjecture subtraction:1,3,4 "n % 7 in (0, 2)"
    """
    from ..analysis.conjecture import check_conjecture
    from ..analysis.conjecture.report import conjecture_data, conjecture_text, report_on
    from ..logic.certificates import write_certificates
    from ..reporting.json_output import json_text
    from ..reporting.pictures import printable

    verdict = check_conjecture(rules, formula, misere=misere, heaps=heaps, seconds=time_limit)
    report = report_on(verdict)
    if certificates and verdict.lemma:
        write_certificates(certificates, [("conjecture", verdict.lemma)])
        print(f"Wrote the proof's certificates to {printable(str(certificates))}", file=sys.stderr)
    elif certificates:
        print("There is no proof, so no certificates were written.", file=sys.stderr)
    print(json_text(conjecture_data(report)) if json else conjecture_text(report))
    raise typer.Exit(report.exit_status)
