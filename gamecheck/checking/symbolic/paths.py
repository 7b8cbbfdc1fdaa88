"""Z3 finds payoffs for each branch that a run has not yet taken."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from fractions import Fraction

import z3

from ..._runtime.z3_calls import decide
from .unknowns import CONSTANT, Branch, Form, Signs

Condition = tuple[Form, Signs]
Values = list[Fraction]
_QUERY_MS = 10_000


class PathUndecided(Exception):
    """Z3 could not tell whether a branch can be taken."""


def conditions_for_untaken(branches: Sequence[Branch], first: int) -> Iterable[list[Condition]]:
    """For each branch from the `first` on: the run as it was until then, and then the other way."""
    taken = [(branch.form, branch.taken) for branch in branches]
    for place in reversed(range(first, len(branches))):
        yield [*taken[:place], (branches[place].form, branches[place].others)]


class PathSolver:
    """Answers are remembered, since different trees make the same comparisons.

    Z3 is used only inside `guard`.
    """

    def __init__(
        self,
        unknowns: int,
        distinct: Iterable[Sequence[int]],
        *,
        integers: bool,
        guard: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._guard = guard
        with guard():
            # In a shared context, the payoffs would depend on what the process solved before.
            self._context = z3.Context()
            number = z3.Int if integers else z3.Real
            self._unknowns = [number(f"u{n}", self._context) for n in range(unknowns)]
            self._solver = z3.SimpleSolver(self._context)
            self._solver.set(timeout=_QUERY_MS)
            self._solver.add([z3.Distinct([self._unknowns[n] for n in each]) for each in distinct])
        self._formulas: dict[Condition, z3.BoolRef] = {}
        self._answers: dict[frozenset[Condition], Values | None] = {}

    def values(self, conditions: Sequence[Condition]) -> Values | None:
        if (key := frozenset(conditions)) not in self._answers:
            with self._guard():
                self._answers[key] = self._solve(list(map(self._formula, conditions)))
        return self._answers[key]

    def simple_values(self, conditions: Sequence[Condition]) -> Values | None:
        """Small whole numbers for a reader, if the conditions allow them."""
        with self._guard():
            whole = [z3.IsInt(u) for u in self._unknowns if u.is_real()]
            for low, high in ((0, 1), (0, 2), (0, 4), (-9, 9), (-99, 99)):
                small = [z3.And(low <= u, u <= high) for u in self._unknowns]
                if found := self._solve([*map(self._formula, conditions), *whole, *small]):
                    return found
        return None

    def _solve(self, formulas: list[z3.BoolRef]) -> Values | None:
        answer = decide(self._solver, formulas)
        if answer == z3.unsat:
            return None
        if answer != z3.sat:
            raise PathUndecided
        model = self._solver.model()
        return [Fraction(model.eval(u, model_completion=True).as_string()) for u in self._unknowns]

    def _formula(self, condition: Condition) -> z3.BoolRef:
        if condition not in self._formulas:
            form, signs = condition
            terms = ((c, 1 if n == CONSTANT else self._unknowns[n]) for n, c in form)
            total = z3.Sum([z3.RealVal(c, self._context) * unknown for c, unknown in terms])
            ways = {-1: total < 0, 0: total == 0, 1: total > 0}
            self._formulas[condition] = z3.Or([ways[sign] for sign in sorted(signs)])
        return self._formulas[condition]
