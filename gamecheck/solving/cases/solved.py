"""All that `solve` finds out about a game with parameters."""

from contextlib import closing
from dataclasses import dataclass, field
from fractions import Fraction
from queue import Empty
from threading import TIMEOUT_MAX
from typing import NamedTuple

from ..._runtime.arguments import require, require_seconds
from ..._runtime.children import Child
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
    require("game", game, ParametricGame, "a game with parameters, as `read_parametric_game` gives")
    require_seconds("time_limit", time_limit)
    if not game.parameters:
        raise InputError("every parameter has a value, so there are no cases")
    if len(game.numbers) > MOST_NODES:
        raise InputError(f"the limit for cases is {MOST_NODES:,} nodes; solve one game with --set")
    with closing(Child(f"{__package__}.child")) as child:
        child.send(game)
        try:
            found: SolvedCases | InputError = child.receive(min(time_limit, TIMEOUT_MAX))
        except Empty:
            return SolvedCases(game, limit=f"Z3 did not decide the cases within {time_limit:g} s")
        except EOFError:
            return SolvedCases(game, limit="the process that looked for the cases broke off")
    if isinstance(found, InputError):
        raise found
    return found
