"""Chooses the part of a large game that is drawn."""

from itertools import islice

from ...errors import InputError
from ...games import Game
from .marks import Marks

DEFAULT_NODES = 64
DEFAULT_DEPTH = 12
MOST_NODES = 2000
MOST_DEPTH = 100

_FEWEST_MOVES = 9


def require_limits(max_nodes: int, max_depth: int, names: tuple[str, str]) -> None:
    for name, limit, least, most in (
        (names[0], max_nodes, 3, MOST_NODES),
        (names[1], max_depth, 1, MOST_DEPTH),
    ):
        if not least <= limit <= most:
            raise InputError(f"{name} must be from {least} to {most:,}, not {limit}")


def unfolded(
    game: Game, marks: Marks, root: int, max_nodes: int, max_depth: int
) -> dict[int, list[int]]:
    """The moves that are drawn at each open node. An inner node that is not listed is folded.

    The path of play opens first, and then the rest, level by level.
    """
    require_limits(max_nodes, max_depth, ("max_nodes", "max_depth"))
    if root not in range(len(game.nodes)):
        raise InputError(f"there is no node {root}; they run from 0 to {len(game.nodes) - 1}")
    fits = len(game.subtree(root)) <= max_nodes
    widest = max_nodes if fits else min(max_nodes - 1, max(_FEWEST_MOVES, max_nodes // 7))
    shown: dict[int, list[int]] = {}
    room = max_nodes - 1
    for only_play in (True, False):
        level = [root]
        for _ in range(max_depth):
            below = []
            for at in level:
                children = game.children[at]
                if at not in shown and 0 < (cost := min(len(children), widest)) <= room:
                    shown[at] = _moves_shown(game, marks, at, widest)
                    room -= cost
                drawn = [children[move] for move in shown.get(at, ())]
                below += sorted({*drawn} & {*marks.followed(at)}) if only_play else drawn
            level = below
    return shown


def _moves_shown(game: Game, marks: Marks, at: int, widest: int) -> list[int]:
    """Of too many, the chosen one and the first others, leaving a place to count the rest."""
    moves = range(len(game.children[at]))
    if len(moves) <= widest:
        return list(moves)
    chosen = marks.profile.get(at, 0)
    return sorted([chosen, *islice((move for move in moves if move != chosen), widest - 2)])
