"""A measure that every move lowers, which shows that play ends. The kernel checks it."""

from functools import reduce
from operator import mul

import z3

from ..._runtime.z3_calls import decide
from ...logic import Lemma
from ...logic.kernel import Term
from ...logic.running import Machine
from ...logic.vocabulary import KERNEL
from ...proving.automata.machines import total
from ...proving.reading.folds import MAX, MIN
from ...proving.reading.linear import Linear
from ...proving.reading.terms import ONE, ZERO, apply, choice
from ...proving.reading.values import Unreadable
from ...proving.stating import naturals
from .moves import MoveList
from .obligations import Obligation
from .settling import Settler

_MOST_ROUNDS, _HEAVIEST = 40, 1000


def _lowers(moves: MoveList, measure: Term) -> Term:
    return moves.for_every_move(lambda move: KERNEL.smaller(moves.at(move.to, measure), measure))


def measure_for(moves: MoveList, settler: Settler) -> tuple[Term, Lemma]:
    """The total if that will do, or else a weighted sum that fits the moves that have failed."""
    heaps, bound, machine = moves.heaps, moves.bound, Machine()
    extremes = [reduce(each.combine, heaps) for each in (MAX, MIN)] * (len(heaps) > 1)
    are_empty = [choice(apply("=", heap, ZERO), ONE, ZERO) for heap in heaps]
    measure, seen = total(heaps), []
    for features in (heaps, [*heaps, *extremes, *are_empty]):
        for _ in range(_MOST_ROUNDS):
            duty = Obligation(
                "play_ends", [moves.is_position, *naturals(bound)], [_lowers(moves, measure)]
            )
            if isinstance(failing := settler.settle(duty, [*heaps, *bound]), Lemma):
                return measure, failing
            if failing is None:
                break
            at = dict(zip((*heaps, *bound), failing, strict=True))
            for move in (each for each in moves.as_read if machine.value(each.condition, at)):
                seen.append(
                    (at, {x: machine.value(y, at) for x, y in zip(heaps, move.to, strict=True)})
                )
            steps = [
                [[machine.value(each, end) for each in features] for end in step] for step in seen
            ]
            if (weights := _weights(steps)) is None:
                break
            measure = Linear(
                {x: w for x, w in zip(features, weights, strict=False) if w}, weights[-1]
            ).term
    raise Unreadable("no measure was found that every move lowers, so play may never end")


def _weights(steps: list[list[list[int]]]) -> list[int] | None:
    """The lightest, with the constant last."""
    context = z3.Context()
    solver = z3.Optimize(ctx=context)
    solver.set(timeout=2000)
    *weights, constant = z3.IntVector("weight", len(steps[0][0]) + 1, context)
    for step in steps:
        before, after = (constant + sum(map(mul, weights, each)) for each in step)
        solver.add(after >= 0, after < before)
    solver.add([z3.Abs(each) <= _HEAVIEST for each in weights])
    solver.minimize(sum(z3.If(each < 0, -_HEAVIEST * each, each) for each in weights))
    solver.minimize(z3.Abs(constant))
    if decide(solver) != z3.sat:
        return None
    return [solver.model().eval(x, model_completion=True).as_long() for x in (*weights, constant)]
