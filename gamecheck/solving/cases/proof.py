"""Z3 checks the cases as they are printed, against the definition of backward induction.

This shares nothing with the search for them: it reads the file's own expressions, and speaks of
profiles and not of sets of outcomes.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import z3

from ...games import Chance, Decision, Profile
from ...games.expressions import parse_condition, parse_expression
from ...games.paths import Edge, path_of_play
from .cells import without_the_covered
from .space import Formula, Point, Space, Undecided, holds

Play = tuple[Edge, ...]


class Proof:
    """A profile is unknown: each mover takes the first move that `_takes` has true, or her last."""

    def __init__(self, space: Space) -> None:
        self.space, shape = space, space.game.shape
        self._takes: dict[int, list[Formula]] = {}
        values: list[list[Any]] = []
        best: list[Formula] = []
        for at in reversed(range(len(shape.nodes))):
            own = list(map(space.terms.of, space.game.numbers[at]))
            below = [values.pop() for _ in shape.children[at]]
            match shape.nodes[at]:
                case Chance():
                    own = [
                        z3.Sum([p * x for p, x in zip(own, column, strict=True)])
                        for column in zip(*below, strict=True)
                    ]
                case Decision(mover):
                    self._takes[at], own = [z3.FreshBool() for _ in below[1:]], below[-1]
                    for takes, child in reversed(list(zip(self._takes[at], below, strict=False))):
                        own = [z3.If(takes, *pair) for pair in zip(child, own, strict=True)]
                    best += (own[mover] >= child[mover] for child in below)
            values.append(own)
        self._payoffs, self._is_a_solution = values[0], z3.And(best)

    def region(self, when: str) -> Formula:
        return self.space.terms.of(parse_condition(when, self.space.variables, is_typed=False))

    def _pays(self, outcome: Sequence[str]) -> Formula:
        texts = (parse_expression(x, self.space.variables, is_typed=False) for x in outcome)
        pairs = zip(self._payoffs, map(self.space.terms.of, texts), strict=True)
        return z3.And([found == stated for found, stated in pairs])

    def _refute(self, fault: str, *formulas: Formula) -> None:
        if self.space.point(*formulas) is not None:
            raise Undecided(f"Z3 does not confirm the cases that were found: {fault}")

    def cover_once(self, conditions: Sequence[str]) -> None:
        regions = list(map(self.region, conditions))
        self._refute("they leave a gap", z3.Not(z3.Or(regions)))
        self._refute("two overlap", z3.Or([z3.And(pair) for pair in combinations(regions, 2)]))

    def plays(self, when: str, outcomes: Sequence[Sequence[str]]) -> list[list[Play]]:
        """Shows that the case has just these outcomes. Each comes with plays that give it there."""
        region, paying = self.region(when), list(map(self._pays, outcomes))
        self._refute("an outcome is missing", region, self._is_a_solution, z3.Not(z3.Or(paying)))
        return [self._witnesses(region, z3.And(self._is_a_solution, each)) for each in paying]

    def _witnesses(self, region: Formula, serves: Formula) -> list[Play]:
        found: dict[Play, Formula] = {}
        while (point := self.space.point(region, *map(z3.Not, found.values()), serves)) is not None:
            taken = [(x, z3.BoolVal(holds(point, x))) for own in self._takes.values() for x in own]
            play = tuple(path_of_play(self.space.game.shape, self._profile(point)))
            served = z3.simplify(z3.And(region, z3.substitute(serves, taken) if taken else serves))
            found[play] = z3.Or(found.get(play, False), served)
        self._refute("an outcome does not occur", region, *map(z3.Not, found.values()))
        return sorted(without_the_covered(self.space, found))

    def _profile(self, point: Point) -> Profile:
        return {
            at: next((n for n, takes in enumerate(own) if holds(point, takes)), len(own))
            for at, own in self._takes.items()
        }
