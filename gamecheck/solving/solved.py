"""All that `solve` finds out about a game, as data for any display."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .._runtime.progress import Progress
from ..errors import InputError
from ..games import Game, Payoffs, Profile, Verdict
from ..games.arguments import checked
from ..games.display import markup
from ..games.labels import Labels
from ..games.paths import Edge, path_of_play
from ..games.words import counted, product_text
from .counts import Count
from .fast import TreeSolver
from .outcomes import OutcomeLimitError, Survey
from .questions import Played, how_often, nash_outcomes
from .replies import Judgement, judge_profile
from .steps import Step, induction_steps
from .table import MarkedTable, marked_table

MOST_PROFILES_TIMES_NODES = 1_000_000


class Equilibrium(NamedTuple):
    """One subgame-perfect profile for outcome `number`, and how many there are, where known."""

    number: int
    payoffs: Payoffs
    equilibria: Count | None
    profile: Profile
    path: list[Edge]


@dataclass(frozen=True, repr=False)
class Solved:
    """`survey` is None if a `limit` was reached, and `solutions` then holds a single one.

    The `steps` lead to the first of the `solutions`. The strategies of the `verdict` leave out the
    nodes that they rule out.
    """

    game: Game
    survey: Survey | None
    limit: str | None
    solutions: list[Equilibrium]
    verdict: Verdict | None
    steps: list[Step] | None
    table: MarkedTable | None
    judgement: Judgement | None
    nash_outcomes: list[Payoffs] | None = None
    played: Mapping[str, Played] | None = None
    unanswered: str | None = None
    """The limit that kept those two from being found."""

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.game)

    @property
    def strategy_counts(self) -> list[str]:
        """Each player's number of pure strategies, as text."""
        children = self.game.children
        return [
            product_text(Counter(map(len, map(children.__getitem__, nodes))))
            for nodes in self.labels.own_nodes
        ]

    def _repr_html_(self) -> str:
        return markup(self)


@checked
def solve_game(
    game: Game,
    *,
    steps: bool = False,
    table: bool = False,
    profile: Profile | None = None,
    outcome: int | None = None,
    nash: bool = False,
    played: Mapping[str, Sequence[tuple[int, int]]] | None = None,
    progress: Progress | None = None,
) -> Solved:
    """All that `gamecheck solve` finds out.

    `outcome` picks the only one to give a profile for, counting from 1 in increasing order.
    `played` asks how often equilibria make a move: each name has its (node, move) pairs.
    """
    if profile is not None and (missing := set(game.decisions()) - set(profile)):
        raise InputError(f"the profile has no move at node {min(missing)}")
    marked = marked_table(game) if table else None
    solver = TreeSolver(game, progress)
    survey, limit = None, None
    try:
        survey = solver.survey()
        solutions = _solutions(game, survey, outcome)
    except OutcomeLimitError as error:
        limit = str(error)
        one, payoffs = solver.first_solution()
        solutions = [Equilibrium(1, payoffs, None, one, path_of_play(game, one))]
    equilibria, frequencies, unanswered = None, None, None
    try:
        equilibria = nash_outcomes(game) if nash else None
        frequencies = {name: how_often(game, x) for name, x in played.items()} if played else None
    except OutcomeLimitError as error:
        unanswered = str(error)
    return Solved(
        game,
        survey,
        limit,
        solutions,
        solver.verdict(),
        induction_steps(game, solutions[0].profile) if steps else None,
        marked,
        None if profile is None else judge_profile(game, profile),
        equilibria,
        frequencies,
        unanswered,
    )


def _solutions(game: Game, survey: Survey, only: int | None) -> list[Equilibrium]:
    numbers = range(1, len(survey.outcomes) + 1)
    if only is not None and only not in numbers:
        raise InputError(
            f"there is no outcome {only}: the game has {counted(len(numbers), 'outcome')}"
        )
    room = max(1, MOST_PROFILES_TIMES_NODES // len(game.nodes))
    solutions = []
    for number in numbers[:room] if only is None else [only]:
        outcome = survey.outcomes[number - 1]
        profile = outcome.profile()
        path = path_of_play(game, profile)
        solutions.append(Equilibrium(number, outcome.payoffs, outcome.equilibria, profile, path))
    return solutions
