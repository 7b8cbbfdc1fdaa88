"""A worker process: it is briefed once, and then answers each task with an outcome."""

import pickle
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty

import cloudpickle

from ..._runtime.children import Link
from ..._runtime.provenance import OwnCode, Reads
from ..._runtime.user_code import describe_exception
from ..claims import Check, Claim
from ..deadline import OUT_OF_TIME, OutOfTime, deadline
from ..evidence import Finding, Status
from ..loading import claims_in
from ..memory import Remembered, folder_of
from ..runner import checks_of, guarded
from ..sweeps import SizeRange, Sweep
from .tasks import Briefing, Cut, Outcome, Task

_IDLE_SECONDS = 600
_CUTTING_SECONDS = 1


class Worker:
    def __init__(self, briefing: Briefing, scratch: Path) -> None:
        self._settings, self._sources, self._scratch = briefing.settings, briefing.sources, scratch
        self.code = OwnCode()
        self._reads = Reads(scratch) if briefing.sources else None
        self._claims: dict[str, dict[str, Claim]] = {}

    def perform(self, task: Task) -> Outcome:
        check = self._check(task)
        start = time.perf_counter()
        value = guarded(lambda: self._step(check, task), check, self._settings)
        seconds = time.perf_counter() - start
        outcome = Outcome(value, seconds, self.code.at_start, traceable=self.code.is_unchanged())
        if self._reads and task.address.source in self._sources:
            traceable = outcome.traceable and self._reads.complete
            return replace(outcome, traceable=traceable, reads=dict(self._reads.digests))
        return outcome

    def _check(self, task: Task) -> Check:
        source = task.address.source
        if source not in self._claims:
            users = self._sources.get(source)
            claims = claims_in(str(users.locate(self._scratch)) if users else source)
            if users:
                # A counterexample may be of the user's own class.
                cloudpickle.register_pickle_by_value(sys.modules[claims[0].module])
            self._claims[source] = {claim.id: claim for claim in claims}
        claim = self._claims[source][task.address.claim_id]
        if claim.predicate and task.address.method == Remembered.method:
            # A copy of the user's file has no memory beside it, and then this declines.
            return Remembered(claim.predicate, folder_of(claim))
        checks = checks_of(claim, self._settings)
        return [c for c in checks if c.method == task.address.method][task.address.ordinal]

    def _step(self, check: Check, task: Task) -> Finding | list[SizeRange]:
        settings = replace(self._settings, is_proved=task.is_proved)
        if task.step is None or not isinstance(check, Sweep):
            return check.run(settings)
        if not isinstance(task.step, Cut):
            return check.sweep(task.step, settings, task.seconds)
        size_ranges, enough = [], time.monotonic() + _CUTTING_SECONDS
        with suppress(OutOfTime), deadline(task.seconds):
            for size_range in check.size_ranges(task.step.first, task.step.last, self._settings):
                size_ranges.append(size_range)
                # An early counterexample should not wait while huge sizes are counted.
                if time.monotonic() > enough:
                    break
        return size_ranges or Finding(Status.UNKNOWN, "", detail=OUT_OF_TIME)


def main(parent: Link) -> None:
    """Each message is bytes, which a Dask worker passes on without unpickling."""
    worker = Worker(pickle.loads(parent.receive()), parent.scratch)
    with suppress(Empty):
        while True:
            task = pickle.loads(parent.receive(_IDLE_SECONDS))
            try:
                reply = cloudpickle.dumps(worker.perform(task))
            except BaseException as error:  # Ctrl-C never reaches this process
                broken = Finding.broken(describe_exception(error))
                reply = pickle.dumps(Outcome(broken, code=worker.code.at_start))
            sys.stderr.flush()
            parent.send(reply)
