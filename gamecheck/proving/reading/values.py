"""What a Python expression stands for while it is read."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from itertools import count, takewhile
from typing import Any, Literal, TypeAlias

from ...logic import kernel
from ...logic.kernel import BOOL, INT, Term, literal
from .terms import FALSE, ONE, TRUE, ZERO, both, choice, either, negation

MOST_ITEMS = 100
_FRESH = count()


class Unreadable(Exception):
    """The code is more than can be put into the logic. `place` says where."""

    place = ""

    def __str__(self) -> str:
        return f"{self.place} {super().__str__()}".strip()


@dataclass(frozen=True)
class Number:
    """An int, a bool or, if its sort is Real, an int or a Fraction. Only that divides exactly."""

    term: Term
    is_fraction: bool = False


@dataclass(frozen=True, eq=False)
class Known:
    """A Python object that is the same in every case, such as a function."""

    thing: Any


@dataclass(frozen=True)
class Either:
    """One of two built-in functions, as in `max if is_hers else min`."""

    condition: Term
    then: Known
    otherwise: Known


@dataclass(frozen=True)
class OneOf:
    """Text, None or a member of an Enum: each with the condition under which it is the value."""

    options: tuple[tuple[Term, Any], ...]


@dataclass(frozen=True)
class Thing:
    """Part of a game. A node's number or a profile means something only in its `owner`."""

    kind: str
    term: Term
    owner: Term | None = None


@dataclass(frozen=True)
class One:
    condition: Term
    value: "Value"


@dataclass(frozen=True)
class Each:
    """The `parts`, once for each `element` of a source.

    If they are `unordered`, each occurs once or more, and nothing is known of where.
    """

    source: Literal[
        "list", "range", "vector", "children", "leaves", "nodes", "outcomes", "unordered"
    ]
    over: tuple[Term, ...]
    element: Term
    parts: tuple["Part", ...]


Part: TypeAlias = One | Each
Kind = Literal["tuple", "list", "set", "view", "iterator"]
"""A view can be measured and looped over."""


@dataclass(frozen=True)
class Items:
    kind: Kind
    parts: tuple[Part, ...]

    @property
    def fixed(self) -> list["Value"] | None:
        """The items, if there are as many in every case."""
        values = [
            part.value for part in self.parts if isinstance(part, One) and part.condition is TRUE
        ]
        return values if len(values) == len(self.parts) else None


Value: TypeAlias = Number | Known | OneOf | Thing | Items


def fresh(sort: kernel.Sort) -> Term:
    return kernel.variable(f"x.{next(_FRESH)}", sort)


def items(kind: Kind, values: list[Value]) -> Items:
    return Items(kind, tuple(One(TRUE, value) for value in values))


def each_of(
    kind: Kind,
    source: Any,
    over: tuple[Term, ...],
    sort: kernel.Sort,
    value: Callable[[Term], Value],
) -> Items:
    element = fresh(sort)
    return Items(kind, (Each(source, over, element, (One(TRUE, value(element)),)),))


def numbers(kind: Kind, listed: Term) -> Items:
    return each_of(kind, "list", (listed,), INT, Number)


def value_of(thing: Any) -> Value:
    """Subclasses may behave in their own way, so they stay opaque."""
    kind = type(thing)
    if kind in (bool, int, Fraction):
        return Number(literal(thing), kind is Fraction)
    if (
        kind is str
        or thing is None
        or (isinstance(thing, Enum) and not isinstance(thing, int | str))
    ):
        return OneOf(((TRUE, thing),))
    kinds: dict[type, Kind] = {tuple: "tuple", list: "list", set: "set", frozenset: "set"}
    if kind is range and len(thing[: MOST_ITEMS + 1]) <= MOST_ITEMS:
        return items("view", list(map(value_of, thing)))
    if kind in kinds and len(thing) <= MOST_ITEMS:
        return items(kinds[kind], list(map(value_of, thing)))
    return Known(thing)


def plain_term(value: Value) -> Term:
    if not isinstance(value, Number):
        raise Unreadable("is no number")
    return value.term


