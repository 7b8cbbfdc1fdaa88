"""`gamecheck list` and `gamecheck show`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..checking.settings import Effort, Settings
from ..errors import InputError, did_you_mean
from .common import EffortOption, JsonOption, complete_id, output_console

if TYPE_CHECKING:
    from ..checking.claims import Claim


def list_claims(
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="TARGET", help="Ids or prefixes.", autocompletion=complete_id),
    ] = None,
    mentions: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FUNCTION", help="List the library's lemmas about this instead. Repeatable."
        ),
    ] = None,
    json: JsonOption = False,
) -> None:
    """List the claims, with their statements.

    Example: gamecheck list zermelo
    """
    from ..catalogue import select
    from ..reporting.json_output import json_text
    from ..reporting.terminal import print_catalogue

    if mentions:
        _list_lemmas(mentions, targets, json=json)
        return
    claims = select(targets or [])
    if json:
        print(json_text({"claims": list(map(_claim_data, claims))}))
    else:
        print_catalogue(output_console(), claims, brief=not targets)


def _list_lemmas(functions: list[str], targets: list[str] | None, *, json: bool) -> None:
    from ..library import function_names, lemmas_mentioning
    from ..reporting.json_output import json_text

    if targets:
        raise InputError("--mentions searches the whole library, so it takes no target")
    for name in (each for each in functions if each not in function_names()):
        raise InputError(f"no lemma mentions {name!r}.{did_you_mean(name, function_names())}")
    found = {name: lemma.statement_text for name, lemma in lemmas_mentioning(functions).items()}
    if json:
        print(json_text({"lemmas": [{"name": n, "statement": s} for n, s in found.items()]}))
    else:
        lines = (f"{name}\n  {statement}" for name, statement in found.items())
        print(*lines, f"\nImport any of these {len(found)} from gamecheck.library.", sep="\n")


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
    from ..checking.engines.proofs import KernelProof, found_proof, lemmas_cited_by, lemmas_of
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
    found = found_proof(claim, settings)
    whole = [found.lemma] if found and found.lemma else lemmas_of(claim)
    if found and found.lemma:
        from ..library import lemmas_mentioning

        names = {lemma: name for name, lemma in lemmas_mentioning([]).items()}
        proof = proof_data(whole, names) | {"rows": dict(found.rows)}
    elif formal := whole or lemmas_cited_by(claim):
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
        if proof and not whole:
            text = f"It cites the proof below, but {NOT_RAISED}.\n\n{text}"
        if found and found.obstacle:
            text = f"It is not proved, as {found.obstacle}\n\n{text}".rstrip()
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
