"""Chomp. A position lists its row lengths, and a row that is eaten stays in the list as 0."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from ... import games
from ...checking.answers import Answer
from ...checking.declare import claim
from ...checking.domains import ChompBoards
from ...games.chomp import Rows
from ...logic import (
    And,
    Binder,
    Bool,
    Defined,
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
    run,
)
from .impartial import Impartial
from .lists import Numbers, item, items_of, listing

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
    unfolded = [bite.at(x, r, c), item.at(x, r), squares.at(x), squares.at(bite(x, r, c))]
    proof.qed(by=[*unfolded, proof.hypothesis().at(x=x.tail, r=r - 1)])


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


def _rows(value: Any) -> Rows:
    return tuple(filter(None, items_of(value)))


def _positions(board: games.Board) -> list[Rows]:
    found = [board.position]
    for position in found:
        found += [left for left in games.chomp(position) if left not in found]
    return found


def _listed(position: Rows, board: games.Board) -> Expr:
    return listing(position + (0,) * (board.rows - len(position)))


def _squares_around(board: games.Board) -> list[tuple[int, int]]:
    return list(product(range(-1, board.rows + 1), range(-1, board.columns + 1)))


def _can_be_mirrored(position: Rows) -> bool:
    return all(
        (column, row) in games.bites(bitten := games.bite(position, (row, column)))
        and _can_be_mirrored(games.bite(bitten, (column, row)))
        for row, column in games.bites(position)
    )


@claim("definitions.chomp", over=ChompBoards(sampled_side=3, up_to=(6, 9, 12)))
def bites_are_the_solvers(board: games.Board) -> Answer:
    """The proofs' bar is the solver's. In each of its positions they agree on the legal bites, on
    what each leaves, and on whether mirroring lasts to the end.
    """
    around = _squares_around(board)
    agreements = [bar(*board) == listing(board.position)]
    for position in _positions(board):
        at, legal = _listed(position, board), games.bites(position)
        agreements += [
            *(can_bite(at, *square) == (square in legal) for square in around),
            *(
                bite(at, *square) == _listed(games.bite(position, square), board)
                for square in legal
            ),
            mirroring_wins(at) == _can_be_mirrored(position),
        ]
    return bool(run(And(*agreements), {mirroring_wins: lambda _: around}))


@claim("definitions.chomp-winner", over=ChompBoards(sampled_side=2, up_to=(4, 4, 5)))
def winners_are_the_solvers(board: games.Board) -> Answer:
    """In each position of a bar, the proofs' mover can force a win exactly if the solver says N."""
    positions, around = _positions(board), _squares_around(board)
    values = {position: run(_listed(position, board)) for position in [*positions, ()]}

    def as_map(choices: Iterable[Rows]) -> Callable[[Any], Any]:
        chosen = dict(zip(positions, choices, strict=True))
        return lambda at: values[chosen.get(_rows(at), ())]

    # These include strategies that eat the poison, which must never help.
    options = ([(), *games.chomp(position)] for position in positions)
    strategies = list(map(as_map, product(*options)))
    search: dict[Defined, Callable[..., Iterable[Any]]] = {
        move: lambda *_: around,
        CHOMP.can_force_a_win: lambda *_: strategies,
        CHOMP.beats_all: lambda *_: strategies,
    }
    solver = games.ImpartialGame(games.chomp)
    agreements = (
        CHOMP.can_force_a_win(_listed(position, board)) == (solver.outcome(position) == "N")
        for position in positions
    )
    return bool(run(And(*agreements), search))
