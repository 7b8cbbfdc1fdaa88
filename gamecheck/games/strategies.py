"""Pure strategies, full and reduced: counted and listed.

A strategy maps each of a player's nodes to the index of a move there. A profile does so for every
player at once, so `profile | strategy` is the profile after one player has changed her mind.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import prod

from .tree import Game

Strategy = dict[int, int]
"""The number of a move, for each of one player's nodes."""
Profile = dict[int, int]
"""The number of a move, for each decision node."""


def move_counts(game: Game, player: int | None = None) -> Counter[int]:
    """How many of the player's nodes have one move, two moves, and so on."""
    return Counter(len(game.children[at]) for at in game.decisions(player))


def count_strategies(game: Game, player: int) -> int:
    """The number of the player's pure strategies."""
    return prod(moves**nodes for moves, nodes in move_counts(game, player).items())


def count_profiles(game: Game) -> int:
    """The number of pure profiles."""
    return prod(count_strategies(game, player) for player in range(len(game.players)))


def pure_strategies(game: Game, player: int, root: int = 0) -> Iterator[Strategy]:
    """The player's full strategies in the subgame at `root`."""
    return _choices(game, game.decisions(player, root))


def pure_profiles(game: Game) -> Iterator[Profile]:
    """Every way to choose a move at each decision node."""
    return _choices(game, game.decisions())


def _choices(game: Game, nodes: list[int]) -> Iterator[dict[int, int]]:
    for moves in product(*(range(len(game.children[at])) for at in nodes)):
        yield dict(zip(nodes, moves, strict=True))


def count_reduced_strategies(game: Game, player: int) -> int:
    """The number of the player's reduced strategies.

    She plans for one child of her own node, and for every child of anyone else's.
    """
    own = set(game.decisions(player))
    plans: dict[int, int] = {}
    for at in reversed(range(len(game.nodes))):
        below = [plans.pop(child) for child in game.children[at]]
        plans[at] = sum(below) if at in own else prod(below)
    return plans[0]


def reduced_strategies(game: Game, player: int) -> Iterator[Strategy]:
    """The player's strategies without the nodes that her own earlier moves rule out."""
    own = set(game.decisions(player))
    partial_plans: list[tuple[Strategy, list[int]]] = [({}, [0])]
    while partial_plans:
        plan, pending = partial_plans.pop()
        while pending and pending[-1] not in own:
            pending.extend(reversed(game.children[pending.pop()]))
        if not pending:
            yield plan
            continue
        at = pending.pop()
        for move, child in reversed(list(enumerate(game.children[at]))):
            partial_plans.append((plan | {at: move}, [*pending, child]))
