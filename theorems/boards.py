"""Two boards: what a bite of Chomp takes, and what makes a line in tic-tac-toe."""

from functools import cache
from itertools import combinations

import sympy

from gamecheck.checking.answers import Answer, Fails
from gamecheck.checking.declare import claim, in_algebra
from gamecheck.checking.domains import ChompBoards, Only
from gamecheck.checking.models.algebra import Fact, Identity
from gamecheck.games import Board, Decision, Leaf, Node, Result, bite, bites, tic_tac_toe
from gamecheck.games.chomp import Rows, Square

MAGIC_SQUARE = dict(zip("123456789", (2, 7, 6, 9, 5, 1, 4, 3, 8), strict=True))


def squares(position: Rows) -> set[Square]:
    return {(row, column) for row, length in enumerate(position) for column in range(length)}


@claim("chomp.far-corner", over=ChompBoards(sampled_side=6, up_to=(12, 24, 48)))
def far_corner(board: Board) -> Answer:
    """Biting the far corner of a bar takes that square alone, and any later bite leaves just what
    it would have left of the whole bar. This is what lets a strategy be stolen.

    Proof. No other square is beyond the far corner, and the far corner is beyond every square, so
    every bite takes it.
    """
    whole = board.position
    nibbled = bite(whole, board.far_corner)
    if squares(whole) - squares(nibbled) != {board.far_corner}:
        return Fails(f"Biting at {board.far_corner} leaves the rows {list(nibbled)}.")
    for row, column in bites(nibbled):
        left = {(r, c) for r, c in squares(whole) if r < row or c < column}
        after = bite(nibbled, (row, column))
        if after != bite(whole, (row, column)) or squares(after) != left or 0 in after:
            return Fails(f"The reply at {(row, column)} leaves the rows {list(after)}.")
    return True


@cache
def holds_fifteen(marks: frozenset[str]) -> bool:
    return any(sum(map(MAGIC_SQUARE.__getitem__, three)) == 15 for three in combinations(marks, 3))


@claim("tic-tac-toe.fifteen", over=Only(6, "the tree of tic-tac-toe, stopped after six moves"))
def fifteen(moves: int) -> Answer:
    """Tic-tac-toe is the game in which the players take turns to pick numbers from 1 to 9, and the
    first to hold three that total 15 wins.

    Proof. Write the numbers in the magic square 276 / 951 / 438. Its eight lines each total 15, and
    only eight sets of three different numbers do.

    The solver must call the first player X and the second O.
    """
    game = tic_tac_toe(stop_after=moves)
    if game.players != ("X", "O"):
        return Fails(f"The players are {game.players}.")
    nodes = iter(game.nodes)
    wins = Leaf(Result.WHITE_WINS.payoffs), Leaf(Result.BLACK_WINS.payoffs)
    cut_short = Leaf(Result.DRAW.payoffs)
    pending = [""]
    while pending:
        picked = pending.pop()
        last = (len(picked) - 1) % 2
        expected: Node
        if holds_fifteen(frozenset(picked[last::2])):
            expected = wins[last]
        elif len(picked) == moves:
            expected = cut_short
        else:
            expected = Decision(1 - last, tuple(s for s in MAGIC_SQUARE if s not in picked))
        if next(nodes, None) != expected:
            return Fails(f"The games differ after the squares {', '.join(picked) or 'none'}.")
        pending += [picked + square for square in reversed(expected.moves)]
    return True


@in_algebra(fifteen, "the numbers from 1 to 9", lemma="that eight sets of three total 15")
def fifteen_in_algebra() -> list[Fact]:
    """In the product of all 1 + t·xⁿ, a term t³x¹⁵ arises once for each such set."""
    t, x = sympy.symbols("t x")
    sets = sympy.prod(sympy.Poly(1 + t * x**n, t, x) for n in range(1, 10))
    return [Identity(sets.coeff_monomial(t**3 * x**15), 8)]
