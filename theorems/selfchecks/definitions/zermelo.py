"""The definitions of win, draw and loss, and of games in rounds, run beside the solver."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from gamecheck import WinDrawLossGames, claim
from gamecheck.checking.answers import Answer
from gamecheck.checking.domains import RoundGames
from gamecheck.games import (
    AT_LEAST_A_DRAW,
    BLACK,
    WHITE,
    WIN,
    Decision,
    Game,
    Result,
    can_force,
    count_profiles,
    pure_strategies,
    strategic_form,
    zermelo,
)
from gamecheck.logic import And, Expr, Not, run

from ...lists import Numbers, items_of
from ...zermelo.definitions import win_draw_loss as formal
from ...zermelo.definitions.rounds import (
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
from ...zermelo.definitions.win_draw_loss import Ending, GameTree, Goal, Player, choice
from . import Search

SMALL_GAMES = WinDrawLossGames(small=True, sampled_leaves=5, up_to=(2, 3, 4))
PLAYERS = {WHITE: Player.White, BLACK: Player.Black}
_MOST_PROFILES = 100


def tree_of(game: Game, at: int = 0) -> Expr:
    if isinstance(node := game.nodes[at], Decision):
        return choice(PLAYERS[node.player], *(tree_of(game, to) for to in game.children[at]))
    return GameTree.leaf(getattr(Ending, Result.of(game.leaves[at]).value))


def node_after(game: Game, past: Any) -> int:
    at = 0
    for move in reversed(items_of(past)):
        at = game.children[at][move]
    return at


def strategies_of(game: Game, player: int) -> list[Callable[[Any], int]]:
    def as_map(strategy: dict[int, int]) -> Callable[[Any], int]:
        return lambda past: strategy[node_after(game, past)]

    return [as_map(dict(strategy)) for strategy in pure_strategies(game, player)]


@claim("definitions.contests", over=SMALL_GAMES)
def forcing_is_the_solvers(game: Game) -> Answer:
    """The proofs and the solver agree on what each player can force, and on whether a game has a
    draw.
    """
    tree = tree_of(game)
    strategies = {run(PLAYERS[p]): strategies_of(game, p) for p in PLAYERS}
    replies = {run(PLAYERS[p]): strategies_of(game, 1 - p) for p in PLAYERS}
    search: Search = {
        formal.can_force: lambda player, *_: strategies[player],
        formal.forces: lambda player, *_: replies[player],
        formal.has_a_draw: lambda _: range(max(1, *map(len, game.children))),
    }
    goals = (Goal.win, WIN), (Goal.at_least_a_draw, AT_LEAST_A_DRAW)
    agreements = [
        formal.can_force(PLAYERS[p], goal, tree) == can_force(game, p, results[p])
        for p, (goal, results) in product(PLAYERS, goals)
    ]
    drawn = Result.DRAW in map(Result.of, game.leaves.values())
    return bool(run(And(*agreements, formal.has_a_draw(tree) == drawn), search))


@claim("definitions.contest-tables", over=SMALL_GAMES)
def tables_are_the_solvers(game: Game) -> Answer:
    """The proofs and the solver agree on what the rows and columns of a game's table hold, and on
    whether its first three rows and columns are all of it.
    """
    tree, form = tree_of(game), strategic_form(game)
    whites, blacks = strategies_of(game, WHITE), strategies_of(game, BLACK)
    rows = [
        "".join(Result.of(form[row, column]).value for column in range(len(blacks)))
        for row in range(len(whites))
    ]
    columns = ["".join(column) for column in zip(*rows, strict=True)]

    def first_three(items: Iterable[Any]) -> list[Any]:
        return (list(items) * 3)[:3]

    over_rows = [
        formal.has_row_of_all_w,
        formal.has_row_without_b,
        formal.are_all_the_rows,
        formal.column_has,
        formal.same_column,
    ]
    over_columns = [
        formal.has_column_of_all_b,
        formal.has_column_without_w,
        formal.are_all_the_columns,
        formal.row_has,
        formal.same_row,
    ]
    search: Search = {formal.has_table: lambda *_: [first_three(whites) + first_three(blacks)]}
    search |= dict.fromkeys(over_rows, lambda *_: whites)
    search |= dict.fromkeys(over_columns, lambda *_: blacks)
    corner = ["".join(first_three(row)) for row in first_three(rows)]
    miscopied = [row.translate(str.maketrans("WTB", "TBW")) for row in corner]
    complete = set(rows) == set(rows[:3]) and set(columns) == set(columns[:3])
    agreements = [
        formal.has_row_of_all_w(tree) == ({"W"} in map(set, rows)),
        formal.has_column_of_all_b(tree) == ({"B"} in map(set, columns)),
        formal.has_row_without_b(tree) == any("B" not in row for row in rows),
        formal.has_column_without_w(tree) == any("W" not in column for column in columns),
        formal.has_table(tree, formal.table_of(*corner)) == complete,
        Not(formal.has_table(tree, formal.table_of(*miscopied))),
    ]
    return bool(run(And(*agreements), search))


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
