"""Finds the cases: where each outcome occurs, and then a few wide cells for each set of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import z3

from ...games import Chance, Decision, Leaf
from .cells import Cells, without_the_covered
from .signs import Cell, Ratio, Signs
from .space import Formula, Undecided, every, holds, some

Vector = tuple[Ratio, ...]
Outcomes = dict[Vector, Formula]
"""Each outcome that a subgame can have, and where it has it."""

MOST_OUTCOMES = 200


def _outcomes(signs: Signs) -> Outcomes:
    """Subgames that are alike are solved once."""
    game = signs.space.game
    numbers: dict[object, int] = {}
    found: list[Outcomes] = []
    solved: list[int] = []
    for at in reversed(range(len(game.numbers))):
        node, below = game.shape.nodes[at], [solved.pop() for _ in game.shape.children[at]]
        key = getattr(node, "player", None), game.numbers[at], *below
        if key not in numbers:
            own, children = tuple(map(signs.ratio, game.numbers[at])), [found[n] for n in below]
            match node:
                case Leaf():
                    found.append({own: z3.BoolVal(True)})
                case Chance():
                    found.append(_at_chance(signs, own, children))
                case Decision(mover):
                    found.append(_at_decision(signs, mover, children))
            numbers[key] = len(found) - 1
        solved.append(numbers[key])
    return found[solved[0]]


def _at_decision(signs: Signs, mover: int, children: Sequence[Outcomes]) -> Outcomes:
    def is_beaten_by_none(outcome: Vector) -> Iterable[Formula]:
        for child in children:
            no_better = ((x, signs.at_most(own[mover], outcome[mover])) for own, x in child.items())
            yield some(list(map(every, no_better)))

    return _possible(
        signs,
        (
            (outcome, every([where, *is_beaten_by_none(outcome)]))
            for child in children
            for outcome, where in child.items()
        ),
    )


def _at_chance(signs: Signs, odds: Vector, children: Sequence[Outcomes]) -> Outcomes:
    found: Outcomes = {(signs.field.zero,) * len(next(iter(children[0]))): z3.BoolVal(True)}
    for p, child in zip(odds, children, strict=True):
        sums = (
            (tuple(x + p * y for x, y in zip(total, outcome, strict=True)), z3.And(so_far, where))
            for total, so_far in found.items()
            for outcome, where in child.items()
        )
        found = _possible(signs, sums)
    return found


def _possible(signs: Signs, ways: Iterable[tuple[Vector, Formula]]) -> Outcomes:
    found: defaultdict[Vector, list[Formula]] = defaultdict(list)
    for outcome, formula in ways:
        where = z3.simplify(formula)
        if z3.is_true(where) or (not z3.is_false(where) and signs.space.point(where) is not None):
            found[outcome].append(where)
        if len(found) > MOST_OUTCOMES:
            raise Undecided(f"one subgame has over the limit of {MOST_OUTCOMES} outcomes")
    return {x: z3.Or(where) if len(found) > 1 else z3.BoolVal(True) for x, where in found.items()}


def find_cases(signs: Signs) -> list[tuple[list[Cell], list[Vector]]]:
    """A case whose outcomes coincide throughout, so as to be its neighbours', joins them."""
    space, outcomes = signs.space, _outcomes(signs)

    def are_equal(one: Vector, other: Vector) -> Formula:
        return every([signs.is_zero(x - y) for x, y in zip(one, other, strict=True)])

    def is_the_answer(answer: Sequence[Vector]) -> Formula:
        others = ((x, where) for x, where in outcomes.items() if x not in answer)
        return z3.And(
            *(outcomes[x] for x in answer),
            *(z3.Implies(where, some([are_equal(x, y) for y in answer])) for x, where in others),
        )

    answers: dict[tuple[Vector, ...], Formula] = {}
    while (point := space.point(*map(z3.Not, answers.values()))) is not None:
        answer = tuple(x for x, where in outcomes.items() if holds(point, where))
        answers[answer] = is_the_answer(answer)
    kept = without_the_covered(space, {x: answers[x] for x in sorted(answers, key=len)})
    absent = {x: z3.Not(where) for x, where in outcomes.items()}
    just = [every([(outcomes if x in each else absent)[x] for x in outcomes]) for each in kept]
    cases, taken, cells = [], list(just), Cells(signs)
    for answer, own in zip(kept, just, strict=True):
        region = z3.Or(own, z3.And(answers[answer], *map(z3.Not, taken)))
        cases.append((cells.of(region), list(answer)))
        taken.append(answers[answer])
    return cases
