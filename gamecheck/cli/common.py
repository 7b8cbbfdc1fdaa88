"""Options and output that the commands share."""

import re
import shutil
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ..checking.settings import Effort
from ..errors import InputError
from .progress import progress_display as progress_display

if TYPE_CHECKING:
    from rich.console import Console

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")]
SeedOption = Annotated[int, typer.Option(help="The seed for random cases.")]
JobsOption = Annotated[
    int | None, typer.Option(min=1, help="Processes to use. Default: one per core.")
]
FreshOption = Annotated[
    bool, typer.Option("--fresh", help="Run every shard again, even those kept from earlier runs.")
]
EffortOption = Annotated[Effort, typer.Option(help="How far the searches go.")]
RescaleOption = Annotated[
    bool, typer.Option("--rescale", help="Scale rounded probabilities so that they total 1.")
]

_PIPED_WIDTH = 200


def output_console() -> "Console":
    from rich.console import Console

    piped_width = shutil.get_terminal_size((_PIPED_WIDTH, 24)).columns
    return Console(highlight=False, width=None if sys.stdout.isatty() else piped_width)


def require_positive(option: str, value: float | None) -> None:
    if value is not None and not value > 0:
        raise InputError(f"{option} must be more than 0, not {value:g}")


def seconds_in(option: str, duration: str) -> float:
    """`90`, `90s`, `10m` or `1h30m`."""
    number = r"(\d{1,9}(?:\.\d*)?|\.\d+)"
    match = re.fullmatch(rf"(?:{number}h)?(?:{number}m(?:in)?)?(?:{number}s?)?", duration.strip())
    parts = zip(match.groups("0"), (3600, 60, 1), strict=True) if match else ()
    if not (seconds := sum(float(part) * unit for part, unit in parts)):
        raise InputError(f"{option} needs a time above 0, such as 90s, 10m or 2h, not {duration!r}")
    return seconds