def number(value: Value) -> Term:
    """True and False count as 1 and 0."""
    term = plain_term(value)
    return choice(term, ONE, ZERO) if term.sort == BOOL else term


def integer(value: Value) -> Term:
    if (term := number(value)).sort != INT:
        raise Unreadable("needs a whole number")
    return term


def under(condition: Term, parts: tuple[Part, ...]) -> tuple[Part, ...]:
    if condition is FALSE:
        return ()
    return tuple(
        replace(part, condition=both(condition, part.condition))
        if isinstance(part, One)
        else replace(part, parts=under(condition, part.parts))
        for part in parts
    )


def merged(condition: Term, then: Value, otherwise: Value) -> Value:
    if condition in (TRUE, FALSE) or then == otherwise:
        return otherwise if condition is FALSE else then
    match then, otherwise:
        case Number(a), Number(b) if (a.sort == BOOL) == (b.sort == BOOL):
            return Number(choice(condition, a, b), then.is_fraction and otherwise.is_fraction)
        case Known(a), Known(b) if a is b:
            return then
        case Known(a), Known(b) if all(type(each) is type(len) for each in (a, b)):
            return Known(Either(condition, then, otherwise))
        case OneOf(a), OneOf(b):
            ways: dict[Any, Term] = {}
            for side, options in ((condition, a), (negation(condition), b)):
                for own, thing in options:
                    ways[thing] = either(ways.get(thing, FALSE), both(side, own))
            return OneOf(tuple((own, thing) for thing, own in ways.items()))
        case Thing(kind, a, owner), Thing(other, b, its) if (kind, owner) == (other, its):
            return Thing(kind, choice(condition, a, b), owner)
        case Items(kind, a), Items(other, b) if kind == other:
            ones, others = then.fixed, otherwise.fixed
            if ones is not None and others is not None and len(ones) == len(others):
                return items(
                    kind, [merged(condition, *pair) for pair in zip(ones, others, strict=True)]
                )
            shared = len(list(takewhile(bool, map(operator.is_, a, b))))
            differing = under(condition, a[shared:]) + under(negation(condition), b[shared:])
            return Items(kind, a[:shared] + differing)
    raise Unreadable("gives values of different kinds in different cases")


def values_in(parts: tuple[Part, ...]) -> Iterator[Value]:
    for part in parts:
        yield from [part.value] if isinstance(part, One) else values_in(part.parts)


def terms_in(value: Value | Part) -> Iterator[Term]:
    match value:
        case Number(term) | Thing(_, term):
            yield term
        case OneOf(options):
            yield from (condition for condition, _ in options)
        case One(condition, inner):
            yield condition
            yield from terms_in(inner)
        case Each(_, _, _, parts) | Items(_, parts):
            yield from value.over if isinstance(value, Each) else ()
            yield from (term for part in parts for term in terms_in(part))


def renamed(parts: tuple[Part, ...], change: Callable[[Term], Term]) -> tuple[Part, ...]:
    """With the change made to every term, the elements too."""

    def changed(value: Any) -> Any:
        match value:
            case Number(term):
                return replace(value, term=change(term))
            case Thing(kind, term, owner):
                return Thing(kind, change(term), owner and change(owner))
            case OneOf(options):
                return OneOf(tuple((change(condition), thing) for condition, thing in options))
            case One(condition, inner):
                return One(change(condition), changed(inner))
            case Each(source, over, element, inner):
                return Each(
                    source, tuple(map(change, over)), change(element), renamed(inner, change)
                )
            case Items(kind, inner):
                return Items(kind, renamed(inner, change))
        return value

    return tuple(map(changed, parts))


def lasting(value: Value) -> Value:
    """For what is kept in a collection, where `renamed` must see every term of it."""
    if isinstance(value, Known) and type(value.thing).__module__.startswith(__package__):
        raise Unreadable("keeps a function or a solver's result in a collection")
    if isinstance(value, Items) and value.kind == "iterator":
        raise Unreadable("keeps an iterator, which could then be used up")
    return value
