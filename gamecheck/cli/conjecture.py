"""`gamecheck conjecture`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .._runtime.outputs import Outputs
from .common import ForceOption, JsonOption, require_positive

if TYPE_CHECKING:
    from ..logic import Lemma


def conjecture(
    rules: Annotated[str, typer.Argument(metavar="RULES", help="{games}.")],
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
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Prove a formula for a game's P-positions, or find its smallest counterexample.

    Example: gamecheck conjecture subtraction:1,3,4 "n % 7 in (0, 2)"
    """
    from ..impartial.conjecture import check_conjecture
    from ..impartial.conjecture.report import conjecture_data, conjecture_text, report_on
    from ..logic.certificates import certificate_outputs, withdraw_certificates
    from ..reporting.json_output import json_text

    require_positive("--time-limit", time_limit)
    proofs = certificates and certificate_outputs(certificates, force=force)
    result = check_conjecture(rules, formula, misere=misere, heaps=heaps, time_limit=time_limit)
    held_some = bool(proofs and withdraw_certificates(proofs))
    report = report_on(result)
    print(json_text(conjecture_data(report)) if json else conjecture_text(report))
    if proofs:
        print(_certify(proofs, result.lemma, held_some), file=sys.stderr)
    raise typer.Exit(report.exit_status)


def _certify(outputs: Outputs, proof: "Lemma | None", held_some: bool) -> str:
    """Writes the proof out if there is one, and says what the folder now holds."""
    from ..logic.certificates import write_certificates
    from ..reporting.pictures import printable

    name = printable(str(outputs.folder))
    if proof is None:
        stale = f" Those of an earlier proof were removed from {name}." if held_some else ""
        return f"There is no proof, so no certificates were written.{stale}"
    steps = write_certificates(outputs, [("conjecture", proof)])
    replaced = ", in place of the earlier proof's" if held_some else ""
    return f"Wrote {steps} certificates in {name}{replaced}. `gamecheck verify` checks them."
