"""A game's moves from the function that lists them, and a formula about its heaps."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import isqrt
from types import FunctionType, MethodType
from typing import Any

from ...logic import StepFailed, kernel
from ...logic.definitions import admit
from ...logic.kernel import INT, Term
from .context import Context
from .frames import Frame
from .functions import Reader
from .operators import collection, is_within, truth
from .terms import FALSE, TRUE, ZERO, apply, both, replaced
from .values import Items, Known, Number, One, Part, Unreadable, Value, integer, items, renamed

_LOOP_NAMES = "kjpqrstuvwxyz"


@dataclass(frozen=True)
class Move:
    """For any values of the `bound` variables that meet the `condition`, a move goes `to` these.

    The condition makes each bound variable a natural number, in the range that `spans` has for it.
    """

    bound: tuple[Term, ...]
    spans: tuple[tuple[Term, Term], ...]
    condition: Term
    to: tuple[Term, ...]


@dataclass(frozen=True)
class Moves:
    """The function does not raise if `is_safe` holds for all values of its further variables."""

    moves: tuple[Move, ...]
    is_safe: Term


def read_moves(
    function: Any, heaps: Sequence[Term], taken: Sequence[str], *, takes_a_number: bool
) -> Moves:
    """The heaps are natural numbers. No loop's item gets a name that is `taken`."""
    names = [name for name in _LOOP_NAMES if name not in taken]
    reader = Reader(Context(is_a_rule=True, naturals=set(heaps)))
    numbers: list[Value] = list(map(Number, heaps))
    try:
        arguments: list[Value] = numbers if takes_a_number else [items("tuple", numbers)]
        if type(function) is MethodType:
            function, arguments = function.__func__, [Known(function.__self__), *arguments]
        options = reader.call(Known(function), arguments, {})
        parts = collection(reader.context, options, in_order=False).parts
        moves = tuple(
            _moves(parts, Move((), (), TRUE, ()), 0 if takes_a_number else len(heaps), names)
        )
        read = Moves(tuple(dict.fromkeys(moves)), both(*reader.context.duties))
        admit(read.is_safe, *(term for move in moves for term in (move.condition, *move.to)))
    except (RecursionError, kernel.Refused, StepFailed):
        raise Unreadable("it is nested too deeply, or has a loop that is not seen to end") from None
    return read


def _moves(
    parts: tuple[Part, ...], outer: Move, heaps: int, names: Sequence[str]
) -> Iterator[Move]:
    for part in parts:
        if isinstance(part, One):
            if (condition := both(outer.condition, part.condition)) is not FALSE:
                yield Move(outer.bound, outer.spans, condition, _heaps_in(part.value, heaps))
        elif part.source == "unordered":
            yield from _moves(part.parts, outer, heaps, names)
        elif part.source == "range" and len(outer.bound) < len(names):
            k, (low, high) = kernel.variable(names[len(outer.bound)], INT), part.over
            item = k
            if low.kind != "literal" or low.name.startswith("-"):
                item, low, high = apply("+", low, k), ZERO, apply("-", high, low)
            condition = both(outer.condition, is_within(k, low, high))
            inner = Move((*outer.bound, k), (*outer.spans, (low, high)), condition, ())
            yield from _moves(
                renamed(part.parts, partial(replaced, values={part.element: item})),
                inner,
                heaps,
                names,
            )
        else:
            raise Unreadable("its moves come from a list that varies in more than its length")


def _heaps_in(option: Value, heaps: int) -> tuple[Term, ...]:
    """With no `heaps`, a position is a plain number."""
    if not heaps and isinstance(option, Number):
        return (integer(option),)
    is_a_row = isinstance(option, Items) and option.kind in ("tuple", "list")
    if isinstance(option, Items) and is_a_row and len(option.fixed or ()) == heaps > 0:
        return tuple(map(integer, option.fixed or ()))
    wanted = f"a tuple of {heaps} heaps" if heaps else "a number"
    raise Unreadable(f"it gives an option that is not {wanted}")


@dataclass(frozen=True)
class Expression:
    """Where it `is_safe`, it has the `value`, and counts as true if it `holds`."""

    value: Term
    holds: Term
    is_safe: Term


def read_formula(syntax: ast.expr, heaps: Sequence[Term]) -> Expression:
    """It may name the heaps, Python's built-in functions and `isqrt`."""
    reader = Reader(Context(is_a_rule=True, naturals=set(heaps)))
    scope = FunctionType(_heaps_in.__code__.replace(co_filename="the formula"), {"isqrt": isqrt})
    names: dict[str, Value] = {heap.name: Number(heap) for heap in heaps}
    value = reader.value(syntax, Frame(scope, set(names), None, names))
    read = Expression(integer(value), truth(value), both(*reader.context.duties))
    admit(read.value, read.is_safe)
    return read
