"""All that `solve` finds out about a game with parameters."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ..._runtime.arguments import require, require_seconds
from ..._runtime.z3_calls import one_thread_at_a_time
from ...errors import InputError
from ...games.display import markup
from ...games.parameters import ParametricGame
from ...games.paths import Edge

SECONDS = 60
MOST_NODES = 10_000


class Case(NamedTuple):
    """Wherever `when` holds, the game has just these `outcomes`. Both are in Python's syntax.

    For each outcome, one of its `plays` gives it at each point of the case. `lone_points`
    are its parts that have no length, rounded if they are irrational.
    """

    when: str
    outcomes: list[tuple[str, ...]]
    plays: list[list[tuple[Edge, ...]]]
    lone_points: list[list[Fraction]]


@dataclass(frozen=True, repr=False)
class SolvedCases:
    """There are no `cases` if a `limit` kept them from being found and proved.

    `roots` has the boundaries that are irrational, each as an equation, a name and a size.
    `window` has bounds for each parameter, within which every case shows.
    """

    game: ParametricGame
    cases: list[Case] = field(default_factory=list)
    roots: list[tuple[str, str, float]] = field(default_factory=list)
    window: list[tuple[Fraction, Fraction]] = field(default_factory=list)
    limit: str | None = None

    def _repr_html_(self) -> str:
        return markup(self)


def solve_cases(game: ParametricGame, *, time_limit: float = SECONDS) -> SolvedCases:
    """The outcomes of backward induction for all values of the parameters, as proved by Z3."""
    from .space import Undecided

    require("game", game, ParametricGame, "a game with parameters, as `read_parametric_game` gives")
    require_seconds("time_limit", time_limit)
    if not game.parameters:
        raise InputError("every parameter has a value, so there are no cases")
    if len(game.numbers) > MOST_NODES:
        raise InputError(f"the limit for cases is {MOST_NODES:,} nodes; solve one game with --set")
    try:
        with one_thread_at_a_time():
            return _proved_cases(game, time_limit)
    except Undecided as cause:
        return SolvedCases(game, limit=str(cause))


def _proved_cases(game: ParametricGame, seconds: float) -> SolvedCases:
    from . import wording
    from .proof import Proof
    from .search import find_cases
    from .signs import Cell, Signs
    from .space import Space

    space = Space(game, seconds)
    space.require_a_game()
    signs, proof, cases, samples = Signs(space), Proof(space), [], list[list[Fraction]]()

    def sample(cell: Cell) -> list[Fraction]:
        return space.coordinates(space.point(signs.within(cell)))

    found = [(sorted(cells, key=sample), vectors) for cells, vectors in find_cases(signs)]
    for cells, vectors in sorted(found, key=lambda case: sample(case[0][0])):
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
