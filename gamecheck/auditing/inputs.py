"""The inputs that an audit tries, as checks. Each family is there for a kind of fault."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce
from operator import xor
from typing import Any

from hypothesis import strategies as st

from ..checking.answers import Answer
from ..checking.claims import Check
from ..checking.domains import Games, HeapPositions
from ..checking.domains.numbers import naturals
from ..checking.domains.shapes import assemble, player_names
from ..checking.engines.enumeration import Enumeration
from ..checking.engines.sampling import Sampling
from ..checking.engines.search import Search
from ..checking.engines.symbolic import Symbolic
from ..checking.evidence import Finding, Status
from ..checking.predicates import Predicate
from ..checking.settings import Effort, PerEffort, Settings
from ..checking.tally import Tally
from ..checking.watching.reach import Reach
from ..games import Game, Heaps, Payoffs
from .request import Request, TaskName
from .trees import AuditedGames, GamesInTurns, InTurnsWithOneMoveNodes, WithOneMoveNodes, in_turns

_WIDEST, _DEEPEST, _MOST_CONSTANTS = 30, 40, 12
_CASES = (2_000, 8_000, 1_200_000)
_MOST_PATHS = (4_000, 4_000, 400_000)
_SAMPLES = (15, 25, 5000)
_STEPS = ((900_000, 900_000, 60_000_000), (100_000, 150_000, 10_000_000))
"""For two players, and for three."""
# Floats cannot tell these apart.
_HUGE = (-(10**30), 2**64, 2**64 + 1)


def checks_for(
    request: Request, judge: Callable[[Any], Answer], function: Callable[..., Any]
) -> list[Check]:
    """In order."""
    constants = [n for n in Reach(function).constants if n < 10**100][:_MOST_CONSTANTS]
    if request.task.is_nim:
        return _nim_checks(request, judge, constants)
    return _tree_checks(request, partial(Predicate, judge, watched=function), constants)


def small_cases(request: Request) -> list[Any]:
    """Enough cases to tell the classic mistakes and the conventions apart."""
    if request.task.is_nim:
        heaps = _Heaps(min_heaps=1, max_heaps=4)
        return [position for total in range(7) for position in heaps.cases(total)]
    games = replace(_games(request), chance=False, players=2, enumerated_payoffs=(1, 2, 3))
    return [game for leaves in (2, 3) for game in games.cases(leaves)]


@dataclass
class Probes(Check):
    """Chosen cases, smallest first. They are no complete family, so they count as a sample."""

    method = "probes"

    predicate: Predicate
    description: str
    cases: Iterable[Any]

    def plan(self, settings: Settings) -> str:
        return self.description

    def run(self, settings: Settings) -> Finding:
        tally = Tally(self.predicate)
        for case in sorted(dict.fromkeys(self.cases), key=self.predicate.domain.size):
            if tally.fails(case):
                return tally.refuted(case, self.description, minimal=False)
        return tally.survived(Status.SAMPLED, self.description)


def _games(request: Request, *, one_move_nodes: bool = False) -> Games:
    kinds = (
        (GamesInTurns, InTurnsWithOneMoveNodes)
        if request.convention.nested_lists
        else (AuditedGames, WithOneMoveNodes)
    )
    zero_sum = request.task is TaskName.MINIMAX
    return kinds[one_move_nodes](
        players=request.players or 2, zero_sum=zero_sum, chance=request.chance
    )


def _tree_checks(
    request: Request, over: Callable[[Games], Predicate], constants: Sequence[int]
) -> list[Check]:
    games, in_lists = _games(request), request.convention.nested_lists
    has_two_only = request.players or games.zero_sum or in_lists
    three_players = [] if has_two_only else [replace(games, players=3)]
    forced = replace(_games(request, one_move_nodes=True), up_to=2)
    checks: list[Check] = [
        Enumeration(over(replace(domain, up_to=domain.up_to or _sizes_listed(domain))))
        for domain in (games, forced, *three_players)
    ]
    # With one payoff at each leaf, there are far fewer ways for the comparisons to go.
    is_slow = request.chance or request.task is TaskName.ALL_OUTCOMES
    leaves = (4, 4, 5) if games.zero_sum else (3, 4 - is_slow, 5)
    for domain in (
        replace(games, symbolic_up_to=leaves),
        replace(forced, symbolic_up_to=2),
    ):
        if templates := domain.templates(integers=True):
            checks.append(Symbolic(over(domain), templates, _MOST_PATHS))
    values = [
        _HUGE,
        *((sign * c - 1, sign * c, sign * c + 1) for c in constants for sign in (1, -1)),
    ]
    extremes = (game for each in values for game in _pairs_of_leaves(games, each))
    description = (
        f"trees up to {_WIDEST} moves wide or {_DEEPEST} deep, huge payoffs, and payoffs near the"
        " numbers in the code"
    )
    probes = [*_stars_and_combs(games), *extremes]
    checks.append(Probes(over(games), description, map(in_turns, probes) if in_lists else probes))
    # With chance, the outcomes of a large tree can be too many for anyone's solver.
    large = [
        replace(each, sampled_leaves=12 if request.chance else 30)
        for each in (games, *three_players)
    ]
    checks += [Search(over(each), steps) for each, steps in zip(large, _STEPS, strict=False)]
    return checks + [Sampling(over(each), _SAMPLES) for each in large]


def _sizes_listed(games: Games) -> PerEffort[int]:
    quick, standard, deep = (games.at(e).size_within(e.pick(_CASES)) for e in Effort)
    return quick, standard, deep


def _leaf(games: Games, player: int, payoff: int, others: int) -> Payoffs:
    rest = -payoff if games.zero_sum else others
    return tuple(Fraction(payoff if p == player else rest) for p in range(games.players or 2))


def _pairs_of_leaves(games: Games, values: Sequence[int]) -> Iterator[Game]:
    names = player_names(games.players or 2)
    for mover in range(len(names)):
        leaves = [_leaf(games, mover, own, others) for own in (*values, 0) for others in (own, 0)]
        yield from (assemble((2, 0, 0), [mover], [a, b], names) for a in leaves for b in leaves)


def _stars_and_combs(games: Games) -> Iterator[Game]:
    """One good leaf, in every place of a wide node and at the end of every long path."""
    names = player_names(games.players or 2)
    for mover in range(min(len(names), 2)):
        poor, good = _leaf(games, mover, 1, 1), _leaf(games, mover, 2, 2)
        for moves in range(2, _WIDEST + 1):
            for place in range(moves):
                leaves = [good if n == place else poor for n in range(moves)]
                yield assemble((moves, *[0] * moves), [mover], leaves, names)
        for depth in range(2, _DEEPEST + 1):
            yield assemble((*(2, 0) * depth, 0), [mover] * depth, [*[poor] * depth, good], names)


@dataclass(frozen=True, kw_only=True)
class _Heaps(HeapPositions):
    """Sampled far beyond a machine word, unless there is a `limit`. Half are P-positions."""

    limit: int | None = None

    def strategy(self) -> st.SearchStrategy[Heaps]:
        def position(heaps: list[int], balanced: bool) -> Heaps:
            if self.limit is not None:
                heaps = [heap % (self.limit + 1) for heap in heaps]
            balance = reduce(xor, heaps)
            return (*heaps, balance) if balanced and self.allows(balance) else tuple(heaps)

        return st.builds(position, st.lists(naturals(), min_size=1, max_size=8), st.booleans())

    def contains(self, case: Any) -> bool:
        return bool(case) and self.allows(*case)

    def allows(self, *heaps: int) -> bool:
        return self.limit is None or max(heaps) <= self.limit

    @property
    def sampled_scope(self) -> str:
        return f"positions of up to 9 heaps, each of up to {self.limit or '150 bits'}"


def _nim_checks(
    request: Request, judge: Callable[[Any], Answer], constants: Sequence[int]
) -> list[Check]:
    heaps = _Heaps(min_heaps=1, max_heaps=4, limit=request.max_heap)
    total = heaps.largest_size(request.effort)
    heaps = replace(heaps, up_to=min(total, request.max_heap or total))
    round_numbers = [2**k for k in range(1, 131)] + [10**k for k in range(1, 31)]
    sizes = {
        *range(1, 300),
        *(n + step for n in (*round_numbers, *constants) for step in (-1, 0, 1)),
    }
    tall = (
        p for h in sizes for p in ((h,), (h, h), (h, h + 1), (h + 1, h), (1, h, h ^ 1), (1, h, h))
    )
    many = ((*[1] * n, last) for n in range(4, _WIDEST) for last in (1, 2))
    probes = [position for position in (*tall, *many) if heaps.allows(*position)]
    description = (
        f"up to {_WIDEST} heaps, and heaps near powers of 2 and 10 and the numbers in the code"
    )
    if request.max_heap:
        description += f", but no heap above {request.max_heap:,}"
    predicate = Predicate(judge, heaps)
    return [Enumeration(predicate), Probes(predicate, description, probes), Sampling(predicate)]
