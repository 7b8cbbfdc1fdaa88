"""Hands the tasks of many checks to the workers, until all are done or the run must end."""

import pickle
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib.machinery import all_suffixes
from math import inf
from statistics import median

from ..._runtime.files import cache_folder
from ..._runtime.progress import Progress
from ..._runtime.provenance import PYTHON
from ..._runtime.user_imports import Sources
from ...errors import InputError
from ..claims import Claim
from ..evidence import Evidence, ExitStatus, Finding, Run, Status
from ..runner import checks_of, evidence_of, gather
from ..settings import Settings
from .jobs import BUDGET_SPENT, Allowance, Job, jobs_for
from .processes import run_task
from .store import Store
from .tasks import Briefing, Cut, Outcome, Task
from .workers import Workers, require_same_python

INTERRUPTED = "the run was interrupted"
_NO_WORKERS = "the cluster had no worker left"
_SECONDS_WITHOUT_WORKERS = 60
_TICK = 0.1


def run_in_shards(
    claims: Sequence[Claim],
    settings: Settings,
    workers: Workers,
    *,
    fresh: bool = False,
    progress: Progress | None = None,
) -> Run:
    """Without a budget, the records are those of `run_claims`, apart from their times."""
    files = dict.fromkeys(claim.file for claim in claims if claim.file)
    briefing = Briefing(settings, {file: Sources.of(file) for file in files})
    jobs = [job for c in claims for job in jobs_for(c, list(checks_of(c, settings)), settings)]
    with closing(Store(cache_folder(), briefing, fresh=fresh)) as store:
        schedule = _Schedule(jobs, briefing, workers, store, progress)
        with _catching_ctrl_c() as interrupted:
            cause = schedule.work(interrupted)
        evidence: defaultdict[Claim, list[Evidence]] = defaultdict(list)
        for job in jobs:
            if not job.finding:
                job.stop(cause)
            assert job.finding is not None
            evidence[job.claim].append(evidence_of(job.check, job.finding, settings, job.seconds))
        run = gather(evidence, settings)
        if not cause and run.exit_status is not ExitStatus.UNDECIDED:
            store.forget_users_claims()
    return replace(run, reused_shards=schedule.reused, interrupted=cause == INTERRUPTED)


@contextmanager
def _catching_ctrl_c() -> Iterator[threading.Event]:
    """An exception could land in the middle of adding up a shard."""
    pressed = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield pressed
        return
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


class _Schedule:
    def __init__(
        self,
        jobs: list[Job],
        briefing: Briefing,
        workers: Workers,
        store: Store,
        progress: Progress | None,
    ) -> None:
        self.reused = self._done = 0
        self._jobs, self._workers, self._store, self._progress = jobs, workers, store, progress
        self._briefing = pickle.dumps(briefing)
        self._end = time.monotonic() + (briefing.settings.budget or inf)
        self._running: dict[Future[bytes | None], tuple[Job, Task]] = {}
        self._shown = 0.0

    def work(self, interrupted: threading.Event) -> str:
        """Why it ended early, or nothing if every job is settled."""
        last_had_workers = time.monotonic()
        while unsettled := [job for job in self._jobs if not job.finding]:
            now, slots = time.monotonic(), self._workers.slots()
            last_had_workers = now if slots else last_had_workers
            if interrupted.is_set():
                return INTERRUPTED
            if now >= self._end:
                return BUDGET_SPENT
            if now - last_had_workers > _SECONDS_WITHOUT_WORKERS:
                return _NO_WORKERS
            self._show(unsettled, slots)
            ready = [job for job in unsettled if job.ready]
            if ready and len(self._running) < slots:
                left = self._end - now
                job = min(ready, key=lambda job: job.rank)
                self._start(job, job.start(Allowance(left, left * slots / len(unsettled))))
            elif self._running:
                for future in wait(self._running, _TICK, FIRST_COMPLETED).done:
                    job, task = self._running.pop(future)
                    self._store.keep(task, outcome := self._outcome(future))
                    self._finish(job, task, outcome)
            else:
                time.sleep(_TICK)
        if self._progress:
            self._progress(self._done, self._done, "")
        return ""

    def _start(self, job: Job, task: Task) -> None:
        if kept := self._store.find(task):
            self.reused += not isinstance(task.step, Cut)
            self._finish(job, task, kept)
            return
        arguments = self._workers.run, self._briefing, pickle.dumps(task)
        try:
            future = self._workers.executor.submit(run_task, *arguments)
        except Exception as error:
            future = Future()
            future.set_exception(error)
        self._running[future] = job, task

    def _finish(self, job: Job, task: Task, outcome: Outcome) -> None:
        self._done += not (isinstance(task.step, Cut) or outcome.lost)
        job.finish(task, outcome)

    def _outcome(self, future: "Future[bytes | None]") -> Outcome:
        try:
            reply = future.result()
        except (Exception, CancelledError) as error:
            if isinstance(error, ImportError) or isinstance(error.__cause__, ImportError):
                lack = error.__cause__ or error
                raise InputError(
                    f"the cluster's scheduler or a worker cannot import gamecheck: {lack}"
                ) from None
            cause = f"a shard was lost ({type(error).__name__})"
            return Outcome(Finding(Status.UNKNOWN, "", detail=cause), lost=True)
        if reply is None:
            return Outcome(Finding.broken("a worker process died of it, twice"), lost=True)
        try:
            outcome: Outcome = pickle.loads(reply)
        except Exception as error:
            return Outcome(Finding.broken(f"a worker's answer cannot be read: {error}"))
        if self._workers.remote and outcome.code:
            _require_same_code(self._store.code, outcome.code)
            # A later change to a file there could not be seen from here.
            outcome = replace(outcome, traceable=outcome.traceable and not _read_data(outcome))
        return outcome

    def _show(self, unsettled: list[Job], slots: int) -> None:
        if self._progress and time.monotonic() - self._shown > _TICK:
            self._shown = time.monotonic()
            total = self._done + max(1, sum(job.shards_left for job in unsettled))
            busy = next((job.claim.id for job, _ in self._running.values()), "")
            left = self._end - self._shown if self._end < inf else self._seconds_left(slots)
            self._progress(self._done, total, busy if slots else "waiting for a worker", left)

    def _seconds_left(self, slots: int) -> float | None:
        """A check that has not started is taken to be as slow as most of its method."""
        paces = defaultdict(list)
        for job in self._jobs:
            if job.seconds_per_place is not None:
                paces[job.check.method].append(job.seconds_per_place)
        if not paces or not slots:
            return None
        usual = {method: median(seen) for method, seen in paces.items()}
        seconds = (
            job.places_left * (job.seconds_per_place or usual.get(job.check.method, 0))
            for job in self._jobs
        )
        return sum(seconds) / slots


def _read_data(outcome: Outcome) -> bool:
    return not all(name.endswith(tuple(all_suffixes())) for name in outcome.reads)


def _require_same_code(ours: dict[str, str], theirs: dict[str, str]) -> None:
    require_same_python("a worker", theirs[PYTHON])
    differences = [
        f"{name} is {theirs.get(name)} there and {version} here"
        for name, version in ours.items()
        if theirs.get(name) != version and name != PYTHON
    ]
    if differences:
        raise InputError(
            f"a worker of the cluster runs other code: {'; '.join(differences)}."
            " Install the same versions everywhere."
        )
