"""Zermelo's theorem, read off the table of a game."""

from itertools import product

from gamecheck.logic import (
    And,
    Binder,
    Example,
    Expr,
    If,
    Implies,
    Int,
    Lambda,
    Neighbour,
    Not,
    Or,
    Script,
    define,
    lemma,
)

from ..formal.contests import (
    COLUMNS,
    ROWS,
    Contest,
    Ending,
    Player,
    Strategy,
    are_all_the_columns,
    are_all_the_rows,
    choice,
    column_has,
    count,
    has_column_of_all_b,
    has_column_without_w,
    has_row_of_all_w,
    has_row_without_b,
    has_table,
    move_made,
    option,
    play,
    play_on,
    row_has,
    same_column,
    same_row,
    table_of,
)
from ..formal.lists import Numbers
from .zermelo import (
    B,
    T,
    W,
    black_secures_the_value,
    optimal,
    score,
    value,
    white_secures_the_value,
)

game, past = Contest.variable("game"), Numbers.variable("past")
white, black = Strategy.variables("white black")

ALL_W, ALL_B = has_row_of_all_w(game), has_column_of_all_b(game)
NO_B, NO_W = has_row_without_b(game), has_column_without_w(game)


@lemma(
    then=Or(ALL_W, ALL_B, And(NO_B, NO_W)),
    neighbour=Neighbour(
        "there is always a row of all W or a column of all B",
        then=Or(ALL_W, ALL_B),
        false_at=Example(
            {"game": T},
            by=[
                has_row_of_all_w,
                has_column_of_all_b,
                row_has.at(T, has_row_of_all_w.witness(T), Ending.T, using=black),
                column_has.at(T, has_column_of_all_b.witness(T), Ending.T, using=white),
                play_on,
            ],
        ),
    ),
)
def some_row_or_column_is_safe(proof: Script) -> None:
    best = optimal(game)
    proof.step(
        "the optimal row has nothing below the value",
        And(Implies(value(game).is_W, ALL_W), Implies(value(game).is_T, NO_B)),
        by=[
            has_row_of_all_w.at(game, using=best),
            has_row_without_b.at(game, using=best),
            row_has,
            white_secures_the_value,
            score,
        ],
    )
    proof.step(
        "the optimal column has nothing above it",
        And(Implies(value(game).is_B, ALL_B), Implies(value(game).is_T, NO_W)),
        by=[
            has_column_of_all_b.at(game, using=best),
            has_column_without_w.at(game, using=best),
            column_has,
            black_secures_the_value,
            score,
        ],
    )


WHITE_DECIDES = choice(Player.White, W, T, B)


@define(Int, returns=Strategy)
def always(move: Expr) -> Binder:
    return Lambda(past, move)


def white_picks(move: Expr) -> Expr:
    return If(move == 1, Ending.T, If(move == 2, Ending.B, Ending.W))


@lemma(then=play(white, black, WHITE_DECIDES) == white_picks(white[Numbers.nil]))
def white_decides(proof: Script) -> None:
    proof.qed(by=[play_on, play_on, move_made, *[count, option] * 3])


@lemma(then=has_table(WHITE_DECIDES, table_of("WWW", "TTT", "BBB")))
def a_table_of_some_game(proof: Script) -> None:
    rows, columns = [always(0), always(1), always(2)], [black] * 3
    proof.step(
        "White has three rows",
        are_all_the_rows(WHITE_DECIDES, *rows),
        by=[are_all_the_rows, same_row, white_decides, always],
    )
    proof.step(
        "Black has one column",
        are_all_the_columns(WHITE_DECIDES, *columns),
        by=[are_all_the_columns, same_column, white_decides],
    )
    listed = has_table.at(WHITE_DECIDES, table_of("WWW", "TTT", "BBB"), using=rows + columns)
    proof.qed(by=[listed, white_decides, always])


CYCLIC = table_of("TBW", "WTB", "BWT")


@lemma(
    then=Not(has_table(game, CYCLIC)),
    neighbour=Neighbour(
        "no game has the table WWW / TTT / BBB, of the same nine entries",
        then=Not(has_table(game, table_of("WWW", "TTT", "BBB"))),
        false_at=Example({"game": WHITE_DECIDES}, by=[a_table_of_some_game]),
    ),
)
def no_game_has_the_cyclic_table(proof: Script) -> None:
    rows = [has_table.witness(game, CYCLIC, of=row.term.name) for row in ROWS]
    columns = [has_table.witness(game, CYCLIC, of=column.term.name) for column in COLUMNS]
    best = optimal(game)
    with proof.case("the game has that table", has_table(game, CYCLIC)):
        proof.step(
            "every row has a B, even the optimal one",
            value(game).is_B,
            by=[
                has_table,
                are_all_the_rows.at(game, *rows, using=best),
                *(same_row.at(game, best, r, using=c) for r, c in product(rows, columns)),
                white_secures_the_value,
                score,
            ],
        )
        proof.step(
            "every column has a W, even the optimal one",
            value(game).is_W,
            by=[
                has_table,
                are_all_the_columns.at(game, *columns, using=best),
                *(same_column.at(game, best, c, using=r) for r, c in product(rows, columns)),
                black_secures_the_value,
                score,
            ],
        )
