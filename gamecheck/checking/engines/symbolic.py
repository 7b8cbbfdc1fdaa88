"""The predicate itself on unknown payoffs: each path through its comparisons is run once."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ..answers import UnmetError
from ..claims import Check
from ..domains.base import Template, Templates
from ..evidence import Finding, Status
from ..forking.paths import (
    Condition,
    PathSolver,
    PathUndecided,
    Values,
    conditions_for_untaken,
)
from ..forking.unknowns import Trace, Unknown
from ..predicates import BrokenCheckError, Predicate
from ..settings import Settings
from .deadline import Deadline, OutOfTime, deadline
from .tally import Tally

_MOST_PATHS = (1_500, 12_000, 400_000)
_TOO_MANY = "the next size has too many paths for this effort"


@dataclass
class Symbolic(Check):
    method = "symbolic"

    predicate: Predicate
    templates: Templates

    def plan(self, settings: Settings) -> str:
        return self.templates.scope(settings.effort.bound(self.templates.up_to))

    def run(self, settings: Settings) -> Finding:
        search = _Search(self.predicate, self.templates, settings.effort.pick(_MOST_PATHS))
        try:
            with deadline(settings.seconds_per_check) as limit:
                return search.up_to(settings.effort.bound(self.templates.up_to), limit)
        except OutOfTime:
            cause = "time ran out"
        except PathUndecided:
            cause = "Z3 gave no answer"
        return (
            search.declined() if search.loss else search.tally.undecided(self.plan(settings), cause)
        )


class _Search:
    """Once a run has lost a formula, the search goes on only as a hunt for counterexamples."""

    def __init__(self, predicate: Predicate, templates: Templates, most_paths: int) -> None:
        self.predicate, self.templates, self.most_paths = predicate, templates, most_paths
        self.tally = Tally(predicate)
        self.loss = ""

    def up_to(self, largest: int, limit: Deadline) -> Finding:
        earlier_paths = 0
        for size in range(1, largest + 1):
            complete, paths = replace(self.tally), self.tally.cases + self.tally.unmet
            # Paths grow at least geometrically, so this size would only waste the budget.
            if earlier_paths and paths**2 > earlier_paths * self.most_paths and size > 3:
                return self._survived(complete, size - 1, _TOO_MANY)
            earlier_paths = paths
            solver = PathSolver(
                *self.templates.unknowns(size),
                integers=self.templates.integers,
                guard=limit.held_off,
            )
            for template in self.templates.of_size(size):
                for conditions, values in self._paths(template, solver):
                    if self.tally.fails(template(values)):
                        return self._refuted(template, solver, conditions, values, size)
                    if self.tally.cases + self.tally.unmet > self.most_paths:
                        return self._survived(complete, size - 1, _TOO_MANY)
        return self._survived(self.tally, largest)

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

    def _survived(self, tally: Tally, size: int, note: str = "") -> Finding:
        if self.loss:
            return self.declined()
        finding = tally.survived(Status.BOUNDED, self.templates.scope(size))
        return replace(finding, detail="; ".join(filter(None, [finding.detail, note])))

    def declined(self) -> Finding:
        detail = f"the code cannot run on unknown payoffs, so the other methods decide: {self.loss}"
        return Finding.declining(detail)
