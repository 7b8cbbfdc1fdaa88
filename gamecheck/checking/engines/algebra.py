"""SymPy on a claim's algebraic facts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..claims import Check
from ..deadline import OUT_OF_TIME, OutOfTime, deadline
from ..evidence import Finding, Status
from ..settings import Settings

if TYPE_CHECKING:
    # SymPy is slow to load, and few topics need it.
    from ..models.algebra import Fact


@dataclass
class Algebra(Check):
    method = "sympy"
    subject = "model"

    derivation: Callable[[], list["Fact"]]
    scope: str
    lemma: bool = False

    def plan(self, settings: Settings) -> str:
        return self.scope

    def run(self, settings: Settings) -> Finding:
        try:
            with deadline(settings.seconds_per_check):
                facts = self.derivation()
                for shown, fact in enumerate(facts):
                    # Failing to simplify is no counterexample.
                    if doubt := fact.doubt():
                        detail = f"SymPy could not establish {doubt}"
                        return Finding(Status.UNKNOWN, self.scope, shown, detail=detail)
        except OutOfTime:
            return Finding(Status.UNKNOWN, self.scope, detail=OUT_OF_TIME)
        if not facts:
            return Finding(Status.UNKNOWN, self.scope, detail="there was nothing to establish")
        by_induction = any(fact.by_induction for fact in facts)
        return Finding(Status.PROVED if by_induction else Status.BOUNDED, self.scope, len(facts))
