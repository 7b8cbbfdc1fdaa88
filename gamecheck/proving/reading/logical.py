"""The logic's own values in plain Python, for the body of a definition."""

from collections.abc import Callable
from typing import Any

from ...logic import Defined, Expr, FormulaError, Sort
from ...logic.formulas import Function, term_of
from ...logic.kernel import BOOL, INT, REAL, Refused, Term
from ...theorems.lists import Numbers
from .folds import listed
from .values import Items, Known, Number, Thing, Unreadable, Value, numbers


def value_for(term: Term) -> Value:
    if term.sort in (BOOL, INT, REAL):
        return Number(term, term.sort == REAL)
    return numbers("tuple", term) if term.sort == Numbers.inner else Thing("value", term)


def term_for(value: Value) -> Term:
    match value:
        case Number(term) | Thing("value", term):
            return term
        case Items():
            return listed(value)
    raise Unreadable("is no value of the logic")


def logical_attribute(whole: Value, name: str) -> Value | None:
    """A field of a datatype's value, or a constructor of a sort."""
    is_a_sort = isinstance(whole, Known) and type(whole.thing) is Sort
    if not is_a_sort and getattr(whole, "kind", "") not in ("value", "tuple"):
        return None
    found = getattr(whole.thing if isinstance(whole, Known) else Expr(term_for(whole)), name, None)
    if found is None:
        return None
    return value_for(found.term) if type(found) is Expr else Known(found)


def logical_meaning(thing: Any) -> Callable[..., Value] | None:
    def applied(_: object, *arguments: Value) -> Value:
        try:
            return value_for(term_of(thing(*(Expr(term_for(each)) for each in arguments))))
        except (FormulaError, Refused) as fault:
            raise Unreadable(f"does not fit: {fault}") from None

    return applied if isinstance(thing, Defined | Function | Expr) else None
