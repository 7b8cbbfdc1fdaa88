"""Checks that go through every case by size, and can be cut into shards."""

import time
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from .claims import Check
from .deadline import OUT_OF_TIME, OutOfTime, deadline
from .evidence import Finding, Status
from .settings import Settings
from .tally import survival

TOO_MANY_PATHS = "the next size has too many paths for this effort"
ONWARD = 2**62
"""As a shard's last size: it goes on for as long as its steps last."""


@dataclass(frozen=True)
class Shard:
    """The sizes `first` to `last`; of a single size, perhaps only the places `start` to `stop`."""

    first: int
    last: int
    start: int = 0
    stop: int | None = None

    @property
    def sizes(self) -> range:
        return range(self.first, self.last + 1)


@dataclass(frozen=True)
class SizeRange:
    """Several small sizes that make one shard, or a large one that makes many."""

    first: int
    last: int
    places: int
    parts: int

    def shard(self, part: int) -> Shard:
        start, stop = (self.places * n // self.parts for n in (part, part + 1))
        # The last is open-ended, so a wrong count can unbalance the shards but never drop a case.
        return Shard(self.first, self.last, start, stop if part + 1 < self.parts else None)


class Sweep(Check):
    """The cut depends on the check and the effort alone, never on the machine or the clock."""

    joins_sizes: ClassVar[bool] = True

    @abstractmethod
    def bound(self, settings: Settings) -> int:
        """The largest size at this effort."""

    @property
    @abstractmethod
    def size_limit(self) -> int | None:
        """The size beyond which there are no cases, if there is one."""

    @abstractmethod
    def scope(self, size: int, settings: Settings) -> str: ...

    @abstractmethod
    def places(self, size: int, settings: Settings) -> int:
        """How many things of this size there are to share out."""

    @property
    @abstractmethod
    def places_per_shard(self) -> int: ...

    @abstractmethod
    def sweep(self, shard: Shard, settings: Settings, seconds: float) -> Finding:
        """`bounded` only if it went through the whole shard."""

    def goes_onward(self, settings: Settings) -> bool:
        """Whether a last shard follows the bound."""
        return False

    def reason_to_stop(self, coverage: "Coverage") -> str:
        """Why this effort settles for the sizes that are complete. Empty to go on."""
        return ""

    def plan(self, settings: Settings) -> str:
        return self.scope(self.bound(settings), settings)

    def size_ranges(self, first: int, last: int, settings: Settings) -> Iterator[SizeRange]:
        def size_range(end: int) -> SizeRange:
            return SizeRange(first, end, places, max(1, -(-places // self.places_per_shard)))

        places = 0
        for size in range(first, last + 1):
            more = self.places(size, settings)
            if size > first and (places + more > self.places_per_shard or not self.joins_sizes):
                yield size_range(size - 1)
                first, places = size, 0
            places += more
        yield size_range(last)

    def run(self, settings: Settings) -> Finding:
        end = time.monotonic() + settings.seconds_per_check
        coverage = Coverage(self, settings)
        size_ranges = self.size_ranges(0, self.bound(settings), settings)
        while not coverage.is_complete:
            try:
                with deadline(end - time.monotonic()):
                    size_range = coverage.onward or next(size_ranges)
            except OutOfTime:
                return coverage.undecided(OUT_OF_TIME)
            for shard in map(size_range.shard, range(size_range.parts)):
                if found := coverage.add(
                    shard, self.sweep(shard, settings, end - time.monotonic())
                ):
                    return found
        return coverage.survived()


class Coverage:
    """What a sweep has shown so far. Shards are added in order, however they were run."""

    def __init__(self, sweep: Sweep, settings: Settings) -> None:
        self.sweep, self.settings = sweep, settings
        self.size = -1
        self.cases = self.unmet = 0
        self.completed = [(0, 0)]
        """The cases, and those outside the hypotheses, as they stood after each range of sizes."""
        self._declined: Finding | None = None
        self._bound, self._must_go_on = sweep.bound(settings), sweep.goes_onward(settings)
        self._onward: Finding | None = None

    @property
    def onward(self) -> SizeRange | None:
        """The last shard's sizes, if it is due."""
        is_due = self._must_go_on and self.size >= self._bound
        return SizeRange(self.size + 1, ONWARD, 1, 1) if is_due else None

    @property
    def is_complete(self) -> bool:
        """Whether all is done that the effort asks for."""
        return self.size >= self._bound and not self._must_go_on

    @property
    def has_cases(self) -> bool:
        """Whether any case of a complete size met the hypotheses."""
        return self.completed[-1][0] > 0

    def add(self, shard: Shard | None, finding: Finding) -> Finding | None:
        """The finding of the whole sweep, if this settles it. Without a shard, it does."""
        if finding.result is Status.ERROR:
            return finding
        self.cases += finding.cases
        self.unmet += finding.unmet
        if found := finding.counterexample:
            found = replace(found, minimal=found.minimal and not self._declined)
            return replace(finding, cases=self.cases, unmet=self.unmet, counterexample=found)
        if finding.declined:
            self._declined = self._declined or Finding.declining(finding.detail)
        whole = finding.declined or finding.result is Status.BOUNDED
        if whole and shard and shard.stop is None:
            self.size = shard.last
            if finding.reached is not None:
                self.size, self._must_go_on, self._onward = finding.reached, False, finding
            self.completed.append((self.cases, self.unmet))
        if not self.settings.budget and (reason := self.sweep.reason_to_stop(self)):
            return self.survived(reason)
        if finding.detail == TOO_MANY_PATHS:
            return self.survived(finding.detail)
        return None if whole else self.undecided(finding.detail)

    def survived(self, note: str = "") -> Finding:
        """Speaks for the complete sizes alone, and counts only their cases."""
        if self._declined:
            return self._declined
        scope = self.sweep.scope(max(self.size, 0), self.settings)
        if self._onward and self._onward.reached == self.size:
            scope, note = self._onward.scope or scope, note or self._onward.detail
        return survival(Status.BOUNDED, scope, *self.completed[-1], note)

    def undecided(self, cause: str) -> Finding:
        if self._declined:
            return self._declined
        if self.has_cases:
            cause += f"; finished: {self.sweep.scope(self.size, self.settings)}"
        plan = self.sweep.plan(self.settings)
        return Finding(Status.UNKNOWN, plan, self.cases, self.unmet, cause)
