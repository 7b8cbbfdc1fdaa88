"""Zermelo's theorem: a player can force a goal exactly if the game's value meets it."""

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

from ...lists import Numbers
from ..definitions.win_draw_loss import (
    COLUMNS,
    PLAY_ENDS,
    ROWS,
    Ending,
    GameTree,
    Goal,
    Options,
    Player,
    Strategy,
    are_all_the_columns,
    are_all_the_rows,
    can_force,
    choice,
    column_has,
    count,
    forces,
    has_a_draw,
    has_column_of_all_b,
    has_column_without_w,
    has_row_of_all_w,
    has_row_without_b,
    has_table,
    height,
    meets,
    move_made,
    option,
    play,
    play_on,
    row_has,
    same_column,
    same_row,
    table_of,
)

game, subgame = GameTree.variables("game subgame")
player, goal = Player.variable("player"), Goal.variable("goal")
options, past, k = Options.variable("options"), Numbers.variable("past"), Int.variable("k")
white, black = Strategy.variables("white black")


@define(Ending, returns=Int)
def score(ending: Expr) -> Expr:
    return If(ending.is_W, 1, If(ending.is_T, 0, -1))


def as_good(player: Expr, one: Expr, other: Expr) -> Expr:
    return If(player.is_White, score(one) >= score(other), score(one) <= score(other))


@define(GameTree, returns=Ending, decreasing="game")
def value(game: Expr) -> Expr:
    return If(game.is_leaf, game.ending, best_value(game.mover, game.options))


@define(Player, Options, returns=Ending, decreasing="options")
def best_value(player: Expr, options: Expr) -> Expr:
    first, rest = value(options.first), best_value(player, options.rest)
    return If(options.is_only, value(options.sole), If(as_good(player, first, rest), first, rest))


@define(Player, Options, returns=Int, decreasing="options")
def best_move(player: Expr, options: Expr) -> Expr:
    found = Or(options.is_only, value(options.first) == best_value(player, options))
    return If(found, 0, 1 + best_move(player, options.rest))


@define(GameTree, Numbers, returns=GameTree, decreasing="past")
def reached(game: Expr, past: Expr) -> Expr:
    return If(past.is_nil, game, option(reached(game, past.tail).options, past.head))


@define(GameTree, returns=Strategy)
def optimal(game: Expr) -> Binder:
    """Backward induction's choice at every node, so it serves either player."""
    return Lambda(past, best_move(reached(game, past).mover, reached(game, past).options))


@lemma(then=count(options) >= 1, induction_on=options)
def there_is_a_move(proof: Script) -> None:
    proof.qed(by=[count.at(options), proof.hypothesis().at(options=options.rest)])


@lemma(
    then=And(
        best_move(player, options) >= 0,
        best_move(player, options) < count(options),
        value(option(options, best_move(player, options))) == best_value(player, options),
    ),
    induction_on=options,
)
def the_best_move_gets_the_best_value(proof: Script) -> None:
    proof.qed(by=[best_move, best_value, option, count, there_is_a_move.at(), proof.hypothesis()])


@lemma(
    then=as_good(player, best_value(player, options), value(option(options, k))),
    induction_on=options,
)
def no_move_gets_more(proof: Script) -> None:
    proof.qed(by=[best_value, option, proof.hypothesis()])


@lemma(
    given=[subgame == reached(game, past), If(player.is_White, white, black) == optimal(game)],
    then=as_good(player, play_on(white, black, subgame, past), value(subgame)),
    induction_on=height(subgame),
)
def optimal_play_secures_each_subgame(proof: Script) -> None:
    """Her own moves keep the value, and the opponent's cannot make it worse for her."""
    unfolded = [play_on.at(white, black, subgame, past), value.at(subgame)]
    with proof.case("play is over", subgame.is_leaf):
        proof.step("the value is the ending", proof.goal, by=unfolded)
    with proof.case("someone moves", subgame.is_node):
        move = proof.let("move", move_made(white, black, subgame, past))
        after, longer = option(subgame.options, move), Numbers.cons(move, past)
        here = {"player": subgame.mover, "options": subgame.options}
        secured = proof.step(
            "she secures the value of what is left",
            as_good(player, play_on(white, black, after, longer), value(after)),
            by=[proof.hypothesis(), reached.at(game, longer), *PLAY_ENDS],
        )
        with proof.case("she does", subgame.mover == player):
            kept = proof.step(
                "her move keeps the value",
                value(after) == value(subgame),
                by=[
                    move_made,
                    optimal.at(game, using=past),
                    the_best_move_gets_the_best_value.at(**here),
                    value.at(subgame),
                ],
            )
        with proof.case("the opponent does", subgame.mover != player):
            no_worse = proof.step(
                "no move is worse for her than the value",
                as_good(player, value(after), value(subgame)),
                by=[no_move_gets_more.at(**here, k=move), value.at(subgame)],
            )
        proof.step("so she secures this value", proof.goal, by=[secured, kept, no_worse, *unfolded])


