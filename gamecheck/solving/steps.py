"""Backward induction written out, one inner node at a time."""

from typing import NamedTuple

from ..games.induction import best_moves
from ..games.strategies import Profile
from ..games.tree import Decision, Game, Payoffs
from .replies import subgame_payoffs


class Step(NamedTuple):
    """What each move at `node` leads to, and the node's `value`.

    A mover has `chosen` one of her `best` moves. Chance has neither.
    """

    node: int
    options: list[Payoffs]
    best: list[int]
    chosen: int | None
    value: Payoffs


def induction_steps(game: Game, profile: Profile) -> list[Step]:
    """The steps that give a backward-induction profile: children first, from left to right."""
    value = subgame_payoffs(game, profile)
    steps = []
    pending = [0]
    while pending:
        at = pending.pop()
        if options := [value[child] for child in game.children[at]]:
            node = game.nodes[at]
            best = best_moves(node.player, options) if isinstance(node, Decision) else []
            steps.append(Step(at, options, best, profile.get(at), value[at]))
            pending += game.children[at]
    return steps[::-1]
