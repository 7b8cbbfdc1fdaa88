"""Lists in the logic, and the way between them and Python's."""

from collections.abc import Sequence
from typing import Any

from gamecheck.logic import And, Expr, If, Int, Operand, Or, Script, Sort, datatype, define, lemma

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


def linked(items: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
    """A list to run a definition on. Each item is the fields of one `cons`."""
    value: tuple[Any, ...] = ("nil",)
    for fields in reversed(items):
        value = ("cons", *fields, value)
    return value


@define(Numbers, Numbers, returns=Numbers, decreasing="first")
def joined(first: Expr, second: Expr) -> Expr:
    return If(first.is_nil, second, Numbers.cons(first.head, joined(first.tail, second)))


@define(Numbers, returns=Numbers, decreasing="numbers")
def reversal(numbers: Expr) -> Expr:
    return If(numbers.is_nil, numbers, joined(reversal(numbers.tail), listing([numbers.head])))


@define(Numbers, Int, returns=Numbers, decreasing="numbers")
def taken(numbers: Expr, count: Expr) -> Expr:
    more = Numbers.cons(numbers.head, taken(numbers.tail, count - 1))
    return If(Or(numbers.is_nil, count <= 0), Numbers.nil, more)


@define(Numbers, Int, returns=Numbers, decreasing="numbers")
def dropped(numbers: Expr, count: Expr) -> Expr:
    return If(Or(numbers.is_nil, count <= 0), numbers, dropped(numbers.tail, count - 1))


@define(Numbers, Int, returns=Numbers, decreasing="numbers")
def inserted(numbers: Expr, new: Expr) -> Expr:
    later = Numbers.cons(numbers.head, inserted(numbers.tail, new))
    return If(Or(numbers.is_nil, new <= numbers.head), Numbers.cons(new, numbers), later)


@define(Numbers, returns=Numbers, decreasing="numbers")
def in_order(numbers: Expr) -> Expr:
    return If(numbers.is_nil, numbers, inserted(in_order(numbers.tail), numbers.head))


numbers, count = Numbers.variable("numbers"), Int.variable("count")


@lemma(
    then=And(length(numbers) >= 0, (length(numbers) == 0) == numbers.is_nil), induction_on=numbers
)
def a_length_is_natural(proof: Script) -> None:
    proof.qed(by=[length, proof.hypothesis()])


@lemma(
    given=count >= 0,
    then=dropped(numbers, count)
    == If(
        count < length(numbers),
        Numbers.cons(item(numbers, count), dropped(numbers, count + 1)),
        Numbers.nil,
    ),
    induction_on=numbers,
)
def the_rest_starts_at_that_item(proof: Script) -> None:
    later = proof.hypothesis().at(numbers=numbers.tail, count=count - 1)
    unfolded = [
        dropped.at(numbers, count),
        dropped.at(numbers, count + 1),
        dropped.at(numbers.tail, count),
    ]
    proof.qed(
        by=[
            *unfolded,
            item.at(numbers, count),
            length.at(numbers),
            later,
            a_length_is_natural.at(numbers=numbers.tail),
        ]
    )
