"""Arithmetic and conditions over parameters, in Python's syntax. They are parsed, and never run."""

import ast
import operator
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import Any

from ..errors import InputError, did_you_mean
from .numbers import MAX_DIGITS, MAX_SUM_DIGITS, digits_in, parse_number

MAX_DEGREE = 100
_MOST_PARTS = 200

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣－", "-")
    | dict.fromkeys("×·⋅", "*")
    | dict.fromkeys("⁄∕÷", "/")
    | {"^": "**", "≤": "<=", "≥": ">=", "≠": "!=", "²": "**2", "³": "**3", "\xa0": " ", "\n": " "}
)
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_COMPARISONS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


@dataclass(frozen=True)
class Expression:
    """`kind` is an operator, or else "number" or "name", and then `value` says which.

    A power has its exponent, which is a natural number, in `value`.
    """

    kind: str
    parts: tuple["Expression", ...] = ()
    value: Any = None
    text: str = field(default="", compare=False)

    @property
    def degree(self) -> int:
        """At most that of its top and its bottom, as a ratio of polynomials."""
        degrees = [part.degree for part in self.parts]
        if self.kind == "**":
            return int(max(degrees[0], 1) * self.value)
        is_a_sum = self.kind not in ("*", "/") and not (self.kind in "+-" and self.divisors)
        return max(degrees, default=self.kind == "name") if is_a_sum else sum(degrees)

    @property
    def names(self) -> set[str]:
        return {self.value} if self.kind == "name" else set().union(*(x.names for x in self.parts))

    @property
    def divisors(self) -> list["Expression"]:
        """Those with a parameter in them, the innermost first."""
        own = [self.parts[1]] if self.kind == "/" and self.parts[1].kind != "number" else []
        return [each for part in self.parts for each in part.divisors] + own


class Arithmetic:
    """Exact values of expressions. A subclass gives them in symbols."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values

    def number(self, number: Fraction) -> Any:
        return number

    def logic(self, kind: str, parts: Sequence[Any]) -> Any:
        return not parts[0] if kind == "not" else all(parts) if kind == "and" else any(parts)

    def of(self, expression: Expression) -> Any:
        kind, parts = expression.kind, [self.of(part) for part in expression.parts]
        if kind == "number":
            return self.number(expression.value)
        if kind == "name":
            return self.values[expression.value]
        if kind in ("and", "or", "not"):
            return self.logic(kind, parts)
        try:
            if kind == "**":
                found = prod(parts * expression.value, start=self.number(_ONE))
            else:
                found = _OPERATIONS[kind](*parts)
        except ZeroDivisionError:
            raise InputError(f"{expression.text} divides by zero") from None
        if isinstance(found, Fraction) and digits_in([found]) > MAX_SUM_DIGITS:
            raise InputError(f"{expression.text} is over the limit of {MAX_SUM_DIGITS:,} digits")
        return found


_ONE = Fraction(1)


def constant(number: Fraction) -> Expression:
    return Expression("number", value=number, text=str(number))


def negated(expression: Expression) -> Expression:
    zero = constant(Fraction(0))
    if expression.kind == "-" and expression.parts[0] == zero:
        return expression.parts[1]
    return _folded("-", zero, expression, text=f"-({expression.text})")


def parse_expression(text: str, names: Collection[str], *, is_typed: bool = True) -> Expression:
    """Only what a user typed has limits on its size."""
    return _Parser(text, names, is_typed).whole(is_condition=False)


def parse_condition(text: str, names: Collection[str], *, is_typed: bool = True) -> Expression:
    return _Parser(text, names, is_typed).whole(is_condition=True)


class _Parser:
    def __init__(self, text: str, names: Collection[str], is_typed: bool) -> None:
        self._is_typed = is_typed
        if is_typed and len(text) > MAX_DIGITS:
            raise InputError(f"an expression is over the limit of {MAX_DIGITS:,} characters")
        self._text, self._names = text.translate(_TYPOGRAPHY).strip(), names

    def whole(self, *, is_condition: bool) -> Expression:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self._text, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            example = (
                "0 < p < 1, with == for equality"
                if is_condition
                else "2*x + 1, with its * and no function"
            )
            raise InputError(f"cannot read {self._text!r}; write it as in {example}") from None
        if (
            self._is_typed
            and sum(isinstance(part, ast.expr) for part in ast.walk(tree)) > _MOST_PARTS
        ):
            raise InputError(f"an expression is over the limit of {_MOST_PARTS} parts")
        whole = self._condition(tree) if is_condition else self._number(tree)
        if self._is_typed and whole.degree > MAX_DEGREE:
            raise InputError(f"the degree of {self._text} is over the limit of {MAX_DEGREE}")
        return whole

    def _source(self, node: ast.expr) -> str:
        return ast.get_source_segment(self._text, node) or self._text

    def _condition(self, node: ast.expr) -> Expression:
        text = self._source(node)
        match node:
            case ast.Constant(bool(truth)):
                return Expression("and" if truth else "or", text=text)
            case ast.BoolOp(joiner, parts):
                kind = "and" if isinstance(joiner, ast.And) else "or"
                return Expression(kind, tuple(map(self._condition, parts)), text=text)
            case ast.UnaryOp(ast.Not(), part):
                return Expression("not", (self._condition(part),), text=text)
            case ast.Tuple(parts) if all(isinstance(x, ast.Compare) for x in parts):
                return Expression("and", tuple(map(self._condition, parts)), text=text)
            case ast.Compare(first, signs, rest) if all(type(x) in _COMPARISONS for x in signs):
                sides = pairwise(map(self._number, [first, *rest]))
                pairs = zip((_COMPARISONS[type(sign)] for sign in signs), sides, strict=True)
                return Expression("and", tuple(Expression(*each) for each in pairs), text=text)
        raise InputError(f"{text!r} is not a condition such as x > 0 or 0 <= p <= 1")

    def _number(self, node: ast.expr) -> Expression:
        text = self._source(node)
        match node:
            case ast.Constant(int() | float()):
                return constant(parse_number(text))
            case ast.Name(name) if name in self._names:
                return Expression("name", value=name, text=name)
            case ast.Name(name):
                hint = did_you_mean(name, self._names) or " Declare it under 'parameters'."
                raise InputError(f"{name!r} is not a parameter.{hint}")
            case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, part):
                number = self._number(part)
                return number if isinstance(sign, ast.UAdd) else negated(number)
            case ast.BinOp(left, ast.Pow(), right):
                return self._power(self._number(left), self._number(right), text)
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                parts = self._number(left), self._number(right)
                return _folded(_ARITHMETIC[type(sign)], *parts, text=text)
        hint = " Put * before a bracket; there are no functions." * isinstance(node, ast.Call)
        raise InputError(f"{text!r} may have only numbers, parameters and + - * / **.{hint}")

    def _power(self, base: Expression, exponent: Expression, text: str) -> Expression:
        times = exponent.value
        if (
            exponent.kind != "number"
            or times.denominator != 1
            or (self._is_typed and abs(times) > MAX_DEGREE)
        ):
            raise InputError(f"in {text}, the exponent must be a whole number within ±{MAX_DEGREE}")
        power = _folded("**", base, value=abs(int(times)), text=text)
        return power if times >= 0 else _folded("/", constant(_ONE), power, text=text)


def _folded(kind: str, *parts: Expression, value: int | None = None, text: str) -> Expression:
    whole = Expression(kind, parts, value, text)
    if all(part.kind == "number" for part in parts):
        return constant(Arithmetic({}).of(whole))
    if kind == "/" and parts[1] == constant(Fraction(0)):
        raise InputError(f"{text} divides by zero")
    return whole
