"""`gamecheck audit`."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from .._runtime.files import make_folder
from .._runtime.outputs import Outputs
from ..auditing.request import LEAST_MEMORY, MOST_PLAYERS, Convention, Request, TaskName
from ..checking.evidence import ExitStatus, worst_exit_status
from ..checking.settings import Effort
from .common import (
    EffortOption,
    ForceOption,
    JobsOption,
    JsonOption,
    SeedOption,
    choice_among,
    output_console,
    require_positive,
)
from .progress import progress_display


def audit(
    task: Annotated[
        TaskName,
        typer.Argument(
            metavar="TASK",
            parser=choice_among(TaskName),
            autocompletion=lambda: list(TaskName),
            help="What the function should do.",
        ),
    ],
    subject: Annotated[
        str,
        typer.Argument(
            metavar="FILE.py:FUNCTION",
            help="The function. With a folder, each file's function of that name.",
        ),
    ],
    chance: Annotated[bool, typer.Option("--chance", help="Include trees with chance.")] = False,
    players: Annotated[
        int | None,
        typer.Option(
            min=1, max=MOST_PLAYERS, metavar="N", help="Only this many players. Default: 2 and 3."
        ),
    ] = None,
    max_heap: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="No heap larger than this.")
    ] = None,
    nested_lists: Annotated[
        bool,
        typer.Option("--nested-lists", help="A tree is nested lists, and the players take turns."),
    ] = False,
    best_move: Annotated[
        bool, typer.Option("--best-move", help="It returns the best first move.")
    ] = False,
    heap_amount: Annotated[
        bool, typer.Option("--heap-amount", help="A Nim move is (heap, amount), with heaps from 0.")
    ] = False,
    any_move_when_lost: Annotated[
        bool,
        typer.Option("--any-move-when-lost", help="In a lost position it makes any legal move."),
    ] = False,
    misere: Annotated[
        bool, typer.Option("--misere", help="Who takes the last counter loses.")
    ] = False,
    effort: EffortOption = Effort.STANDARD,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="Time for each call of the function.")
    ] = 5,
    memory_limit: Annotated[
        int,
        typer.Option(
            metavar="MB", min=LEAST_MEMORY, help="Memory for the function. Only Linux enforces it."
        ),
    ] = 1024,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            metavar="DIR",
            help="Where the reports go. Default: none, or reports/audit for a folder.",
        ),
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Check your own solver, and find the smallest input that it gets wrong.

    A tree is a tuple of payoffs, or {"player": 0, "moves": {"a": TREE, ...}}.
    The function is given:

    \b
      backward-induction  a tree, and returns the payoffs of one outcome
      all-outcomes        a tree, and returns those of every outcome
      minimax             a zero-sum tree, and returns the first player's value
      nim-outcome         a tuple of heaps, and returns True if the mover wins
      nim-move            the same, and returns them after a winning move, or None

    The function runs in a child process. That is no security sandbox.

    Example: gamecheck audit backward-induction examples/my_solver.py:solve
    """
    from .._runtime.children import usable_cores
    from .._runtime.user_code import split_reference
    from ..auditing.audit import audit_file
    from ..auditing.feedback import audit_data, feedback_text, folder_text
    from ..auditing.submissions import TABLE, Audited, audit_folder, write_results
    from ..reporting.json_output import json_text
    from ..reporting.pages.report import HTML_REPORT
    from ..reporting.terminal import print_wrapped

    require_positive("--time-limit", time_limit)
    convention = Convention(nested_lists, best_move, heap_amount, any_move_when_lost, misere)
    request = Request(
        task, chance, players, max_heap, effort, seed, time_limit, memory_limit, convention
    )
    path, name = split_reference(subject)
    out = out or (Path("reports", "audit") if path.is_dir() else None)
    # Another task's results, or another class's, are not this job's to replace.
    outputs = out and Outputs(out, "audit", f"{task} {_seen_from(out, path)}", force=force)
    if outputs:
        outputs.allow(HTML_REPORT, TABLE)
        make_folder(outputs.folder)
    if out and path.is_dir():
        with progress_display("submissions") as progress:
            done = audit_folder(request, path, name, jobs or usable_cores(), progress, out)
        data = {
            "task": task,
            "submissions": list(map(audit_data, done.audits)),
            "not_audited": done.left,
        }
        text = folder_text(done.audits, done.left)
    else:
        with progress_display("checks") as progress:
            result = audit_file(request, path, name, progress=progress)
        data, text = audit_data(result), feedback_text(result)
        done = Audited([replace(result, subject=path.name)], {})
    try:
        if json:
            print(json_text(data))
        else:
            print_wrapped(output_console(), text)
    finally:
        if outputs:
            write_results(outputs, done)
            print(f"Wrote {HTML_REPORT}, {TABLE} and feedback in {out}", file=sys.stderr)
    if done.interrupted:
        raise typer.Exit(ExitStatus.INTERRUPTED)
    raise typer.Exit(worst_exit_status(each.exit_status for each in done.audits))


def _seen_from(out: Path, path: Path) -> str:
    """Relative where it can be, so that the two folders may move together."""
    same_drive = out.resolve().drive == path.resolve().drive
    return os.path.relpath(path.resolve(), out.resolve()) if same_drive else str(path.resolve())
