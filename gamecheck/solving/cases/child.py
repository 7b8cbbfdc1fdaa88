"""Finds and proves the cases, in a process that can be killed: Z3 may overrun its own limit."""

from fractions import Fraction
from functools import partial
from itertools import compress

from ..._runtime.children import Link
from ...errors import InputError
from ...games.parameters import ParametricGame
from . import wording
from .proof import Proof
from .search import find_cases
from .signs import Cell, Signs
from .solved import Case, SolvedCases
from .space import Space, Undecided


def main(parent: Link) -> None:
    game = parent.receive()
    try:
        parent.send(proved_cases(game))
    except Undecided as cause:
        parent.send(SolvedCases(game, limit=str(cause)))
    except InputError as error:
        parent.send(error)


def proved_cases(game: ParametricGame) -> SolvedCases:
    space = Space(game)
    space.require_a_game()
    signs, proof, cases, samples = Signs(space), Proof(space), [], list[list[Fraction]]()

    def sample(cell: Cell) -> list[Fraction]:
        return space.coordinates(space.point(signs.within(cell)))

    found = [(sorted(cells, key=sample), vectors) for cells, vectors in find_cases(signs)]
    degrees = [factor.degrees() for cells, _ in found for cell in cells for factor in cell]
    matters = [any(column) for column in zip(*degrees, strict=True)]
    for cells, vectors in sorted(found, key=lambda x: list(compress(sample(x[0][0]), matters))):
        vectors.sort(key=partial(signs.roughly, sample(cells[0])))
        when, outcomes = wording.condition_text(cells), wording.outcome_texts(cells, vectors)
        points = [sample(cell) for cell in cells if space.is_one_point(signs.within(cell))]
        cases.append(Case(when, outcomes, proof.plays(when, outcomes), points))
        samples += map(sample, cells)
    proof.cover_once([case.when for case in cases])
    roots = wording.irrational_boundaries([cell for cells, _ in found for cell in cells])
    in_range = [
        (equation, name, size)
        for equation, name, size in roots
        if space.point(space.variables[name] == space.terms.number(Fraction(size))) is not None
    ]
    window = list(map(space.window, game.parameters, zip(*samples, strict=True)))
    return SolvedCases(game, cases, in_range, window)
