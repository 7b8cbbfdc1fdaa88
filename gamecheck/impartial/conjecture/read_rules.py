"""A formal rule for a game that states none, from the source of its function."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...games.heaps import Heaps
from ...logic import And, Expr, Int, Not, Or
from ..formulas.clock import Clock, OutOfBudget
from ..formulas.encoding import Integers
from ..formulas.expressions import ListedMove
from ..formulas.translation import number_at, total, translate
from ..rules import Rules
from .game import Game
from .reading import Unreadable, read_moves
from .refuting import Disagreement


@dataclass(unsafe_hash=True)
class ReadRules(Rules):
    """The options are still the function's, which is held to the `moves` at every call."""

    source: Rules
    moves: tuple[ListedMove, ...]
    source_takes_a_number: bool

    has_formal_rule = lists_its_moves = True

    def __post_init__(self) -> None:
        self.may_be_endless = self.source.may_be_endless

    @property
    def name_in_logic(self) -> str:
        return self.source.name_in_logic

    def options(self, position: Heaps) -> list[Heaps]:
        if self.source_takes_a_number:
            found: list[Heaps] = [(option,) for option in self.source.options(position[0])]
        else:
            found = list(self.source.options(position))
        open_moves = (move for move in self.moves if move.condition.holds(position))
        if set(found) != {tuple(heap.value(position) for heap in move.to) for move in open_moves}:
            raise Disagreement(f"at {position} the function's moves are not those that were read")
        return found

    def winning_move_text(self, moves: Sequence[Sequence[Expr]]) -> str:
        return "make one of the game's moves"

    def listed_moves(self, heaps: Sequence[Expr]) -> list[tuple[Expr, Sequence[Expr]]]:
        return [
            (translate(move.condition).at(heaps), [number_at(heap, heaps) for heap in move.to])
            for move in self.moves
        ]

    def is_move(self, at: Sequence[Expr], to: Sequence[Expr]) -> Expr:
        """Nothing here keeps `to` natural or small, so the kernel has to show that play ends."""
        ways = (
            And(is_open, *(x == y for x, y in zip(to, option, strict=True)))
            for is_open, option in self.listed_moves(at)
        )
        return And(self.is_position(at), Or(*ways))

    def is_terminal(self, heaps: Sequence[Expr]) -> Expr:
        return Not(Or(*(is_open for is_open, _ in self.listed_moves(heaps))))

    def surest_moves(self, heaps: Sequence[Expr]) -> list[Sequence[Expr]]:
        return [to for _, to in self.listed_moves(heaps)]


def read_rules(game: Game, names: Sequence[str], clock: Clock) -> ReadRules:
    """Raises Unreadable if the source gives no moves that a proof can use."""
    source, takes_a_number = game.rules, game.takes_a_number()
    heaps = list(map(Int.variable, names))
    natural = And(*(heap >= 0 for heap in heaps))

    def example_of(condition: Expr) -> Heaps | None:
        encoding = Integers(clock)
        try:
            return encoding.solve(encoding.encode(And(natural, condition)), heaps)
        except OutOfBudget:
            raise Unreadable("time ran out in reading it, or its arithmetic is too hard") from None

    moves = read_moves(source.function_to_read(), names, example_of, takes_a_number=takes_a_number)
    rules = ReadRules(source.name, source, moves, takes_a_number)
    for move, (is_open, to) in zip(moves, rules.listed_moves(heaps), strict=True):
        lowers = And(rules.is_position(to), total(to) < total(heaps))
        if position := example_of(And(is_open, Not(lowers))):
            left = ", ".join(str(heap.value(position)) for heap in move.to)
            raise Unreadable(
                f"at {move.condition.place(position)} a move leaves {left}, but each move must"
                " lower the total and leave no heap below 0"
            )
    return rules
