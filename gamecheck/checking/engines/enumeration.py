"""Every case in order of size, so that the first failure is a smallest one."""

from dataclasses import dataclass

from ..claims import Check
from ..evidence import Finding, Status
from ..predicates import Predicate
from ..settings import Settings
from .deadline import OutOfTime, deadline
from .tally import Tally


@dataclass
class Enumeration(Check):
    method = "enumeration"

    predicate: Predicate

    def plan(self, settings: Settings) -> str:
        domain = self.predicate.domain.at(settings.effort)
        return domain.scope_up_to(domain.largest_size(settings.effort))

    def run(self, settings: Settings) -> Finding:
        domain = self.predicate.domain.at(settings.effort)
        scope = self.plan(settings)
        tally = Tally(self.predicate)
        size = 0
        try:
            with deadline(settings.seconds_per_check):
                for size in range(domain.largest_size(settings.effort) + 1):
                    for case in domain.cases(size):
                        if tally.fails(case):
                            return tally.refuted(case, domain.scope_up_to(size), minimal=True)
        except OutOfTime:
            return tally.undecided(scope, f"time ran out at {domain.size_text(size)}")
        return tally.survived(Status.BOUNDED, scope)
