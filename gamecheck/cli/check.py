"""`gamecheck check`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .._runtime.files import make_folder
from .._runtime.outputs import Outputs
from ..checking.settings import Effort, Settings
from ..errors import InputError, did_you_mean
from .common import (
    EffortOption,
    ForceOption,
    FreshOption,
    JobsOption,
    JsonOption,
    RescaleOption,
    SeedOption,
    complete_id,
    output_console,
    require_positive,
    seconds_in,
)
from .game_input import tree_named
from .progress import progress_display

if TYPE_CHECKING:
    from ..checking.claims import Claim
    from ..checking.evidence import Run

_PARTIAL = Path("reports", "partial")


def check(
    targets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TARGET",
            help="Ids, prefixes such as 'bouton', or your own .py files. Default: all.",
            autocompletion=complete_id,
        ),
    ] = None,
    game: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE...", help="Check the theorems on these game files instead."),
    ] = None,
    effort: EffortOption = Effort.STANDARD,
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Use only this method, such as 'proof'. Repeatable."),
    ] = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on the Dask cluster that has this scheduler."),
    ] = None,
    budget: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Grow every bound until this time is spent, as in 10m."),
    ] = None,
    fresh: FreshOption = False,
    time_limit: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Time for each check; one that runs out is unknown."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            metavar="DIR",
            help="Where the reports go. Default: reports, or reports/partial for a selection.",
        ),
    ] = None,
    certificates: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the proofs here, for `gamecheck verify`."),
    ] = None,
    rescale: RescaleOption = False,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Check claims, and report the status that each has earned.

    Example: gamecheck check bouton false.misere-xor --effort quick
    """
    from ..catalogue import select
    from ..checking.sharding.schedule import run_in_shards
    from ..checking.sharding.workers import workers_for
    from ..logic.certificates import certificate_outputs, withdraw_certificates
    from ..reporting.json_output import json_text, run_data
    from ..reporting.saving import keep_counterexample, report_outputs, write_reports
    from ..reporting.terminal import print_run

    require_positive("--time-limit", time_limit)
    seconds = None if budget is None else seconds_in("--budget", budget)
    names, files = _names_and_files(targets or [], game or [])
    claims = select(names)
    if files:
        claims = _theorems_among(claims)
    available = sorted({name for claim in claims for name in claim.methods})
    for name in method or ():
        if files or name not in available:
            choices = (
                "--game has one method" if files else f"these claims have {', '.join(available)}"
            )
            hint = did_you_mean(name, [] if files else available)
            raise InputError(f"there is no method {name!r} to choose: {choices}.{hint}")
    games = tuple((str(file), tree_named(str(file), None, rescale)) for file in files)
    folder = out or (_PARTIAL if names or files or method else Path("reports"))
    reports = report_outputs(folder, force=force)
    proofs = certificates and certificate_outputs(certificates, force=force)
    make_folder(folder)

    settings = Settings(effort, seed, time_limit, games, tuple(method or ()), seconds, rescale)
    with workers_for(jobs, scheduler) as workers, progress_display("shards") as progress:
        if proofs:
            withdraw_certificates(proofs)
        run = run_in_shards(claims, settings, workers, fresh=fresh, progress=progress)
    run = replace(run, brief=not names)
    if run.interrupted and not out:
        reports = report_outputs(folder := _PARTIAL, force=force)

    records = {record.target: record for record in run.records}
    saved = {
        c.target: keep_counterexample(c, records[c.target], settings)
        for c in claims
        if c.target in records and not games
    }
    try:
        if json:
            print(json_text(run_data(run)))
        else:
            print_run(output_console(), run, saved)
    finally:
        # Even if whoever was reading has gone.
        write_reports(reports, run)
        print(
            f"Wrote report.html, counterexamples.md and results.json in {folder}", file=sys.stderr
        )
        if proofs and not run.interrupted:
            _certify(proofs, claims, run)
    raise typer.Exit(run.exit_status)


def _certify(outputs: Outputs, claims: "list[Claim]", run: "Run") -> None:
    from ..checking.engines.proofs import found_proof, lemmas_of
    from ..logic.certificates import write_certificates

    proved = {record.target for record in run.records if record.has_kernel_proof}
    theorems = []
    for claim in (each for each in claims if each.target in proved):
        found = found_proof(claim, run.settings)
        lemmas = [found.lemma] if found and found.lemma else lemmas_of(claim)
        theorems += [(claim.public_id, lemma) for lemma in lemmas]
        if not lemmas:
            print(f"No certificate for {claim.id}: its proof was not found again", file=sys.stderr)
    if not theorems:
        print("No certificates were written, as none of these claims has a proof", file=sys.stderr)
        return
    steps = write_certificates(outputs, theorems)
    print(f"Wrote certificates for {steps:,} steps in {outputs.folder}", file=sys.stderr)


def _names_and_files(targets: list[str], games: list[Path]) -> tuple[list[str], list[Path]]:
    """An option takes one value, so in `--game a.efg b.efg` the second arrives as a target."""
    from ..formats.reading import is_game_file

    def is_file(word: str) -> bool:
        return is_game_file(word) or (
            bool(games) and Path(word).is_file() and not word.lower().endswith(".py")
        )

    files = [*games, *(Path(word) for word in targets if is_file(word))]
    return [word for word in targets if not is_file(word)], list(dict.fromkeys(files))


def _theorems_among(claims: "list[Claim]") -> "list[Claim]":
    """One game can neither confirm nor be expected to refute a false claim, and the proofs'
    definitions can be run on tiny games only.
    """
    holding = (claim for claim in claims if claim.expected == "holds")
    if theorems := [claim for claim in holding if not claim.target.startswith("definitions.")]:
        return theorems
    raise InputError("--game checks theorems, and only false claims or definitions were named")
