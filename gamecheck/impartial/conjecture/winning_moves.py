"""Guesses the winning moves that the third rule needs, from small cases. The kernel checks them."""

from collections.abc import Sequence
from itertools import combinations

from ...games.heaps import Heaps
from ...logic import And, Expr, Not, Or, constant
from ..formulas.clock import Clock
from ..formulas.encoding import BitVectors
from ..formulas.translation import Translation
from .game import Game
from .search import move_to_p

_BITS = 6
_GAP = 3
_MOST_MOVES = 40

Move = Sequence[Expr]
"""The heaps after a move, in terms of those before it."""


def winning_moves(game: Game, formula: Translation, clock: Clock) -> list[Move] | None:
    """Moves of which one leads to P from each small position that needs it; None if not found."""
    heaps = formula.heaps
    if game.rules.lists_its_moves:
        return [to for _, to in game.rules.listed_moves(heaps)]
    encoding = BitVectors(_BITS, clock)
    needy = And(
        game.rules.is_position(heaps), Not(formula.holds), Not(game.rules.is_terminal(heaps))
    )
    # Where the heaps are far apart, it is plain which of them a move copies.
    gaps = (Or(x - y > _GAP, y - x > _GAP) for x, y in combinations([constant(0), *heaps], 2))
    moves: list[Move] = []
    for preferred in (And(needy, *gaps), needy):
        while True:
            served = Or(*(And(game.rules.is_move(heaps, to), formula.at(to)) for to in moves))
            position = encoding.solve(encoding.encode(And(preferred, Not(served))), heaps)
            if position is None:
                break
            target = move_to_p(game, formula, position, clock)
            if target is None or len(moves) == _MOST_MOVES:
                return None
            if any(min(abs(size - near) for near in (0, *position)) > _GAP for size in target):
                return None
            moves.append([_nearest_term(size, position, heaps) for size in target])
    return moves


def _nearest_term(size: int, position: Heaps, heaps: Sequence[Expr]) -> Expr:
    """The size as a constant, or as a heap plus a constant, whichever constant is smaller."""
    nearest = min(range(len(heaps)), key=lambda n: abs(size - position[n]))
    offset = size - position[nearest]
    if size <= max(1, abs(offset)):
        return constant(size)
    heap = heaps[nearest]
    return heap + offset if offset > 0 else heap - -offset if offset else heap
