"""Facts for SymPy to establish: identities, signs, and closed forms of recurrences."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import sympy


class Fact(ABC):
    by_induction: ClassVar[bool] = False

    @abstractmethod
    def doubt(self) -> str | None:
        """What SymPy could not establish, if anything."""


@dataclass(frozen=True)
class Identity(Fact):
    """Two expressions, or two matrices, that are equal for all values of their symbols."""

    left: sympy.Basic
    right: sympy.Basic

    def doubt(self) -> str | None:
        difference = sympy.Matrix([self.left - self.right])
        for entry in difference:
            if sympy.expand(entry) != 0 and sympy.simplify(entry) != 0:
                return f"{self.left} = {self.right}"
        return None


@dataclass(frozen=True)
class NonNegative(Fact):
    """An expression whose sign follows from the signs of its symbols."""

    expression: sympy.Expr

    def doubt(self) -> str | None:
        return None if sympy.expand(self.expression).is_nonnegative else f"{self.expression} ≥ 0"


@dataclass(frozen=True)
class ClosedForm(Fact):
    """x(0) = `start` and x(k + 1) = `step`(x(k)) give x(k) = `formula`, k being `index`.

    The formula must match SymPy's own solution, and pass the base and step of an induction.
    """

    by_induction = True

    formula: sympy.Expr
    index: sympy.Symbol
    start: int
    step: Callable[[sympy.Expr], sympy.Expr]

    def doubt(self) -> str | None:
        x, k = sympy.Function("x"), self.index
        derived = sympy.rsolve(x(k + 1) - self.step(x(k)), x(k), {x(0): self.start})
        if derived is None:
            return f"a solution of x({k} + 1) = {self.step(x(k))}"
        identities = (
            Identity(derived, self.formula),
            Identity(self.formula.subs(k, 0), sympy.Integer(self.start)),
            Identity(self.formula.subs(k, k + 1), self.step(self.formula)),
        )
        return next(filter(None, (identity.doubt() for identity in identities)), None)
