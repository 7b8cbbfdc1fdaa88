"""`gamecheck check`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..checking.settings import Effort, Settings
from ..errors import InputError
from ..files import make_folder, write_whole
from .common import EffortOption, JsonOption, output_console

if TYPE_CHECKING:
    from ..checking.claims import Claim


def check(
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="TARGET", help="Ids, or prefixes such as 'bouton'. Default: all."),
    ] = None,
    game: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE...", help="Check the theorems on these .efg games instead."),
    ] = None,
    effort: EffortOption = Effort.STANDARD,
    seed: Annotated[int, typer.Option(help="The seed for random cases.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes to use. Default: one per core.")
    ] = None,
    time_limit: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Time for each check; one that runs out is unknown."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Where the reports go. Default: reports, or reports/partial for a selection.",
        ),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Check claims, and report the status that each has earned.

    Example: gamecheck check bouton false.misere-xor --effort quick
    """
    from ..catalogue import select
    from ..checking.runner import run_claims
    from ..formats.efg import read_efg
    from ..reporting.json_output import json_text, run_data
    from ..reporting.markdown import counterexample_report
    from ..reporting.terminal import print_run

    if time_limit is not None and not time_limit > 0:
        raise InputError(f"--time-limit must be more than 0 seconds, not {time_limit:g}")
    names, files = _names_and_files(targets or [], game or [])
    claims = select(names)
    if files:
        claims = _theorems_among(claims)
    games = tuple((str(file), read_efg(file)) for file in files)
    folder = out or (Path("reports", "partial") if names or files else Path("reports"))
    make_folder(folder)

    settings = Settings(effort, seed, time_limit, games)
    with _progress() as progress:
        run = run_claims(claims, settings, jobs=jobs or os.cpu_count() or 1, progress=progress)

    results = json_text(run_data(run))
    if json:
        print(results)
    else:
        print_run(output_console(), run)
    write_whole(folder / "counterexamples.md", counterexample_report(run.records))
    write_whole(folder / "results.json", results + "\n")
    print(f"Wrote counterexamples.md and results.json in {folder}", file=sys.stderr)
    raise typer.Exit(run.exit_status)


def _names_and_files(targets: list[str], games: list[Path]) -> tuple[list[str], list[Path]]:
    """An option takes one value, so in `--game a.efg b.efg` the second arrives as a target."""

    def is_file(word: str) -> bool:
        return word.lower().endswith(".efg") or (bool(games) and Path(word).is_file())

    files = [*games, *(Path(word) for word in targets if is_file(word))]
    return [word for word in targets if not is_file(word)], list(dict.fromkeys(files))


def _theorems_among(claims: "list[Claim]") -> "list[Claim]":
    """One game can neither confirm nor be expected to refute a false claim."""
    if theorems := [claim for claim in claims if claim.expected == "holds"]:
        return theorems
    raise InputError("--game checks theorems, and only false claims were named")


@contextmanager
def _progress() -> Iterator[Callable[[int, int, str], None]]:
    """A bar on a terminal; elsewhere, a line at each tenth of the way."""
    if not sys.stderr.isatty():

        def log(done: int, total: int, _: str) -> None:
            if done * 10 // total > (done - 1) * 10 // total:
                print(f"{done} of {total} checks done", file=sys.stderr, flush=True)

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
