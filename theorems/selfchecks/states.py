"""Games by their rules, and questions with no strategic form, beside the plain solver."""

from typing import Any

from gamecheck import Fails, Games, Graphs, claim, nash_outcomes, solve_rules, unfold
from gamecheck.checking.answers import Answer
from gamecheck.checking.domains import MoveGraph
from gamecheck.games import (
    Chance,
    Game,
    Payoffs,
    Result,
    induction_outcomes,
    nash_equilibria,
    play,
    subgame_perfect_equilibria,
)
from gamecheck.games.paths import path_of_play
from gamecheck.games.plain import distinct_names
from gamecheck.solving.questions import how_often

from ..zermelo.claims import solves_by_the_definitions
from ..zermelo.graphs import arenas

SMALL_GAMES = Games(
    chance=True, small=True, enumerated_payoffs=(0, 1), up_to=(2, 3, 4), symbolic_up_to=2
)


class Subgames:
    """A tree's rules. A state is a subgame, so those that are alike are one state."""

    def __init__(self, game: Game) -> None:
        self.players, self.start = game.players, game

    def mover(self, game: Game) -> int | str:
        return getattr(game.nodes[0], "player", "chance")

    def moves(self, game: Game) -> dict[str, Any]:
        root, below = game.nodes[0], map(game.subgame, game.children[0])
        after = zip(root.probabilities, below, strict=True) if isinstance(root, Chance) else below
        return dict(zip(distinct_names(root.moves), after, strict=True))

    def payoffs(self, game: Game) -> Payoffs:
        return game.leaves[0]


@claim("states.outcomes", over=SMALL_GAMES)
def outcomes(game: Game) -> Answer:
    """Solved state by state, a game has the outcomes and the first moves of its tree.

    Proof. The subgames that start at one state are alike, so they have the same set of outcomes.
    Ties fall independently in each, so a node needs only its children's sets.
    """
    solved, equilibria = solve_rules(Subgames(game)), list(subgame_perfect_equilibria(game))
    if solved.outcomes() != sorted(induction_outcomes(game)):
        return Fails(f"The states give {solved.outcomes()}.")
    paths = [(play(game, each), path_of_play(game, each)) for each in equilibria]
    names = distinct_names(game.nodes[0].moves)
    first = {names[move] for _, path in paths for at, move in path if at == 0}
    if set(solved.best_moves()) != first:
        return Fails(f"The first moves are {first}, and not {solved.best_moves()}.")
    for number, outcome in enumerate(solved.outcomes(), 1):
        at, edges = 0, set()
        for step in solved.line(outcome=number):
            edges.add((at, move := distinct_names(game.nodes[at].moves).index(step.move)))
            at = game.children[at][move]
        if game.children[at] or not any(x == outcome and edges <= set(y) for x, y in paths):
            return Fails(f"No equilibrium with outcome {number} has the line that was given.")
    tree = unfold(Subgames(game))
    return (tree.children, tree.leaves) == (game.children, game.leaves)


@claim("states.endless", over=Graphs(cycles=True, up_to=(2, 2, 3)))
def endless(graph: MoveGraph) -> Answer:
    """Where endless play is a win for one side, the solver's strategies force what it says.

    Proof. Whoever loses an endless play gets just what she can force at an end, and that is found
    by marking back from the ends, as for Zermelo's theorem.
    """
    wins = Result.WHITE_WINS, Result.BLACK_WINS
    answers = (solves_by_the_definitions(each) for win in wins for each in arenas(graph, win))
    return next((answer for answer in answers if answer is not True), True)


@claim("solution.questions", over=SMALL_GAMES)
def questions(game: Game) -> Answer:
    """The Nash outcomes, and how often a move is played, are those of the strategic form.

    Proof. A player's deviations leave the path into different subgames, so the others can hold her
    to her minmax in each. A play is therefore Nash if it pays every mover at least that.
    """
    nash, perfect = list(nash_equilibria(game)), list(subgame_perfect_equilibria(game))
    if nash_outcomes(game) != sorted({play(game, each) for each in nash}):
        return Fails(f"The Nash outcomes are not {nash_outcomes(game)}.")
    kinds: list[list[set[Any]]] = [
        *([set(path_of_play(game, each)) for each in own] for own in (perfect, nash)),
        [set(each.items()) for each in perfect],
    ]
    for edge in ((at, n) for at in game.decisions() for n in range(len(game.children[at]))):
        found = ([edge in moves for moves in kind] for kind in kinds)
        expected = tuple("every" if all(x) else "some" if any(x) else "none" for x in found)
        if how_often(game, [edge]) != expected:
            return Fails(f"The move {edge} is in {expected}, and not {how_often(game, [edge])}.")
    return True
