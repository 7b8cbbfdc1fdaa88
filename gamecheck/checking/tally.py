"""Counts the cases that a predicate really ran on."""

from dataclasses import dataclass, replace

from .answers import UnmetError
from .evidence import Finding, Status
from .predicates import Predicate


@dataclass
class Tally:
    predicate: Predicate
    cases: int = 0
    unmet: int = 0
    costly: int = 0

    def fails(self, case: object) -> bool:
        try:
            failure = self.predicate.failure(case)
        except UnmetError:
            self.unmet += 1
            return False
        self.cases += 1
        return failure is not None

    def survived(self, result: Status, scope: str, note: str = "") -> Finding:
        if self.costly and not self.cases:
            return self.undecided(
                scope, "every case that was tried cost too much, or was outside the hypotheses"
            )
        return replace(survival(result, scope, self.cases, self.unmet, note), costly=self.costly)

    def swept(self) -> Finding:
        """For a shard, which may well hold no case that meets the hypotheses."""
        return Finding(Status.BOUNDED, "", self.cases, self.unmet)

    def refuted(self, case: object, scope: str, *, minimal: bool) -> Finding:
        counterexample = self.predicate.replay(case, scope, minimal=minimal)
        return Finding(Status.REFUTED, scope, self.cases, self.unmet, "", counterexample)

    def undecided(self, scope: str, cause: str) -> Finding:
        return Finding(Status.UNKNOWN, scope, self.cases, self.unmet, cause, costly=self.costly)


def survival(result: Status, scope: str, cases: int, unmet: int, note: str = "") -> Finding:
    """No case failed, which shows nothing unless some met the hypotheses."""
    if not cases:
        return Finding(
            Status.UNKNOWN, scope, 0, unmet, f"none of {unmet:,} cases met the hypotheses"
        )
    finding = Finding(result, scope, cases, unmet)
    warning = f"only {cases:,} of {cases + unmet:,} cases met the hypotheses"
    return replace(finding, detail="; ".join(filter(None, [warning * finding.scarce, note])))
