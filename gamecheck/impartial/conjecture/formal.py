"""The kernel's definitions of a game on a fixed number of heaps, read from its rules."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import count

from ...games.heaps import Heaps
from ...logic import (
    Binder,
    Bool,
    Defined,
    Exists,
    Expr,
    Int,
    Lemma,
    Reason,
    datatype,
    define,
)
from ...logic.kernel import Term, substitute, variable, variables
from ...logic.vocabulary import KERNEL
from ...proving.automata.machines import total
from ...proving.clock import Clock
from ...proving.reading.terms import (
    apply,
    both,
    call,
    constructed,
    either,
    part,
)
from ...proving.reading.values import Unreadable
from ...proving.stating import cited, naturals, stated, unfolded, witnesses
from ...theorems.positions.definitions import Impartial
from ..formulas.parsing import LETTERS
from .ending import measure_for
from .game import Game
from .moves import MoveList
from .obligations import Obligation
from .settling import Settler

_serial = count(1)


class FormalGame:
    """Raises Unreadable unless the function is shown never to raise, and play is shown to end."""

    def __init__(self, game: Game, clock: Clock) -> None:
        self.game, self.list = game, MoveList(game, clock)
        self.heaps, self.is_position = self.list.heaps, self.list.is_position
        self.settler = Settler(game.largest, clock)
        self._require("the function never raises", self.list.is_safe, self.list.raises_at)
        stays = self.list.for_every_move(lambda move: self.list.at(move.to, self.is_position))
        self._stays = self._require("no move leaves the game", stays, self.list.leaves_at)
        self.rank, self._lowers = measure_for(self.list, self.settler)
        self.lowers_the_total = self.rank is total(self.heaps)
        self.name = f"{game.rules.name_in_logic}_{next(_serial)}"
        self._fields = LETTERS[: game.heaps]
        self.sort = datatype(f"{self.name}.Position", at=dict.fromkeys(self._fields, Int))
        self.here = self.position(self.heaps)

    def _require(self, name: str, formula: Term, fault_at: Callable[[Heaps], str]) -> Lemma:
        given = [self.is_position, *naturals(x for x in self.list.bound if x in variables(formula))]
        found = self.settler.settle(
            Obligation(name.replace(" ", "_"), given, [formula]), [*self.heaps, *self.list.bound]
        )
        if isinstance(found, Lemma):
            return found
        raise Unreadable((found and fault_at(found)) or f"it was not shown that {name}")

    def position(self, heaps: Sequence[Term]) -> Term:
        return constructed(self.sort.inner, "at", *heaps)

    def heaps_of(self, position: Term) -> list[Term]:
        return [part(position, field) for field in self._fields]

    def lemma(
        self,
        name: str,
        given: Sequence[Term],
        then: Term,
        by: Sequence[Reason],
        smaller: Sequence[Term] = (),
    ) -> Lemma:
        """It may be assumed at the `smaller` positions."""
        induction = (self.rank, list(map(self.values_at, smaller))) if smaller else None
        return stated(name, given, then, lambda: by, lambda: self.settler.clock, induction)

    def values_at(self, position: Term) -> dict[Term, Term]:
        return dict(zip(self.heaps, self.heaps_of(position), strict=True))

    def at(self, position: Term, term: Term) -> Term:
        return substitute(term, self.values_at(position))

    @cached_property
    def move(self) -> Defined:
        bound = self.list.bound

        @define(self.sort, self.sort, returns=Bool, name=f"{self.name}.move")
        def move(at: Expr, to: Expr) -> Expr | Binder:
            targets = self.heaps_of(to.term)
            ways = (
                both(each.condition, *map(partial(apply, "="), targets, each.to))
                for each in self.list.as_read
            )
            body = Expr(self.at(at.term, both(self.is_position, *naturals(bound), either(*ways))))
            return Exists(list(map(Expr, bound)), body) if bound else body

        return move

    def why_a_move(self, at: Term, to: Term) -> tuple[dict[Term, Term], list[Reason]]:
        """Values for the heaps and the loops' items, at which a move is one of the list."""
        made = call(self.move, at, to)
        values = self.values_at(at) | dict(zip(self.list.bound, witnesses(made), strict=True))
        return values, [unfolded(made)]

    @cached_property
    def lowering(self) -> Lemma:
        """About the positions x and y."""
        x, y = (variable(name, self.sort.inner) for name in "xy")
        values, why = self.why_a_move(x, y)
        then = both(
            self.at(y, self.is_position),
            KERNEL.smaller(self.at(y, self.rank), self.at(x, self.rank)),
        )
        reasons = [*why, cited(self._stays, values), cited(self._lowers, values)]
        return self.lemma("a_move_lowers_the_measure", [call(self.move, x, y)], then, reasons)

    def lowered_to(self, position: Term) -> Reason:
        return self.lowering.at(x=Expr(self.here), y=Expr(position))

    @cached_property
    def play(self) -> Impartial:
        def rank(at: Expr) -> Expr:
            return Expr(self.at(at.term, self.rank))

        return Impartial(
            self.name, self.sort, self.move, rank, [self.lowering], misere=self.game.misere
        )

    @cached_property
    def simplifying(self) -> Lemma:
        pairs = zip(self.list.as_read, self.list.moves, strict=True)
        same = both(*(apply("=", old.condition, new.condition) for old, new in pairs))
        return self.lemma("the_conditions_in_short", [self.is_position], same, [])
