"""Chomp. A position lists its row lengths, and a row that is eaten stays in the list as 0."""

from gamecheck.logic import (
    And,
    Binder,
    Bool,
    Exists,
    Expr,
    ForAll,
    If,
    Implies,
    Int,
    Not,
    Script,
    define,
    lemma,
)

from ..lists import Numbers, item
from ..positions.definitions import Impartial

x, y = Numbers.variables("x y")
r, c = Int.variables("r c")


@define(Int, Int, returns=Numbers, decreasing="rows")
def bar(rows: Expr, columns: Expr) -> Expr:
    return If(rows <= 0, Numbers.nil, Numbers.cons(columns, bar(rows - 1, columns)))


@define(Numbers, Int, Int, returns=Bool)
def can_bite(at: Expr, row: Expr, column: Expr) -> Expr:
    """The square is still there, and is not the poison."""
    return And(row >= 0, column >= 0, column < item(at, row), Not(And(row == 0, column == 0)))


@define(Numbers, Int, Int, returns=Numbers, decreasing="at")
def bite(at: Expr, row: Expr, column: Expr) -> Expr:
    """That row and all later ones are cut down to `column` squares."""
    first = If(And(row <= 0, column < at.head), column, at.head)
    return If(at.is_nil, Numbers.nil, Numbers.cons(first, bite(at.tail, row - 1, column)))


@define(Numbers, Numbers, returns=Bool)
def move(at: Expr, to: Expr) -> Binder:
    return Exists([r, c], And(can_bite(at, r, c), to == bite(at, r, c)))


def square_bitten(at: Expr, to: Expr) -> tuple[Expr, Expr]:
    return move.witness(at, to, of="r"), move.witness(at, to, of="c")


# The count of squares serves only to show that play ends.


@define(Numbers, returns=Int, decreasing="at")
def squares(at: Expr) -> Expr:
    return If(at.is_nil, 0, If(at.head < 0, 0, at.head) + squares(at.tail))


@lemma(
    given=c >= 0,
    then=And(
        squares(bite(x, r, c)) >= 0,
        squares(bite(x, r, c)) + If(c < item(x, r), 1, 0) <= squares(x),
    ),
    induction_on=x,
)
def a_bite_takes_its_square(proof: Script) -> None:
    proof.qed(by=[bite, item, squares, proof.hypothesis()])


@lemma(given=move(x, y), then=And(squares(y) >= 0, squares(y) < squares(x)))
def the_bar_shrinks(proof: Script) -> None:
    proof.qed(by=[move, can_bite, a_bite_takes_its_square])


CHOMP = Impartial("chomp", Numbers, move, squares, ends=[the_bar_shrinks])


@define(Numbers, returns=Bool, decreasing=squares, by=[can_bite, a_bite_takes_its_square])
def mirroring_wins(at: Expr) -> Binder:
    """For the player who is not to move: she can mirror every bite, now and ever after."""
    bitten = bite(at, r, c)
    mirrored = And(can_bite(bitten, c, r), mirroring_wins(bite(bitten, c, r)))
    return ForAll([r, c], Implies(can_bite(at, r, c), mirrored))
