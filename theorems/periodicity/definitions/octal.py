"""Octal games, for any code. A code lists its digits from the units place on."""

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
    Script,
    datatype,
    define,
    lemma,
)

from ...grundy.definitions import Grundy, moves_in_one
from ...lists import Numbers, item
from ...positions.definitions import Impartial

NAMESPACE = "octal"  # as in released certificates


# A heap carries the code along, so that one game stands for them all.
Heaps = datatype(
    "Heaps", heap={"code": Numbers, "size": Int}, beside={"left": "Heaps", "right": "Heaps"}
)
NOTHING, ONE_HEAP, TWO_HEAPS = 1, 2, 4


def permits(code: Expr, taken: Expr, remains: int) -> Expr:
    return item(code, taken) // remains % 2 == 1


@define(Numbers, Int, Heaps, returns=Bool)
def may_leave(code: Expr, size: Expr, to: Expr) -> Expr:
    def is_heap(part: Expr) -> Expr:
        return And(part.is_heap, part.code == code)

    return Or(
        And(is_heap(to), to.size == 0, size > 0, permits(code, size, NOTHING)),
        And(is_heap(to), to.size > 0, to.size < size, permits(code, size - to.size, ONE_HEAP)),
        And(
            to.is_beside,
            *(And(is_heap(part), part.size > 0) for part in (to.left, to.right)),
            to.left.size + to.right.size <= size,
            permits(code, size - to.left.size - to.right.size, TWO_HEAPS),
        ),
    )


@define(Heaps, Heaps, returns=Bool, decreasing="at")
def move(at: Expr, to: Expr) -> Expr:
    in_one = And(to.is_beside, moves_in_one(move, move, at, to))
    return If(at.is_heap, may_leave(at.code, at.size, to), in_one)


@define(Heaps, returns=Int, decreasing="at")
def rank(at: Expr) -> Expr:
    """The counters and the gaps between them, since a split may take no counter."""
    return If(at.is_heap, If(at.size > 0, 2 * at.size - 1, 0), rank(at.left) + rank(at.right))


x, y = Heaps.variables("x y")


@lemma(then=rank(x) >= 0, induction_on=x)
def rank_is_natural(proof: Script) -> None:
    proof.qed(by=[rank, proof.hypothesis()])


@lemma(given=move(x, y), then=And(rank(y) >= 0, rank(y) < rank(x)), induction_on=x)
def play_ends(proof: Script) -> None:
    unfolded = [move.at(x, y), rank.at(x), rank.at(y), rank_is_natural.at(x=y)]
    with proof.case("one heap", x.is_heap):
        parts = [may_leave, rank.at(y.left), rank.at(y.right)]
        proof.step("a counter or a gap goes", proof.goal, by=[*unfolded, *parts])
    with proof.case("two parts", x.is_beside):
        proof.step("one part shrinks", proof.goal, by=[*unfolded, proof.hypothesis()])


OCTAL = Grundy(Impartial("any_octal", Heaps, move, rank, ends=[play_ends]))


def g(code: Expr, size: Operand) -> Expr:
    return OCTAL.value(Heaps.heap(code, size))


@define(Numbers, Int, Int, Int, returns=Bool)
def repeats_between(code: Expr, period: Expr, start: Expr, end: Expr) -> Binder:
    n = Int.variable("n")
    return ForAll(n, Implies(And(start <= n, n < end), g(code, n + period) == g(code, n)))
