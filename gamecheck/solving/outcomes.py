"""Every outcome of backward induction, each with its count and one profile, in one pass.

This is `equilibria_by_outcome` for games of any size. The work is bounded, and so is the cost of a
count. Profiles share their parts, and are written out only when asked for.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ..games.impartial import LimitError
from ..games.induction import average, best_moves
from ..games.strategies import Profile
from ..games.tree import Chance, Decision, Game, Leaf, Payoffs
from .counts import COUNTING, ONE, Count

MOST_OUTCOMES = 10_000
MOST_STEPS = 200_000
MORE_STEPS_PER_NODE = 2


class OutcomeLimitError(LimitError):
    """The outcomes are too many to find. The message names the limit."""


class _Choice(NamedTuple):
    """The mover takes `move`, to be followed by `then`; other children follow their `deterrent`."""

    node: int
    move: int
    then: "_Plan"
    deterrents: "Sequence[_Plan]"


_Plan = _Choice | tuple["_Plan", ...]
"""A profile of a subgame: a choice, or the plans of a chance node's children."""


class _Way(NamedTuple):
    payoffs: Payoffs
    number: Decimal
    plan: _Plan


@dataclass(frozen=True)
class Outcome:
    payoffs: Payoffs
    equilibria: Count
    _plan: _Plan = field(repr=False, compare=False)

    def profile(self) -> Profile:
        """One subgame-perfect profile with these payoffs."""
        profile: Profile = {}
        pending = [self._plan]
        while pending:
            plan = pending.pop()
            if isinstance(plan, _Choice):
                profile[plan.node] = plan.move
                plan = (*plan.deterrents[: plan.move], plan.then, *plan.deterrents[plan.move + 1 :])
            pending.extend(reversed(plan))
        return profile


class Survey(NamedTuple):
    """The outcomes in increasing order, and the number of pure subgame-perfect equilibria."""

    outcomes: list[Outcome]
    equilibria: Count


@dataclass
class Limits:
    outcomes: int
    steps: int
    taken: int = 0

    def require(self, *, outcomes: int = 0, steps: int = 0) -> None:
        self.taken += steps
        if outcomes > self.outcomes:
            raise OutcomeLimitError(f"ties give one subgame more than {self.outcomes:,} outcomes")
        if self.taken > self.steps:
            raise OutcomeLimitError(f"following every tie takes more than {self.steps:,} steps")


def survey_outcomes(game: Game, most_outcomes: int = MOST_OUTCOMES) -> Survey:
    """Raises OutcomeLimitError past `most_outcomes` in a subgame, or past the limit on steps."""
    limits = Limits(most_outcomes, MOST_STEPS + MORE_STEPS_PER_NODE * len(game.nodes))
    factors: Counter[Decimal] = Counter()
    solved: list[list[_Way]] = []
    with localcontext(COUNTING):
        for at in reversed(range(len(game.nodes))):
            below = [solved.pop() for _ in game.children[at]]
            match game.nodes[at]:
                case Leaf(payoffs):
                    ways = [_Way(payoffs, ONE.value, ())]
                case Chance(_, probabilities):
                    ways = _at_chance(probabilities, below, limits)
                case Decision(mover):
                    ways = _at_decision(at, mover, below, limits)
            if len(ways) == 1 and ways[0].number != 1:
                # Nothing above depends on how such a subgame is solved, so its count factors out.
                factors[ways[0].number] += 1
                ways = [ways[0]._replace(number=ONE.value)]
            solved.append(ways)
        common = ONE
        for base, exponent in factors.items():
            common = common.times(base, exponent)
        ways = sorted(solved.pop(), key=lambda way: way.payoffs)
        outcomes = [Outcome(way.payoffs, common.times(way.number), way.plan) for way in ways]
        return Survey(outcomes, common.times(sum((way.number for way in ways), Decimal(0))))


def _at_decision(at: int, mover: int, children: list[list[_Way]], limits: Limits) -> list[_Way]:
    """An outcome can be chosen if it is no worse for the mover than each child's worst for her."""
    extra = sum(map(len, children)) - len(children)
    if not extra:
        move, *ties = best_moves(mover, [child[0].payoffs for child in children])
        payoffs, _, plan = children[move][0]
        if all(children[tie][0].payoffs == payoffs for tie in ties):
            choice = _Choice(at, move, plan, [child[0].plan for child in children])
            return [_Way(payoffs, Decimal(1 + len(ties)), choice)]
    limits.require(steps=extra)

    worst = [min(child, key=lambda way: way.payoffs[mover]) for child in children]
    deterrents = [way.plan for way in worst]
    assured = max(way.payoffs[mover] for way in worst)
    no_better = [Decimal(0)] * len(children)
    by_level: defaultdict[Fraction, list[tuple[int, _Way]]] = defaultdict(list)
    for move, child in enumerate(children):
        for way in child:
            if way.payoffs[mover] <= assured:
                no_better[move] += way.number
            if way.payoffs[mover] >= assured:
                by_level[way.payoffs[mover]].append((move, way))

    found: dict[Payoffs, _Way] = {}
    together = prod(no_better, start=Decimal(1))
    for level, candidates in sorted(by_level.items()):
        for move, way in candidates if level != assured else ():
            others = (together / no_better[move]).to_integral_value()
            no_better[move] += way.number
            together = others * no_better[move]
        for move, way in candidates:
            others = (together / no_better[move]).to_integral_value()
            choice = _Choice(at, move, way.plan, deterrents)
            _add(found, _Way(way.payoffs, way.number * others, choice), limits)
    return list(found.values())


def _at_chance(odds: Sequence[Fraction], children: list[list[_Way]], limits: Limits) -> list[_Way]:
    """Ties fall independently in each child, so every combination is averaged."""
    settled = [
        p if len(child) == 1 else Fraction(0) for p, child in zip(odds, children, strict=True)
    ]
    payoffs = average(settled, [child[0].payoffs for child in children])
    ways = [_Way(payoffs, ONE.value, tuple(child[0].plan for child in children if len(child) == 1))]
    for p, child in zip(odds, children, strict=True):
        if len(child) > 1:
            limits.require(steps=len(ways) * len(child))
            found: dict[Payoffs, _Way] = {}
            for more in child:
                share = [p * payoff for payoff in more.payoffs]
                for way in ways:
                    total = tuple(x + y for x, y in zip(way.payoffs, share, strict=True))
                    _add(
                        found, _Way(total, way.number * more.number, (way.plan, more.plan)), limits
                    )
            ways = list(found.values())
    return ways


def _add(found: dict[Payoffs, _Way], way: _Way, limits: Limits) -> None:
    known = found.setdefault(way.payoffs, way)
    if known is not way:
        found[way.payoffs] = _Way(way.payoffs, known.number + way.number, known.plan)
    limits.require(outcomes=len(found))
