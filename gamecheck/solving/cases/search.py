"""Finds the cases: where each outcome occurs, and then a few wide cells for each set of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import z3

from ...games import Chance, Decision, Leaf
from .signs import ANY_SIGN, Cell, Factor, Ratio, Signs
from .space import Formula, Space, Undecided, holds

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
            yield z3.Or([z3.And(each) for each in no_better])

    return _possible(
        signs,
        (
            (outcome, z3.And(where, *is_beaten_by_none(outcome)))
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
        pairs = zip(one, other, strict=True)
        return z3.And([z3.And(signs.at_most(x, y), signs.at_most(y, x)) for x, y in pairs])

    def is_the_answer(answer: Sequence[Vector]) -> Formula:
        others = ((x, where) for x, where in outcomes.items() if x not in answer)
        return z3.And(
            *(outcomes[x] for x in answer),
            *(z3.Implies(where, z3.Or([are_equal(x, y) for y in answer])) for x, where in others),
        )

    answers: dict[tuple[Vector, ...], Formula] = {}
    while (point := space.point(*map(z3.Not, answers.values()))) is not None:
        answer = tuple(x for x, where in outcomes.items() if holds(point, where))
        answers[answer] = is_the_answer(answer)
    kept = without_the_covered(space, {x: answers[x] for x in sorted(answers, key=len)})
    just = [z3.And([where == (x in each) for x, where in outcomes.items()]) for each in kept]
    cases, taken = [], list(just)
    for answer, own in zip(kept, just, strict=True):
        region = z3.Or(own, z3.And(answers[answer], *map(z3.Not, taken)))
        cases.append((_cells_of(signs, region), list(answer)))
        taken.append(answers[answer])
    return cases


def without_the_covered(space: Space, regions: dict[Any, Formula]) -> list[Any]:
    """The last that lie within the others are dropped first."""
    kept = dict(regions)
    for name, region in reversed(regions.items()):
        others = [z3.Not(other) for key, other in kept.items() if key != name]
        if space.point(region, *others) is None:
            del kept[name]
    return list(kept)


def _cells_of(signs: Signs, region: Formula) -> list[Cell]:
    cells: list[Cell] = []
    while (
        point := signs.space.point(region, *(z3.Not(signs.within(x)) for x in cells))
    ) is not None:
        cells.append(_widest(signs, region, signs.cell_of(point)))
    kept = without_the_covered(signs.space, dict(enumerate(map(signs.within, cells))))
    return [cells[n] for n in kept]


def _intricacy(factor: Factor) -> tuple[int, ...]:
    return max(map(sum, factor.monoms())), sum(map(bool, factor.degrees())), len(factor)


def _widest(signs: Signs, region: Formula, cell: Cell) -> Cell:
    """It takes in other points while it stays in the region, and then sheds needless factors."""

    def fits(wider: Cell) -> bool:
        return signs.space.point(signs.within(wider), z3.Not(region)) is None

    too_far: list[Formula] = []
    while (point := signs.space.point(region, z3.Not(signs.within(cell)), *too_far)) is not None:
        new = {f: own for f, own in signs.cell_of(point).items() if not own <= cell[f]}
        if fits(wider := cell | {f: cell[f] | own for f, own in new.items()}):
            cell = wider
        else:
            too_far.append(z3.Not(signs.within(new)))
    cell = {factor: own for factor, own in cell.items() if own != ANY_SIGN} | signs.pins(cell)
    for factor in sorted(cell, key=_intricacy, reverse=True):
        if fits(fewer := {f: own for f, own in cell.items() if f != factor}):
            cell = fewer
    return cell
