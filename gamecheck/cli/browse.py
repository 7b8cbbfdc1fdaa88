"""`gamecheck list` and `gamecheck show`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..checking.settings import Effort, Settings
from ..errors import InputError
from .common import EffortOption, JsonOption, output_console

if TYPE_CHECKING:
    from ..checking.claims import Claim


def list_claims(
    targets: Annotated[
        list[str] | None, typer.Argument(metavar="TARGET", help="Ids or prefixes.")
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
        print_catalogue(output_console(), claims)


def show(
    id: Annotated[str, typer.Argument(metavar="ID", help="A claim's id.")],
    effort: EffortOption = Effort.STANDARD,
    json: JsonOption = False,
) -> None:
    """Show one claim: its statement, its proof, and how it is checked.

    Example: gamecheck show bouton.theorem
    """
    from ..catalogue import select
    from ..reporting.json_output import json_text
    from ..reporting.terminal import print_claim

    claim, *others = select([id])
    if others:
        ids = ", ".join(each.id for each in (claim, *others))
        raise InputError(f"{id!r} starts several ids; name one of: {ids}")
    if json:
        print(json_text(_claim_data(claim)))
    else:
        print_claim(output_console(), claim, Settings(effort))


def _claim_data(claim: "Claim") -> dict[str, Any]:
    return {
        "id": claim.id,
        "statement": claim.statement,
        "expected": claim.expected,
        "commentary": claim.commentary,
        "methods": claim.methods,
    }
