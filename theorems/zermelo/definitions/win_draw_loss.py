"""Games of win, draw or loss: finite trees, strategies, and what a player can force."""

from gamecheck.logic import (
    And,
    Binder,
    Bool,
    Exists,
    Expr,
    ForAll,
    If,
    Int,
    Map,
    Not,
    Or,
    Script,
    datatype,
    datatypes,
    define,
    lemma,
)

from ...lists import Numbers

NAMESPACE = "contests"  # as in released certificates


Player = datatype("Player", White={}, Black={})
Ending = datatype("Ending", W={}, T={}, B={})
Goal = datatype("Goal", win={}, at_least_a_draw={})
# Released certificates call this sort `Contest`, so the logic does too.
GameTree, Options = datatypes(
    Contest={"leaf": {"ending": Ending}, "node": {"mover": Player, "options": "Options"}},
    Options={"only": {"sole": "Contest"}, "several": {"first": "Contest", "rest": "Options"}},
)

Strategy = Map(Numbers, Int)
"""From a node to the number of a move. A node is named by the moves to it, the latest first."""

hers, reply, white, black = Strategy.variables("hers reply white black")
options, k = Options.variable("options"), Int.variable("k")


def choice(mover: Expr, *subgames: Expr) -> Expr:
    listed = Options.only(subgames[-1])
    for each in reversed(subgames[:-1]):
        listed = Options.several(each, listed)
    return GameTree.node(mover, listed)


@define(Options, returns=Int, decreasing="options")
def count(options: Expr) -> Expr:
    return If(options.is_only, 1, 1 + count(options.rest))


@define(Options, Int, returns=GameTree, decreasing="options")
def option(options: Expr, move: Expr) -> Expr:
    """Counted from 0. Beyond either end, it is the option at that end."""
    later = option(options.rest, move - 1)
    return If(options.is_only, options.sole, If(move <= 0, options.first, later))


# The height serves only to show that play ends.


@define(GameTree, returns=Int, decreasing="game")
def height(game: Expr) -> Expr:
    below = tallest(game.options)
    return If(game.is_leaf, 0, If(below < 0, 0, 1 + below))


@define(Options, returns=Int, decreasing="options")
def tallest(options: Expr) -> Expr:
    first, rest = height(options.first), tallest(options.rest)
    return If(options.is_only, height(options.sole), If(first < rest, rest, first))


@lemma(
    then=And(height(option(options, k)) >= 0, height(option(options, k)) <= tallest(options)),
    induction_on=options,
)
def no_option_is_taller(proof: Script) -> None:
    proof.qed(by=[option, tallest, height, proof.hypothesis()])


PLAY_ENDS = [no_option_is_taller, height]


@define(Strategy, Strategy, GameTree, Numbers, returns=Int)
def move_made(white: Expr, black: Expr, game: Expr, past: Expr) -> Expr:
    """A number that is no move stands for move 0, so every map is a strategy."""
    named = If(game.mover.is_White, white[past], black[past])
    return If(And(named >= 0, named < count(game.options)), named, 0)


@define(
    Strategy,
    Strategy,
    GameTree,
    Numbers,
    returns=Ending,
    decreasing=lambda white, black, game, past: height(game),
    by=PLAY_ENDS,
)
def play_on(white: Expr, black: Expr, game: Expr, past: Expr) -> Expr:
    """How play ends, if the moves `past` have led to the subgame `game`."""
    move = move_made(white, black, game, past)
    onward = play_on(white, black, option(game.options, move), Numbers.cons(move, past))
    return If(game.is_leaf, game.ending, onward)


def play(white: Expr, black: Expr, game: Expr) -> Expr:
    return play_on(white, black, game, Numbers.nil)


@define(Player, Goal, Ending, returns=Bool)
def meets(player: Expr, goal: Expr, ending: Expr) -> Expr:
    won = If(player.is_White, ending.is_W, ending.is_B)
    return Or(won, And(goal.is_at_least_a_draw, ending.is_T))


