"""All that `solve` finds out about a game that is given by its rules."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from .._runtime.arguments import require_integer, several
from .._runtime.progress import Progress
from ..errors import InputError
from ..games import Game, Payoffs, Result
from ..games.arguments import checked
from ..games.display import markup
from ..games.retrograde import WINNERS, Arena, Retrograde
from ..games.rules import Rules, State, short
from ..games.state_graph import MOST_STATES, StateGraph
from ..games.words import counted, listed, payoffs_text
from .outcomes import OutcomeLimitError
from .state_outcomes import StateOutcomes

START: Any = type("Start", (), {"__repr__": lambda _: "START"})()
"""In the place of a state, as None could be one."""


class Move(NamedTuple):
    """`player` is None for chance."""

    state: State
    player: int | None
    move: str
    to: State


class ZermeloCase(NamedTuple):
    """`winner` is None for a draw. `moves` counts both players', if an end can be forced."""

    winner: int | None
    moves: int | None


class SolvedRules:
    """The solution at every state that play can reach. A method's `state` may be any of them.

    If ties passed a `limit`, each state has just one of its outcomes.
    """

    players: tuple[str, ...]
    positions: int
    limit: str | None

    def __init__(self, graph: StateGraph) -> None:
        self.graph, self.players, self.positions = graph, graph.rules.players, len(graph.states)
        self.limit = None
        self._solver: Retrograde | StateOutcomes
        endless = graph.rules.endless if graph.cycle else None
        if graph.cycle and endless is None:
            raise InputError(
                f"play can be endless: {graph.cycle_text()}. Give the rules `endless`, the payoffs"
                " of play that never ends"
            )
        ends = {id(each): each for each in graph.payoffs.values()}
        vectors = _some_distinct([*filter(None, [endless]), *ends.values()])
        if not (obstacle := _why_not_win_draw_loss(graph, vectors)):
            self._pays = {Result.of(each): each for each in vectors}
            results = {key: Result.of(each) for key, each in ends.items()}
            by_state = {at: results[id(each)] for at, each in graph.payoffs.items()}
            ending = Result.of(endless) if endless else Result.DRAW
            self._solver = Retrograde(Arena(graph.children, graph.movers, by_state, ending))
        elif endless:
            raise InputError(f"endless play is solved only for win, draw or loss, but {obstacle}")
        else:
            try:
                self._solver = StateOutcomes(graph)
            except OutcomeLimitError as error:
                self._solver, self.limit = StateOutcomes(graph, only_one=True), str(error)

    def _number(self, state: State) -> int:
        try:
            number = 0 if state is START else self.graph.numbers.get(state)
        except TypeError:
            number = None
        if number is None:
            raise InputError(f"play cannot reach the state {short(state)}")
        return number

    def outcomes_at(self, at: int) -> list[Payoffs]:
        if isinstance(self._solver, Retrograde):
            return [self._pays[self._solver.result(at)]]
        return self._solver.outcomes(at)

    def outcomes(self, state: State = START) -> list[Payoffs]:
        """Every backward-induction outcome, in increasing order."""
        return self.outcomes_at(self._number(state))

    def options(self, state: State = START) -> dict[str, list[Payoffs]]:
        """The outcomes after each move."""
        below = map(self.outcomes_at, self.graph.children[at := self._number(state)])
        return dict(zip(self.graph.moves(at), below, strict=True))

    def best_moves(self, state: State = START) -> list[str]:
        """Those that some solution plays. With cycles, those that keep the value."""
        names = self.graph.moves(at := self._number(state))
        return [names[move] for move in self._solver.keeping_moves(at)] if names else []

    def zermelo(self, state: State = START) -> ZermeloCase | None:
        """None unless the game is one of win, draw or loss."""
        at = self._number(state)
        if not isinstance(solver := self._solver, Retrograde):
            return None
        return ZermeloCase(WINNERS.get(solver.result(at)), solver.moves_to_win(at))

    def move(self, at: int, move: int) -> Move:
        graph = self.graph
        to = graph.states[graph.children[at][move]]
        return Move(graph.states[at], graph.movers[at], graph.moves(at)[move], to)

    def steps(self, state: State = START, outcome: int = 1) -> list[tuple[int, int]]:
        at, outcomes = self._number(state), self.outcomes(state)
        require_integer("outcome", outcome, None)
        if not 1 <= outcome <= len(outcomes):
            has = counted(len(outcomes), "outcome")
            raise InputError(f"there is no outcome {outcome}: the game has {has}")
        if isinstance(self._solver, StateOutcomes):
            return list(self._solver.line(at, outcomes[outcome - 1]))
        played: dict[int, int] = {}
        while self.graph.children[at] and at not in played:
            played[at] = self._solver.best_move(at)
            at = self.graph.children[at][played[at]]
        return list(played.items())

    def line(self, state: State = START, outcome: int = 1) -> list[Move]:
        """Best play, until the end or until a state comes back. Chance takes its likeliest move."""
        return [self.move(*step) for step in self.steps(state, outcome)]

    def strategy(self, player: int, state: State = START) -> Iterator[Move]:
        """Her move at each state that play can then reach, whatever the others do.

        Where she can force a win, it gets there in the fewest moves.
        """
        require_integer("player", player, 0, len(self.players) - 1)
        if not isinstance(self._solver, Retrograde):
            raise InputError("only a game of win, draw or loss has a strategy that forces a result")
        return self._forcing(self._solver, player, self._number(state))

    def _forcing(self, solver: Retrograde, player: int, start: int) -> Iterator[Move]:
        reached, seen = [start], {start}
        for at in reached:
            below = self.graph.children[at]
            if self.graph.movers[at] == player:
                yield self.move(at, move := solver.best_move(at))
                below = (below[move],)
            reached += (new := [child for child in dict.fromkeys(below) if child not in seen])
            seen.update(new)

    def cut_tree(self, depth: int) -> Game:
        """A state at the cut pays its first outcome."""
        return self.graph.tree(depth, lambda at: self.outcomes_at(at)[0])

    def _repr_html_(self) -> str:
        return markup(self)


