"""Hypothesis strategies, for tests of your own with `@given`."""

from collections.abc import Sequence
from fractions import Fraction

from hypothesis import strategies as st

from .checking.domains import ChompBoards, Games, HeapPositions, WinDrawLossGames, profiles
from .games import Board, Game, Heaps

__all__ = ["chomp_boards", "games", "heap_positions", "profiles", "win_draw_loss_games"]


def games(
    *,
    players: int | None = None,
    zero_sum: bool = False,
    chance: bool = False,
    ties: bool = True,
    payoffs: Sequence[int | Fraction] | None = None,
    max_leaves: int = 40,
) -> st.SearchStrategy[Game]:
    """Bushy, deep and wide games, of 1 to 4 players unless their number is given."""
    return Games(
        players=players,
        zero_sum=zero_sum,
        chance=chance,
        ties=ties,
        payoffs=payoffs,
        max_leaves=max_leaves,
    ).strategy()


def win_draw_loss_games(
    *, draws: bool = True, chance: bool = False, max_leaves: int = 40
) -> st.SearchStrategy[Game]:
    """Games of White against Black."""
    return WinDrawLossGames(draws=draws, chance=chance, max_leaves=max_leaves).strategy()


def heap_positions(
    *, min_heaps: int = 0, max_heaps: int = 4, max_size: int = 9
) -> st.SearchStrategy[Heaps]:
    """Tuples of heaps."""
    return HeapPositions(min_heaps=min_heaps, max_heaps=max_heaps, max_size=max_size).strategy()


def chomp_boards(*, square: bool = False, max_side: int = 7) -> st.SearchStrategy[Board]:
    """Whole Chomp bars."""
    return ChompBoards(square=square, max_side=max_side).strategy()