@define(Player, Goal, GameTree, Strategy, returns=Bool)
def forces(player: Expr, goal: Expr, game: Expr, hers: Expr) -> Binder:
    ending = If(player.is_White, play(hers, reply, game), play(reply, hers, game))
    return ForAll(reply, meets(player, goal, ending))


@define(Player, Goal, GameTree, returns=Bool)
def can_force(player: Expr, goal: Expr, game: Expr) -> Binder:
    return Exists(hers, forces(player, goal, game, hers))


@define(GameTree, returns=Bool, decreasing=height, by=PLAY_ENDS)
def has_a_draw(game: Expr) -> Binder:
    return Exists(k, If(game.is_leaf, game.ending.is_T, has_a_draw(option(game.options, k))))


# The table has a row for each strategy of White's, and a column for each of Black's.


@define(GameTree, Strategy, Ending, returns=Bool)
def row_has(game: Expr, white: Expr, ending: Expr) -> Binder:
    return Exists(black, play(white, black, game) == ending)


@define(GameTree, Strategy, Ending, returns=Bool)
def column_has(game: Expr, black: Expr, ending: Expr) -> Binder:
    return Exists(white, play(white, black, game) == ending)


@define(GameTree, returns=Bool)
def has_row_of_all_w(game: Expr) -> Binder:
    return Exists(white, Not(Or(row_has(game, white, Ending.T), row_has(game, white, Ending.B))))


@define(GameTree, returns=Bool)
def has_column_of_all_b(game: Expr) -> Binder:
    other = Or(column_has(game, black, Ending.W), column_has(game, black, Ending.T))
    return Exists(black, Not(other))


@define(GameTree, returns=Bool)
def has_row_without_b(game: Expr) -> Binder:
    return Exists(white, Not(row_has(game, white, Ending.B)))


@define(GameTree, returns=Bool)
def has_column_without_w(game: Expr) -> Binder:
    return Exists(black, Not(column_has(game, black, Ending.W)))


Row = datatype("Row", row={"left": Ending, "middle": Ending, "right": Ending})
Table = datatype("Table", table={"top": Row, "centre": Row, "bottom": Row})
ROWS, COLUMNS = Strategy.variables("r0 r1 r2"), Strategy.variables("c0 c1 c2")


def table_of(*rows: str) -> Expr:
    return Table.table(*(Row.row(*(getattr(Ending, letter) for letter in row)) for row in rows))


@define(GameTree, Strategy, Strategy, returns=Bool)
def same_row(game: Expr, one: Expr, other: Expr) -> Binder:
    return ForAll(black, play(one, black, game) == play(other, black, game))


@define(GameTree, Strategy, Strategy, returns=Bool)
def same_column(game: Expr, one: Expr, other: Expr) -> Binder:
    return ForAll(white, play(white, one, game) == play(white, other, game))


@define(GameTree, Strategy, Strategy, Strategy, returns=Bool)
def are_all_the_rows(game: Expr, r0: Expr, r1: Expr, r2: Expr) -> Binder:
    return ForAll(white, Or(*(same_row(game, white, row) for row in (r0, r1, r2))))


@define(GameTree, Strategy, Strategy, Strategy, returns=Bool)
def are_all_the_columns(game: Expr, c0: Expr, c1: Expr, c2: Expr) -> Binder:
    return ForAll(black, Or(*(same_column(game, black, column) for column in (c0, c1, c2))))


@define(GameTree, Table, returns=Bool)
def has_table(game: Expr, table: Expr) -> Binder:
    """But for the order of rows and of columns, and for repeats of either."""
    entries = Table.table(*(Row.row(*(play(r, c, game) for c in COLUMNS)) for r in ROWS))
    complete = And(are_all_the_rows(game, *ROWS), are_all_the_columns(game, *COLUMNS))
    return Exists([*ROWS, *COLUMNS], And(entries == table, complete))
