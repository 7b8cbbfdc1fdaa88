"""The kernel's terms as Z3's, for searching. Nothing that is found here counts as a proof."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from math import inf
from types import MappingProxyType
from typing import Any

import z3

from ..._runtime.z3_calls import decide
from ...games.heaps import Heaps
from ...logic.definitions import defined_named
from ...logic.kernel import BOOL, Term, builtin, substitute, subterms
from ...logic.vocabulary import KERNEL, short
from ...proving.clock import Clock, OutOfBudget
from ...theorems.nimsum.bits import bit_and
from ...theorems.nimsum.definitions import xor
from ...theorems.wythoff.roots import isqrt
from .spans import spans

_CONNECTIVES = {"not": z3.Not, "and": z3.And, "or": z3.Or, "=>": z3.Implies, "ite": z3.If}
_OPERATORS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": operator.truediv,
    "mod": operator.mod,
    "xor": operator.xor,
    "bit_and": operator.and_,
}
BIT_FUNCTIONS = {xor.inner.name, bit_and.inner.name}
_KNOWN_FUNCTIONS = {*BIT_FUNCTIONS, isqrt.inner.name}
SMALL_BITS = 6


def is_plainly_defined(term: Term) -> bool:
    if term.kind != "function" or KERNEL.functions[term.name].kind != "defined":
        return False
    defined = defined_named(term.name)
    return not defined.definition.binder and defined not in defined.reachable


@cache
def inlined(term: Term) -> Term:
    """With each definition written out, unless it is recursive or has a quantifier."""
    if not term.arguments:
        return term
    inner = tuple(map(inlined, term.arguments))
    if term.kind == "builtin":
        return builtin(term.name, *inner)
    if not is_plainly_defined(term):
        return KERNEL.functions[term.name](*inner)
    defined = defined_named(term.name)
    values = dict(zip(defined.definition.parameters, inner, strict=True))
    return substitute(inlined(defined.definition.body), values)


def functions_in(*terms: Term) -> set[str]:
    return {part.name for part in subterms(*terms) if part.kind == "function"}


def can_encode(*terms: Term) -> bool:
    return functions_in(*terms) <= _KNOWN_FUNCTIONS


def largest_operand(term: Term, largest: Mapping[Term, int]) -> float:
    """Of its bit operations, given the largest values of some variables. -1 if it has none."""
    known = spans(term, lambda each: largest.get(each, inf))
    operations = (each for each in known if each.name in BIT_FUNCTIONS)
    return max((known[x][1] for each in operations for x in each.arguments), default=-1)


def needs_bits(term: Term, largest: Mapping[Term, int] = MappingProxyType({})) -> bool:
    return largest_operand(term, largest) >= 1 << SMALL_BITS


def is_arithmetic(term: Term, largest: Mapping[Term, int]) -> bool:
    return functions_in(term) <= BIT_FUNCTIONS and not needs_bits(term, largest)


class Integers:
    """Heaps of any size. The operands of a bit operation must be small."""

    def __init__(self, clock: Clock) -> None:
        self.context, self._clock = z3.Context(), clock
        self._roots: list[Any] = []

    def _solver(self) -> z3.Solver:
        return z3.SimpleSolver(self.context)

    def variable(self, name: str) -> Any:
        return z3.Int(name, self.context)

    def encode(self, expression: Term) -> Any:
        done: dict[Term, Any] = {}
        for term in subterms(expression):
            self._clock.check()
            arguments = [done[argument] for argument in term.arguments]
            if term.kind == "literal" and term.sort == BOOL:
                done[term] = z3.BoolVal(term.name == "true", self.context)
            elif all(each.sort == BOOL for each in (term, *term.arguments)):
                done[term] = (_CONNECTIVES | _OPERATORS)[term.name](*arguments)
            else:
                done[term] = self._arithmetic(term, arguments)
        return done[expression]

    def _arithmetic(self, term: Term, arguments: list[Any]) -> Any:
        if term.kind == "variable":
            return self.variable(term.name)
        if term.kind == "literal":
            return z3.IntVal(term.name, self.context)
        if short(term.name) == "isqrt":
            return self._root(arguments[0], z3.FreshInt("root", self.context))
        if term.name in BIT_FUNCTIONS:
            test = z3.Xor if term.name == xor.inner.name else z3.And
            worths = (1 << place for place in range(SMALL_BITS))
            bits = (z3.If(test(*(x / n % 2 == 1 for x in arguments)), n, 0) for n in worths)
            return z3.If(z3.Or([x < 0 for x in arguments]), 0, z3.Sum(list(bits)))
        return (_CONNECTIVES | _OPERATORS)[term.name](*arguments)

    def _root(self, square: Any, root: Any) -> Any:
        bracket = z3.And(root >= 0, root * root <= square, square < (root + 1) * (root + 1))
        self._roots.append(z3.Or(square < 0, bracket))
        return root

    def solutions(self, formula: Any, wanted: Sequence[Term]) -> Iterator[Heaps]:
        while (found := self.solve(formula, wanted)) is not None:
            yield found
            others = [self.variable(x.name) != n for x, n in zip(wanted, found, strict=True)]
            formula = z3.And(formula, z3.Or(*others, self.context))

    def solve(self, formula: Any, wanted: Sequence[Term]) -> Heaps | None:
        """Values of the wanted variables, or None if there are none. Undecided is OutOfBudget."""
        self._clock.check()
        solver = self._solver()
        solver.set(timeout=max(1, int(min(self._clock.left, 10**6) * 1000)))
        solver.add(formula, *self._roots)
        answer = decide(solver)
        if answer == z3.unsat:
            return None
        if answer != z3.sat:
            raise OutOfBudget
        model = solver.model()
        return tuple(
            model.eval(self.variable(each.name), model_completion=True).as_long() for each in wanted
        )


class BitVectors(Integers):
    """Heaps below 2**bits. Each term is wide enough for all its values, so nothing overflows."""

    def __init__(self, bits: int, clock: Clock) -> None:
        super().__init__(clock)
        self._bits = bits
        self._widths: dict[Term, int] = {}

    def _solver(self) -> z3.Solver:
        return z3.Solver(ctx=self.context)

    def variable(self, name: str) -> Any:
        return z3.BitVec(name, self._bits, self.context)

    def encode(self, expression: Term) -> Any:
        for term, span in spans(expression, lambda _: (1 << self._bits) - 1).items():
            self._widths[term] = max(int(end).bit_length() for end in span) + 1
        return super().encode(expression)

    def _arithmetic(self, term: Term, arguments: list[Any]) -> Any:
        name, width = short(term.name), self._widths.get(term, 1)
        if term.kind == "variable":
            return z3.ZeroExt(1, self.variable(term.name))
        if term.kind == "literal":
            return z3.BitVecVal(int(term.name), width, self.context)
        if name == "ite":
            return z3.If(arguments[0], *(_resized(x, width) for x in arguments[1:]))
        if name == "isqrt":
            half = arguments[0].size() // 2 + 1
            root = z3.ZeroExt(half + 2, z3.FreshConst(z3.BitVecSort(half, self.context), "root"))
            return _resized(self._root(_resized(arguments[0], root.size()), root), width)
        working = max(width, *(x.size() for x in arguments)) + (name in ("div", "mod"))
        x, y = (_resized(each, working) for each in arguments)
        if name in ("div", "mod"):
            return _resized(_divided(x, y, term.arguments[1])[name == "mod"], width)
        result = _OPERATORS[name](x, y)
        if term.name in BIT_FUNCTIONS:
            result = z3.If(z3.Or(x < 0, y < 0), 0, result)
        return result if term.sort == BOOL else _resized(result, width)


def _resized(number: Any, width: int) -> Any:
    extra = width - number.size()
    return z3.SignExt(extra, number) if extra >= 0 else z3.Extract(width - 1, 0, number)


def _divided(x: Any, y: Any, divisor: Term) -> tuple[Any, Any]:
    """The quotient and remainder of SMT-LIB's integers, where no remainder is negative."""
    if divisor.kind == "literal" and (known := int(divisor.name)) > 0 and known.bit_count() == 1:
        return x >> (known.bit_length() - 1), x & (known - 1)
    size, natural = z3.If(y < 0, -y, y), z3.If(x < 0, ~x, x)
    quotient, remainder = z3.UDiv(natural, size), z3.URem(natural, size)
    floor = z3.If(x < 0, ~quotient, quotient)
    return z3.If(y < 0, -floor, floor), z3.If(x < 0, size - 1 - remainder, remainder)


def is_impossible(formula: Term, clock: Clock) -> bool:
    """False where that was not shown."""
    if not can_encode(plain := inlined(formula)) or needs_bits(plain):
        return False
    encoding = Integers(clock)
    with suppress(OutOfBudget):
        return encoding.solve(encoding.encode(plain), []) is None
    return False
