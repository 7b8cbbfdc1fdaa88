"""A formula in the kernel's logic, over unbounded integers. Proofs and searches both start here."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from ...errors import InputError
from ...logic import Expr, Int, constant
from ...proving.reading.rules import read_formula
from ...proving.reading.terms import FALSE, negation
from ...proving.reading.values import Unreadable
from .expressions import Formula


@dataclass(frozen=True, eq=False)
class Translation:
    """For natural heaps, the formula has no `value` where `fault` is true; elsewhere it `holds`."""

    heaps: tuple[Expr, ...]
    value: Expr
    holds: Expr
    fault: Expr

    @property
    def can_fault(self) -> bool:
        return self.fault.term is not FALSE


def translate(formula: Formula) -> Translation:
    heaps = tuple(map(Int.variable, formula.names))
    try:
        read = read_formula(formula.syntax, [heap.term for heap in heaps])
    except Unreadable as cause:
        raise InputError(str(cause)) from None
    return Translation(heaps, Expr(read.value), Expr(read.holds), Expr(negation(read.is_safe)))


def total(numbers: Iterable[Expr]) -> Expr:
    listed = list(numbers)
    return reduce(operator.add, listed) if listed else constant(0)
