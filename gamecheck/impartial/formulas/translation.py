"""A formula in the kernel's logic, over unbounded integers. Proofs and searches both start here."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from ...logic import FALSE, TRUE, And, Expr, If, Int, Not, Or, constant, define
from ...logic.kernel import BOOL, substitute
from ...theorems.nimsum.definitions import xor
from .expressions import BIT_OPERATIONS, COMPARISONS, DIVISIONS, OPERATIONS, Formula, Node
from .spans import Span, spans

_MOST_DIGITS_SPELT = 16
_ON_DIGITS: dict[str, Callable[[Expr, Expr], Expr]] = {"^": operator.ne, "&": And, "|": Or}


@define(Int, Int, returns=Int)
def bit_and(a: Expr, b: Expr) -> Expr:
    """The carries, which are what the nim-sum drops from the sum."""
    return (a + b - xor(a, b)) // 2


@define(Int, Int, returns=Int)
def bit_or(a: Expr, b: Expr) -> Expr:
    return (a + b + xor(a, b)) // 2


@define(Int, returns=Int)
def square(x: Expr) -> Expr:
    return x * x


@define(Int, returns=Int, decreasing="n")
def isqrt(n: Expr) -> Expr:
    """The square root, rounded down: twice that of a quarter, or one more."""
    even = 2 * isqrt(n // 4)
    return If(n <= 0, 0, If(square(even + 1) <= n, even + 1, even))


@dataclass(frozen=True, eq=False)
class Translation:
    """For natural heaps, the formula has no value where `fault` is true; elsewhere it `holds`."""

    heaps: tuple[Expr, ...]
    holds: Expr
    fault: Expr

    def at(self, heaps: Sequence[Expr]) -> Expr:
        return _at(self.holds, self.heaps, heaps)

    @property
    def can_fault(self) -> bool:
        return self.fault.term is not FALSE.term


def translate(formula: Formula) -> Translation:
    faults: list[Expr] = []
    holds = _truth(_value(formula.root, [], faults))
    return Translation(tuple(map(Int.variable, formula.names)), holds, Or(*faults))


def number_at(formula: Formula, heaps: Sequence[Expr]) -> Expr:
    """The value itself, and not only its truth, of a formula that has one everywhere."""
    return _at(_number(_value(formula.root, [], [])), map(Int.variable, formula.names), heaps)


def _at(expression: Expr, variables: Iterable[Expr], heaps: Sequence[Expr]) -> Expr:
    values = {old.term: new.term for old, new in zip(variables, heaps, strict=True)}
    return Expr(substitute(expression.term, values))


def total(numbers: Iterable[Expr]) -> Expr:
    listed = list(numbers)
    return reduce(operator.add, listed) if listed else constant(0)


def _truth(value: Expr) -> Expr:
    return value if value.term.sort == BOOL else value != 0


def _number(value: Expr) -> Expr:
    return If(value, 1, 0) if value.term.sort == BOOL else value


def _choice(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    if then.term.sort == otherwise.term.sort:
        return If(condition, then, otherwise)
    return If(condition, _number(then), _number(otherwise))


def _span(number: Expr) -> Span:
    return spans(number.term)[number.term]


def _value(node: Node, reached: list[Expr], faults: list[Expr]) -> Expr:
    """`reached` has the conditions under which Python would come to this node."""
    match node.kind:
        case "number":
            return constant(node.number)
        case "heap":
            return Int.variable(node.text)
        case "not":
            return Not(_truth(_value(node.parts[0], reached, faults)))
        case "if":
            test = _truth(_value(node.parts[0], reached, faults))
            then = _value(node.parts[1], [*reached, test], faults)
            return _choice(test, then, _value(node.parts[2], [*reached, Not(test)], faults))
        case "and" | "or":
            return _short_circuit(node, reached, faults)
        case "chain":
            return _chain(node, reached, faults)
    numbers = [_number(_value(part, reached, faults)) for part in node.parts]
    if node.kind in DIVISIONS and (span := _span(numbers[1]))[0] <= 0 <= span[1]:
        faults.append(And(*reached, numbers[1] == 0))
    if node.kind in (*BIT_OPERATIONS, "isqrt"):
        faults.extend(And(*reached, x < 0) for x in numbers if _span(x)[0] < 0)
    return _operation(node, numbers)


def _short_circuit(node: Node, reached: list[Expr], faults: list[Expr]) -> Expr:
    values, goes_on = [], list[Expr]()
    for part in node.parts:
        values.append(value := _value(part, reached + goes_on, faults))
        goes_on.append(_truth(value) if node.kind == "and" else Not(_truth(value)))
    if all(value.term.sort == BOOL for value in values):
        return And(*values) if node.kind == "and" else Or(*values)
    result = values.pop()
    for value, further in zip(reversed(values), reversed(goes_on[:-1]), strict=True):
        result = _choice(further, result, value)
    return result


def _chain(node: Node, reached: list[Expr], faults: list[Expr]) -> Expr:
    shown: list[Expr] = []

    def row(part: Node) -> list[Expr]:
        parts = part.parts if part.kind in ("tuple", "range") else [part]
        return [_number(_value(each, reached + shown, faults)) for each in parts]

    def same(one: list[Expr], other: list[Expr]) -> Expr:
        return And(*(x == y for x, y in zip(one, other, strict=True)))

    left = row(node.parts[0])
    for link, part in zip(node.links, node.parts[1:], strict=True):
        if part.kind == "range":
            (item,), (start, stop, step) = left, row(part)
            in_step = TRUE if part.parts[2].number == 1 else (item - start) % step == 0
            test = And(start <= item, item < stop, in_step)
        elif link.endswith("in"):
            test = Or(*(same(left, row(each)) for each in part.parts))
        else:
            right = row(part)
            test = same(left, right) if link in ("==", "!=") else COMPARISONS[link](*left, *right)
            left = right
        shown.append(Not(test) if link in ("!=", "not in") else test)
    return And(*shown)


def _operation(node: Node, numbers: list[Expr]) -> Expr:
    first, last, places = numbers[0], numbers[-1], node.parts[-1].number
    match node.kind:
        case "negative":
            return -first
        case "abs":
            return If(first < 0, -first, first)
        case "isqrt":
            return isqrt(first)
        case "min" | "max":
            beats = operator.le if node.kind == "min" else operator.ge
            best = last
            for at in reversed(range(len(numbers) - 1)):
                wins = And(*(beats(numbers[at], later) for later in numbers[at + 1 :]))
                best = If(wins, numbers[at], best)
            return best
        case "**":
            return reduce(operator.mul, [first] * places) if places else constant(1)
        case "<<":
            return first * (1 << places)
        case ">>":
            return first // (1 << places)
        case "^" | "&" | "|":
            return _bitwise(node.kind, first, last)
    return Expr(OPERATIONS[node.kind](first, last).term)


def _bitwise(sign: str, x: Expr, y: Expr) -> Expr:
    """Plain arithmetic if an operand is a constant or is small for all heaps, as `n % 3` is."""
    if x.term.kind == "literal" or (y.term.kind != "literal" and _span(x)[1] < _span(y)[1]):
        small, other = x, y
    else:
        small, other = y, x
    if _span(other)[1] < 1 << _MOST_DIGITS_SPELT > _span(small)[1]:
        test = _ON_DIGITS[sign]
        return total(
            If(test(x // place % 2 == 1, y // place % 2 == 1), place, 0)
            for place in _places(max(_span(x)[1], _span(y)[1]))
        )
    if small.term.kind == "literal":
        runs = re.finditer("1+", f"{max(int(small.term.name), 0):b}"[::-1])
        both = total(_digits(other, run.start(), run.end()) for run in runs)
    elif _span(small)[1] < 1 << _MOST_DIGITS_SPELT:
        both = total(
            If(And(x // place % 2 == 1, y // place % 2 == 1), place, 0)
            for place in _places(_span(small)[1])
        )
    else:
        return {"^": xor, "&": bit_and, "|": bit_or}[sign](x, y)
    return {"^": x + y - 2 * both, "&": both, "|": x + y - both}[sign]


def _places(largest: float) -> list[int]:
    return [1 << digit for digit in range(int(max(largest, 0)).bit_length())]


def _digits(number: Expr, start: int, stop: int) -> Expr:
    """The number with only these binary digits kept."""
    if start == 0:
        return number % (1 << stop)
    return number // (1 << start) % (1 << (stop - start)) * (1 << start)
