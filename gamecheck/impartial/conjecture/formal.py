"""The kernel's definitions of a game on a fixed number of heaps of any size."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import count

from ...logic import Bool, Defined, Expr, Int, Sort, datatype, define
from ...theorems.positions.definitions import Impartial
from ..formulas.parsing import LETTERS
from ..formulas.translation import total
from .game import Game

Numbers = Sequence[Expr]
_serial = count(1)


def new_name(stem: str) -> str:
    """The kernel takes each name once in a process."""
    return f"{stem}_{next(_serial)}"


class FormalGame:
    """Get it from `formal_game`."""

    def __init__(self, game: Game) -> None:
        self.game, self._name = game, new_name(game.rules.name_in_logic)
        self._fields = LETTERS[: game.heaps]
        self._sort: Sort = datatype(f"{self._name}.Position", at=dict.fromkeys(self._fields, Int))

    def position(self, heaps: Numbers) -> Expr:
        return self._sort.at(*heaps)

    def heaps_of(self, position: Expr) -> list[Expr]:
        return [getattr(position, field) for field in self._fields]

    @cached_property
    def move(self) -> Defined:
        @define(self._sort, self._sort, returns=Bool, name=f"{self._name}.move")
        def move(at: Expr, to: Expr) -> Expr:
            return self.game.rules.is_move(self.heaps_of(at), self.heaps_of(to))

        return move

    @cached_property
    def play(self) -> Impartial:
        def size(at: Expr) -> Expr:
            return total(self.heaps_of(at))

        return Impartial(
            self._name, self._sort, self.move, size, ends=[self.move], misere=self.game.misere
        )


@cache
def formal_game(game: Game) -> FormalGame:
    return FormalGame(game)