@lemma(then=score(play(optimal(game), black, game)) >= score(value(game)))
def white_secures_the_value(proof: Script) -> None:
    whole = optimal_play_secures_each_subgame.at(
        player=Player.White, white=optimal(game), subgame=game, past=Numbers.nil
    )
    proof.qed(by=[whole, reached.at(game, Numbers.nil)])


@lemma(then=score(play(white, optimal(game), game)) <= score(value(game)))
def black_secures_the_value(proof: Script) -> None:
    whole = optimal_play_secures_each_subgame.at(
        player=Player.Black, black=optimal(game), subgame=game, past=Numbers.nil
    )
    proof.qed(by=[whole, reached.at(game, Numbers.nil)])


@lemma(then=can_force(player, goal, game) == meets(player, goal, value(game)))
def the_value_says_what_can_be_forced(proof: Script) -> None:
    best, secured = optimal(game), [white_secures_the_value, black_secures_the_value, meets, score]
    with proof.case("the value meets the goal", meets(player, goal, value(game))):
        proof.step(
            "the optimal strategy forces it",
            can_force(player, goal, game),
            by=[can_force.at(player, goal, game, using=best), forces, *secured],
        )
    with proof.case("it does not", Not(meets(player, goal, value(game)))):
        hers = can_force.witness(player, goal, game)
        proof.step(
            "any strategy fails against the optimal one",
            Not(can_force(player, goal, game)),
            by=[can_force, forces.at(player, goal, game, hers, using=best), *secured],
        )


def exactly_one(*cases: Expr) -> Expr:
    pairs = (And(one, other) for n, one in enumerate(cases) for other in cases[n + 1 :])
    return And(Or(*cases), Not(Or(*pairs)))


W, T, B = (GameTree.leaf(ending) for ending in (Ending.W, Ending.T, Ending.B))
DRAWN = choice(Player.White, choice(Player.Black, W, B), choice(Player.Black, W, T))
DECISIVE = choice(Player.White, choice(Player.Black, W, B), W)
BY_THE_VALUE = [the_value_says_what_can_be_forced, meets]

WHITE_WINS, BLACK_WINS = (can_force(p, Goal.win, game) for p in (Player.White, Player.Black))
WHITE_DRAWS, BLACK_DRAWS = (
    can_force(p, Goal.at_least_a_draw, game) for p in (Player.White, Player.Black)
)


@lemma(
    then=exactly_one(WHITE_WINS, BLACK_WINS, And(WHITE_DRAWS, BLACK_DRAWS)),
    neighbour=Neighbour(
        "the third case is that either player can force at least a draw",
        then=exactly_one(WHITE_WINS, BLACK_WINS, Or(WHITE_DRAWS, BLACK_DRAWS)),
        false_at=Example({"game": DECISIVE}, by=BY_THE_VALUE),
    ),
)
def trichotomy(proof: Script) -> None:
    proof.qed(by=BY_THE_VALUE)


@lemma(
    then=Implies(play_on(white, black, game, past).is_T, has_a_draw(game)),
    induction_on=height(game),
)
def a_drawn_play_ends_at_a_draw(proof: Script) -> None:
    move = move_made(white, black, game, past)
    unfolded = [play_on.at(white, black, game, past), has_a_draw.at(game, using=move)]
    proof.qed(by=[*unfolded, proof.hypothesis(), *PLAY_ENDS])


@lemma(
    given=Not(has_a_draw(game)),
    then=exactly_one(WHITE_WINS, BLACK_WINS),
    witness=Example({"game": DECISIVE}, by=[has_a_draw] * 3 + [option] * 4),
    neighbour=Neighbour(
        "one player can force a win even if there are draws",
        given=[],
        false_at=Example({"game": DRAWN}, by=BY_THE_VALUE),
    ),
)
def determinacy(proof: Script) -> None:
    best = optimal(game)
    played = proof.step(
        "optimal play ends in the value",
        play(best, best, game) == value(game),
        by=[white_secures_the_value, black_secures_the_value, score],
    )
    proof.step(
        "so the value is no draw", Not(value(game).is_T), by=[played, a_drawn_play_ends_at_a_draw]
    )
    proof.qed(by=BY_THE_VALUE)


# The same theorem, read off the table of a game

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
