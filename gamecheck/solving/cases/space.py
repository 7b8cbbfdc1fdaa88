"""The range of the parameters, as Z3 sees it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from typing import Any

import z3

from ...errors import InputError
from ...games import Chance
from ...games.expressions import Arithmetic, Expression
from ...games.parameters import ParametricGame
from ...games.words import place_text

Formula = Any
Point = Any
"""A model of Z3's. Its numbers are exact, and may be irrational."""


class Undecided(Exception):
    """The message says why."""


class InZ3(Arithmetic):
    def number(self, number: Fraction) -> Any:
        return z3.Q(number.numerator, number.denominator)

    def logic(self, kind: str, parts: Sequence[Any]) -> Any:
        return z3.Not(parts[0]) if kind == "not" else (z3.And if kind == "and" else z3.Or)(*parts)


class Space:
    def __init__(self, game: ParametricGame) -> None:
        self.game = game
        self._by_cylinders = False
        self.variables = {name: z3.Real(name) for name in game.parameters}
        fixed = {name: InZ3({}).number(value) for name, value in game.fixed.items()}
        self.terms = InZ3(self.variables | fixed)
        divisors = [each for condition in game.ranges.values() for each in condition.divisors]
        self.range = z3.And(
            *map(self.terms.of, game.ranges.values()), *(self.terms.of(x) != 0 for x in divisors)
        )

    def point(self, *formulas: Formula) -> Point | None:
        """One in the range at which all hold. Neither of Z3's two methods is always the better."""
        turn = 0
        while True:
            solver = z3.SolverFor("QF_NRA") if self._by_cylinders else z3.SimpleSolver()
            solver.set(timeout=250 * 3 ** min(turn // 2, 12))
            solver.add(every([self.range, *formulas]))
            if (answer := solver.check()) != z3.unknown:
                return solver.model() if answer == z3.sat else None
            self._by_cylinders, turn = not self._by_cylinders, turn + 1

    def coordinates(self, point: Point) -> list[Fraction]:
        """An irrational one is rounded."""
        values = (point.eval(each, model_completion=True) for each in self.variables.values())
        return [(x if z3.is_rational_value(x) else x.approx(12)).as_fraction() for x in values]

    def is_one_point(self, region: Formula) -> bool:
        point: Point = self.point(region)
        elsewhere = (x != point.eval(x, model_completion=True) for x in self.variables.values())
        return self.point(region, z3.Or(*elsewhere)) is None

    def window(self, name: str, shown: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
        """All of a bounded range, and otherwise those values with some room."""
        sides = (side for each in self.game.ranges.values() for side in _comparisons(each))
        bounds = [b.value for a, b in sides if a.value == name and b.kind == "number"]
        low, high = min([*shown, *bounds]), max([*shown, *bounds])
        span = high - low or max(abs(low), Fraction(1))

        def edge(end: Fraction, step: Fraction) -> Fraction:
            def has_more(beyond: Fraction) -> bool:
                gap = self.variables[name] - self.terms.number(beyond)
                return self.point(gap > 0 if step > 0 else gap < 0) is not None

            if has_more(end + 100 * step):
                return end + 3 * step
            return next(end + n * step for n in count() if not has_more(end + n * step))

        low, high = edge(low, -span / 8), edge(high, span / 8)
        return (low, high) if low < high else (low - 1, high + 1)

    def require_a_game(self) -> None:
        """At each point of the range."""
        if self.point() is None:
            raise InputError("no values of the parameters lie in all of their ranges")
        seen = set[object]()
        for at, numbers in enumerate(self.game.numbers):
            is_chance = isinstance(self.game.shape.nodes[at], Chance)
            if (is_chance, numbers) not in seen:
                seen.add((is_chance, numbers))
                for each in (divisor for number in numbers for divisor in number.divisors):
                    self._refuse(at, self.terms.of(each) == 0, f"the divisor {each.text} is 0")
                for p in numbers if is_chance else ():
                    self._refuse(at, self.terms.of(p) < 0, f"the probability {p.text} is negative")
                if is_chance:
                    total = z3.Sum(*map(self.terms.of, numbers))
                    self._refuse(at, total != 1, "the probabilities do not total 1")

    def _refuse(self, at: int, fault: Formula, cause: str) -> None:
        if (point := self.point(fault)) is not None:
            values = (f"{name} = {point.eval(x, True)}" for name, x in self.variables.items())
            raise InputError(
                f"{place_text(self.game.shape, at)}, {cause} when {', '.join(values)}. Correct it,"
                " or narrow the range"
            )


def _comparisons(condition: Expression) -> list[tuple[Expression, ...]]:
    """The sides of each, in both orders."""
    if condition.kind in ("and", "or", "not"):
        return [sides for part in condition.parts for sides in _comparisons(part)]
    return [condition.parts, condition.parts[::-1]]


def _joined(join: Any, formulas: Sequence[Formula]) -> Formula:
    """`z3.And` checks the sort of each part, which took a third of all the time."""
    context, parts = z3.main_ctx(), (z3.Ast * len(formulas))(*(x.as_ast() for x in formulas))
    return z3.BoolRef(join(context.ref(), len(formulas), parts), context)


every, some = partial(_joined, z3.Z3_mk_and), partial(_joined, z3.Z3_mk_or)


def holds(point: Point, formula: Formula) -> bool:
    return bool(z3.is_true(point.eval(formula, model_completion=True)))
