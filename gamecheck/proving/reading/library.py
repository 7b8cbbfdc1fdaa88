"""What Python's built-in functions mean."""

import itertools
import math
import operator
import sys
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from ...logic.kernel import INT, Term, builtin, literal
from ...theorems.lists import in_order, item, length, reversal
from ...theorems.nimsum.bits import bit_count, bit_length
from ...theorems.wythoff.roots import isqrt
from .arithmetic import combined, natural
from .calling import Caller
from .context import Context
from .folds import ALL, ANY, MAX, MIN, PRODUCT, SUM, XOR, Operation, fold, has_items, listed
from .operators import (
    are_equal,
    as_a_set,
    collection,
    converted,
    holds_numbers,
    in_any_order,
    is_less,
    mapped,
    payoffs,
    size,
    those_with,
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
    One,
    Part,
    Thing,
    Unreadable,
    Value,
    each_of,
    fresh,
    integer,
    items,
    merged,
    number,
    numbers,
    plain_term,
    value_of,
    values_in,
)

_MOST_TAKEN = 13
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
        if context.is_a_rule and holds_numbers(source.parts):
            fixed = [replace(x, term=number(x)) for x in fixed if isinstance(x, Number)]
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


def _range(caller: Caller, *ends: Value) -> Value:
    terms = list(map(integer, ends))
    constants = list(map(number_in, terms))
    if 1 <= len(terms) <= 3 and None not in constants and 0 not in constants[2:]:
        span = range(*constants)
        if len(span[: MOST_ITEMS + 1]) <= MOST_ITEMS:
            return items("view", [Number(literal(n)) for n in span])
    if not 1 <= len(terms) <= 3:
        raise Unreadable("has the wrong arguments")
    start, stop, step = (ZERO, *terms, ONE) if len(terms) == 1 else (*terms, ONE)[:3]
    at = fresh(INT)
    if (number_in(step) or 0) < 0:
        span_ends, item_at = (ZERO, apply("-", start, stop)), apply("-", start, at)
        past, step = at, apply("-", ZERO, step)
    else:
        caller.context.require(apply("<", ZERO, step))
        span_ends, item_at, past = (start, stop), at, apply("-", at, start)
    in_step = TRUE if step is ONE else apply("=", builtin("mod", past, step), ZERO)
    return Items("view", (Each("range", span_ends, at, (One(in_step, Number(item_at)),)),))


def _product(caller: Caller, *sources: Value, repeat: Value = Number(ONE)) -> Value:
    columns = [collection(caller.context, each) for each in sources] * _few(repeat)

    def rows(chosen: list[Value]) -> tuple[Part, ...]:
        if len(chosen) == len(columns):
            return (One(TRUE, items("tuple", chosen)),)
        return mapped(caller.context, columns[len(chosen)].parts, lambda x: rows([*chosen, x]))

    return Items("iterator", rows([]))


def _few(count: Value) -> int:
    if (fixed := number_in(integer(count))) not in range(_MOST_TAKEN + 1):
        raise Unreadable(f"needs a fixed number from 0 to {_MOST_TAKEN}")
    return int(fixed)


def _selections(select: Any, caller: Caller, values: Value, count: Value, /) -> Value:
    if (fixed := collection(caller.context, values).fixed) is None or len(fixed) > _MOST_TAKEN:
        raise Unreadable(f"needs a fixed collection of up to {_MOST_TAKEN} items")
    chosen = list(itertools.islice(select(fixed, _few(count)), 10 * MOST_ITEMS + 1))
    if len(chosen) > 10 * MOST_ITEMS:
        raise Unreadable("has too many items")
    return items("iterator", [items("tuple", list(each)) for each in chosen])


def _as(kind: Kind, caller: Caller, values: Value = Items("tuple", ())) -> Value:
    return Items(kind, collection(caller.context, values).parts)


def _sorted(caller: Caller, values: Value, *, reverse: Value = Number(literal(False))) -> Value:
    source = collection(caller.context, values)
    fixed, reverse = source.fixed, Number(integer(reverse))
    if caller.context.is_a_rule and (fixed is None or len(fixed) > 4):
        _require_an_order(source)
        return in_any_order("list", source.parts)
    if fixed is None:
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


def _require_an_order(source: Items) -> None:
    def shape(value: Value) -> object:
        if isinstance(value, Items) and value.fixed is not None and value.kind in ("tuple", "list"):
            return value.kind, *map(shape, value.fixed)
        return plain_term(value).sort == INT

    if len(set(map(shape, values_in(source.parts)))) > 1:
        raise Unreadable("sorts things of different kinds")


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


def _filter(caller: Caller, test: Value, values: Value, /) -> Value:
    def passes(value: Value) -> Term:
        return truth(value if test == value_of(None) else caller.call(test, [value], {}))

    return Items("iterator", those_with(caller.context, collection(caller.context, values), passes))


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


def _length(caller: Caller, value: Value, /) -> Value:
    """A range takes no memory, so it can be too long for `len`."""
    count = size(caller.context, value)
    match value:
        case Items("view", [Each("range")]):
            caller.context.require(apply("<=", count, literal(sys.maxsize)))
    return Number(count)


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
    "filter": _filter,
    "int": lambda _, value, /: Number(integer(value)),
    "len": _length,
    "list": partial(_as, "list"),
    "map": _map,
    "max": partial(_extreme, MAX),
    "min": partial(_extreme, MIN),
    "range": _range,
    "reversed": _reversed,
    "set": lambda caller, values=Items("tuple", ()), /: as_a_set(
        collection(caller.context, values, in_order=False).parts
    ),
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
    (math.isqrt, lambda caller, n, /: Number(call(isqrt, natural(caller.context, n)))),
    (itertools.product, _product),
    (itertools.combinations, partial(_selections, itertools.combinations)),
    (itertools.permutations, partial(_selections, itertools.permutations)),
    (operator.xor, _operator("BitXor")),
    (operator.add, _operator("Add")),
    (operator.mul, _operator("Mult")),
]
_KEYWORDS = {"max": {"default", "key"}, "min": {"default", "key"}, "sorted": {"reverse"}}


def meaning_of(thing: Any, keywords: set[str]) -> Meaning | None:
    is_pythons = type(thing) in (type, type(len)) and thing.__module__ == "builtins"
    if is_pythons and keywords <= _KEYWORDS.get(thing.__name__, set()):
        return _BUILT_IN.get(thing.__name__)
    if keywords - ({"repeat"} if thing is itertools.product else set()):
        return None
    return next((meaning for known, meaning in _OTHERS if known is thing), None)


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
    if isinstance(whole, Items) and whole.kind == "list" and name == "copy":
        return lambda _: whole
    return of_bits if isinstance(whole, Number) and name in ("bit_count", "bit_length") else None
