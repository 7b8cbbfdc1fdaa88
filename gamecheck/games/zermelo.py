"""Games of win, draw or loss: who can force what, and how."""

from collections.abc import Collection
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from ..errors import InputError
from .play import endings
from .strategies import Strategy, pure_strategies
from .tree import Game, Payoffs

WHITE = 0
"""The first player's number."""
BLACK = 1
"""The second player's number."""


class Result(Enum):
    """How a play ends. The value is the letter used in tables."""

    WHITE_WINS = "W"
    DRAW = "T"
    BLACK_WINS = "B"

    @classmethod
    def of(cls, payoffs: Payoffs) -> "Result":
        white, black = payoffs
        if white == black:
            return cls.DRAW
        return cls.WHITE_WINS if white > black else cls.BLACK_WINS

    @property
    def payoffs(self) -> Payoffs:
        white = Fraction({"W": 1, "T": 0, "B": -1}[self.value])
        return white, -white


WIN = {WHITE: {Result.WHITE_WINS}, BLACK: {Result.BLACK_WINS}}
"""For each player, the goal of winning."""
AT_LEAST_A_DRAW = {player: win | {Result.DRAW} for player, win in WIN.items()}
"""For each player, the goal of not losing."""


class Verdict(NamedTuple):
    """Zermelo's case, with the winner's strategy or, for a draw, both players'."""

    result: Result
    strategies: dict[int, Strategy]


def is_win_draw_loss(game: Game) -> bool:
    """Whether there are two players, a constant sum, and one payoff vector for each result."""
    vectors = set(game.leaves.values())
    return (
        len(game.players) == 2
        and len({sum(payoffs) for payoffs in vectors}) == 1
        and len({Result.of(payoffs) for payoffs in vectors}) == len(vectors)
    )


def zermelo(game: Game) -> Verdict:
    """Who can force a win, or else that both can force a draw, and how."""
    if game.has_chance or not is_win_draw_loss(game):
        raise InputError("Zermelo's theorem needs two players, no chance, and win, draw or loss")
    for player, result in ((WHITE, Result.WHITE_WINS), (BLACK, Result.BLACK_WINS)):
        if (winning := _forcing_strategy(game, player, WIN[player])) is not None:
            return Verdict(result, {player: winning})
    drawing = {
        player: strategy
        for player in (WHITE, BLACK)
        if (strategy := _forcing_strategy(game, player, AT_LEAST_A_DRAW[player])) is not None
    }
    return Verdict(Result.DRAW, drawing)


def _forcing_strategy(game: Game, player: int, goal: Collection[Result]) -> Strategy | None:
    """The goal is secure where some own move, or every move of the opponent, keeps it secure."""
    secure = {at: Result.of(payoffs) in goal for at, payoffs in game.leaves.items()}
    strategy = dict.fromkeys(game.decisions(player), 0)
    for at in reversed(game.decisions()):
        below = [secure[child] for child in game.children[at]]
        secure[at] = any(below) if at in strategy else all(below)
        if at in strategy and secure[at]:
            strategy[at] = below.index(True)
    return strategy if secure[0] else None


def forces(game: Game, player: int, strategy: Strategy, goal: Collection[Result]) -> bool:
    """By the definition: the goal is met against every strategy, whatever chance does."""
    if others := set(strategy) - set(game.decisions(player)):
        raise InputError(f"the strategy has a move at node {min(others)}, which is not her own")
    leaves = game.leaves
    return all(
        Result.of(leaves[leaf]) in goal
        for reply in pure_strategies(game, 1 - player)
        for leaf, _ in endings(game, strategy | reply)
    )


def can_force(game: Game, player: int, goal: Collection[Result]) -> bool:
    """By the definition: some strategy forces the goal. This is the oracle for `zermelo`."""
    return any(forces(game, player, strategy, goal) for strategy in pure_strategies(game, player))
