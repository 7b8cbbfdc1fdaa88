"""Python's arithmetic, on numbers and on sequences."""

import sys
from functools import partial, reduce

from ...logic import Defined
from ...logic.kernel import BOOL, INT, Term, builtin, literal
from ...logic.vocabulary import floor_division
from ...theorems.nimsum.bits import bit_and, bit_or, power
from ...theorems.nimsum.definitions import xor
from .context import Context
from .operators import contains, those_with
from .terms import (
    ONE,
    TRUE,
    ZERO,
    apply,
    both,
    call,
    choice,
    either,
    negation,
    number_in,
    real,
    simplified,
)
from .values import MOST_ITEMS, Each, Items, Number, Unreadable, Value, fresh, integer, number

_BITS = {"BitXor": (xor, "^"), "BitAnd": (bit_and, "&"), "BitOr": (bit_or, "|")}
_MOST_BITS = 4200
_HIGHEST_POWER, _HIGHEST_IN_A_RULE = 6, 64


def natural(context: Context, value: Value) -> Term:
    context.require(apply("<=", ZERO, term := integer(value)))
    return term


def raised(context: Context, base: Term, exponent: Value) -> Term:
    """A negative exponent would give a float."""
    times = number_in(natural(context, exponent))
    if times is not None and times >= 0 and number_in(base) is not None:
        if (
            times
            * (max(abs(number_in(base).numerator), number_in(base).denominator).bit_length() - 1)
            > _MOST_BITS
        ):
            raise Unreadable("is too large")
        return literal(number_in(base) ** times)
    if times is not None and 0 <= times <= (
        _HIGHEST_IN_A_RULE if context.is_a_rule else _HIGHEST_POWER
    ):
        return reduce(lambda a, b: apply("*", a, b), [base] * times) if times else ONE
    if base.sort != INT:
        raise Unreadable("raises a fraction to a power that varies")
    return call(power, base, integer(exponent))


def combined(context: Context, name: str, a: Value, b: Value) -> Value:
    if isinstance(a, Items) or isinstance(b, Items):
        return _on_sequences(context, name, a, b)
    if not isinstance(a, Number) or not isinstance(b, Number):
        raise Unreadable("needs two numbers")
    x, y, is_fraction = number(a), number(b), a.is_fraction or b.is_fraction
    if name in ("Add", "Sub", "Mult"):
        return Number(apply({"Add": "+", "Sub": "-", "Mult": "*"}[name], x, y), is_fraction)
    if name == "Div":
        if not is_fraction:
            raise Unreadable("may divide two ints, which gives an inexact float")
        context.require(negation(apply("=", y, ZERO)))
        return Number(builtin("/", real(x), real(y)), True)
    if name == "Pow":
        result = raised(context, x, b)
        return Number(real(result), True) if a.is_fraction else Number(result)
    if name in ("FloorDiv", "Mod"):
        context.require(negation(apply("=", integer(b), ZERO)))
        return Number(
            simplified(floor_division("div" if name == "FloorDiv" else "mod", integer(a), y))
        )
    if name in ("LShift", "RShift"):
        factor = Number(raised(context, literal(2), b))
        return combined(
            context, "Mult" if name == "LShift" else "FloorDiv", Number(integer(a)), factor
        )
    if name not in _BITS:
        raise Unreadable("is no operation on numbers")
    if a.term.sort == b.term.sort == BOOL:
        differ = negation(apply("=", a.term, b.term))
        return Number(
            {"BitXor": differ, "BitAnd": both(a.term, b.term), "BitOr": either(a.term, b.term)}[
                name
            ]
        )
    function, sign = _BITS[name]
    context.rows[sign] = "definitions.bits"
    if context.is_a_rule:
        return Number(_on_signed_bits(context, function, integer(a), integer(b)))
    return Number(call(function, natural(context, a), natural(context, b)))


def _on_signed_bits(context: Context, function: Defined, x: Term, y: Term) -> Term:
    """A negative n has the opposite of each bit of the natural number −1 − n."""
    if context.is_natural(x) and context.is_natural(y):
        return call(function, x, y)

    def minus(a: Term, *others: Term) -> Term:
        return reduce(partial(apply, "-"), others, a)

    x_up, y_up = (TRUE if context.is_natural(n) else apply("<=", ZERO, n) for n in (x, y))
    a, b = choice(x_up, x, minus(literal(-1), x)), choice(y_up, y, minus(literal(-1), y))
    if function is xor:
        return choice(apply("=", x_up, y_up), call(xor, a, b), minus(literal(-1), call(xor, a, b)))
    common = call(bit_and, a, b)
    neither = apply("+", minus(literal(-1), a, b), common)
    in_both = choice(
        x_up, choice(y_up, common, minus(a, common)), choice(y_up, minus(b, common), neither)
    )
    return in_both if function is bit_and else minus(apply("+", x, y), in_both)


def _on_sequences(context: Context, name: str, a: Value, b: Value) -> Value:
    match name, a, b:
        case "BitOr", Items("set", first), Items("set", second):
            return Items("set", first + second)
        case ("Sub" | "BitAnd", Items("set") as first_set, Items("set") as other_set):

            def is_kept(value: Value) -> Term:
                is_in_both = contains(context, other_set, value)
                return negation(is_in_both) if name == "Sub" else is_in_both

            return Items("set", those_with(context, first_set, is_kept))
        case "Add", Items("tuple" | "list" as kind, first), Items(other, second) if kind == other:
            return Items(kind, first + second)
        case ("Mult", Items("tuple" | "list" as kind, parts), Number() as times) | (
            "Mult",
            Number() as times,
            Items("tuple" | "list" as kind, parts),
        ):
            count = number_in(integer(times))
            if count is not None and abs(count) > sys.maxsize:
                raise Unreadable("is too large")
            if count is not None and count * len(parts) <= MOST_ITEMS:
                return Items(kind, parts * count)
            return Items(kind, (Each("range", (ZERO, integer(times)), fresh(INT), parts),))
    raise Unreadable("is no operation on sequences that can be read")
