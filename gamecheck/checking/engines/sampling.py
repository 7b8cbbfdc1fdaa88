"""Random cases from Hypothesis."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from math import log2
from typing import Any

import hypothesis

from ..claims import Check
from ..deadline import OUT_OF_TIME, OutOfTime, deadline
from ..domains import Domain
from ..evidence import Finding, Status
from ..predicates import Predicate
from ..settings import Bound, Settings
from ..watching.trials import Result, Trials, Watch, trials

SAMPLES = (50, 200, 5000)
STRATEGY_SAMPLES = (200, 2000, 50_000)
"""For a user's strategy, which no other method can search."""

_SHRINK_ATTEMPTS = (300, 2000, 20_000)
_STEPS_PER_CASE = (50_000, 200_000, 2_000_000)
_MOST_TARGETS = 6

_DRAWN: dict[tuple[str, int, int], list[Any]] = {}
"""Drawing a case takes longer than checking it, and many built-in claims draw the same ones."""


class _Falsified(Exception):
    pass


class _Enough(BaseException):
    """Stops Hypothesis, which can go on shrinking a large case for minutes."""


@dataclass
class Sampling(Check):
    method = "hypothesis"
    seeded = True

    predicate: Predicate
    samples: Bound = SAMPLES

    def plan(self, settings: Settings) -> str:
        return f"random {self.predicate.domain.sampled_scope}"

    def run(self, settings: Settings) -> Finding:
        scope, domain, effort = self.plan(settings), self.predicate.domain, settings.effort
        samples, runs = effort.bound(self.samples), None
        steps, watch = (
            effort.pick(_STEPS_PER_CASE),
            Watch.STEPS if domain.is_listed else Watch.BRANCHES,
        )
        # A built-in claim's samples were chosen to be affordable, so none is set aside.
        if not self.predicate.is_users:
            steps, watch = 10**9, Watch.NOTHING
        try:
            with (
                deadline(settings.seconds_per_check) as limit,
                trials(self.predicate, effort, limit, watch) as runs,
            ):
                if domain.is_listed:
                    found = _first_failure(runs, settings.seed, samples, steps)
                    failing = [runs.shrunk(case, steps) for case in found]
                else:
                    failing = _targeted(runs, settings, samples, steps)
                if failing:
                    return runs.refuted(failing[-1], scope, minimal=False)
                return runs.survived(Status.SAMPLED, runs.with_shortcuts(scope))
        except OutOfTime:
            if runs is None:
                return Finding(Status.UNKNOWN, scope, detail=OUT_OF_TIME)
            return runs.last_failure(scope) or runs.undecided(scope, OUT_OF_TIME)
        except hypothesis.errors.Unsatisfiable:
            return Finding(Status.UNKNOWN, scope, detail="no case could be generated")


def _given(domain: Domain[Any], seed: int, samples: int, test: Callable[[Any], None]) -> None:
    # The parent is named because Hypothesis changes its defaults when `CI` is set.
    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=samples,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.target, hypothesis.Phase.shrink],
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(domain.strategy())
    def run(case: object) -> None:
        test(case)

    run()


def _first_failure(runs: Trials, seed: int, samples: int, steps: int) -> list[Any]:
    domain, may_share = runs.predicate.domain, not runs.predicate.is_users and samples <= SAMPLES[1]
    if (key := (domain.strategy_key, seed, samples)) in _DRAWN and may_share:
        return list(islice((x for x in _DRAWN[key] if runs.attempt(x, steps) is Result.FAILS), 1))
    cases: dict[str, Any] = {}

    def test(case: object) -> None:
        # Hypothesis repeats itself, and a repeat is no new case.
        if (text := repr(case)) not in cases:
            cases[text] = case
            if runs.attempt(case, steps) is Result.FAILS:
                raise _Enough

    try:
        _given(domain, seed, samples, test)
    except _Enough:
        return [cases.popitem()[1]]
    if may_share:
        _DRAWN[key] = list(cases.values())
    return []


def _targeted(runs: Trials, settings: Settings, samples: int, steps: int) -> list[Any]:
    """The failures in the order that Hypothesis shrank them.

    It is told how near each comparison came to going the other way.
    """
    results: dict[str, tuple[Result, dict[str, float]]] = {}
    failures: list[Any] = []
    attempts = count()

    def test(case: object) -> None:
        if failures and next(attempts) >= settings.effort.pick(_SHRINK_ATTEMPTS):
            raise _Enough
        # An object that prints as its address may share that with an earlier one.
        if (key := repr(case)) not in results or " at 0x" in key:
            result = runs.uncounted(case, steps) if failures else runs.attempt(case, steps)
            distances = ((str(b), noted[1]) for b, noted in runs.branches.items() if noted[1])
            nearness = {name: -log2(1 + min(d, 2**999)) for name, d in distances}
            results[key] = result, dict(list(nearness.items())[-_MOST_TARGETS:])
        result, nearness = results[key]
        if result is Result.FAILS:
            failures.append(case)
            raise _Falsified
        for label, score in nearness.items():
            hypothesis.target(score, label=label)

    with suppress(_Falsified, _Enough):
        _given(runs.predicate.domain, settings.seed, samples, test)
    return failures
