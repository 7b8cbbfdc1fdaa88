"""`gamecheck verify`."""

from pathlib import Path
from typing import Annotated

import typer

from .common import JsonOption, require_positive
from .progress import progress_display


def verify(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder of certificates.")],
    time_limit: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="Time for each step; one that runs out is undecided."),
    ] = 60,
    json: JsonOption = False,
) -> None:
    """Replay proof certificates with a second solver, cvc5.

    `check` and `conjecture` write them, with --certificates DIR.

    Example: gamecheck verify proofs
    """
    from ..catalogue import formal_statements
    from ..checking.evidence import ExitStatus
    from ..logic import verification
    from ..reporting.json_output import json_text
    from ..reporting.proofs import verification_data, verification_text

    require_positive("--time-limit", time_limit)
    with progress_display("steps") as progress:
        result = verification.verify(
            folder, formal_statements, seconds=time_limit, progress=progress
        )
    print(json_text(verification_data(result)) if json else verification_text(result))
    if result.failed or result.undecided:
        raise typer.Exit(ExitStatus.FAILED if result.failed else ExitStatus.UNDECIDED)
