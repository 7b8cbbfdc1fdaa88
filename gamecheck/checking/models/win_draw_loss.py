"""Games of win, draw or loss, with every leaf's result left unknown."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import product

import z3

from ...games import Game, Result
from ..domains.shapes import WHITE_AND_BLACK, Shape, assemble, unordered_shapes
from ..domains.uniform import round_game
from .base import Choice, Formula, Instance, Model, OnePerSize, holds_in
from .trees import AnyProfile, AnyTree, shapes_scope

Quantifier = Callable[[list[Formula], Formula], Formula]
_RESULTS = (Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW)


class AnyWinDrawLoss(AnyTree):
    def __init__(self, shape: Shape, *, draws: bool) -> None:
        super().__init__(shape, 2)
        self._results = _RESULTS[: 2 + draws]
        self._result = {at: Choice.among(len(self._results), f"result{at}") for at in self.leaves}

    def ends_in(self, profile: AnyProfile, goal: Collection[Result]) -> Formula:
        """Play ends with one of these results."""
        wanted = [z3.BoolVal(result in goal) for result in self._results]
        met = {at: result.select(wanted) for at, result in self._result.items()}
        for at in reversed(self.inner):
            met[at] = profile.moves[at].select([met[child] for child in self.children[at]])
        return met[0]

    def can_force(self, player: int, goal: Collection[Result]) -> Formula:
        """Some strategy of hers meets the goal against every strategy of the opponent."""
        return self.some_profile(
            lambda hers: self.every_profile(
                lambda reply: self.ends_in(self.combine(player, hers, reply), goal)
            )
        )

    def decode(self, model: z3.ModelRef) -> Game:
        payoffs = (self._results[result.decode(model)].payoffs for result in self._result.values())
        return assemble(self.shape, self.decode_owners(model), payoffs, WHITE_AND_BLACK)


@dataclass(frozen=True, kw_only=True)
class Labellings(Model[Shape]):
    """Every shape by its leaves, with all owners and all results."""

    members_per_shard = 30

    draws: bool = True

    def members(self, size: int) -> tuple[Shape, ...]:
        return unordered_shapes(size)

    def instance(self, member: Shape) -> Instance:
        game = AnyWinDrawLoss(member, draws=self.draws)
        return Instance(game, game.decode)

    def scope(self, size: int) -> str:
        kind = f"all win/{'draw/' * self.draws}loss labellings, no chance"
        return shapes_scope(size, kind, ordered=False)


class AnyRounds:
    """K rounds of two moves each; `white_wins` is an unknown property of the whole play."""

    def __init__(self, rounds: int) -> None:
        self.rounds = rounds
        self.moves = [z3.Bool(f"{who}{k}") for k in range(1, rounds + 1) for who in "ab"]
        self._wins = z3.Function("white_wins", *[z3.BoolSort()] * (2 * rounds + 1))
        self.white_wins = self._wins(*self.moves)

    def chain(self, white: Quantifier, black: Quantifier, ending: Formula) -> Formula:
        """The ending under one quantifier for each of White's moves and each of Black's."""
        for turn, move in reversed(list(enumerate(self.moves))):
            ending = (white, black)[turn % 2]([move], ending)
        return ending

    def decode(self, model: z3.ModelRef) -> Game:
        plays = product((False, True), repeat=len(self.moves))
        wins = (holds_in(model, self._wins(*play)) for play in plays)
        return round_game(2, self.rounds, (Result.WHITE_WINS if w else Result.DRAW for w in wins))


class Rounds(OnePerSize):
    in_order_of_size = False
    smallest = 1

    def instance(self, member: int) -> Instance:
        rounds = AnyRounds(member)
        return Instance(rounds, rounds.decode)

    def scope(self, size: int) -> str:
        return f"K up to {size}, two moves a turn, every set of plays that White wins"
