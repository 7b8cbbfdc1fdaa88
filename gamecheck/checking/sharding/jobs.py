"""One check on its way through the workers: which task is next, and what the outcomes add up to."""

from collections import deque
from dataclasses import dataclass
from math import inf

from ..claims import Check, Claim
from ..deadline import OUT_OF_TIME
from ..engines.proofs import FoundProof
from ..evidence import Finding, Status
from ..settings import Settings
from ..sweeps import ONWARD, Coverage, Shard, SizeRange, Sweep
from .tasks import Address, Cut, Outcome, Task

BUDGET_SPENT = "the budget was spent"


@dataclass(frozen=True)
class Allowance:
    """The seconds that are `left` of a budget, and one growing sweep's fair `share` of them."""

    left: float = inf
    share: float = inf


class Job:
    """A check that runs whole. Work is counted in `places`, of which it has one."""

    def __init__(self, claim: Claim, check: Check, ordinal: int, settings: Settings) -> None:
        self.claim, self.check, self.settings = claim, check, settings
        self.address = Address(claim.file or claim.module, claim.id, check.method, ordinal)
        self.finding: Finding | None = None
        self.seconds = 0.0
        self.seconds_per_place: float | None = None
        self._running = 0
        self.proof: Job | None = None
        """The search for a proof, on which the length of this check's growth depends."""

    @property
    def ready(self) -> bool:
        return not (self.finding or self._running or self._waits)

    @property
    def _is_growth_next(self) -> bool:
        return True

    @property
    def _waits(self) -> bool:
        return bool(self.proof and not self.proof.finding) and self._is_growth_next

    @property
    def _is_proved(self) -> bool:
        found = self.proof.finding if self.proof and self._is_growth_next else None
        return bool(found and found.is_of_the_predicate)

    @property
    def rank(self) -> tuple[int, float]:
        """The job with the least goes next; among equals, the first."""
        return int(not isinstance(self.check, FoundProof)), 0

    @property
    def shards_left(self) -> int:
        return 0 if self.finding else 1

    @property
    def places_left(self) -> int:
        return self.shards_left

    def start(self, allowance: Allowance) -> Task:
        self._running += 1
        return Task(self.address, None, inf, self._is_proved)

    def finish(self, task: Task, outcome: Outcome) -> None:
        assert isinstance(outcome.value, Finding)
        self.seconds = self.seconds_per_place = outcome.seconds
        if outcome.lost and outcome.value.result is Status.UNKNOWN:
            self.stop(outcome.value.detail)
        else:
            self.finding = outcome.value

    def stop(self, cause: str) -> None:
        self.finding = Finding(Status.UNKNOWN, self.check.plan(self.settings), detail=cause)


