"""Every case in order of size, so that the first failure is a smallest one."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..deadline import OUT_OF_TIME, OutOfTime, deadline
from ..evidence import Finding, Status
from ..predicates import Predicate
from ..settings import Settings
from ..sweeps import ONWARD, Shard, Sweep
from ..tally import Tally
from ..watching.trials import Result, Trials, trials

_STEPS = (600_000, 12_000_000, 200_000_000)
_STEPS_PER_SIZE = 20
_CASES_TO_JUDGE_A_SIZE = 300
_PATIENCE = 2
"""A size is given up at once if it would take over so many times the steps that are left."""
_SECONDS_PER_STEP, _SPARE_SECONDS = 5e-6, 5


@dataclass
class Enumeration(Sweep):
    method = "enumeration"
    grows = True

    predicate: Predicate

    def bound(self, settings: Settings) -> int:
        return self.predicate.domain.at(settings.effort).largest_size(settings.effort)

    @property
    def size_limit(self) -> int | None:
        return self.predicate.domain.size_limit

    def scope(self, size: int, settings: Settings) -> str:
        return self.predicate.domain.at(settings.effort).scope_up_to(size)

    def places(self, size: int, settings: Settings) -> int:
        return self.predicate.domain.at(settings.effort).places(size)

    @property
    def places_per_shard(self) -> int:
        return self.predicate.domain.places_per_shard

    def goes_onward(self, settings: Settings) -> bool:
        domain, limit = self.predicate.domain, self.size_limit
        has_more = limit is None or limit > self.bound(settings)
        return self.predicate.is_users and has_more and not domain.has_fixed_bound

    def sweep(self, shard: Shard, settings: Settings, seconds: float) -> Finding:
        if shard.last == ONWARD:
            return self._onward(shard.first, settings, seconds)
        domain = self.predicate.domain.at(settings.effort)
        tally = Tally(self.predicate)
        try:
            with deadline(seconds):
                for size in shard.sizes:
                    for case in domain.cases_between(size, shard.start, shard.stop):
                        if tally.fails(case):
                            return tally.refuted(case, domain.scope_up_to(size), minimal=True)
        except OutOfTime:
            return tally.undecided("", OUT_OF_TIME)
        return tally.swept()

    def _onward(self, first: int, settings: Settings, seconds: float) -> Finding:
        """To run out of steps or of time here only ends the growth."""
        so_far, runs = Finding(Status.BOUNDED, "", reached=first - 1), None
        try:
            with deadline(seconds) as limit, trials(self.predicate, settings.effort, limit) as runs:
                for so_far in self._sizes(first, runs, settings):  # noqa: B007
                    pass
        except OutOfTime:
            failure = runs and runs.last_failure(self.scope((so_far.reached or 0) + 1, settings))
            return failure or replace(so_far, detail=f"it could not go further: {OUT_OF_TIME}")
        return so_far

    def _sizes(self, first: int, runs: Trials, settings: Settings) -> Iterator[Finding]:
        """What is known after each size."""
        domain, steps = (
            self.predicate.domain.at(runs.effort),
            settings.effort_of_growth.pick(_STEPS),
        )
        end = time.thread_time() + _SPARE_SECONDS + steps * _SECONDS_PER_STEP
        for size in range(first, ONWARD if self.size_limit is None else self.size_limit + 1):
            before = runs.spent
            runs.spent += _STEPS_PER_SIZE
            for done, case in enumerate(domain.cases(size)):
                runs.spent += domain.steps_per_case
                result = runs.attempt(case, max(steps - runs.spent, 0))
                if result is Result.FAILS:
                    yield runs.refuted(case, domain.scope_up_to(size), minimal=True)
                if result in (Result.FAILS, Result.COSTLY) or time.thread_time() > end:
                    return
                if done == _CASES_TO_JUDGE_A_SIZE:
                    affordable = _PATIENCE * done * (steps - before) // (runs.spent - before)
                    if domain.has_more_places(size, affordable):
                        return
            scope = runs.with_shortcuts(domain.scope_up_to(size))
            yield Finding(Status.BOUNDED, scope, runs.cases, runs.unmet, reached=size)
            if runs.spent > steps:
                return
