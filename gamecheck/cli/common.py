"""Options and output that the commands share."""

import shutil
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ..checking.settings import Effort

if TYPE_CHECKING:
    from rich.console import Console

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")]
EffortOption = Annotated[Effort, typer.Option(help="How far the searches go.")]

_PIPED_WIDTH = 200


def output_console() -> "Console":
    from rich.console import Console

    piped_width = shutil.get_terminal_size((_PIPED_WIDTH, 24)).columns
    return Console(highlight=False, width=None if sys.stdout.isatty() else piped_width)
