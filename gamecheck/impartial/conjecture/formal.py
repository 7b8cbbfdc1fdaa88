"""The kernel's definitions of a game on a fixed number of heaps of any size."""

from collections.abc import Sequence
from functools import cache
from itertools import count

from ...logic import Bool, Expr, Int, datatype, define
from ...theorems.positions.definitions import Impartial
from ..formulas.parsing import LETTERS
from ..formulas.translation import total
from .game import Game

_serial = count(1)


def new_name(stem: str) -> str:
    """The kernel takes each name once in a process."""
    return f"{stem}_{next(_serial)}"


class FormalGame:
    """Get it from `formal_game`."""

    def __init__(self, game: Game) -> None:
        name, self._fields = new_name(game.rules.name_in_logic), LETTERS[: game.heaps]
        self._sort = sort = datatype(f"{name}.Position", at=dict.fromkeys(self._fields, Int))

        @define(sort, sort, returns=Bool, name=f"{name}.move")
        def move(at: Expr, to: Expr) -> Expr:
            return game.rules.is_move(self.heaps_of(at), self.heaps_of(to))

        self.move = move
        self.play = Impartial(
            name, sort, move, lambda at: total(self.heaps_of(at)), ends=[move], misere=game.misere
        )

    def position(self, heaps: Sequence[Expr]) -> Expr:
        return self._sort.at(*heaps)

    def heaps_of(self, position: Expr) -> list[Expr]:
        return [getattr(position, field) for field in self._fields]


@cache
def formal_game(game: Game) -> FormalGame:
    return FormalGame(game)
