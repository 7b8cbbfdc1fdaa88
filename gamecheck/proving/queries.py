"""Asks Z3 which facts a goal needs. Nothing here is trusted: the kernel asks again."""

import time
from collections.abc import Sequence

import z3

from .._runtime.z3_calls import decide
from ..logic.kernel import BOOL, Term, builtin, literal, variable
from ..logic.vocabulary import KERNEL

# In Z3's own units, so that a slow machine finds the same proof.
_WORK_PER_QUERY = 4_000_000


class GaveUp(Exception):
    """The time for the search is spent."""


class Query:
    """Each formula has a switch, which turns it on, and each watched formula a light."""

    def __init__(
        self,
        end: float,
        always: Sequence[Term],
        switched: Sequence[Term],
        watched: Sequence[Term] = (),
    ) -> None:
        self._end = end
        self._require_time()
        premises = list(always)
        premises += (builtin("=>", variable(f"on.{n}", BOOL), f) for n, f in enumerate(switched))
        premises += (builtin("=", variable(f"is.{n}", BOOL), f) for n, f in enumerate(watched))
        context = z3.Context()
        self._solver = z3.SimpleSolver(context)
        self._solver.from_string(KERNEL.query(literal(False), premises))
        self.switches = [z3.Bool(f"?on.{n}", context) for n in range(len(switched))]
        self.lights = [z3.Bool(f"?is.{n}", context) for n in range(len(watched))]

    def _require_time(self) -> None:
        if time.monotonic() > self._end:
            raise GaveUp

    def _ask(self, on: Sequence[int], *more: z3.BoolRef) -> z3.CheckSatResult:
        self._require_time()
        self._solver.set(
            rlimit=_WORK_PER_QUERY, timeout=int(min(self._end - time.monotonic(), 60) * 1000) + 1
        )
        return decide(self._solver, *(self.switches[n] for n in on), *more)

    def needed(
        self, on: Sequence[int], light: int | None = None, *, fewest: bool = False
    ) -> list[int] | None:
        """Switches that are enough for a contradiction, or for the light to be on."""
        more = [] if light is None else [z3.Not(self.lights[light])]
        if self._ask(on, *more) != z3.unsat:
            return None
        core = self._core(on)
        for dropped in reversed(core if fewest else []):
            if (
                dropped in core
                and self._ask(fewer := [n for n in core if n != dropped], *more) == z3.unsat
            ):
                core = self._core(fewer)
        return core

    def _core(self, on: Sequence[int]) -> list[int]:
        core = {each.get_id() for each in self._solver.unsat_core()}
        return [n for n in on if self.switches[n].get_id() in core]

    def some_off(self, on: Sequence[int], lights: Sequence[int]) -> list[int] | None:
        """Some of these lights that can be off together. None if Z3 cannot tell."""
        answer = self._ask(on, z3.Not(z3.And([self.lights[n] for n in lights])))
        if answer != z3.sat:
            return [] if answer == z3.unsat else None
        model = self._solver.model()
        return [n for n in lights if z3.is_false(model.eval(self.lights[n], model_completion=True))]
