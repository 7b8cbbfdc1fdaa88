"""`gamecheck verify`."""

from pathlib import Path
from typing import Annotated

import typer

from .common import JsonOption, progress_display, require_positive


def verify(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder of certificates.")],
    time_limit: Annotated[float, typer.Option(metavar="SECONDS", help="Time for each step.")] = 60,
    json: JsonOption = False,
) -> None:
    """Replay proof certificates with a second solver, cvc5.

    Example: gamecheck check nimsum --certificates proofs && gamecheck verify proofs
    """
    from ..catalogue import formal_statements
    from ..checking.evidence import ExitStatus
    from ..logic import replay
    from ..reporting.json_output import json_text
    from ..reporting.proofs import verification_data, verification_text

    require_positive("--time-limit", time_limit)
    with progress_display("steps") as progress:
        result = replay.verify(
            folder, seconds=time_limit, built_in=formal_statements, progress=progress
        )
    print(json_text(verification_data(result)) if json else verification_text(result))
    if result.failed or result.undecided:
        raise typer.Exit(ExitStatus.FAILED if result.failed else ExitStatus.UNDECIDED)
