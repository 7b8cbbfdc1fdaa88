"""The predicate itself on unknown payoffs: each path through its comparisons is run once."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from ..._runtime.user_imports import users_namespaces
from ..answers import UnmetError
from ..deadline import OUT_OF_TIME, Deadline, OutOfTime, deadline
from ..domains.base import Template, Templates
from ..evidence import Finding
from ..predicates import BrokenCheckError, Predicate
from ..settings import PerEffort, Settings
from ..sweeps import TOO_MANY_PATHS, Coverage, Shard, Sweep
from ..symbolic.paths import Condition, PathSolver, PathUndecided, Values, conditions_for_untaken
from ..symbolic.unknowns import Trace, Unknown, disguised_from_type
from ..tally import Tally

_MOST_PATHS = (1_500, 12_000, 400_000)
_TEMPLATES_TO_JUDGE = 8


@dataclass
class Symbolic(Sweep):
    method = "symbolic"
    joins_sizes = False
    places_per_shard = 120

    predicate: Predicate
    templates: Templates
    most_paths: PerEffort[int] = _MOST_PATHS

    def bound(self, settings: Settings) -> int:
        return self.templates.largest_size(settings.effort)

    @property
    def size_limit(self) -> int | None:
        return self.predicate.domain.size_limit

    def scope(self, size: int, settings: Settings) -> str:
        return self.templates.scope(size)

    def places(self, size: int, settings: Settings) -> int:
        return sum(1 for _ in self.templates.of_size(size))

    def reason_to_stop(self, coverage: Coverage) -> str:
        if coverage.size >= self.bound(coverage.settings):
            return ""
        most = coverage.settings.effort.pick(self.most_paths)
        earlier, paths = map(sum, [(0, 0), *coverage.completed][-2:])
        # Paths grow at least geometrically, so the next size would only waste the allowance.
        hopeless = coverage.size >= 3 and earlier and paths**2 > earlier * most
        return TOO_MANY_PATHS if hopeless or coverage.cases + coverage.unmet > most else ""

    def sweep(self, shard: Shard, settings: Settings, seconds: float) -> Finding:
        most_paths = inf if settings.budget else settings.effort.pick(self.most_paths)
        search = _Search(self.predicate, self.templates, most_paths)
        try:
            with deadline(seconds) as limit:
                return search.through(shard, limit)
        except OutOfTime:
            cause = OUT_OF_TIME
        except PathUndecided:
            cause = "Z3 gave no answer"
        return search.declined() if search.loss else search.tally.undecided("", cause)


class _Search:
    """Once a run has lost a formula, the search goes on only as a hunt for counterexamples."""

    def __init__(self, predicate: Predicate, templates: Templates, most_paths: float) -> None:
        self.predicate, self.templates, self.most_paths = predicate, templates, most_paths
        self.tally = Tally(predicate)
        self.loss = ""
        self.namespaces = users_namespaces(predicate.function)

    def through(self, shard: Shard, limit: Deadline) -> Finding:
        (size,) = shard.sizes
        if not size:
            return self.tally.swept()
        solver = PathSolver(
            *self.templates.unknowns(size), integers=self.templates.integers, guard=limit.held_off
        )
        templates = list(self.templates.of_size(size))
        for done, template in enumerate(templates[shard.start : shard.stop]):
            paths = self.tally.cases + self.tally.unmet
            # At this rate the size would be given up anyway, after far longer.
            if done >= _TEMPLATES_TO_JUDGE and paths * len(templates) > 2 * done * self.most_paths:
                return self.declined() if self.loss else self.tally.undecided("", TOO_MANY_PATHS)
            for conditions, values in self._paths(template, solver):
                if self.tally.fails(template(values)):
                    return self._refuted(template, solver, conditions, values, size)
                if self.tally.cases + self.tally.unmet > self.most_paths:
                    return (
                        self.declined() if self.loss else self.tally.undecided("", TOO_MANY_PATHS)
                    )
        return self.declined() if self.loss else self.tally.swept()

    def _paths(
        self, template: Template, solver: PathSolver
    ) -> Iterator[tuple[list[Condition], Values]]:
        """Payoffs for each path. The caller runs them as plain numbers before they are traced."""
        pending: list[list[Condition]] = [[]]
        while pending:
            conditions = pending.pop()
            if (values := solver.values(conditions)) is None:
                continue
            unmet_before = self.tally.unmet
            yield conditions, values
            trace = self._traced(template, values, met=self.tally.unmet == unmet_before)
            followed = [(branch.form, branch.taken) for branch in trace.branches[: len(conditions)]]
            if followed == conditions:
                pending += conditions_for_untaken(trace.branches, len(conditions))
            else:
                trace.loss = trace.loss or "it does not make the same comparisons on every run"
            self.loss = self.loss or trace.loss

    def _traced(self, template: Template, values: Values, *, met: bool) -> Trace:
        trace = Trace(self.templates.integers)
        numbers = (int(value) if trace.integers else value for value in values)
        unknowns = [Unknown(trace, ((n, 1),), value) for n, value in enumerate(numbers)]
        try:
            with disguised_from_type(self.namespaces):
                agrees = self.predicate.failure(template(unknowns)) is None and met
        except UnmetError:
            agrees = not met
        except BrokenCheckError:
            agrees = False
        if not agrees:
            trace.loss = trace.loss or "it treats unknown payoffs differently from numbers"
        return trace

    def _refuted(
        self,
        template: Template,
        solver: PathSolver,
        conditions: list[Condition],
        values: Values,
        size: int,
    ) -> Finding:
        with suppress(UnmetError, PathUndecided):
            simple = solver.simple_values(conditions)
            if simple and self.predicate.failure(template(simple)) is not None:
                values = simple
        return self.tally.refuted(
            template(values), self.templates.scope(size), minimal=not self.loss
        )

    def declined(self) -> Finding:
        detail = f"the code cannot run on unknown payoffs, so the other methods decide: {self.loss}"
        return replace(Finding.declining(detail), cases=self.tally.cases, unmet=self.tally.unmet)
