"""Small games, for the witnesses and the false neighbours of the theorems on backward induction."""

from fractions import Fraction

from gamecheck.logic import Expr

from ...lists import listing
from ..definitions import CHANCE, Forest, Payoffs, Profile, Profiles, Tree

Branch = tuple[int | Fraction, Expr]


def leaf(*payoffs: int) -> Expr:
    return Tree.leaf(listing(payoffs, Payoffs))


def _node(mover: int, branches: tuple[Branch, ...]) -> Expr:
    forest = Forest.nil
    for probability, child in reversed(branches):
        forest = Forest.cons(probability, child, forest)
    return Tree.node(mover, forest)


def decision(mover: int, *children: Expr) -> Expr:
    return _node(mover, tuple((0, child) for child in children))


def lottery(*branches: Branch) -> Expr:
    return _node(CHANCE, branches)


def choose(move: int, *below: Expr) -> Expr:
    return Profile.choose(move, listing(below, Profiles))


END = choose(0)
LEFT, RIGHT = choose(0, END, END), choose(1, END, END)

# Player 0 stays out or enters, and then player 1 fights or yields.
ENTRY = decision(0, leaf(1, 2), decision(1, leaf(0, 0), leaf(2, 1)))
THREATEN, YIELD = choose(0, END, LEFT), choose(1, END, RIGHT)

# Player 0 takes 1, or bets on a draw that may give player 1 the move. Both are worth 1 to her.
_DRAW = lottery(
    (Fraction(1, 3), leaf(3, -3)), (Fraction(2, 3), decision(1, leaf(2, -2), leaf(0, 0)))
)
WAGER = decision(0, leaf(1, -1), _DRAW)
DECLINE, BET = (choose(move, END, choose(0, END, RIGHT)) for move in (0, 1))

# Player 0 gets the same either way, and decides what player 1 gets.
INDIFFERENT = decision(0, leaf(0, 0), leaf(0, 1))