class SweepJob(Job):
    """The shards of one range of sizes run side by side. The next waits for them, since they may
    settle the check.
    """

    def __init__(self, claim: Claim, check: Sweep, ordinal: int, settings: Settings) -> None:
        super().__init__(claim, check, ordinal, settings)
        self._sweep = check
        self._bound = check.bound(settings)
        self._coverage = Coverage(check, settings)
        self._size_ranges: deque[SizeRange] = deque()
        self._started = self._added = 0
        self._again: list[Shard] = []
        self._waiting: dict[Shard, Finding] = {}

    @property
    def _is_growth_next(self) -> bool:
        return bool(self._size_ranges) and self._size_ranges[0].last == ONWARD

    @property
    def _growing(self) -> bool:
        """Whether it has done what the effort asks for, and goes on only because of a budget."""
        coverage = self._coverage
        return coverage.is_complete or bool(self._sweep.reason_to_stop(coverage))

    @property
    def ready(self) -> bool:
        if self.finding or self._waits or not self._size_ranges:
            return super().ready
        return bool(self._again) or self._started < self._size_ranges[0].parts

    @property
    def rank(self) -> tuple[int, float]:
        """Cutting comes first, so that the total is known. Under a budget, the bound that will be
        complete soonest comes next, and what the effort asks for comes before any growth.
        """
        if not self.settings.budget:
            return int(bool(self._size_ranges)), 0
        places = self._places_left_in(self._size_ranges[0]) if self._size_ranges else 0
        return 1 + self._growing, self.seconds + places * (self.seconds_per_place or 0)

    def _places_left_in(self, current: SizeRange) -> int:
        return current.places - current.places * self._added // current.parts

    @property
    def shards_left(self) -> int:
        return 0 if self.finding else sum(each.parts for each in self._size_ranges) - self._added

    @property
    def places_left(self) -> int:
        if self.finding or not self._size_ranges:
            return 0
        current, *later = self._size_ranges
        return self._places_left_in(current) + sum(each.places for each in later)

    def start(self, allowance: Allowance) -> Task:
        self._running += 1
        seconds = self._seconds_left
        if self.settings.budget:
            # One hopeless size must not take it all. If it runs out, it gets longer next time.
            turn = max(allowance.share, 2 * self.seconds) if self._growing else inf
            seconds = min(seconds, allowance.left, turn)
        return Task(self.address, self._next_step(), seconds, self._is_proved)

    @property
    def _seconds_left(self) -> float:
        unlimited = self.settings.budget and self.settings.time_limit is None
        return inf if unlimited else self.settings.seconds_per_check - self.seconds

    def _next_step(self) -> Cut | Shard:
        if self._again:
            return self._again.pop()
        if self._size_ranges:
            self._started += 1
            return self._size_ranges[0].shard(self._started - 1)
        first = self._coverage.size + 1
        if first <= self._bound:
            return Cut(first, self._bound)
        further = first + first // 10
        return Cut(first, min(further, self._sweep.size_limit or further))

    def finish(self, task: Task, outcome: Outcome) -> None:
        self._running -= 1
        if self.finding:
            return
        self.seconds += outcome.seconds
        found = outcome.value
        if isinstance(found, list):
            self._size_ranges += found
        elif self._may_retry(found):
            self._again += [task.step] if isinstance(task.step, Shard) else []
        elif outcome.lost and self._growing:
            self._stop_growing(found.detail)
        elif isinstance(task.step, Shard):
            current = self._size_ranges[0]
            self.seconds_per_place = outcome.seconds * current.parts / max(current.places, 1)
            self._waiting[task.step] = found
            self._add_in_order()
        else:
            self._add(None, found)

    def _may_retry(self, found: Finding) -> bool:
        timed_out = found.result is Status.UNKNOWN and found.detail == OUT_OF_TIME
        return timed_out and bool(self.settings.budget) and self._seconds_left > 0

    def _add_in_order(self) -> None:
        current = self._size_ranges[0]
        while not self.finding and (shard := current.shard(self._added)) in self._waiting:
            self._add(shard, self._waiting.pop(shard))
            self._added += 1
        if not self.finding and self._added == current.parts:
            self._size_ranges.popleft()
            self._started = self._added = 0
            limit = self._sweep.size_limit if self.settings.budget else 0
            if onward := self._coverage.onward:
                self._size_ranges.append(onward)
            elif limit is not None and self._coverage.size >= max(limit, self._bound):
                self.finding = self._coverage.survived()

    def _add(self, shard: Shard | None, found: Finding) -> None:
        if found.result is Status.UNKNOWN and self.settings.budget and self._growing:
            self._stop_growing(found.detail)
        else:
            self.finding = self._coverage.add(shard, found)

    def _refutation_out_of_turn(self) -> Finding | None:
        """Every smaller size is complete, so its counterexample is as small as any."""
        failure = next((found for found in self._waiting.values() if found.counterexample), None)
        return self._coverage.add(None, failure) if failure else None

    def _stop_growing(self, cause: str) -> None:
        note = f"it could not go further: {cause}"
        self.finding = self._refutation_out_of_turn() or self._coverage.survived(note)

    def stop(self, cause: str) -> None:
        if refutation := self._refutation_out_of_turn():
            self.finding = refutation
        elif self._growing:
            self.finding = self._coverage.survived(f"grown until {cause}")
        elif cause == BUDGET_SPENT and self.claim.expected == "holds" and self._coverage.has_cases:
            self.finding = self._coverage.survived(
                f"{cause} short of the bound for {self.settings.effort} effort"
            )
        else:
            self.finding = self._coverage.undecided(cause)


def jobs_for(claim: Claim, checks: list[Check], settings: Settings) -> list[Job]:
    jobs: list[Job] = []
    for check in checks:
        ordinal = sum(job.check.method == check.method for job in jobs)
        if isinstance(check, Sweep):
            jobs.append(SweepJob(claim, check, ordinal, settings))
        else:
            jobs.append(Job(claim, check, ordinal, settings))
    proof = next((job for job in jobs if isinstance(job.check, FoundProof)), None)
    for job in jobs:
        job.proof = proof if job.check.grows and settings.waits_for_a_proof else None
    return jobs
