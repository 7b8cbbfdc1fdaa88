"""The definitions of `contests`, run against the solver."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from gamecheck.checking.answers import Answer
from gamecheck.checking.declare import claim
from gamecheck.checking.domains import WinDrawLossGames
from gamecheck.games import (
    AT_LEAST_A_DRAW,
    BLACK,
    WHITE,
    WIN,
    Decision,
    Game,
    Result,
    can_force,
    pure_strategies,
    strategic_form,
)
from gamecheck.logic import And, Expr, Not, run

from . import Search, contests
from .contests import Contest, Ending, Goal, Player, choice
from .lists import items_of

SMALL_GAMES = WinDrawLossGames(small=True, sampled_leaves=5, up_to=(2, 3, 4))
PLAYERS = {WHITE: Player.White, BLACK: Player.Black}


def contest_of(game: Game, at: int = 0) -> Expr:
    if isinstance(node := game.nodes[at], Decision):
        return choice(PLAYERS[node.player], *(contest_of(game, to) for to in game.children[at]))
    return Contest.leaf(getattr(Ending, Result.of(game.leaves[at]).value))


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
    contest = contest_of(game)
    strategies = {run(PLAYERS[p]): strategies_of(game, p) for p in PLAYERS}
    replies = {run(PLAYERS[p]): strategies_of(game, 1 - p) for p in PLAYERS}
    search: Search = {
        contests.can_force: lambda player, *_: strategies[player],
        contests.forces: lambda player, *_: replies[player],
        contests.has_a_draw: lambda _: range(max(1, *map(len, game.children))),
    }
    goals = (Goal.win, WIN), (Goal.at_least_a_draw, AT_LEAST_A_DRAW)
    agreements = [
        contests.can_force(PLAYERS[p], goal, contest) == can_force(game, p, results[p])
        for p, (goal, results) in product(PLAYERS, goals)
    ]
    drawn = Result.DRAW in map(Result.of, game.leaves.values())
    return bool(run(And(*agreements, contests.has_a_draw(contest) == drawn), search))


@claim("definitions.contest-tables", over=SMALL_GAMES)
def tables_are_the_solvers(game: Game) -> Answer:
    """The proofs and the solver agree on what the rows and columns of a game's table hold, and on
    whether its first three rows and columns are all of it.
    """
    contest, form = contest_of(game), strategic_form(game)
    whites, blacks = strategies_of(game, WHITE), strategies_of(game, BLACK)
    rows = [
        "".join(Result.of(form[row, column]).value for column in range(len(blacks)))
        for row in range(len(whites))
    ]
    columns = ["".join(column) for column in zip(*rows, strict=True)]

    def first_three(items: Iterable[Any]) -> list[Any]:
        return (list(items) * 3)[:3]

    over_rows = [
        contests.has_row_of_all_w,
        contests.has_row_without_b,
        contests.are_all_the_rows,
        contests.column_has,
        contests.same_column,
    ]
    over_columns = [
        contests.has_column_of_all_b,
        contests.has_column_without_w,
        contests.are_all_the_columns,
        contests.row_has,
        contests.same_row,
    ]
    search: Search = {contests.has_table: lambda *_: [first_three(whites) + first_three(blacks)]}
    search |= dict.fromkeys(over_rows, lambda *_: whites)
    search |= dict.fromkeys(over_columns, lambda *_: blacks)
    corner = ["".join(first_three(row)) for row in first_three(rows)]
    miscopied = [row.translate(str.maketrans("WTB", "TBW")) for row in corner]
    complete = set(rows) == set(rows[:3]) and set(columns) == set(columns[:3])
    agreements = [
        contests.has_row_of_all_w(contest) == ({"W"} in map(set, rows)),
        contests.has_column_of_all_b(contest) == ({"B"} in map(set, columns)),
        contests.has_row_without_b(contest) == any("B" not in row for row in rows),
        contests.has_column_without_w(contest) == any("W" not in column for column in columns),
        contests.has_table(contest, contests.table_of(*corner)) == complete,
        Not(contests.has_table(contest, contests.table_of(*miscopied))),
    ]
    return bool(run(And(*agreements), search))
