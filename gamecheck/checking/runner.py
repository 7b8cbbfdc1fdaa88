"""Runs the checks of many claims, in this process or in several."""

import multiprocessing
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout

from ..games.impartial import LimitError
from ..user_code import describe_exception
from .claims import Check, Claim
from .engines.game_files import OnGameFile
from .evidence import Evidence, Finding, Record, Run, Skip, Status
from .loading import claims_in
from .memory import Remembered, folder_of
from .predicates import BrokenCheckError
from .settings import Effort, Settings

Progress = Callable[[int, int, str], None]
"""Told how many checks are done, of how many, and the id of the claim just checked."""


def check(
    claim: Claim, *, effort: str = "standard", seed: int = 0, time_limit: float | None = None
) -> Record:
    """Runs every check of one claim, in this process."""
    settings = Settings(Effort(effort), seed, time_limit)
    return claim.record([run_check(each, settings) for each in checks_of(claim, settings)])


def run_claims(
    claims: Sequence[Claim], settings: Settings, *, jobs: int = 1, progress: Progress | None = None
) -> Run:
    """The records are the same, apart from their times, for any number of jobs."""
    tasks = [(claim, n) for claim in claims for n in range(len(checks_of(claim, settings)))]
    done: dict[tuple[Claim, int], Evidence] = {}
    run_tasks = _in_processes if jobs > 1 and len(tasks) > 1 else _in_turn
    for task, evidence in run_tasks(tasks, settings, jobs):
        done[task] = evidence
        if progress:
            progress(len(done), len(tasks), task[0].id)

    gathered: dict[Claim, list[Evidence]] = {}
    skipped = []
    for claim, n in tasks:
        finding = done[claim, n].finding
        if settings.games and finding.declined:
            skipped.append(Skip(claim.id, settings.games[n][0], finding.detail))
        else:
            gathered.setdefault(claim, []).append(done[claim, n])
    return Run(settings, [claim.record(found) for claim, found in gathered.items()], skipped)


def run_check(check: Check, settings: Settings) -> Evidence:
    start = time.perf_counter()
    try:
        # Standard output is kept for the results, whatever a predicate prints.
        with redirect_stdout(sys.stderr):
            finding = check.run(settings)
    except LimitError as limit:
        finding = Finding(Status.UNKNOWN, check.plan(settings), detail=str(limit))
    except Exception as error:
        cause = str(error) if isinstance(error, BrokenCheckError) else describe_exception(error)
        finding = Finding(Status.ERROR, "nothing was shown", detail=cause)
    return _evidence(check, finding, settings, time.perf_counter() - start)


def _evidence(check: Check, finding: Finding, settings: Settings, seconds: float) -> Evidence:
    seed = settings.seed if check.seeded else None
    return Evidence(check.method, check.subject, finding, seconds, seed, check.lemma)


def checks_of(claim: Claim, settings: Settings) -> Sequence[Check]:
    if settings.games:
        return (
            [OnGameFile(claim.predicate, *file) for file in settings.games]
            if claim.predicate
            else []
        )
    if settings.methods:
        return [check for check in claim.checks if check.method in settings.methods]
    if claim.predicate and claim.file and folder_of(claim).is_dir():
        return [Remembered(claim.predicate, folder_of(claim)), *claim.checks]
    return claim.checks


_Task = tuple[Claim, int]


def _in_turn(tasks: list[_Task], settings: Settings, _: int) -> Iterator[tuple[_Task, Evidence]]:
    for claim, n in tasks:
        yield (claim, n), run_check(checks_of(claim, settings)[n], settings)


def _in_processes(
    tasks: list[_Task], settings: Settings, jobs: int
) -> Iterator[tuple[_Task, Evidence]]:
    # Spawned, not forked: every platform has it, and a fork would copy other threads' locks.
    context = multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(min(jobs, len(tasks)), context, _start_worker, (settings,)) as pool:
        try:
            futures = {
                pool.submit(_run_by_name, claim.file or claim.module, claim.id, n): (claim, n)
                for claim, n in tasks
            }
            for future in as_completed(futures):
                claim, n = futures[future]
                try:
                    evidence = future.result()
                except BrokenProcessPool:
                    lost = Finding(
                        Status.ERROR, "nothing was shown", detail="a worker process died"
                    )
                    evidence = _evidence(checks_of(claim, settings)[n], lost, settings, 0)
                yield (claim, n), evidence
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


_worker_settings = Settings()


def _start_worker(settings: Settings) -> None:
    global _worker_settings
    _worker_settings = settings
    # Ctrl-C reaches every process; the parent alone answers it, by ending the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run_by_name(source: str, claim_id: str, n: int) -> Evidence:
    (claim,) = (claim for claim in claims_in(source) if claim.id == claim_id)
    return run_check(checks_of(claim, _worker_settings)[n], _worker_settings)
