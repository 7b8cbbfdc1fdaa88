"""Builds a game in Python, as briefly as in YAML."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from .plain import from_plain
from .tree import Game, InvalidGameError

Number = int | float | str | Fraction
Tree = Sequence[Number] | Mapping[str, Any]
"""A leaf's payoffs, or what `decision` or `chance` returned."""


def make_game(
    players: Sequence[str | int], tree: Tree, *, title: str = "", rescale: bool = False
) -> Game:
    """The game with that tree.

    Numbers are exact: write a third as "1/3", since 1/3 is a rounded float.
    """
    return from_plain({"title": title, "players": players, "tree": tree}, rescale=rescale)


def decision(player: str | int, moves: Mapping[Any, Tree] | None = None, /, **named: Tree) -> Tree:
    """A node for `make_game`, where the player of that name chooses.

    Moves that cannot be keywords go in the mapping.
    """
    return {"player": player, "moves": _together(moves, named)}


def chance(
    moves: Mapping[Any, tuple[Number, Tree]] | None = None, /, **named: tuple[Number, Tree]
) -> Tree:
    """A node for `make_game`, where chance chooses.

    Each move is a pair: its probability, and what follows.
    """
    branches = {}
    for move, branch in _together(moves, named).items():
        if not isinstance(branch, tuple | list) or len(branch) != 2:
            raise InvalidGameError(
                f"the chance move {move!r} needs its probability and what follows, as in"
                " heads=('1/2', [1, 0])"
            )
        branches[move] = {"p": branch[0], "then": branch[1]}
    return {"chance": branches}


def _together(moves: Mapping[Any, Any] | None, named: dict[str, Any]) -> dict[Any, Any]:
    if moves is None:
        return named
    if not isinstance(moves, Mapping):
        raise InvalidGameError("give moves as keywords or in a dict, as in {'left': [1, 0]}")
    if repeated := [move for move in named if move in moves]:
        raise InvalidGameError(f"the move {repeated[0]!r} is listed twice; rename one")
    return {**moves, **named}
