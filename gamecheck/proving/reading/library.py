"""What Python's built-in functions mean."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from ...logic.kernel import INT, Term, builtin, literal
from ...theorems.lists import in_order, item, length, reversal
from ...theorems.nimsum.bits import bit_count, bit_length
from .calling import Caller
from .context import Context
from .folds import ALL, ANY, MAX, MIN, PRODUCT, SUM, XOR, Operation, fold, has_items, listed
from .operators import (
    are_equal,
    collection,
    combined,
    converted,
    holds_numbers,
    is_less,
    natural,
    payoffs,
    size,
    truth,
    vector_of,
)
from .terms import ONE, TRUE, ZERO, apply, call, choice, negation, number_in, real
from .values import (
    MOST_ITEMS,
    Each,
    Items,
    Kind,
    Known,
    Number,
    Thing,
    Unreadable,
    Value,
    each_of,
    integer,
    items,
    merged,
    number,
    numbers,
)

Meaning = Callable[..., Value]
"""It is given the caller, and then the arguments."""


def _are_fractions(source: Items | Each) -> bool:
    return all(
        _are_fractions(x) if isinstance(x, Each) else getattr(x.value, "is_fraction", False)
        for x in source.parts
    )


def _sum(caller: Caller, values: Value, start: Value = Number(ZERO)) -> Value:
    source = collection(caller.context, values)
    is_fraction = _are_fractions(source) and has_items(source.parts) is TRUE
    return combined(
        caller.context, "Add", start, Number(fold(SUM, source.parts, number), is_fraction)
    )


def _extreme(
    operation: Operation,
    caller: Caller,
    *values: Value,
    default: Value | None = None,
    key: Value | None = None,
) -> Value:
    """The first of the best, as in Python."""
    if len(values) != 1 and (default or not values):
        raise Unreadable("has the wrong arguments")
    context = caller.context
    source = (
        collection(caller.context, values[0]) if len(values) == 1 else items("tuple", list(values))
    )
    if fixed := source.fixed:
        keys = [caller.call(key, [value], {}) if key else value for value in fixed]
        best, its_key = fixed[0], keys[0]
        for value, own in zip(fixed[1:], keys[1:], strict=True):
            wins = is_less(
                context, *((its_key, own) if operation is MAX else (own, its_key)), strictly=True
            )
            best, its_key = merged(wins, value, best), merged(wins, own, its_key)
        return best
    if key:
        raise Unreadable("has a key, over a collection of any length")
    if holds_numbers(source.parts):
        best = Number(fold(operation, source.parts, _plain_number), _are_fractions(source))
    else:
        best = _extreme_payoffs(context, operation, source)
    if default:
        return merged(has_items(source.parts), best, default)
    context.require(has_items(source.parts))
    return best


def _extreme_payoffs(context: Context, operation: Operation, source: Items) -> Value:
    def better(a: Term, b: Term) -> Term:
        low, high = (payoffs(context, each) for each in ((a, b) if operation is MAX else (b, a)))
        return choice(is_less(context, low, high, strictly=True), b, a)

    def vector(value: Value) -> Term:
        if not isinstance(value, Items) or (term := vector_of(context, value)) is None:
            raise Unreadable("needs numbers, or the payoffs of a fixed number of players")
        return term

    in_order = Operation(f"{operation.name}_of_{context.players.name}_payoffs", None, better)
    return payoffs(context, fold(in_order, source.parts, vector))


def _plain_number(value: Value) -> Term:
    """The largest of some bools would be a bool, and no number."""
    if isinstance(value, Number) and value.term is number(value):
        return value.term
    raise Unreadable("needs numbers")


def _range(_: Caller, *ends: Value) -> Value:
    terms = list(map(integer, ends))
    constants = list(map(number_in, terms))
    if 1 <= len(terms) <= 3 and None not in constants and 0 not in constants[2:]:
        span = range(*constants)
        if len(span[: MOST_ITEMS + 1]) <= MOST_ITEMS:
            return items("view", [Number(literal(n)) for n in span])
    if len(terms) not in (1, 2):
        raise Unreadable("has a step that cannot be read")
    return each_of("view", "range", (ZERO, *terms)[-2:], INT, Number)


def _as(kind: Kind, caller: Caller, values: Value = Items("tuple", ())) -> Value:
    return Items(kind, collection(caller.context, values).parts)


def _sorted(caller: Caller, values: Value, *, reverse: Value = Number(literal(False))) -> Value:
    source = collection(caller.context, values)
    if (fixed := source.fixed) is None:
        rising = call(in_order, listed(source))
        return numbers("list", choice(truth(reverse), call(reversal, rising), rising))
    if len(fixed) > 4:
        raise Unreadable("sorts more than four items")
    for last in reversed(range(len(fixed))):
        for at in range(last):
            a, b = fixed[at : at + 2]
            swaps = is_less(caller.context, b, a, strictly=True)
            fixed[at : at + 2] = merged(swaps, b, a), merged(swaps, a, b)
    return merged(truth(reverse), items("list", fixed[::-1]), items("list", fixed))


def _reversed(_: Caller, values: Value) -> Value:
    if not isinstance(values, Items) or values.kind not in ("tuple", "list"):
        raise Unreadable("cannot be reversed here")
    if (fixed := values.fixed) is not None:
        return items("iterator", fixed[::-1])
    return numbers("iterator", call(reversal, listed(values)))


def _enumerate(caller: Caller, values: Value) -> Value:
    if isinstance(values, Thing) and values.kind == "nodes":
        tree = values.term
        return each_of(
            "iterator",
            "nodes",
            (tree,),
            tree.sort,
            lambda at: items("tuple", [Thing("place", at, tree), Thing("node", at)]),
        )
    if (fixed := (source := collection(caller.context, values)).fixed) is not None:
        pairs = (items("tuple", [Number(literal(n)), value]) for n, value in enumerate(fixed))
        return items("iterator", list(pairs))
    term = listed(source)
    return each_of(
        "iterator",
        "range",
        (ZERO, call(length, term)),
        INT,
        lambda n: items("tuple", [Number(n), Number(call(item, term, n))]),
    )


def _zip(caller: Caller, *sources: Value) -> Value:
    columns = [collection(caller.context, source).fixed for source in sources]
    if None in columns:
        raise Unreadable("zips collections of any length")
    return items(
        "iterator",
        [items("tuple", list(row)) for row in zip(*filter(None, columns), strict=False)]
        if all(columns)
        else [],
    )


def _map(caller: Caller, function: Value, values: Value) -> Value:
    return Items(
        "iterator",
        converted(
            caller.context,
            collection(caller.context, values),
            lambda x: caller.call(function, [x], {}),
        ),
    )


def nim_sum_of(caller: Caller, source: Items) -> Term:
    naturals = converted(
        caller.context, source, lambda x: Number(natural(caller.context, Number(_plain_number(x))))
    )
    return fold(XOR, naturals, integer)


def _reduce(caller: Caller, function: Value, values: Value, *start: Value) -> Value:
    source = Items(
        "view", items("view", list(start)).parts + collection(caller.context, values).parts
    )
    if len(start) > 1:
        raise Unreadable("has the wrong arguments")
    if fixed := source.fixed:
        return reduce(lambda a, b: caller.call(function, [a, b], {}), fixed)
    if not isinstance(function, Known) or function.thing is not operator.xor:
        raise Unreadable("reduces by something other than `operator.xor`")
    caller.context.require(has_items(source.parts))
    caller.context.rows["^"] = "definitions.bits"
    return Number(nim_sum_of(caller, source))


def _absolute(_: Caller, value: Value) -> Value:
    term = number(value)
    return Number(
        choice(apply("<", term, ZERO), apply("-", ZERO, term), term),
        getattr(value, "is_fraction", False),
    )


def _fraction(caller: Caller, top: Value, bottom: Value = Number(ONE)) -> Value:
    a, b = real(number(top)), real(number(bottom))
    caller.context.require(negation(apply("=", b, ZERO)))
    if number_in(a) is not None and number_in(b):
        return Number(literal(number_in(a) / number_in(b)), True)
    return Number(a if number_in(b) == 1 else builtin("/", a, b), True)


def _operator(name: str) -> Meaning:
    return lambda caller, a, b, /: combined(caller.context, name, a, b)


# By the objects themselves, so a name that is shadowed or rebound is never mistaken for one.
_BUILT_IN: dict[str, Meaning] = {
    "abs": _absolute,
    "all": lambda caller, values, /: Number(
        fold(ALL, collection(caller.context, values).parts, truth)
    ),
    "any": lambda caller, values, /: Number(
        fold(ANY, collection(caller.context, values).parts, truth)
    ),
    "bool": lambda _, value, /: Number(truth(value)),
    "divmod": lambda c, a, b, /: items(
        "tuple", [combined(c.context, x, a, b) for x in ("FloorDiv", "Mod")]
    ),
    "enumerate": _enumerate,
    "int": lambda _, value, /: Number(integer(value)),
    "len": lambda caller, value, /: Number(size(caller.context, value)),
    "list": partial(_as, "list"),
    "map": _map,
    "max": partial(_extreme, MAX),
    "min": partial(_extreme, MIN),
    "range": _range,
    "reversed": _reversed,
    "sorted": _sorted,
    "sum": _sum,
    "tuple": partial(_as, "tuple"),
    "zip": _zip,
}
_OTHERS: list[tuple[Any, Meaning]] = [
    (Fraction, _fraction),
    (reduce, _reduce),
    (
        math.prod,
        lambda caller, values, /: Number(
            fold(PRODUCT, collection(caller.context, values).parts, number)
        ),
    ),
    (operator.xor, _operator("BitXor")),
    (operator.add, _operator("Add")),
    (operator.mul, _operator("Mult")),
]
_KEYWORDS = {"max": {"default", "key"}, "min": {"default", "key"}, "sorted": {"reverse"}}


def meaning_of(thing: Any, keywords: set[str]) -> Meaning | None:
    is_pythons = type(thing) in (type, type(len)) and thing.__module__ == "builtins"
    if is_pythons and keywords <= _KEYWORDS.get(thing.__name__, set()):
        return _BUILT_IN.get(thing.__name__)
    return next((meaning for known, meaning in _OTHERS if known is thing and not keywords), None)


def method_of(whole: Value, name: str) -> Meaning | None:
    def count(caller: Caller, value: Value, /) -> Value:
        tests = converted(
            caller.context,
            collection(caller.context, whole),
            lambda x: Number(are_equal(caller.context, x, value)),
        )
        return Number(fold(SUM, tests, number))

    def of_bits(caller: Caller) -> Value:
        caller.context.rows[name] = "definitions.bits"
        return Number(
            call(bit_count if name == "bit_count" else bit_length, natural(caller.context, whole))
        )

    if isinstance(whole, Items) and whole.kind in ("tuple", "list") and name == "count":
        return count
    return of_bits if isinstance(whole, Number) and name in ("bit_count", "bit_length") else None
