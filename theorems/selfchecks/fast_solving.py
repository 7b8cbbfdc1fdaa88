"""The fast path of `solve`, compared with the plain solver."""

from collections.abc import Callable
from functools import partial

from gamecheck import Fails, Games, WinDrawLossGames, claim
from gamecheck.checking.answers import Answer
from gamecheck.games import Game, Verdict, backward_induction, is_win_draw_loss, zermelo
from gamecheck.games.paths import needed_part
from gamecheck.solving.fast import TreeSolver, game_length
from gamecheck.solving.outcomes import MOST_OUTCOMES, OutcomeLimitError, Survey, survey_outcomes

SAMPLES = (20, 60, 2000)


def findings(survey: Callable[[int], Survey], most_outcomes: int) -> object:
    """All that `solve` would print of a survey, or else the limit that stops it."""
    try:
        outcomes, equilibria = survey(most_outcomes)
    except OutcomeLimitError as error:
        return str(error)
    return str(equilibria), [(x.payoffs, str(x.equilibria), x.profile()) for x in outcomes]


def plain_verdict(game: Game) -> Verdict | None:
    if game.has_chance or not is_win_draw_loss(game):
        return None
    result, strategies = zermelo(game)
    return Verdict(result, {p: needed_part(game, strategy) for p, strategy in strategies.items()})


@claim(
    "fast.solve",
    over=Games(chance=True, enumerated_payoffs=(0, 1), up_to=(3, 3, 4), symbolic_up_to=2),
    samples=SAMPLES,
)
def same_solutions(game: Game) -> Answer:
    """Backward induction on scaled integers finds what the plain solver does: the same outcomes,
    counts and profiles, the same first solution, verdict and length, and the same limit reached.

    Proof. Multiplying every payoff by one positive number changes no comparison, and commutes with
    averaging. The scale is a multiple of each payoff's denominator, times a common denominator of
    the probabilities at each depth, so every average is whole. The rest is `solution.witnesses`.
    """
    solver = TreeSolver(game)
    for room in (MOST_OUTCOMES, 2):
        if findings(solver.survey, room) != findings(partial(survey_outcomes, game), room):
            return Fails(f"With room for {room:,} outcomes, the fast solver's survey differs.")
    if solver.first_solution() != tuple(backward_induction(game)):
        return Fails("The fast solver's first solution differs.")
    if solver.verdict() != plain_verdict(game):
        return Fails("The fast solver's verdict differs.")
    return game_length(game) == game.length or Fails("The fast solver's length differs.")


@claim("fast.zermelo", over=WinDrawLossGames(up_to=(3, 4, 5)), samples=SAMPLES)
def same_verdict(game: Game) -> Answer:
    """The values of backward induction give Zermelo's case, and the same forcing strategies as the
    plain solver at every node that they let play reach.

    Proof. Each player prefers a win to a draw, and a draw to a loss. By induction from the leaves,
    she can force a goal from a node exactly if the node's value meets it.
    """
    return TreeSolver(game).verdict() == plain_verdict(game) or Fails("The verdicts differ.")
