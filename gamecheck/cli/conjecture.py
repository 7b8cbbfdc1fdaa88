"""`gamecheck conjecture`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..files import make_folder
from .common import JsonOption, require_positive

if TYPE_CHECKING:
    from ..logic import Lemma


def conjecture(
    rules: Annotated[
        str,
        typer.Argument(
            metavar="RULES",
            help="nim, moore:2, subtraction:1,3,4, octal:0.77, wythoff, chomp or FILE.py:NAME.",
        ),
    ],
    formula: Annotated[
        str | None,
        typer.Argument(
            metavar="FORMULA",
            help="True just where the mover loses, in Python's syntax and in quotes."
            " One heap is n; several are a, b, c and so on. Leave it out to have a periodic one"
            " guessed for one heap.",
        ),
    ] = None,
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
    from ..reporting.json_output import json_text

    require_positive("--time-limit", time_limit)
    if certificates:
        make_folder(certificates)
    verdict = check_conjecture(rules, formula, misere=misere, heaps=heaps, time_limit=time_limit)
    report = report_on(verdict)
    print(json_text(conjecture_data(report)) if json else conjecture_text(report))
    if certificates:
        print(_certify(certificates, verdict.lemma), file=sys.stderr)
    raise typer.Exit(report.exit_status)


def _certify(folder: Path, proof: "Lemma | None") -> str:
    """Writes the proof out if there is one, and says what the folder now holds."""
    from ..logic.certificates import MANIFEST, write_certificates
    from ..reporting.pictures import printable

    name, held_one = printable(str(folder)), (folder / MANIFEST).is_file()
    if proof is None:
        stale = f" Those in {name} are of an earlier proof." if held_one else ""
        return f"There is no proof, so no certificates were written.{stale}"
    steps = write_certificates(folder, [("conjecture", proof)])
    replaced = ", in place of the earlier proof's" if held_one else ""
    return f"Wrote {steps} certificates in {name}{replaced}. `gamecheck verify` checks them."
