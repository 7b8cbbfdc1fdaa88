"""Nash equilibrium and subgame perfection, by their definitions.

These are the oracles for backward induction, so they share no logic with it: they try every whole
strategy and play the game out.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from .play import play
from .strategies import Profile, Strategy, pure_profiles, pure_strategies
from .tree import Game


class Deviation(NamedTuple):
    """In the subgame at `root`, `player` gets `after` for `before` by changing to `strategy`."""

    root: int
    player: int
    strategy: Strategy
    before: Fraction
    after: Fraction


def profitable_deviation(game: Game, profile: Profile, root: int = 0) -> Deviation | None:
    """A change of strategy that pays its player in the subgame at `root`, or None."""
    for player, before in enumerate(play(game, profile, root)):
        for strategy in pure_strategies(game, player, root):
            after = play(game, profile | strategy, root)[player]
            if after > before:
                return Deviation(root, player, strategy, before, after)
    return None


def deviation_in_some_subgame(game: Game, profile: Profile) -> Deviation | None:
    """A profitable deviation in some subgame, or None."""
    inner_nodes = (at for at in reversed(range(len(game.nodes))) if game.children[at])
    deviations = (profitable_deviation(game, profile, root) for root in inner_nodes)
    return next(filter(None, deviations), None)


def is_nash(game: Game, profile: Profile) -> bool:
    """Whether no player gains by changing her strategy alone."""
    return profitable_deviation(game, profile) is None


def is_subgame_perfect(game: Game, profile: Profile) -> bool:
    """Whether the profile is a Nash equilibrium in every subgame."""
    return deviation_in_some_subgame(game, profile) is None


def nash_equilibria(game: Game) -> Iterator[Profile]:
    """Every pure Nash equilibrium."""
    return (profile for profile in pure_profiles(game) if is_nash(game, profile))


def subgame_perfect_equilibria(game: Game) -> Iterator[Profile]:
    """Every pure subgame-perfect equilibrium."""
    return (profile for profile in pure_profiles(game) if is_subgame_perfect(game, profile))
