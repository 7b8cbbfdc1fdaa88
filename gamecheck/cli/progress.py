"""Progress and time left, on standard error. Work that ends quickly shows nothing."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from .._runtime.progress import Progress

_SECONDS_BEFORE_A_BAR = 1
_SECONDS_BETWEEN_LINES = 5

_Show = Callable[[int, int, str, str], None]


@contextmanager
def progress_display(noun: str) -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, a line now and then."""
    terminal = sys.stderr.isatty()
    started = monotonic()
    due = started + (_SECONDS_BEFORE_A_BAR if terminal else _SECONDS_BETWEEN_LINES)
    first: tuple[float, int, int] | None = None
    bar: _Show | None = None

    def report(done: int, total: int, label: str, left: float | None = None, /) -> None:
        nonlocal due, first, bar
        now = monotonic()
        if first is None or total != first[2] or done < first[1]:
            first = now, done, total
        if now < due:
            return
        if left is None and done > first[1]:
            left = (now - first[0]) * (total - done) / (done - first[1])
        remaining = f"about {duration_text(left)} left" if left and done < total else ""
        if terminal:
            bar = bar or stack.enter_context(_bar(noun))
            bar(done, total, remaining, label)
        else:
            due = now + min(60, max(_SECONDS_BETWEEN_LINES, (now - started) / 10))
            line = ", ".join(filter(None, [f"{done:,} of {total:,} {noun} done", remaining]))
            print(line + f" ({label})" * bool(label), file=sys.stderr, flush=True)

    with ExitStack() as stack:
        yield report


def duration_text(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"


@contextmanager
def _bar(noun: str) -> Iterator[_Show]:
    from rich import progress
    from rich.console import Console

    words = progress.TextColumn("{task.description}", markup=False)
    columns = progress.BarColumn(20), progress.TimeElapsedColumn(), words
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)

        def show(done: int, total: int, remaining: str, label: str) -> None:
            text = "  ".join(filter(None, [f"{done:,}/{total:,} {noun}", remaining, label]))
            bar.update(task, completed=done, total=total, description=text)

        yield show
