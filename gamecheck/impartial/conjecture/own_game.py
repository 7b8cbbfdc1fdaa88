"""The user's own game, made fit for proofs and searches."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...games.heaps import Heaps
from ...logic import And, Expr, Int, Not
from ..formulas.clock import Clock, OutOfBudget
from ..formulas.encoding import Integers
from ..formulas.translation import total
from .formal import formal_options, is_position
from .plain import Game
from .reading import Unreadable, read_moves
from .refuting import Disagreement


def with_its_moves(game: Game, names: Sequence[str], clock: Clock) -> Game:
    """The game with the moves that its source gives. Raises Unreadable if there are none such.

    Its move rule is still the user's function, which is held to those moves at every call.
    """
    function = vars(game.rules.options)["__wrapped__"]
    heaps, takes_a_number = list(map(Int.variable, names)), game.takes_a_number()

    def example_of(condition: Expr) -> Heaps | None:
        encoding = Integers(clock)
        try:
            return encoding.solve(encoding.encode(And(is_position(game, heaps), condition)), heaps)
        except OutOfBudget:
            raise Unreadable("time ran out in reading it, or its arithmetic is too hard") from None

    moves = read_moves(function, names, example_of, takes_a_number=takes_a_number)

    def options(position: Heaps) -> list[Heaps]:
        given: list[Any] = list(game.rules.options(position[0] if takes_a_number else position))
        found = [(option,) for option in given] if takes_a_number else given
        open_moves = (move for move in moves if move.condition.holds(position))
        if set(found) != {tuple(heap.value(position) for heap in move.to) for move in open_moves}:
            raise Disagreement(f"at {position} the function's moves are not those that were read")
        return found

    read = Game(replace(game.rules, options=options), game.heaps, game.misere, moves)
    for move, option in zip(moves, formal_options(read, heaps), strict=True):
        lowers = And(is_position(game, option.to), total(option.to) < total(heaps))
        if position := example_of(And(option.is_open, Not(lowers))):
            left = ", ".join(str(heap.value(position)) for heap in move.to)
            raise Unreadable(
                f"at {move.condition.place(position)} a move leaves {left}, but each move must"
                " lower the total and leave no heap below 0"
            )
    return read
