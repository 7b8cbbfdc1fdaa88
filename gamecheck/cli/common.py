"""Options and output that the commands share."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from ..checking.settings import Effort
from ..errors import InputError

if TYPE_CHECKING:
    from rich.console import Console

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")]
SeedOption = Annotated[int, typer.Option(help="The seed for random cases.")]
JobsOption = Annotated[
    int | None, typer.Option(min=1, help="Processes to use. Default: one per core.")
]
EffortOption = Annotated[Effort, typer.Option(help="How far the searches go.")]
RescaleOption = Annotated[
    bool, typer.Option("--rescale", help="Scale rounded probabilities so that they total 1.")
]

_PIPED_WIDTH = 200
_SECONDS_BETWEEN_LINES = 5


def output_console() -> "Console":
    from rich.console import Console

    piped_width = shutil.get_terminal_size((_PIPED_WIDTH, 24)).columns
    return Console(highlight=False, width=None if sys.stdout.isatty() else piped_width)


def require_positive(option: str, value: float | None) -> None:
    if value is not None and not value > 0:
        raise InputError(f"{option} must be more than 0, not {value:g}")


@contextmanager
def progress_display(noun: str) -> Iterator[Callable[[int, int, str], None]]:
    """A bar on a terminal; elsewhere, a line now and then."""
    if not sys.stderr.isatty():
        last = time.monotonic()

        def log(done: int, total: int, _: str) -> None:
            nonlocal last
            if done == total or time.monotonic() - last > _SECONDS_BETWEEN_LINES:
                last = time.monotonic()
                print(f"{done} of {total} {noun} done", file=sys.stderr, flush=True)

        yield log
        return

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    label = TextColumn("{task.description}", markup=False)
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), label
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda done, total, name: bar.update(
            task, completed=done, total=total, description=name
        )
