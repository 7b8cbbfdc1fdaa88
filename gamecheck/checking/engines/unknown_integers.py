"""The predicate itself on unknown heaps or integers: each path through its tests is run once."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import z3

from ..._runtime.user_imports import users_namespaces
from ..._runtime.z3_calls import decide
from ..claims import Check
from ..deadline import OUT_OF_TIME, Deadline, OutOfTime, deadline
from ..domains.base import Layout
from ..evidence import Finding, Status
from ..predicates import BrokenCheckError, Predicate
from ..settings import Settings
from ..symbolic.integers import Path, UnknownInt, nim_sums_by_xor
from ..symbolic.unknowns import disguised_from_type
from ..watching.trials import Result, Trials, trials

_LONGEST = (3, 5, 7)
_MOST_PATHS = (100, 800, 20_000)
# In Z3's own units of work, so that a slow machine gives the same result.
_WORK = (3_000_000, 25_000_000, 800_000_000)
_STEPS_PER_PATH = 30_000
_MOST_PINNED_PATHS = 40
_BITS = (64, 12)
"""The second is for arithmetic that is too hard on the first."""


class _Stopped(Exception):
    """Some path was left out, for the reason given."""


class _TooHard(_Stopped):
    pass


@dataclass
class UnknownIntegers(Check):
    method = "symbolic"

    predicate: Predicate

    def plan(self, settings: Settings) -> str:
        return _scope(self.predicate, settings.effort.pick(_LONGEST), _BITS[0])

    def run(self, settings: Settings) -> Finding:
        try:
            with (
                deadline(settings.seconds_per_check) as limit,
                trials(self.predicate, settings.effort, limit) as runs,
            ):
                for bits in _BITS:
                    search = _Search(runs, limit, bits)
                    if not (finding := search.finding()).declined or not search.was_too_hard:
                        break
                return finding
        except OutOfTime:
            return Finding(Status.UNKNOWN, self.plan(settings), detail=OUT_OF_TIME)


def _scope(predicate: Predicate, longest: int, bits: int) -> str:
    return f"all {predicate.domain.layouts_scope(longest)}, with numbers below 2^{bits}"


class _Search:
    """After a failure it goes on among smaller cases only, so that the last one is the smallest."""

    def __init__(self, runs: Trials, limit: Deadline, bits: int) -> None:
        self.runs, self.limit, self.bits = runs, limit, bits
        self.domain = runs.predicate.domain
        self.namespaces = users_namespaces(runs.predicate.function)
        self.paths_left, self.pinned_left = runs.effort.pick(_MOST_PATHS), _MOST_PINNED_PATHS
        self.work_left = runs.effort.pick(_WORK)
        self.failing: list[Any] = []
        self.was_too_hard = False
        # In a shared context, the values would depend on what the process solved before.
        self.context = z3.Context()

    def finding(self) -> Finding:
        runs, longest, counts, cause = self.runs, None, (0, 0), ""
        runs.cases = runs.unmet = 0
        try:
            for length in range(runs.effort.pick(_LONGEST) + 1):
                had_unknowns = [self._explore(each) for each in self.domain.layouts(length) or ()]
                if any(had_unknowns):
                    longest, counts = length, (runs.cases, runs.unmet)
                    is_covered = bool(self.failing)
        except _Stopped as stopped:
            cause, self.was_too_hard = str(stopped), isinstance(stopped, _TooHard)
        if self.failing:
            minimal = longest is not None and is_covered
            scope = _scope(runs.predicate, longest if minimal and longest else length, self.bits)
            best = runs.shrunk(self.failing[-1], _STEPS_PER_PATH)
            return runs.refuted(best, scope, minimal=minimal)
        if longest is None or not counts[0]:
            cause = cause or "no case within its reach meets the hypotheses"
            return Finding.declining(
                f"the code cannot run on unknown numbers, so the other methods decide: {cause}"
            )
        scope = runs.with_shortcuts(_scope(runs.predicate, longest, self.bits))
        return Finding(Status.BOUNDED, scope, *counts, cause and f"it went no further, as {cause}")

    def _explore(self, layout: Layout) -> bool:
        """Whether the layout has any unknown."""
        start = Path(self.context, self.bits)
        self.size: Any = self.domain.size(layout(start.unknown))
        self.unknowns, self.ranges = start.unknowns, start.ranges
        pending: list[list[z3.BoolRef]] = [[]]
        while pending:
            conditions = pending.pop()
            if (values := self._values(conditions, self._smallest_failing())) is None:
                continue
            path, result = self._follow(layout, values, conditions)
            pending += path.untaken(len(conditions))
            if result is Result.FAILS:
                values = self._least(layout, path.taken, values)
                if self._follow(layout, values, path.taken)[1] is Result.FAILS:
                    self.failing.append(_case(layout, values))
        return bool(self.unknowns)

    def _smallest_failing(self) -> int | None:
        return self.domain.size(self.failing[-1]) if self.failing else None

    def _follow(
        self, layout: Layout, values: list[int], conditions: list[z3.BoolRef]
    ) -> tuple[Path, Result]:
        """The run on unknowns goes first, as it refuses to build a table of a huge length."""
        self.paths_left -= 1
        if self.paths_left < 0:
            raise _Stopped("it has too many paths for this effort")
        path = Path(self.context, self.bits, values, conditions)
        self.runs.reach.forget()
        try:
            with disguised_from_type(self.namespaces), nim_sums_by_xor(self.namespaces):
                traced = self.runs.uncounted(layout(path.unknown), _STEPS_PER_PATH)
        except BrokenCheckError:
            traced = None
        finally:
            path.is_over = True
            self.runs.reach.forget()
        self.pinned_left -= bool(path.pinned)
        if traced is Result.COSTLY or self.pinned_left < 0:
            raise _Stopped(path.pinned or "it takes too many steps")
        result = self.runs.attempt(_case(layout, values), 30 * _STEPS_PER_PATH)
        followed = len(path.taken) >= len(conditions) and all(map(z3.eq, conditions, path.taken))
        if result is not traced or not followed:
            self.failing += [_case(layout, values)] * (result is Result.FAILS)
            raise _Stopped(
                path.pinned or "it does not treat unknowns as it does numbers, or not on every run"
            )
        return path, result

    def _least(self, layout: Layout, conditions: list[z3.BoolRef], values: list[int]) -> list[int]:
        self.failing.append(_case(layout, values))
        low = 0
        while low < (size := self.domain.size(_case(layout, values))):
            middle = min((low + size) // 2, 2 * low + 16)
            if (less := self._values(conditions, middle + 1)) is None:
                low = middle + 1
            else:
                values = less
        return values

    def _values(self, conditions: list[z3.BoolRef], size_below: int | None) -> list[int] | None:
        smaller: list[z3.BoolRef] = []
        if size_below is not None and type(self.size) is UnknownInt:
            smaller = [self.size.is_below(size_below)]
        elif size_below is not None and self.size >= size_below:
            return None
        if self.work_left <= 0:
            raise _TooHard("its arithmetic is too hard for Z3 at this effort")
        with self.limit.held_off():
            solver = z3.SolverFor("QF_BV", ctx=self.context)
            solver.set(rlimit=self.work_left)
            solver.add(*self.ranges, *conditions, *smaller)
            before = _work(solver)
            answer = decide(solver)
            self.work_left -= _work(solver) - before
            if answer == z3.unsat:
                return None
            if answer != z3.sat:
                raise _TooHard("its arithmetic is too hard for Z3 at this effort")
            model = solver.model()
            return [model.eval(u, model_completion=True).as_signed_long() for u in self.unknowns]


def _work(solver: z3.Solver) -> int:
    return int(
        dict(solver.statistics()[n] for n in range(len(solver.statistics()))).get("rlimit count", 0)
    )


def _case(layout: Layout, values: list[int]) -> Any:
    remaining: Iterator[int] = iter(values)
    return layout(lambda *_: next(remaining))
