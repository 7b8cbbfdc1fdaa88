"""The strategic form, with its equilibria marked."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from ..errors import InputError
from ..games.play import strategic_form
from ..games.strategies import Strategy, pure_strategies
from ..games.tree import Game, Payoffs
from ..games.words import strategy_count_text
from .replies import OneShotDeviation, one_shot_deviations

MOST_CELLS = 10_000
MOST_CELLS_TIMES_NODES = 5_000_000


class Cell(NamedTuple):
    """`threats` are what keeps a Nash equilibrium from being subgame-perfect."""

    payoffs: Payoffs
    nash: bool
    threats: list[OneShotDeviation]

    @property
    def subgame_perfect(self) -> bool:
        return self.nash and not self.threats


class MarkedTable(NamedTuple):
    """Each player's strategies, and the cells, keyed by each player's place in her list."""

    strategies: list[list[Strategy]]
    cells: dict[tuple[int, ...], Cell]


def marked_table(game: Game) -> MarkedTable:
    require_a_small_table(game)
    players = range(len(game.players))
    strategies = [list(pure_strategies(game, player)) for player in players]
    table = strategic_form(game)

    def line(key: tuple[int, ...], player: int) -> tuple[int, ...]:
        """Names the cells that the player can move among, the others staying put."""
        return player, *key[:player], *key[player + 1 :]

    choosers = [player for player in players if len(strategies[player]) > 1]
    best: dict[tuple[int, ...], Fraction] = {}
    for (key, payoffs), player in product(table.items(), choosers):
        best[line(key, player)] = max(payoffs[player], best.get(line(key, player), payoffs[player]))

    cells = {}
    for key, payoffs in table.items():
        if all(payoffs[player] == best[line(key, player)] for player in choosers):
            profile = {at: move for p in players for at, move in strategies[p][key[p]].items()}
            cells[key] = Cell(payoffs, True, one_shot_deviations(game, profile))
        else:
            cells[key] = Cell(payoffs, False, [])
    return MarkedTable(strategies, cells)


def require_a_small_table(game: Game) -> None:
    limit = min(MOST_CELLS, MOST_CELLS_TIMES_NODES // len(game.nodes))
    cells = 1
    for at in game.decisions():
        cells *= len(game.children[at])
        if cells > limit:
            counts = (strategy_count_text(game, player) for player in range(len(game.players)))
            size = " × ".join(c if len(c) < 20 else "over 10^18" for c in counts)
            why = f" for a game of {len(game.nodes):,} nodes" * (limit < MOST_CELLS)
            raise InputError(f"the strategic form has {size} cells; the limit is {limit:,}{why}")
