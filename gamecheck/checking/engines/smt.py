"""Z3 on a logical model: each query settles all the cases of one instance at once."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import z3

from ..._runtime.z3_calls import decide
from ..deadline import OUT_OF_TIME
from ..evidence import Finding, Status
from ..models import Formula, Instance, Model
from ..models.base import holds_in
from ..predicates import Predicate, call_with
from ..settings import Settings
from ..sweeps import Shard, Sweep
from .simplest import simplest_model

_LONGEST_TIMEOUT_MS = 2**31


class _Undecided(Exception):
    pass


@dataclass
class Smt(Sweep):
    method = "z3"
    subject = "model"

    predicate: Predicate
    statement: Callable[..., Formula]
    model: Model[Any]
    part: str = ""

    def __post_init__(self) -> None:
        self.lemma = bool(self.part)

    def bound(self, settings: Settings) -> int:
        return settings.effort.bound(self.model.up_to)

    @property
    def size_limit(self) -> int | None:
        return self.model.size_limit

    def scope(self, size: int, settings: Settings) -> str:
        return (f"only {self.part}: " if self.part else "") + self.model.scope(size)

    def places(self, size: int, settings: Settings) -> int:
        return len(self.model.members(size))

    @property
    def places_per_shard(self) -> int:
        return self.model.members_per_shard

    def sweep(self, shard: Shard, settings: Settings, seconds: float) -> Finding:
        # Python's collector may free an old term from any thread.
        z3.Z3_enable_concurrent_dec_ref(z3.main_ctx().ref())
        solve = partial(_solve, time.monotonic() + seconds)
        settled, unmet, zeros = 0, 0, z3.Model()
        try:
            for size in shard.sizes:
                for member in self.model.members(size)[shard.start : shard.stop]:
                    instance = self.model.instance(member)
                    given, then = _hypothesis_and_conclusion(self.statement, instance)
                    failure = z3.And(given, z3.Not(then))
                    ways = (solve(given, z3.Not(part)) for part in _few_parts(then))
                    if (found := next((x for x in ways if x is not None), None)) is not None:
                        case = instance.decode(simplest_model(solve, failure, found))
                        scope = self.scope(size, settings)
                        minimal = self.model.in_order_of_size and not self.lemma
                        replayed = self.predicate.replay(case, scope, minimal=minimal)
                        return Finding(Status.REFUTED, scope, settled + 1, unmet, "", replayed)
                    # Contradictory hypotheses would prove anything. All zeros often meet them.
                    if not holds_in(zeros, given) and solve(given) is None:
                        unmet += 1
                    else:
                        settled += 1
        except _Undecided as cause:
            return Finding(Status.UNKNOWN, "", settled, unmet, str(cause))
        return Finding(Status.BOUNDED, "", settled, unmet)


def _few_parts(conclusion: Formula) -> list[Formula]:
    """Z3 settles two or three unlike parts faster apart, but many like ones together."""
    parts: list[Formula] = conclusion.children() if z3.is_and(conclusion) else []
    return parts if 1 < len(parts) <= 4 else [conclusion]


def _solve(end: float, *formulas: Formula) -> z3.ModelRef | None:
    """A model of the formulas, or None if Z3 shows that there is none."""
    milliseconds = min((end - time.monotonic()) * 1000, _LONGEST_TIMEOUT_MS)
    if milliseconds < 1:
        raise _Undecided(OUT_OF_TIME)
    # The general solver spends longer setting up than these small queries take, and the older
    # arithmetic core is a third faster on them.
    solver = z3.SimpleSolver()
    solver.set("arith.solver", 2, "arith.propagate_eqs", False, "relevancy", 0)
    solver.set(timeout=int(milliseconds))
    solver.add(*formulas)
    answer = decide(solver)
    if answer == z3.unsat:
        return None
    if answer == z3.sat:
        return solver.model()
    if time.monotonic() > end - 0.01:
        raise _Undecided(OUT_OF_TIME)
    raise _Undecided(f"Z3 gave no answer: {solver.reason_unknown()}")


def _hypothesis_and_conclusion(
    statement: Callable[..., Formula], instance: Instance
) -> tuple[Formula, Formula]:
    formula = call_with(statement, instance.subject)
    if not isinstance(formula, z3.BoolRef):
        raise TypeError(f"the statement gave {formula!r}, which is not a formula")
    if z3.is_implies(formula):
        return z3.And(*instance.constraints, formula.arg(0)), formula.arg(1)
    return z3.And(*instance.constraints), formula
