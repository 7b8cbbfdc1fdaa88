"""`gamecheck list` and `gamecheck show`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..checking.settings import Effort, Settings
from ..errors import InputError
from .common import EffortOption, JsonOption, complete_id, output_console

if TYPE_CHECKING:
    from ..checking.claims import Claim


def list_claims(
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="TARGET", help="Ids or prefixes.", autocompletion=complete_id),
    ] = None,
    json: JsonOption = False,
) -> None:
    """List the claims, with their statements.

    Example: gamecheck list zermelo
    """
    from ..catalogue import select
    from ..reporting.json_output import json_text
    from ..reporting.terminal import print_catalogue

    claims = select(targets or [])
    if json:
        print(json_text({"claims": list(map(_claim_data, claims))}))
    else:
        print_catalogue(output_console(), claims, brief=not targets)


def show(
    id: Annotated[
        str,
        typer.Argument(
            metavar="ID", help="A claim's id, or FILE.py:ID.", autocompletion=complete_id
        ),
    ],
    lemmas: Annotated[bool, typer.Option("--lemmas", help="Print the lemmas' proofs too.")] = False,
    effort: EffortOption = Effort.STANDARD,
    json: JsonOption = False,
) -> None:
    """Show one claim: its statement, its proof, and how it is checked.

    Example: gamecheck show bouton.theorem
    """
    from ..catalogue import is_cited, select
    from ..checking.engines.proofs import KernelProof, lemmas_cited_by, lemmas_of
    from ..checking.evidence import NOT_RAISED
    from ..checking.runner import run_check
    from ..reporting.explain import record_text
    from ..reporting.json_output import json_text, record_data
    from ..reporting.proofs import proof_data, proof_text
    from ..reporting.terminal import print_claim, print_wrapped

    claim, *rest = select([id])
    if others := [each for each in rest if not is_cited(each, [claim])]:
        ids = ", ".join(each.id for each in (claim, *others))
        raise InputError(f"{id!r} matches several claims; name one of: {ids}")
    settings, proof = Settings(effort), None
    if formal := lemmas_of(claim) or lemmas_cited_by(claim):
        record = claim.record([run_check(KernelProof(tuple(formal)), settings)])
        if not record.has_kernel_proof:
            if json:
                print(json_text(_claim_data(claim) | record_data(record) | {"proof": None}))
            else:
                print_wrapped(output_console(), record_text(record, settings))
            raise typer.Exit(record.exit_status)
        proof = proof_data(formal)
    if json:
        print(json_text(_claim_data(claim) | {"proof": proof}))
    else:
        text = proof_text(proof, lemma_proofs=lemmas) if proof else ""
        if proof and not lemmas_of(claim):
            text = f"It cites the proof below, but {NOT_RAISED}.\n\n{text}"
        print_claim(output_console(), claim, text, settings)


def _claim_data(claim: "Claim") -> dict[str, Any]:
    return {
        "id": claim.id,
        "kind": claim.kind,
        "statement": claim.statement,
        "expected": claim.expected,
        "commentary": claim.commentary,
        "methods": claim.methods,
    }
