"""Z3 on a logical model: each query settles all the cases of one instance at once."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import z3

from ..claims import Check
from ..evidence import Finding, Status
from ..models import Formula, Instance, Model
from ..predicates import Predicate, call_with
from ..settings import Settings

_LONGEST_TIMEOUT_MS = 2**31


class _Undecided(Exception):
    pass


@dataclass
class Smt(Check):
    method = "z3"
    subject = "model"

    predicate: Predicate
    statement: Callable[..., Formula]
    model: Model
    part: str = ""

    def __post_init__(self) -> None:
        self.lemma = bool(self.part)

    def plan(self, settings: Settings) -> str:
        return self._scope(settings.effort.bound(self.model.up_to))

    def _scope(self, size: int) -> str:
        return (f"only {self.part}: " if self.part else "") + self.model.scope(size)

    def run(self, settings: Settings) -> Finding:
        solve = partial(_solve, time.monotonic() + settings.seconds_per_check)
        scope = self.plan(settings)
        settled = unmet = size = 0
        try:
            for size in range(settings.effort.bound(self.model.up_to) + 1):
                for instance in self.model.instances(size):
                    given, then = _hypothesis_and_conclusion(self.statement, instance)
                    if (found := solve(given, z3.Not(then))) is not None:
                        # The solver must replay the case, which heaps near 2⁶⁴ would not allow.
                        small = (solve(given, z3.Not(then), limit) for limit in instance.smallness)
                        case = instance.decode(next((m for m in small if m is not None), found))
                        return self._refuted(case, size, settled + 1)
                    # Contradictory hypotheses would prove anything.
                    if solve(given) is None:
                        unmet += 1
                    else:
                        settled += 1
        except _Undecided as cause:
            detail = f"Z3 gave no answer at size {size}: {cause}"
            return Finding(Status.UNKNOWN, scope, settled, unmet, detail)
        if not settled:
            return Finding(Status.UNKNOWN, scope, 0, unmet, "nothing meets the hypotheses")
        return Finding(Status.BOUNDED, scope, settled, unmet)

    def _refuted(self, case: object, size: int, cases: int) -> Finding:
        scope = self._scope(size)
        minimal = self.model.in_order_of_size and not self.lemma
        counterexample = self.predicate.replay(case, scope, minimal=minimal)
        return Finding(Status.REFUTED, scope, cases, counterexample=counterexample)


def _solve(end: float, *formulas: Formula) -> z3.ModelRef | None:
    """A model of the formulas, or None if Z3 shows that there is none."""
    milliseconds = min((end - time.monotonic()) * 1000, _LONGEST_TIMEOUT_MS)
    if milliseconds < 1:
        raise _Undecided("time ran out")
    # The general solver spends longer setting up than these small queries take, and the older
    # arithmetic core is a third faster on them.
    solver = z3.SimpleSolver()
    solver.set("arith.solver", 2, "relevancy", 0)
    solver.set(timeout=int(milliseconds), ctrl_c=False)
    solver.add(*formulas)
    answer = solver.check()
    if answer == z3.unsat:
        return None
    if answer == z3.sat:
        return solver.model()
    raise _Undecided(solver.reason_unknown())


def _hypothesis_and_conclusion(
    statement: Callable[..., Formula], instance: Instance
) -> tuple[Formula, Formula]:
    formula = call_with(statement, instance.subject)
    if not isinstance(formula, z3.BoolRef):
        raise TypeError(f"the statement gave {formula!r}, which is not a formula")
    if z3.is_implies(formula):
        return z3.And(*instance.constraints, formula.arg(0)), formula.arg(1)
    return z3.And(*instance.constraints), formula
