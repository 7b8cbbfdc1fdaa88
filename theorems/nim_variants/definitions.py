"""Moore's Nim, in which a move takes counters from up to j heaps at once."""

from gamecheck.logic import (
    And,
    Binder,
    Bool,
    Expr,
    ForAll,
    If,
    Implies,
    Int,
    Or,
    Script,
    datatype,
    define,
    lemma,
)

from ..bouton.definitions import column, counters
from ..lists import Numbers
from ..positions.definitions import Impartial

NAMESPACE = "moore"  # as in released certificates


# A position carries its j, so that one game covers every j.
Table = datatype("Table", table={"at_most": Int, "heaps": Numbers})

heaps, after = Numbers.variables("heaps after")
place = Int.variable("place")


@define(Numbers, Numbers, returns=Bool, decreasing="heaps")
def cuts_down(heaps: Expr, after: Expr) -> Expr:
    """There are as many heaps afterwards, each natural and no larger than it was."""
    first = And(after.is_cons, after.head >= 0, after.head <= heaps.head)
    return If(heaps.is_nil, after.is_nil, And(first, cuts_down(heaps.tail, after.tail)))


@define(Numbers, Numbers, returns=Int, decreasing="heaps")
def changed(heaps: Expr, after: Expr) -> Expr:
    """How many heaps differ."""
    first = If(heaps.head == after.head, 0, 1)
    return If(Or(heaps.is_nil, after.is_nil), 0, first + changed(heaps.tail, after.tail))


@define(Table, Table, returns=Bool)
def move(at: Expr, to: Expr) -> Expr:
    touched = changed(at.heaps, to.heaps)
    return And(
        cuts_down(at.heaps, to.heaps), touched >= 1, touched <= at.at_most, to.at_most == at.at_most
    )


@lemma(
    given=cuts_down(heaps, after),
    then=And(
        counters(after) >= 0,
        changed(heaps, after) >= 0,
        counters(after) + changed(heaps, after) <= counters(heaps),
    ),
    induction_on=heaps,
)
def each_change_takes_a_counter(proof: Script) -> None:
    proof.qed(by=[cuts_down, changed, counters, proof.hypothesis()])


MOORE = Impartial(
    "moore", Table, move, lambda at: counters(at.heaps), ends=[move, each_change_takes_a_counter]
)


@define(Int, Int, returns=Int, decreasing="n")
def remainder(n: Expr, divisor: Expr) -> Expr:
    """By repeated subtraction, which keeps the arithmetic linear."""
    return If(Or(divisor <= 0, n < divisor), n, remainder(n - divisor, divisor))


@define(Numbers, Int, returns=Bool)
def columns_are_multiples(heaps: Expr, of: Expr) -> Binder:
    return ForAll(place, Implies(place >= 0, remainder(column(heaps, place), of) == 0))
