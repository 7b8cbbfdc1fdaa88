"""Random cases from Hypothesis, which reach sizes that enumeration cannot."""

from dataclasses import dataclass, replace
from itertools import count

import hypothesis

from ..claims import Check
from ..deadline import OUT_OF_TIME, OutOfTime, deadline
from ..evidence import Finding, Status
from ..predicates import Predicate
from ..settings import Bound, Settings
from ..tally import Tally

SAMPLES = (50, 200, 5000)
_SHRINK_ATTEMPTS = (100, 300, 5000)


class _Falsified(Exception):
    pass


class _ShrunkEnough(BaseException):
    """Hypothesis has no setting for this, and can go on shrinking a large game for minutes."""


@dataclass
class Sampling(Check):
    method = "hypothesis"
    seeded = True

    predicate: Predicate
    samples: Bound = SAMPLES

    def plan(self, settings: Settings) -> str:
        return f"random {self.predicate.domain.sampled_scope}"

    def run(self, settings: Settings) -> Finding:
        scope = self.plan(settings)
        tally = Tally(self.predicate)
        # Hypothesis repeats itself, and a repeat is no new case.
        verdicts: dict[str, bool] = {}
        failures: list[object] = []

        attempts = count()

        # The parent is named because Hypothesis changes its defaults when `CI` is set.
        @hypothesis.seed(settings.seed)
        @hypothesis.settings(
            hypothesis.settings.get_profile("default"),
            max_examples=settings.effort.bound(self.samples),
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
            database=None,
            deadline=None,
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(self.predicate.domain.strategy())
        def search(case: object) -> None:
            if failures and next(attempts) >= settings.effort.pick(_SHRINK_ATTEMPTS):
                raise _ShrunkEnough
            key = repr(case)
            if key not in verdicts:
                verdicts[key] = tally.fails(case)
            if verdicts[key]:
                failures.append(case)
                raise _Falsified

        try:
            with deadline(settings.seconds_per_check):
                search()
        except (_Falsified, _ShrunkEnough):
            pass
        except OutOfTime:
            if not failures:
                return tally.undecided(scope, OUT_OF_TIME)
        except hypothesis.errors.Unsatisfiable:
            return tally.undecided(scope, "no case could be generated")
        if not failures:
            return tally.survived(Status.SAMPLED, scope)
        # Shrunk is not smallest, so nothing is said about smaller cases.
        shrunk = min(reversed(failures), key=self.predicate.domain.size)
        finding = tally.refuted(shrunk, scope, minimal=False)
        return replace(finding, detail="the count includes the cases tried while shrinking")
