"""The definitions of Chomp, run beside the solver."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from gamecheck import ChompBoards, claim, games
from gamecheck.checking.answers import Answer
from gamecheck.games.chomp import Rows
from gamecheck.logic import And, Expr, run

from ...chomp.definitions import CHOMP, bar, bite, can_bite, mirroring_wins, move
from ...lists import items_of, listing
from . import Search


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
    search: Search = {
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
