"""Subtraction games on one heap, for any finite set of amounts."""

from gamecheck.logic import (
    And,
    Binder,
    Bool,
    Expr,
    ForAll,
    If,
    Implies,
    Int,
    Operand,
    Or,
    datatype,
    define,
)

from ...grundy.definitions import Grundy
from ...lists import Numbers
from ...positions.definitions import Impartial

NAMESPACE = "subtraction"  # as in released certificates


# A position carries the set along, so that one game stands for them all.
Pile = datatype("Pile", pile={"amounts": Numbers, "heap": Int})


@define(Numbers, Int, returns=Bool, decreasing="amounts")
def allows(amounts: Expr, take: Expr) -> Expr:
    return And(amounts.is_cons, Or(amounts.head == take, allows(amounts.tail, take)))


@define(Numbers, returns=Int, decreasing="amounts")
def largest(amounts: Expr) -> Expr:
    rest = largest(amounts.tail)
    return If(amounts.is_nil, 0, If(amounts.head > rest, amounts.head, rest))


@define(Int, returns=Numbers, decreasing="most")
def one_to(most: Expr) -> Expr:
    return If(most < 1, Numbers.nil, Numbers.cons(most, one_to(most - 1)))


@define(Pile, Pile, returns=Bool)
def move(at: Expr, to: Expr) -> Expr:
    taken = at.heap - to.heap
    return And(to.amounts == at.amounts, to.heap >= 0, taken >= 1, allows(at.amounts, taken))


SUBTRACTION = Grundy(Impartial("any_subtraction", Pile, move, lambda at: at.heap, ends=[move]))


def g(amounts: Expr, heap: Operand) -> Expr:
    return SUBTRACTION.value(Pile.pile(amounts, heap))


@define(Numbers, Int, Int, Int, returns=Bool)
def repeats_between(amounts: Expr, period: Expr, start: Expr, end: Expr) -> Binder:
    n = Int.variable("n")
    return ForAll(n, Implies(And(start <= n, n < end), g(amounts, n + period) == g(amounts, n)))
