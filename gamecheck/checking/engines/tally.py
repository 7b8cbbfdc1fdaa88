"""Counts the cases that a predicate really ran on."""

from dataclasses import dataclass, replace

from ..answers import UnmetError
from ..evidence import Finding, Status
from ..predicates import Predicate


@dataclass
class Tally:
    predicate: Predicate
    cases: int = 0
    unmet: int = 0

    def fails(self, case: object) -> bool:
        try:
            failure = self.predicate.failure(case)
        except UnmetError:
            self.unmet += 1
            return False
        self.cases += 1
        return failure is not None

    def survived(self, result: Status, scope: str) -> Finding:
        if not self.cases:
            return self.undecided(scope, f"none of {self.unmet:,} cases met the hypotheses")
        finding = Finding(result, scope, self.cases, self.unmet)
        warning = f"only {self.cases:,} of {self.cases + self.unmet:,} cases met the hypotheses"
        return replace(finding, detail=warning) if finding.scarce else finding

    def refuted(self, case: object, scope: str, *, minimal: bool) -> Finding:
        counterexample = self.predicate.replay(case, scope, minimal=minimal)
        return Finding(Status.REFUTED, scope, self.cases, self.unmet, "", counterexample)

    def undecided(self, scope: str, cause: str) -> Finding:
        return Finding(Status.UNKNOWN, scope, self.cases, self.unmet, cause)
