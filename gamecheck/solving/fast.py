"""What the reference solver finds about a large tree, from one pass on integers.

The answers are the same in every detail, down to which of several profiles is given.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from functools import partial
from itertools import compress
from operator import itemgetter, mul
from typing import Any

from .._runtime.progress import Progress
from ..games import (
    AT_LEAST_A_DRAW,
    BLACK,
    WHITE,
    WIN,
    Decision,
    Game,
    Leaf,
    Payoffs,
    Profile,
    Result,
    Strategy,
    Verdict,
    backward_induction,
    is_win_draw_loss,
    zermelo,
)
from ..games.paths import needed_part
from .counts import COUNTING, ONE
from .outcomes import (
    MORE_STEPS_PER_NODE,
    MOST_OUTCOMES,
    MOST_STEPS,
    Limits,
    Outcome,
    Survey,
    survey_outcomes,
)
from .scaled_trees import Scaled, Value, levels, scaled
from .tied_trees import Sources, Tally, tally_at_chance, tally_at_decision

_NODES_BETWEEN_REPORTS = 50_000


def game_length(game: Game) -> int:
    return sum(1 for _ in levels(game))


class TreeSolver:
    """Progress is reported in nodes. A game that cannot be scaled goes to the reference solver."""

    def __init__(self, game: Game, progress: Progress | None = None) -> None:
        self._game, self._progress = game, progress
        self._scaled = scaled(game)

    def survey(self, most_outcomes: int = MOST_OUTCOMES) -> Survey:
        """As `survey_outcomes`."""
        if not self._scaled:
            return survey_outcomes(self._game, most_outcomes)
        limits = Limits(most_outcomes, MOST_STEPS + MORE_STEPS_PER_NODE * len(self._game.nodes))
        with localcontext(COUNTING):
            return _Pass(self._game, self._scaled, limits, self._progress).survey()

    def first_solution(self) -> tuple[Profile, Payoffs]:
        """As `backward_induction`."""
        if not self._scaled:
            return backward_induction(self._game)
        solved = _Pass(self._game, self._scaled, None, self._progress)
        return solved.moves, self._scaled.payoffs(solved.values[0])

    def verdict(self) -> Verdict | None:
        """As `zermelo`, where that applies, with only the `needed_part` of each strategy."""
        game = self._game
        if not self._scaled:
            if game.has_chance or not is_win_draw_loss(game):
                return None
            result, whole = zermelo(game)
            return Verdict(result, {player: needed_part(game, whole[player]) for player in whole})
        if not (results := _results(game, self._scaled)):
            return None
        values = _Pass(game, self._scaled, None, self._progress).values
        result = results[values[0]]
        goals = AT_LEAST_A_DRAW if result is Result.DRAW else WIN
        return Verdict(
            result,
            {
                player: _forcing_strategy(game, player, [results[x] in goal for x in values])
                for player, goal in goals.items()
                if result in goal
            },
        )


def _results(game: Game, scaled: Scaled) -> dict[Value, Result] | None:
    """The result that each value stands for, in a game of win, draw or loss without chance."""
    if scaled.odds or len(game.players) != len((WHITE, BLACK)):
        return None
    if len(values := set(scaled.values.values())) > len(Result):
        return None
    leaves = [Leaf(scaled.payoffs(value)) for value in values]
    if not is_win_draw_loss(Game(game.players, (Decision(WHITE, ("",) * len(leaves)), *leaves))):
        return None
    return {value: Result.of(scaled.payoffs(value)) for value in values}


def _forcing_strategy(game: Game, player: int, secure: list[bool]) -> Strategy:
    strategy: Strategy = {}
    pending = [0]
    while pending:
        at = pending.pop()
        node, children = game.nodes[at], game.children[at]
        if isinstance(node, Decision) and node.player == player:
            strategy[at] = [secure[child] for child in children].index(True)
            pending.append(children[strategy[at]])
        else:
            pending += reversed(children)
    return strategy


@dataclass(frozen=True)
class _TracedOutcome(Outcome):
    _trace: Callable[[], Profile] = field(repr=False, compare=False)

    def profile(self) -> Profile:
        return self._trace()


class _Pass:
    """Solves each node after its children. With no `limits`, a tie goes to the first move.

    Most nodes have one outcome, kept in `values`. The others have None there, and a tally.
    """

    def __init__(
        self, game: Game, scaled: Scaled, limits: Limits | None, progress: Progress | None
    ) -> None:
        self.game, self.scaled, self.limits = game, scaled, limits
        self.values: list[Any] = list(map(scaled.values.get, map(id, game.nodes)))
        self.moves: Profile = {}
        self.tallies: dict[int, Tally] = {}
        # Where a tie matters, from the leaves up: the move there depends on the outcome wanted.
        self.tied: list[int] = []
        self.sources: dict[int, dict[Value, Sources]] = {}
        self.factors: list[int | Decimal] = []
        total = len(game.nodes)
        for stop in range(total, 0, -_NODES_BETWEEN_REPORTS):
            if progress and stop < total:
                progress(total - stop, total, "solving")
            start = max(0, stop - _NODES_BETWEEN_REPORTS)
            inner = list(compress(range(start, stop), game.children[start:stop]))
            self.solve(reversed(inner))

    def solve(self, inner: Iterator[int]) -> None:
        nodes, children = self.game.nodes, self.game.children
        values, moves, limits = self.values, self.moves, self.limits
        top = ties = chosen = 0
        for at in inner:
            node = nodes[at]
            if not isinstance(node, Decision):
                self.solve_chance(at)
                continue
            # Is the best value `rivalled` by another that the mover might take?
            mover, best, rivalled = node.player, None, False
            for move, child in enumerate(children[at]):
                if (value := values[child]) is None:
                    rivalled = True
                    break
                own = value[mover]
                if best is None or own > top:
                    best, top, chosen = value, own, move
                    ties, rivalled = 1, False
                elif own == top:
                    ties += 1
                    rivalled = rivalled or value != best
            if rivalled and limits:
                self.keep(at, tally_at_decision(mover, self.tallies_below(at), limits))
            else:
                values[at], moves[at] = best, chosen
                if ties > 1:
                    self.factors.append(ties)

    def solve_chance(self, at: int) -> None:
        weights, total = odds = self.scaled.odds[id(self.game.nodes[at])]
        below = [self.values[child] for child in self.game.children[at]]
        if self.limits and None in below:
            tally, self.sources[at] = tally_at_chance(odds, self.tallies_below(at), self.limits)
            self.keep(at, tally)
        else:
            columns = zip(*below, strict=True)
            self.values[at] = tuple([sum(map(mul, weights, paid)) // total for paid in columns])

    def tally(self, at: int) -> Tally:
        return self.tallies.get(at) or {self.values[at]: ONE.value}

    def tallies_below(self, at: int) -> list[Tally]:
        return list(map(self.tally, self.game.children[at]))

    def keep(self, at: int, tally: Tally) -> None:
        self.tied.append(at)
        if len(tally) > 1:
            self.tallies[at] = tally
            return
        # Nothing above depends on how such a subgame is solved, so its count factors out.
        ((self.values[at], number),) = tally.items()
        if number != 1:
            self.factors.append(number)

    def survey(self) -> Survey:
        common = ONE
        for base, exponent in Counter(self.factors).items():
            common = common.times(Decimal(base), exponent)
        tally = self.tally(0)
        outcomes: list[Outcome] = [
            _TracedOutcome(
                self.scaled.payoffs(value), common.times(number), (), partial(self.profile, value)
            )
            for value, number in sorted(tally.items())
        ]
        return Survey(outcomes, common.times(sum(tally.values(), Decimal(0))))

    def profile(self, outcome: Value) -> Profile:
        """A mover takes the first child that can give the outcome; the rest give her least."""
        profile, wanted = self.moves.copy(), {0: outcome}
        values, tallies = self.values, self.tallies
        for at in reversed(self.tied):
            node, children = self.game.nodes[at], self.game.children[at]
            value = values[at] or wanted.pop(at)
            if isinstance(node, Decision):
                chosen = None
                for move, child in enumerate(children):
                    if chosen is None and (
                        value == values[child] or value in tallies.get(child, ())
                    ):
                        chosen = profile[at] = move
                        wanted[child] = value
                    elif child in tallies:
                        wanted[child] = min(tallies[child], key=itemgetter(node.player))
            else:
                sources = self.sources[at][value]
                while sources:
                    sources, move, part = sources
                    wanted[children[move]] = part
        return profile
