"""Grundy values and sums, for any impartial games."""

from gamecheck.logic import (
    And,
    Binder,
    Bool,
    Defined,
    Exists,
    Expr,
    If,
    Int,
    Lambda,
    Map,
    Or,
    abstract_function,
    abstract_sort,
    datatype,
    define,
)

from ..positions.definitions import Impartial

NumberSet = Map(Int, Bool)


@define(NumberSet, Int, Int, returns=Int, decreasing=lambda present, start, limit: limit - start)
def first_missing(present: Expr, start: Expr, limit: Expr) -> Expr:
    """Counts up from the start to the first number that the set lacks, but not past the limit."""
    return If(And(start < limit, present[start]), first_missing(present, start + 1, limit), start)


def height(game: Impartial, at: Expr) -> Expr:
    """No play from the position is longer than this."""
    return If(game.rank(at) > 0, game.rank(at), 0)


class Grundy:
    """A game's `value`: the mex of the options' values, or 1 at the end of a misère game.

    The search for the mex needs a limit to be a definition. That the limit never cuts it short is
    proved, as `is_the_mex`.
    """

    def __init__(self, game: Impartial) -> None:
        self.game = game
        position, to, number = game.position, game.position.variable("to"), Int.variable("number")

        @define(
            position,
            Int,
            returns=Bool,
            decreasing=lambda at, worth: 3 * height(game, at),
            by=game.ends,
            name=f"{game.name}.has_option_worth",
        )
        def has_option_worth(at: Expr, worth: Expr) -> Binder:
            return Exists(to, And(game.move(at, to), self.value(to) == worth))

        @define(
            position,
            returns=NumberSet,
            decreasing=lambda at: 3 * height(game, at) + 1,
            name=f"{game.name}.option_values",
        )
        def option_values(at: Expr) -> Binder:
            return Lambda(number, has_option_worth(at, number))

        @define(
            position,
            returns=Int,
            decreasing=lambda at: 3 * height(game, at) + 2,
            name=f"{game.name}.grundy",
        )
        def value(at: Expr) -> Expr:
            mex = first_missing(option_values(at), 0, height(game, at) + 1)
            return If(game.can_move(at), mex, 1) if game.misere else mex

        self.has_option_worth: Defined = has_option_worth
        self.option_values: Defined = option_values
        self.value: Defined = value


def moves_in_one(left: Defined, right: Defined, at: Expr, to: Expr) -> Expr:
    """Of two games side by side, one is moved in by its own rule and the other is left alone."""
    return Or(
        And(left(at.left, to.left), to.right == at.right),
        And(right(at.right, to.right), to.left == at.left),
    )


def sum_of(name: str, first: Impartial, second: Impartial) -> Impartial:
    """Its positions are `beside(left, right)`."""
    pair = datatype(f"{name}.Pair", beside={"left": first.position, "right": second.position})

    @define(pair, pair, returns=Bool, name=f"{name}.move")
    def move(at: Expr, to: Expr) -> Expr:
        return moves_in_one(first.move, second.move, at, to)

    def rank(at: Expr) -> Expr:
        return height(first, at.left) + height(second, at.right)

    return Impartial(name, pair, move, rank, ends=[move, *first.ends, *second.ends])


def any_game(name: str, *, misere: bool = False) -> Impartial:
    """Any game whose plays from each position have a greatest length: take that as the rank."""
    position = abstract_sort(f"{name}.Position")
    allowed = abstract_function(f"{name}.allowed", position, position, returns=Bool)
    rank = abstract_function(f"{name}.rank", position, returns=Int)

    @define(position, position, returns=Bool, name=f"{name}.move")
    def move(at: Expr, to: Expr) -> Expr:
        return And(allowed(at, to), rank(to) >= 0, rank(to) < rank(at))

    return Impartial(name, position, move, rank, ends=[move], misere=misere)


FIRST, SECOND = Grundy(any_game("first_game")), Grundy(any_game("second_game"))
SUM = Grundy(sum_of("sum_game", FIRST.game, SECOND.game))
MISERE = Grundy(any_game("any_misere_game", misere=True))
