"""Runs formulas on small cases, to guess from them and to compare them with Python."""

from contextlib import suppress
from functools import cache, reduce
from operator import xor
from typing import Any

from ..games import Heaps, ImpartialGame, subtraction
from ..logic import NotRunnable
from ..logic.kernel import Term
from ..logic.running import Machine
from ..theorems.bouton import definitions as nim
from ..theorems.grundy.nim_values import NIM_GRUNDY
from ..theorems.lists import items_of
from ..theorems.periodicity.definitions.subtraction import SUBTRACTION

Sample = dict[Term, Any]
_MOST_CALLS, _LARGEST_HEAP = 20_000, 2000


def _nim_sum(heaps: Any) -> int:
    return int(reduce(xor, items_of(heaps), 0))


@cache
def _taking(amounts: tuple[int, ...]) -> ImpartialGame[Heaps]:
    return ImpartialGame(subtraction(amounts))


def _value_of_a_pile(pile: Any) -> int:
    if not 0 <= pile[2] <= _LARGEST_HEAP:
        raise NotRunnable("the heap is too large")
    return _taking(items_of(pile[1])).grundy((pile[2],))


_BY_THEOREM = {
    NIM_GRUNDY.value.inner.name: _nim_sum,
    nim.NIM.can_force_a_win.inner.name: lambda heaps: _nim_sum(heaps) != 0,
    nim.MISERE_NIM.can_force_a_win.inner.name: lambda heaps: (
        (_nim_sum(heaps) != 0) == any(heap > 1 for heap in items_of(heaps))
    ),
    nim.number_of_winning_moves.inner.name: lambda heaps: sum(
        heap ^ _nim_sum(heaps) < heap for heap in items_of(heaps)
    ),
    SUBTRACTION.value.inner.name: _value_of_a_pile,
}


class Tester(Machine):
    """A definition with a quantifier cannot be run, so those of the heap games are looked up."""

    def __init__(self) -> None:
        super().__init__(most_calls=_MOST_CALLS)

    def call(self, name: str, arguments: tuple[Any, ...]) -> Any:
        return (
            _BY_THEOREM[name](*arguments) if name in _BY_THEOREM else super().call(name, arguments)
        )

    def value_or_none(self, term: Term, values: Sample) -> Any:
        with suppress(NotRunnable):
            return self.value(term, values)
        return None
