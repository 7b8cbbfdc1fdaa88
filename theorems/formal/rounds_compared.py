"""The definitions of games in rounds, run beside the solver."""

from typing import Any

from gamecheck.checking.answers import Answer
from gamecheck.checking.declare import claim
from gamecheck.checking.domains import RoundGames
from gamecheck.games import BLACK, WHITE, Game, Result, count_profiles, zermelo
from gamecheck.logic import And, run

from . import Search
from .contests_compared import node_after, strategies_of
from .lists import Numbers
from .rounds import (
    Plays,
    always_wins,
    black_can_force_at_least_a_draw,
    exists_for_all,
    exists_reply,
    for_all_exists,
    for_all_replies,
    never_loses,
    white_can_force_a_win,
)

_MOST_PROFILES = 100


@claim("definitions.rounds", over=RoundGames())
def rounds_are_the_solvers(game: Game) -> Answer:
    """The proofs' first chain holds, and White can force a win, exactly where the solver says that
    she wins. Elsewhere the second chain holds, and Black can force at least a draw.
    """
    rounds, leaves, wins = game.length // 2, game.leaves, Plays.variable("wins")
    won = zermelo(game).result is Result.WHITE_WINS
    expected = [
        exists_for_all(wins, rounds, Numbers.nil) == won,
        for_all_exists(wins, rounds, Numbers.nil) != won,
    ]
    chains = exists_for_all, for_all_replies, for_all_exists, exists_reply
    search: Search = dict.fromkeys(chains, lambda *_: range(len(game.children[0])))
    if count_profiles(game) <= _MOST_PROFILES:
        whites, blacks = strategies_of(game, WHITE), strategies_of(game, BLACK)
        search |= dict.fromkeys([white_can_force_a_win, never_loses], lambda *_: whites)
        search |= dict.fromkeys([black_can_force_at_least_a_draw, always_wins], lambda *_: blacks)
        expected += [
            white_can_force_a_win(wins, rounds) == won,
            black_can_force_at_least_a_draw(wins, rounds) != won,
        ]

    def white_wins(play: Any) -> bool:
        return Result.of(leaves[node_after(game, play)]) is Result.WHITE_WINS

    return bool(run(And(*expected), search, wins=white_wins))
