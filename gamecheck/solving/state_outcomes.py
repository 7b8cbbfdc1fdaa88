"""Backward induction on states, with the outcomes of the tree that they unfold to.

On each route to a state its ties may fall differently, so a state has a set of outcomes.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from ..games.tree import Payoffs
from .outcomes import MORE_STEPS_PER_NODE, MOST_OUTCOMES, MOST_STEPS, Limits

if TYPE_CHECKING:
    from ..games.state_graph import StateGraph

Vector = tuple[Fraction | int, ...]
"""Whole numbers are ints, which compare and hash far sooner."""


def averages(
    odds: Sequence[Fraction], children: Sequence[Sequence[Vector]], limits: Limits, lead: int = 0
) -> dict[Vector, Vector]:
    """Each average of one outcome from every child, with the one that it takes from `lead`."""
    found: dict[Vector, Vector] = {
        tuple(odds[lead] * x for x in outcome): outcome for outcome in children[lead]
    }
    for move, (p, child) in enumerate(zip(odds, children, strict=True)):
        if move != lead and p:
            limits.require(steps=len(found) * len(child) - 1)
            found = {
                tuple(x + p * y for x, y in zip(total, outcome, strict=True)): first
                for outcome in child
                for total, first in found.items()
            }
            limits.require(outcomes=len(found))
    return found


def with_ints(payoffs: Vector) -> Vector:
    return tuple(x.numerator if x.denominator == 1 else x for x in payoffs)


class StateOutcomes:
    """Raises OutcomeLimitError, unless it is to keep `only_one` outcome at each state.

    Sets of outcomes are numbered, and states alike in their children's are solved once.
    """

    def __init__(self, graph: "StateGraph", *, only_one: bool = False) -> None:
        self.graph, self._only_one = graph, only_one
        edges = sum(map(len, graph.children))
        self._limits = Limits(MOST_OUTCOMES, 10 * MOST_STEPS + MORE_STEPS_PER_NODE * edges)
        self._sets: list[tuple[Vector, ...]] = []
        self._numbers: dict[tuple[Vector, ...], int] = {}
        self._at = found = [0] * len(graph.children)
        known: dict[object, int] = {}
        children, movers, number_at = graph.children, graph.movers, found.__getitem__
        for at in graph.last_first:
            key: object
            if (mover := movers[at]) is not None:
                key = mover, frozenset(map(number_at, children[at]))
            elif children[at]:
                key = None, id(graph.odds[at]), *map(number_at, children[at])
            else:
                key = id(graph.payoffs[at])
            if (number := known.get(key)) is None:
                number = known[key] = self._number(at)
            found[at] = number

    def _number(self, at: int) -> int:
        graph = self.graph
        if at in graph.payoffs:
            self._sets.append((with_ints(graph.payoffs[at]),))
            return len(self._sets) - 1
        if (mover := graph.movers[at]) is None:
            outcomes = list(map(with_ints, averages(graph.odds[at], self._below(at), self._limits)))
        else:
            numbers = list(set(map(self._at.__getitem__, graph.children[at])))
            below = list(map(self._sets.__getitem__, numbers))
            levels = [x[mover] for child in below for x in child]
            if len(levels) == len(below) and levels.count(best := max(levels)) == 1:
                return numbers[levels.index(best)]
            self._limits.require(steps=sum(map(len, below)) - len(below))
            assured = assured_payoff(mover, below)
            outcomes = list({x for child in below for x in child if x[mover] >= assured})
            self._limits.require(outcomes=len(outcomes))
        distinct = (min(outcomes),) if self._only_one else tuple(sorted(outcomes))
        if (number := self._numbers.setdefault(distinct, len(self._sets))) == len(self._sets):
            self._sets.append(distinct)
        return number

    def _below(self, at: int) -> list[tuple[Vector, ...]]:
        return [self._sets[self._at[child]] for child in self.graph.children[at]]

    def outcomes(self, at: int) -> list[Payoffs]:
        return [tuple(map(Fraction, each)) for each in self._sets[self._at[at]]]

    def keeping_moves(self, at: int) -> list[int]:
        """Those that some solution plays. At chance, all that can happen."""
        if (mover := self.graph.movers[at]) is None:
            return [move for move, p in enumerate(self.graph.odds.get(at, ())) if p]
        assured = assured_payoff(mover, below := self._below(at))
        return [n for n, child in enumerate(below) if any(x[mover] >= assured for x in child)]

    def line(self, at: int, outcome: Vector) -> Iterator[tuple[int, int]]:
        """The states and moves of a solution with that outcome, as chance takes its likeliest."""
        while below := self._below(at):
            if odds := self.graph.odds.get(at):
                move = odds.index(max(odds))
                limits = Limits(MOST_OUTCOMES * MOST_OUTCOMES, self._limits.steps * MOST_OUTCOMES)
                outcome = averages(odds, below, limits, move)[outcome]
            else:
                move = next(n for n, child in enumerate(below) if outcome in child)
            yield at, move
            at = self.graph.children[at][move]


def assured_payoff(mover: int, children: Sequence[Sequence[Vector]]) -> Fraction | int:
    """She takes an outcome if it is no worse for her than each child's worst."""
    return max([min([x[mover] for x in child]) for child in children])
