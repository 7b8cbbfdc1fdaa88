"""The outcomes of pure equilibria, and the moves that they play, with no strategic form.

A move is kept up by what would follow the others. In a subgame-perfect equilibrium that is one of
their own equilibria. In a Nash equilibrium it is the worst that the other players can do to her.
"""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from ..games import Chance, Decision, Game, Leaf, Payoffs
from ..games.arguments import checked
from ..games.induction import average
from .outcomes import MORE_STEPS_PER_NODE, MOST_OUTCOMES, MOST_STEPS, Limits
from .state_outcomes import Vector, assured_payoff, averages, with_ints

Frequency = Literal["every", "some", "none"]
_FREQUENCIES: dict[frozenset[bool], Frequency] = {
    frozenset([True]): "every",
    frozenset([True, False]): "some",
    frozenset([False]): "none",
}


class Played(NamedTuple):
    """In how many equilibria of each kind play makes the move, with some probability.

    `planned` is in how many subgame-perfect ones a strategy has it, reached or not.
    """

    subgame_perfect: Frequency
    nash: Frequency
    planned: Frequency


class _Subgame(NamedTuple):
    """An outcome's last number is 1 if it has a marked move, and else 0."""

    outcomes: Sequence[Vector]
    minmax: Payoffs


@checked
def nash_outcomes(game: Game) -> list[Payoffs]:
    """The payoffs of every Nash equilibrium in pure strategies, in increasing order."""
    return sorted(tuple(map(Fraction, each[:-1])) for each in _outcomes(game, (), is_nash=True))


def how_often(game: Game, moves: Collection[tuple[int, int]]) -> Played:
    """Whether at least one of the moves is made."""

    def frequency(*, is_nash: bool, off_the_path: bool = False) -> Frequency:
        found = _outcomes(game, set(moves), is_nash=is_nash, off_the_path=off_the_path)
        return _FREQUENCIES[frozenset(bool(each[-1]) for each in found)]

    return Played(
        frequency(is_nash=False),
        frequency(is_nash=True),
        frequency(is_nash=False, off_the_path=True),
    )


def _outcomes(
    game: Game, marked: Collection[tuple[int, int]], *, is_nash: bool, off_the_path: bool = False
) -> Sequence[Vector]:
    limits = Limits(MOST_OUTCOMES, 10 * MOST_STEPS + 20 * MORE_STEPS_PER_NODE * len(game.nodes))
    solved: list[_Subgame] = []
    for at in reversed(range(len(game.nodes))):
        below = [solved.pop() for _ in game.children[at]]
        children = [child.outcomes for child in below]
        match game.nodes[at]:
            case Leaf(payoffs):
                solved.append(_Subgame([(*with_ints(payoffs), 0)], payoffs))
            case Chance(_, odds):
                minmax = average(odds, [child.minmax for child in below])
                solved.append(_Subgame(_at_chance(odds, children, limits, off_the_path), minmax))
            case Decision(mover):
                columns = enumerate(zip(*(child.minmax for child in below), strict=True))
                minmax = tuple(max(each) if who == mover else min(each) for who, each in columns)
                least = minmax[mover] if is_nash else assured_payoff(mover, children)
                limits.require(steps=sum(map(len, children)) - len(children))
                found = set[Vector]()
                for move, child in enumerate(children):
                    for x in (x for x in child if x[mover] >= least):
                        marks = {x[-1] or int((at, move) in marked)}
                        if off_the_path:
                            marks = _with_the_others(marks, children, move, mover, x[mover])
                        found.update((*x[:-1], mark) for mark in marks)
                limits.require(outcomes=len(found))
                solved.append(_Subgame(list(found), minmax))
    return solved[0].outcomes


def _at_chance(
    odds: Sequence[Fraction], children: list[Sequence[Vector]], limits: Limits, off_the_path: bool
) -> list[Vector]:
    found = {(*x[:-1], int(x[-1] > 0)) for x in averages(odds, children, limits)}
    for child in (child for p, child in zip(odds, children, strict=True) if off_the_path and not p):
        found = {(*x[:-1], x[-1] or mark) for mark in {y[-1] for y in child} for x in found}
    return list(found)


def _with_the_others(
    marks: set[Fraction | int],
    children: list[Sequence[Vector]],
    taken: int,
    mover: int,
    level: Fraction | int,
) -> set[Fraction | int]:
    """Each other child has an equilibrium that pays her no more, with or without a marked move."""
    for child in (child for move, child in enumerate(children) if move != taken):
        marks = {mark or y[-1] for mark in marks for y in child if y[mover] <= level}
    return marks
