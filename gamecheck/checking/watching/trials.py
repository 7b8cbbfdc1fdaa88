"""Runs a predicate on cases that may cost too much, and shrinks and confirms what fails."""

import inspect
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from enum import Enum, auto
from itertools import islice
from typing import Any

from ..._runtime.z3_calls import one_thread_at_a_time
from ...games import LimitError
from ..answers import Fails, UnmetError
from ..deadline import CaseClock, Deadline, case_clock
from ..evidence import Finding, Status
from ..predicates import BrokenCheckError, Predicate
from ..settings import Effort
from ..tally import Tally
from .meter import METER, TooCostly
from .reach import Reach
from .shortcuts import Shortcuts

_STEPS_TO_CONFIRM = (3_000_000, 15_000_000, 200_000_000)
_STEPS_TO_SHRINK = (1_000_000, 6_000_000, 60_000_000)
_STEPS_AROUND_A_CASE = 10
# The clock is only for work that is not counted. These are far beyond what steps take.
_SECONDS_PER_STEP, _SPARE_SECONDS, _SLOW_SECONDS = 2e-5, 3, 0.3
_STACK = 900
_TOO_LARGE = (RecursionError, MemoryError, OverflowError)


class Result(Enum):
    HOLDS = auto()
    FAILS = auto()
    UNMET = auto()
    COSTLY = auto()


class Watch(Enum):
    NOTHING = auto()
    STEPS = auto()
    BRANCHES = auto()


@contextmanager
def trials(
    predicate: Predicate, effort: Effort, limit: Deadline, watch: Watch = Watch.STEPS
) -> Iterator["Trials"]:
    reach = Reach(predicate.watched or predicate.function)
    shortcuts = Shortcuts() if predicate.is_users else None
    with ExitStack() as stack:
        stack.enter_context(one_thread_at_a_time())
        stack.callback(METER.start, sys.maxsize)
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        # The same room, however deep the caller is.
        sys.setrecursionlimit(
            max(sys.getrecursionlimit() - 1000, 0) + len(inspect.stack(0)) + _STACK
        )
        if watch is not Watch.NOTHING:
            stack.enter_context(reach.metered(with_branches=watch is Watch.BRANCHES))
            reach.forget()
        if shortcuts:
            # No answer of a fast path may stay in a table for the plain solver to find.
            stack.callback(lambda: reach.forget() if shortcuts.used_text else None)
            stack.enter_context(shortcuts.installed())
        clock = stack.enter_context(case_clock(limit, TooCostly))
        yield Trials(predicate, effort, reach, shortcuts, clock)


class Trials(Tally):
    """After each case, `steps` is its cost, and `was_slow` tells of work that was not counted."""

    def __init__(
        self,
        predicate: Predicate,
        effort: Effort,
        reach: Reach,
        shortcuts: Shortcuts | None,
        clock: CaseClock,
    ) -> None:
        super().__init__(predicate)
        self.effort, self.reach, self.shortcuts, self._clock = effort, reach, shortcuts, clock
        self.spent = self.steps = 0
        self.was_slow = False
        self.branches = METER.branches
        self._failure: tuple[Any, Fails] | None = None

    def attempt(self, case: object, most_steps: int) -> Result:
        result = self.uncounted(case, most_steps)
        self.cases += result in (Result.HOLDS, Result.FAILS)
        self.unmet += result is Result.UNMET
        self.costly += result is Result.COSTLY
        return result

    def uncounted(self, case: object, most_steps: int) -> Result:
        started = time.thread_time()
        METER.start(most_steps)
        try:
            try:
                self._clock.start(_SPARE_SECONDS + most_steps * _SECONDS_PER_STEP)
                result = self._result(case)
            finally:
                is_late = self._clock.stop()
        except TooCostly:
            result, is_late = Result.COSTLY, False
        finally:
            left, self.branches = METER.left, METER.branches
            METER.start(sys.maxsize)
        self.steps = most_steps - left + _STEPS_AROUND_A_CASE
        self.spent += self.steps
        seconds = time.thread_time() - started
        self.was_slow = seconds > _SLOW_SECONDS + self.steps * _SECONDS_PER_STEP
        # A predicate may have caught the interruption, and then its answer means nothing.
        return Result.COSTLY if left < 0 or is_late else result

    def _result(self, case: object) -> Result:
        try:
            failure = self.predicate.failure(case)
        except UnmetError:
            return Result.UNMET
        except LimitError:
            return Result.COSTLY
        except BrokenCheckError as error:
            cause = error.__cause__
            if (
                METER.left < 0
                or isinstance(cause, _TOO_LARGE)
                or "int_max_str_digits" in str(cause)
            ):
                return Result.COSTLY
            raise
        if failure is None:
            return Result.HOLDS
        self._failure = case, failure
        return Result.FAILS

    def shrunk(self, case: Any, most_steps: int) -> Any:
        """Goes on until nothing that the domain offers is both simpler and failing."""
        domain, tried = self.predicate.domain, set()
        end = self.spent + self.effort.pick(_STEPS_TO_SHRINK)

        def rank(each: Any) -> tuple[int, int, str]:
            text = repr(each)
            self.spent += 10 + len(text) // 5
            return domain.size(each), len(text), text

        best, others = rank(case), iter(domain.smaller(case))
        while self.spent < end and (offered := list(islice(others, 1))):
            (other,) = offered
            self.spent += 1
            if domain.contains(other) and (own := rank(other)) < best and hash(own) not in tried:
                tried.add(hash(own))
                if self._still_fails(other, most_steps):
                    case, best, others = other, own, iter(domain.smaller(other))
        return case

    def _still_fails(self, case: object, most_steps: int) -> bool:
        """A case on which the predicate raises is no counterexample, and must not hide one."""
        try:
            return self.uncounted(case, most_steps) is Result.FAILS
        except BrokenCheckError:
            return False

    @property
    def _used(self) -> str:
        return self.shortcuts.used_text if self.shortcuts else ""

    def with_shortcuts(self, scope: str) -> str:
        return f"{scope}, by {self._used}" if self._used else scope

    def last_failure(self, scope: str) -> Finding | None:
        """For a check whose time ran out while it was shrinking or confirming."""
        if self._failure is None:
            return None
        return self._refutation(*self._failure, scope, self._used, minimal=False)

    def refuted(self, case: object, scope: str, *, minimal: bool) -> Finding:
        """The plain solver has the last word, where it can reach the case."""
        steps, confirmer = self.effort.pick(_STEPS_TO_CONFIRM), ""
        result = self.uncounted(case, 100 * steps)
        if result is Result.FAILS and self.shortcuts and self._used:
            self.shortcuts.is_on = False
            self.reach.forget()
            if (plain := self.uncounted(case, steps)) is Result.COSTLY:
                confirmer = self._used
            else:
                result = plain
        failure = self._failure[1] if self._failure and result is Result.FAILS else None
        return self._refutation(case, failure, scope, confirmer, minimal=minimal)

    def _refutation(
        self, case: object, failure: Fails | None, scope: str, confirmer: str, *, minimal: bool
    ) -> Finding:
        scope = self.with_shortcuts(scope)
        found = self.predicate.counterexample(case, failure, scope, minimal=minimal)
        found = replace(found, confirmed_by=confirmer or found.confirmed_by)
        return Finding(Status.REFUTED, scope, self.cases, self.unmet, "", found, costly=self.costly)
