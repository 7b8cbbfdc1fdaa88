"""Tic-tac-toe as a tree. Squares are numbered 1 to 9, row by row."""

from functools import cache

from .tree import Decision, Game, Leaf, Node
from .zermelo import Result

_LINES = ("123", "456", "789", "147", "258", "369", "159", "357")


def tic_tac_toe(stop_after: int = 9) -> Game:
    """The whole tree, or its first moves only; a play that is cut short counts as a draw."""

    @cache
    def node(crosses: frozenset[str], noughts: frozenset[str]) -> Node:
        for marks, result in ((crosses, Result.WHITE_WINS), (noughts, Result.BLACK_WINS)):
            if any(marks.issuperset(line) for line in _LINES):
                return Leaf(result.payoffs)
        taken = crosses | noughts
        if len(taken) >= min(stop_after, 9):
            return Leaf(Result.DRAW.payoffs)
        return Decision(len(taken) % 2, tuple(s for s in "123456789" if s not in taken))

    nodes = []
    pending = [""]
    while pending:
        played = pending.pop()
        nodes.append(node(frozenset(played[::2]), frozenset(played[1::2])))
        pending.extend(played + square for square in reversed(nodes[-1].moves))
    return Game(("X", "O"), tuple(nodes), "Tic-tac-toe")
