"""Lists in the logic, and the way between them and Python's."""

from collections.abc import Sequence
from typing import Any

from gamecheck.logic import Expr, If, Int, Operand, Sort, datatype, define

Numbers = datatype("Numbers", nil={}, cons={"head": Int, "tail": "Numbers"})


@define(Numbers, returns=Int, decreasing="numbers")
def length(numbers: Expr) -> Expr:
    return If(numbers.is_nil, 0, 1 + length(numbers.tail))


@define(Numbers, Int, returns=Int, decreasing="numbers")
def item(numbers: Expr, index: Expr) -> Expr:
    """Counted from 0. Beyond either end it is 0."""
    return If(numbers.is_nil, 0, If(index == 0, numbers.head, item(numbers.tail, index - 1)))


def listing(items: Sequence[Operand], sort: Sort = Numbers) -> Expr:
    """The items as a value of a sort whose constructors are `nil` and `cons`."""
    listed = sort.nil
    for each in reversed(items):
        listed = sort.cons(each, listed)
    return listed


def items_of(value: Any) -> tuple[Any, ...]:
    """The items of a list that running a definition gave."""
    items = []
    while value[0] == "cons":
        _, first, value = value
        items.append(first)
    return tuple(items)
