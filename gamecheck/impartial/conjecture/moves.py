"""A game's moves as formulas about its heaps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ...games.heaps import Heaps
from ...logic import NotRunnable
from ...logic.kernel import Term, substitute, subterms
from ...logic.running import Machine
from ...proving.clock import Clock
from ...proving.reading.rules import Move, Moves, read_moves
from ...proving.reading.terms import both, implies, is_a, negation, number_in
from ..formulas.encoding import is_impossible
from .game import Disagreement, Game, PlainSolver

MOST_TRIED = 100_000


class MoveList:
    """`moves` are those `as_read`, without conditions that follow from the others."""

    def __init__(self, game: Game, clock: Clock) -> None:
        self.game, self._clock = game, clock
        self.heaps = game.variables
        self.is_position = game.is_position
        read = self._read()
        self.as_read, self.is_safe = read.moves, read.is_safe
        self.bound = max((move.bound for move in read.moves), key=len, default=())
        self.moves = tuple(map(self._shortened, read.moves))

    def _read(self) -> Moves:
        function, names = self.game.rules.function_to_read(), self.game.names
        if not self.game.takes_a_number:
            return read_moves(function, self.heaps, names, takes_a_number=False)
        each_alone = [
            read_moves(function, [heap], names, takes_a_number=True) for heap in self.heaps
        ]
        moves = (
            replace(move, to=(*self.heaps[:at], *move.to, *self.heaps[at + 1 :]))
            for at, read in enumerate(each_alone)
            for move in read.moves
        )
        return Moves(tuple(moves), both(*(read.is_safe for read in each_alone)))

    def _shortened(self, move: Move) -> Move:
        """Only one that compares with a `max` or the like is worth the question."""
        kept = list(move.condition.arguments) if is_a("and", move.condition) else []
        for each in [x for x in kept if any(is_a("ite", y) for y in subterms(x))]:
            others = [other for other in kept if other is not each]
            if is_impossible(
                both(self.is_position, *others, negation(each)), self._clock.share(1 / 20)
            ):
                kept = others
        return replace(move, condition=both(*kept)) if kept else move

    def at(self, heaps: Sequence[Term], term: Term) -> Term:
        return substitute(term, dict(zip(self.heaps, heaps, strict=True)))

    def for_every_move(self, holds: Callable[[Move], Term]) -> Term:
        return both(*(implies(move.condition, holds(move)) for move in self.as_read))

    @property
    def constants(self) -> set[int]:
        terms = subterms(*(x for move in self.moves for x in (move.condition, *move.to)))
        return {abs(number) for each in terms if (number := number_in(each))}

    def options(self, position: Heaps) -> list[Heaps] | None:
        """None if the loops are too long to go through."""
        machine, values = (
            Machine(most_calls=MOST_TRIED),
            dict(zip(self.heaps, position, strict=True)),
        )
        tried = ((move, at) for move in self.as_read for at in _rounds(move, machine, values))
        with suppress(NotRunnable):
            if len(rounds := list(islice(tried, MOST_TRIED + 1))) <= MOST_TRIED:
                open_moves = (
                    (move, at) for move, at in rounds if machine.value(move.condition, at)
                )
                return [tuple(machine.value(x, at) for x in move.to) for move, at in open_moves]
        return None

    def compare_with(self, solver: PlainSolver, position: Heaps) -> None:
        found, read = set(map(self.game.as_heaps, solver.options(position))), self.options(position)
        if read is not None and found != set(read):
            place = self.game.place(position)
            raise Disagreement(f"at {place} the function's moves are not those that were read")

    def raises_at(self, values: Heaps) -> str:
        """Here and below, the `values` are those of the heaps and then of the loops' items."""
        return f"it may raise an error at {self.game.place(values[: self.game.heaps])}"

    def leaves_at(self, values: Heaps) -> str:
        position, machine = values[: self.game.heaps], Machine()
        at = dict(zip((*self.heaps, *self.bound), values, strict=True))
        for move in (each for each in self.as_read if machine.value(each.condition, at)):
            if min(to := tuple(machine.value(each, at) for each in move.to)) < 0:
                return f"at {self.game.place(position)} a move leaves {min(to)} counters in a heap"
            if not self.game.has(to):
                raise self.game.left_behind(position, to)
        return ""


def _rounds(
    move: Move, machine: Machine, values: dict[Term, int], depth: int = 0
) -> Iterator[dict[Term, int]]:
    if depth == len(move.bound):
        yield values
        return
    span = range(*(machine.value(end, values) for end in move.spans[depth]))
    if span[MOST_TRIED:]:
        raise NotRunnable("the loop is too long")
    for item in span:
        yield from _rounds(move, machine, values | {move.bound[depth]: item}, depth + 1)
