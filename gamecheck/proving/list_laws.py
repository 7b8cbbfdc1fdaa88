"""How a sum, a maximum and the like behave when lists are joined, reversed, cut or sorted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..logic import Defined, kernel
from ..logic.definitions import defined_named
from ..logic.kernel import INT, Term
from ..theorems.bouton.definitions import are_heaps, none_above_one
from ..theorems.lists import Numbers, dropped, in_order, inserted, joined, length, reversal, taken
from .reading.folds import ALL, OPERATION_OF, XOR, Operation, cons
from .reading.terms import ZERO, apply, call, choice, part

_FIRST, _SECOND = (kernel.variable(name, Numbers.inner) for name in ("first", "second"))
_NUMBER = kernel.variable("number", INT)


class Law(NamedTuple):
    """The first variable of its `pattern` is the one to induct on."""

    name: str
    then: Term
    given: list[Term]
    pattern: Term


def laws_for(terms: Sequence[Term]) -> Iterator[Law]:
    """Earlier ones help to prove later ones."""
    used = {defined_named(each.name) for each in terms}
    if not used & {joined, reversal, in_order, taken, dropped}:
        return
    operations = {are_heaps: ALL, none_above_one: ALL, **OPERATION_OF}
    ordered = (are_heaps, length, *map(defined_named, (each.name for each in terms)))
    for fold in dict.fromkeys(each for each in ordered if each in operations):
        yield from _laws_of(fold, operations[fold], used)


def _laws_of(fold: Defined, operation: Operation, used: set[Defined]) -> Iterator[Law]:
    extra = [kernel.variable(f"k{n}", sort) for n, sort in enumerate(fold.inner.domain[1:])]

    def of(numbers: Term) -> Term:
        return call(fold, numbers, *extra)

    def combined(one: Term, other: Term) -> Term:
        both = operation.combine(of(one), of(other))
        if operation.unit is not None:
            return both
        return choice(part(one, "is_nil"), of(other), choice(part(other, "is_nil"), of(one), both))

    def law(name: str, whole: Term, value: Term, pattern: Term | None = None) -> Law:
        then = apply("=", of(whole), value)
        free = kernel.variables(then)
        natural = (
            call(are_heaps, x) if x.sort == Numbers.inner else apply("<=", ZERO, x) for x in free
        )
        if operation.unit is None and whole is not _FIRST:
            then = kernel.connect(
                "and", [then, apply("=", part(whole, "is_nil"), _is_empty(whole))]
            )
        return Law(
            f"{fold.name}_{name}",
            then,
            list(natural) if operation is XOR else [],
            pattern or of(whole),
        )

    if used & {joined, reversal}:
        yield law("of_joined_lists", call(joined, _FIRST, _SECOND), combined(_FIRST, _SECOND))
    if reversal in used:
        yield law("of_the_reversal", call(reversal, _FIRST), of(_FIRST))
    if in_order in used:
        yield law("after_inserting", call(inserted, _FIRST, _NUMBER), of(cons(_NUMBER, _FIRST)))
        yield law("in_order", call(in_order, _FIRST), of(_FIRST))
    if used & {taken, dropped}:
        front, back = call(taken, _FIRST, _NUMBER), call(dropped, _FIRST, _NUMBER)
        for piece in (front, back):
            cut = law("in_two_parts", _FIRST, combined(front, back), of(piece))
            yield cut._replace(given=[each for each in cut.given if _NUMBER not in each.arguments])


def _is_empty(whole: Term) -> Term:
    lists = [each for each in whole.arguments if each.sort == Numbers.inner]
    if whole.name == inserted.inner.name:
        return kernel.literal(False)
    return kernel.connect("and", [part(each, "is_nil") for each in lists])
