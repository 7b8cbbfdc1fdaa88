"""Payoffs as ratios of polynomials, which are compared by the signs of irreducible factors."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import comb, prod
from typing import Any

import sympy
import z3

from ...games.expressions import Arithmetic, Expression
from .space import Formula, Point, Space, Undecided, every, holds, some

Ratio = Any
Factor = Any
Cell = dict[Factor, frozenset[int]]
"""The points at which each of these factors has one of the signs given, among -1, 0 and 1."""

ANY_SIGN = frozenset([-1, 0, 1])
_MOST_TERMS = 5000


class Signs(Arithmetic):
    """It knows only the factors whose sign varies within the range."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.field, *generators = sympy.field(list(map(sympy.Symbol, space.variables)), sympy.QQ)
        fixed = {name: self.number(value) for name, value in space.game.fixed.items()}
        super().__init__(dict(zip(space.variables, generators, strict=True)) | fixed)
        self._tests: dict[Factor, dict[int, Formula]] = {}
        self._compared: dict[Ratio, Formula] = {}
        self._signed: dict[tuple[Factor, frozenset[int]], Formula] = {}
        self.varying: list[Factor] = []
        for each in generators:  # a case may be simplest as a parameter's own sign
            self._tests_of(each.numer)

    def number(self, number: Fraction) -> Ratio:
        return self.field(sympy.QQ(number.numerator, number.denominator))

    def ratio(self, expression: Expression) -> Ratio:
        if comb(expression.degree + len(expression.names), expression.degree) > _MOST_TERMS:
            raise Undecided(f"{expression.text} may have over {_MOST_TERMS:,} terms")
        return self.of(expression)

    def _tests_of(self, factor: Factor) -> Mapping[int, Formula]:
        if factor not in self._tests:
            variables = self.space.variables.values()
            value = z3.Sum(
                [
                    prod(
                        (x for x, n in zip(variables, powers, strict=True) for _ in range(n)),
                        start=z3.Q(int(size.numerator), int(size.denominator)),
                    )
                    for powers, size in factor.terms()
                ]
            )
            tests = {-1: value < 0, 0: value == 0, 1: value > 0}
            taken = [sign for sign, test in tests.items() if self.space.point(test) is not None]
            if len(taken) == 1:
                tests = {sign: z3.BoolVal(sign in taken) for sign in tests}
            else:
                self.varying.append(factor)
            self._tests[factor] = tests
        return self._tests[factor]

    def at_most(self, small: Ratio, large: Ratio) -> Formula:
        if (gap := large - small) not in self._compared:
            (top, above), (bottom, below) = gap.numer.factor_list(), gap.denom.factor_list()
            odd = (self._tests_of(factor)[-1] for factor, n in above + below if n % 2)
            is_negative = reduce(z3.Xor, odd, z3.BoolVal(bool(top * bottom < 0)))
            zeros = (self._tests_of(factor)[0] for factor, _ in above)
            self._compared[gap] = z3.simplify(z3.Or(z3.Not(is_negative), *zeros))
        return self._compared[gap]

    def is_zero(self, ratio: Ratio) -> Formula:
        factors = ratio.numer.factor_list()[1]
        return some([self._tests_of(factor)[0] for factor, _ in factors]) if ratio else every([])

    def roughly(self, coordinates: Sequence[Fraction], ratios: Sequence[Ratio]) -> list[Any]:
        at = [sympy.QQ(x.numerator, x.denominator) for x in coordinates]
        return [each.numer(*at) / (each.denom(*at) or 1) for each in ratios]

    def cell_of(self, point: Point) -> Cell:
        """It works a sign out when it is asked for."""
        return _SignsAt(self, point)

    def sign(self, factor: Factor, point: Point) -> frozenset[int]:
        return frozenset([next(s for s in (1, -1, 0) if holds(point, self._tests[factor][s]))])

    def pins(self, cell: Cell) -> Cell:
        """The equations that give parameters a rational value throughout the cell."""
        point: Point = self.space.point(inside := self.within(cell))
        found = {}
        for name, variable in self.space.variables.items():
            value = point.eval(variable, model_completion=True)
            if z3.is_rational_value(value) and self.space.point(inside, variable != value) is None:
                factor = (self.values[name] - self.number(value.as_fraction())).numer
                self._tests_of(factor)
                found[factor] = frozenset([0])
        return found

    def within(self, cell: Cell) -> Formula:
        return every([self._has_sign(*each) for each in cell.items() if each[1] != ANY_SIGN])

    def _has_sign(self, factor: Factor, signs: frozenset[int]) -> Formula:
        if (factor, signs) not in self._signed:
            self._signed[factor, signs] = some([self._tests[factor][s] for s in sorted(signs)])
        return self._signed[factor, signs]


class _SignsAt(Cell):
    def __init__(self, signs: Signs, point: Point) -> None:
        self._signs, self._point = signs, point

    def __missing__(self, factor: Factor) -> frozenset[int]:
        return self.setdefault(factor, self._signs.sign(factor, self._point))