def _some_distinct(vectors: Sequence[Payoffs]) -> list[Payoffs]:
    """All of them, unless there are more than a game has results."""
    found = set[Payoffs]()
    for each in vectors:
        if len(found) <= len(Result):
            found.add(each)
    return sorted(found)


def _why_not_win_draw_loss(graph: StateGraph, vectors: Sequence[Payoffs]) -> str:
    if len(graph.rules.players) != 2:
        return f"the game has {counted(len(graph.rules.players), 'player')}"
    if graph.odds:
        return f"chance moves at the state {short(graph.states[min(graph.odds)])}"
    are_opposed = all(a < c and b > d for (a, b), (c, d) in pairwise(vectors))
    if are_opposed and len(set(map(Result.of, vectors))) == len(vectors):
        return ""
    return (
        f"play can pay {listed(map(payoffs_text, vectors), 'or')}. Each result needs one pair"
        " of payoffs, which the players rank in opposite orders: (1, -1), (0, 0) and (-1, 1), say"
    )


def explore(
    rules: Any, state: State, after: Sequence[str], max_states: int, progress: Progress | None
) -> StateGraph:
    played = several("after", None if isinstance(after, str) else after, str)
    checked_rules = Rules(rules)
    start = checked_rules.state_after(checked_rules.start if state is START else state, played)
    return StateGraph(checked_rules, start, max_states, progress)


def solve_rules(
    rules: Any,
    *,
    state: State = START,
    after: Sequence[str] = (),
    max_states: int = MOST_STATES,
    progress: Progress | None = None,
) -> SolvedRules:
    """Solves a game that is given by its rules, from a `state` and `after` some moves."""
    return SolvedRules(explore(rules, state, after, max_states, progress))


@checked
def unfold(rules: Any, *, state: State = START, depth: int | None = None) -> Game:
    """The tree of a game that is given by its rules.

    If it is cut at a `depth`, a state at the cut becomes a leaf that pays its first outcome.
    """
    graph = explore(rules, state, (), MOST_STATES, None)
    if depth is None:
        return graph.tree()
    require_integer("depth", depth)
    return SolvedRules(graph).cut_tree(depth)
