"""`gamecheck conjecture`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .._runtime.outputs import Outputs
from .common import ForceOption, JsonOption, WhereOption, require_positive
from .pictures import check_destination, notice, write_picture

if TYPE_CHECKING:
    from ..impartial.conjecture import ConjectureResult
    from ..logic import Lemma


def conjecture(
    rules: Annotated[str, typer.Argument(metavar="RULES", help="{games}.")],
    formula: Annotated[
        str | None,
        typer.Argument(
            metavar="FORMULA",
            help="True just where the mover loses, in Python's syntax and in quotes."
            " One heap is n; several are a, b, c and so on. Leave it out to have one found.",
        ),
    ] = None,
    misere: Annotated[bool, typer.Option("--misere", help="Who cannot move wins.")] = False,
    heaps: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many heaps, if the formula does not name them all."),
    ] = None,
    where: WhereOption = None,
    grundy: Annotated[
        bool, typer.Option("--grundy", help="The formula is for the Grundy values.")
    ] = False,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long to look for a proof or an error.")
    ] = 20,
    certificates: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the proof there, for `gamecheck verify`."),
    ] = None,
    picture: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Draw the automaton there, if one is found. As `draw -o`."
        ),
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Find and prove a formula for a game's P-positions, or refute one of yours.

    Example: gamecheck conjecture subtraction:1,3,4 "n % 7 in (0, 2)"
    """
    from ..impartial.conjecture import check_conjecture
    from ..impartial.conjecture.playing import remember
    from ..impartial.conjecture.report import conjecture_data, conjecture_text, report_on
    from ..logic.certificates import certificate_outputs, withdraw_certificates
    from ..reporting.json_output import json_text

    require_positive("--time-limit", time_limit)
    check_destination(rules, picture)
    proofs = certificates and certificate_outputs(certificates, force=force)
    result = check_conjecture(
        rules,
        formula,
        misere=misere,
        heaps=heaps,
        where=where,
        grundy=grundy,
        time_limit=time_limit,
    )
    held_some = bool(proofs and withdraw_certificates(proofs))
    report = report_on(result)
    print(json_text(conjecture_data(report)) if json else conjecture_text(report))
    if proofs:
        print(_certify(proofs, result.lemma, held_some), file=sys.stderr)
    if picture:
        _draw(result, picture, force)
    remember(result)
    raise typer.Exit(report.exit_status)


def _draw(result: "ConjectureResult", out: Path, force: bool) -> None:
    from ..impartial.conjecture.findings import picture_of
    from ..reporting.drawing.automata import MOST_STATES

    if scene := result.automaton and picture_of(result.game, result.automaton):
        write_picture(scene, out, "conjecture", force=force)
    else:
        notice(f"Nothing was drawn, as there is no automaton of up to {MOST_STATES} states.")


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
