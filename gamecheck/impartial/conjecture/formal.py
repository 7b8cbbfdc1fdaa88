"""The move rules in the kernel's logic, on a fixed number of heaps of any size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count, groupby, pairwise

from ...logic import And, Bool, Defined, Expr, If, Int, Not, Or, Sort, datatype, define
from ...theorems.positions.definitions import Impartial
from ..formulas.parsing import LETTERS
from ..formulas.translation import number_at, total, translate
from .plain import Game

Numbers = Sequence[Expr]
_serial = count(1)


def new_name(stem: str) -> str:
    """The kernel takes each name once in a process."""
    return f"{stem}_{next(_serial)}"


def is_position(game: Game, heaps: Numbers) -> Expr:
    natural = [heap >= 0 for heap in heaps]
    if game.rules.kind != "chomp":
        return And(*natural)
    return And(*natural, heaps[0] >= 1, *(row >= below for row, below in pairwise(heaps)))


@dataclass(frozen=True, eq=False)
class Option:
    is_open: Expr
    to: Numbers


def formal_options(game: Game, heaps: Numbers) -> list[Option]:
    """For a game that lists its moves: where each leads from a position, and when it is a move."""
    if game.moves is None:
        return [
            Option(is_position(game, to), to) for to in _subtractions(heaps, game.rules.numbers)
        ]
    return [
        Option(translate(move.condition).at(heaps), [number_at(heap, heaps) for heap in move.to])
        for move in game.moves
    ]


def is_move(game: Game, at: Numbers, to: Numbers) -> Expr:
    if game.moves is not None:
        # Nothing here keeps `to` natural or small, so the kernel has to show that play ends.
        ways = (
            And(option.is_open, *(x == y for x, y in zip(to, option.to, strict=True)))
            for option in formal_options(game, at)
        )
        return And(is_position(game, at), Or(*ways))
    return And(is_position(game, at), is_position(game, to), _takes(game, at, to))


def _takes(game: Game, at: Numbers, to: Numbers) -> Expr:
    taken = [before - after for before, after in zip(at, to, strict=True)]

    def one_heap(allows: Callable[[Expr], Expr]) -> Expr:
        def only_from(heap: int) -> Expr:
            return And(*(allows(x) if n == heap else x == 0 for n, x in enumerate(taken)))

        return Or(*map(only_from, range(len(at))))

    def bite_in(row: int) -> Expr:
        below = (to[n] == If(at[n] < to[row], at[n], to[row]) for n in range(row + 1, len(at)))
        return And(*(each == 0 for each in taken[:row]), taken[row] > 0, *below)

    match game.rules.kind:
        case "nim":
            return one_heap(lambda amount: amount > 0)
        case "wythoff":
            return Or(one_heap(lambda amount: amount > 0), And(taken[0] > 0, taken[0] == taken[1]))
        case "moore":
            touched = total(If(each > 0, 1, 0) for each in taken)
            few = And(touched >= 1, touched <= game.rules.numbers[0])
            return And(*(each >= 0 for each in taken), few)
        case "subtraction":
            return one_heap(lambda amount: _among(amount, game.rules.numbers))
        case "chomp":
            return Or(*map(bite_in, range(len(at))))
    raise ValueError(f"{game.rules.name} has no formal move rule")


def _among(number: Expr, ascending: Sequence[int]) -> Expr:
    runs = groupby(enumerate(ascending), key=lambda pair: pair[1] - pair[0])
    return Or(
        *(
            number == run[0] if len(run) == 1 else And(number >= run[0], number <= run[-1])
            for run in ([amount for _, amount in pairs] for _, pairs in runs)
        )
    )


def is_terminal(game: Game, heaps: Numbers) -> Expr:
    """No proof trusts this: it is shown to agree with the move rule."""
    if game.moves is not None:
        return Not(Or(*(option.is_open for option in formal_options(game, heaps))))
    if game.rules.kind == "subtraction":
        return And(*(heap < game.rules.numbers[0] for heap in heaps))
    return Not(total(heaps) > (1 if game.rules.kind == "chomp" else 0))


def surest_moves(game: Game, heaps: Numbers) -> list[Numbers]:
    """If there is any move, one of these is."""
    if game.moves is not None:
        return [option.to for option in formal_options(game, heaps)]
    least = game.rules.numbers[0] if game.rules.kind == "subtraction" else 1
    return list(_subtractions(heaps, [least]))


def _subtractions(heaps: Numbers, amounts: Sequence[int]) -> list[list[Expr]]:
    """Each way to take one of the amounts from one heap, whether or not it is a move."""
    return [
        [*heaps[:n], heap - amount, *heaps[n + 1 :]]
        for n, heap in enumerate(heaps)
        for amount in amounts
    ]


class FormalGame:
    """The kernel's definitions for one game. Get it from `formal_game`."""

    def __init__(self, game: Game) -> None:
        self.game, self._name = game, new_name(game.rules.kind)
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
            return is_move(self.game, self.heaps_of(at), self.heaps_of(to))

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
