"""One tree shape at a time, with its owners, payoffs and profiles left unknown."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations

import z3

from ...games import Game
from ...games.tree import link
from ...games.words import counted
from ..domains.shapes import (
    Owner,
    Shape,
    assemble,
    fixed_odds,
    odds_text,
    player_names,
    shapes_with_leaves,
    unordered_shapes,
)
from .base import (
    Choice,
    Formula,
    Instance,
    Model,
    Term,
    at_most,
    every,
    exists,
    for_all,
    if_else,
    implies,
)

_choice = cache(Choice.among)
_real = cache(z3.Real)


@dataclass(frozen=True, eq=False)
class AnyProfile:
    """An unknown move at every inner node."""

    moves: dict[int, Choice]

    @property
    def flags(self) -> list[Formula]:
        return [flag for move in self.moves.values() for flag in move.flags]


class AnyTree:
    """A shape whose inner nodes each belong to an unknown player or, if allowed, to chance."""

    def __init__(self, shape: Shape, players: int, *, chance: bool = False) -> None:
        self.shape, self.chance = shape, chance
        self.players = range(players)
        self.children = link(list(shape))
        self.inner = [at for at, moves in enumerate(shape) if moves]
        self.leaves = [at for at, moves in enumerate(shape) if not moves]
        self.owner = {at: _choice(players + chance, f"owner{at}") for at in self.inner}
        self.owns = [
            {at: owner.is_(who) for at, owner in self.owner.items()}
            for who in range(players + chance)
        ]

    def profile(self, name: str) -> AnyProfile:
        return AnyProfile({at: _choice(self.shape[at], f"{name}{at}") for at in self.inner})

    def some_profile(self, condition: Callable[[AnyProfile], Formula]) -> Formula:
        profile = self.profile("some")
        return exists(profile.flags, condition(profile))

    def every_profile(self, condition: Callable[[AnyProfile], Formula]) -> Formula:
        profile = self.profile("every")
        return for_all(profile.flags, condition(profile))

    def combine(self, player: int, hers: AnyProfile, others: AnyProfile) -> AnyProfile:
        """The player follows one profile, and everyone else the other."""
        moves = {}
        for at, her_node in self.owns[player].items():
            pairs = zip(hers.moves[at].flags, others.moves[at].flags, strict=True)
            moves[at] = Choice(tuple(if_else(her_node, *pair) for pair in pairs))
        return AnyProfile(moves)

    def same(self, one: AnyProfile, other: AnyProfile) -> Formula:
        """Whether two profiles agree at every inner node."""
        return every(
            *(
                one.moves[at].is_(move) == other.moves[at].is_(move)
                for at in self.inner
                for move in range(self.shape[at])
            )
        )

    def decode_owners(self, model: z3.ModelRef) -> list[Owner]:
        owners = {at: owner.decode(model) for at, owner in self.owner.items()}
        return [
            who if who in self.players else fixed_odds(self.shape[at], fair=False)
            for at, who in owners.items()
        ]


class AnyGame(AnyTree):
    """A tree with unknown real payoffs."""

    def __init__(self, shape: Shape, players: int, *, chance: bool = False) -> None:
        super().__init__(shape, players, chance=chance)
        self._name_payoffs("u")

    def _name_payoffs(self, name: str) -> None:
        self.payoffs = [{at: _real(f"{name}{p}.{at}") for at in self.leaves} for p in self.players]
        self._values: dict[tuple[AnyProfile, int], dict[int, Term]] = {}

    def with_other_payoffs(self) -> "AnyGame":
        other = copy(self)
        other._name_payoffs("v")
        return other

    def values(self, profile: AnyProfile, player: int) -> dict[int, Term]:
        """What the player expects in each subgame when the profile is followed."""
        if (profile, player) not in self._values:
            value = self._values[profile, player] = dict(self.payoffs[player])
            for at in reversed(self.inner):
                below = [value[child] for child in self.children[at]]
                value[at] = profile.moves[at].select(below)
                if self.chance:
                    odds = _odds(len(below))
                    average = z3.Sum([p * x for p, x in zip(odds, below, strict=True)])
                    value[at] = if_else(self.owns[-1][at], average, value[at])
        return self._values[profile, player]

    def payoff(self, profile: AnyProfile, player: int) -> Term:
        return self.values(profile, player)[0]

    def is_backward_induction(self, profile: AnyProfile) -> Formula:
        """At each node, no child is better for the mover than the one that she takes."""
        conditions = []
        for player in self.players:
            value = self.values(profile, player)
            for at, her_node in self.owns[player].items():
                best = every(*(at_most(value[child], value[at]) for child in self.children[at]))
                conditions.append(implies(her_node, best))
        return every(*conditions)

    def withstands(self, profile: AnyProfile, deviation: AnyProfile) -> Formula:
        """In no subgame does a player gain by changing alone to her strategy in `deviation`."""
        conditions = []
        for player in self.players:
            before = self.values(profile, player)
            after = self.values(self.combine(player, deviation, profile), player)
            conditions += [at_most(after[at], before[at]) for at in self.inner]
        return every(*conditions)

    def is_subgame_perfect(self, profile: AnyProfile) -> Formula:
        return self.every_profile(lambda other: self.withstands(profile, other))

    def has_no_ties(self) -> Formula:
        return every(*(z3.Distinct(*payoff.values()) for payoff in self.payoffs))

    def is_zero_sum(self) -> Formula:
        return every(*(z3.Sum([u[at] for u in self.payoffs]) == 0 for at in self.leaves))

    def ranks_leaves_like(self, other: "AnyGame") -> Formula:
        return every(
            *(
                at_most(u[a], u[b]) == at_most(v[a], v[b])
                for u, v in zip(self.payoffs, other.payoffs, strict=True)
                for pair in combinations(self.leaves, 2)
                for a, b in (pair, pair[::-1])
            )
        )

    def decode(self, model: z3.ModelRef) -> Game:
        def number(term: Term) -> Fraction:
            return Fraction(model.eval(term, model_completion=True).as_fraction())

        payoffs = (tuple(number(u[at]) for u in self.payoffs) for at in self.leaves)
        names = player_names(len(self.players))
        return assemble(self.shape, self.decode_owners(model), payoffs, names)


@cache
def _odds(moves: int) -> list[Term]:
    return [z3.RealVal(p) for p in fixed_odds(moves, fair=False)]


@dataclass(frozen=True, kw_only=True)
class Shapes(Model[Shape]):
    """Every shape by its leaves, with all owners and all real payoffs.

    Without chance nothing that a statement can say depends on the order of moves, so one order of
    each shape is enough, unless `every_order` asks for all. With `rescaled`, the statement also
    gets the same tree with other payoffs.
    """

    members_per_shard = 60

    players: int = 3
    chance: bool = False
    every_order: bool = False
    rescaled: bool = False

    @property
    def _ordered(self) -> bool:
        return self.every_order or self.chance

    def members(self, size: int) -> tuple[Shape, ...]:
        return (shapes_with_leaves if self._ordered else unordered_shapes)(size)

    def instance(self, member: Shape) -> Instance:
        game = AnyGame(member, self.players, chance=self.chance)
        return _pair(game) if self.rescaled else Instance(game, game.decode)

    def scope(self, size: int) -> str:
        chance = odds_text(fair=False) if self.chance else "no chance"
        kind = f"{counted(self.players, 'player')}, all real payoffs, {chance}"
        return shapes_scope(size, kind, ordered=self._ordered)


def shapes_scope(leaves: int, kind: str, *, ordered: bool) -> str:
    return (
        f"every shape of up to {counted(leaves, 'leaf', 'leaves')} (all owners, {kind}, no one-move"
        f" nodes{'' if ordered else ', moves in one order'})"
    )


def _pair(game: AnyGame) -> Instance:
    games = {"game": game, "rescaled": game.with_other_payoffs()}
    return Instance(games, lambda model: {name: g.decode(model) for name, g in games.items()})
