"""The five tasks: what the function is given, what it must return, and which answers are right."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from ..games import Chance, Decision, Game, Heaps, Leaf, Payoffs, induction_outcomes, nim_sum
from ..games.heaps import with_heap
from .request import TaskName

_MOST_OUTCOMES_READ = 100_000


class WrongType(Exception):
    pass


@dataclass(frozen=True)
class Task:
    """`read` puts an answer in a standard form, or raises WrongType."""

    statement: str
    returns: str
    read: Callable[[object], Any]
    right_answers: Callable[[Any], Sequence[Any]]


def argument_for(case: Any) -> object:
    return _tree_argument(case) if isinstance(case, Game) else case


def is_among(answer: Any, answers: Iterable[Any], case: Any) -> bool:
    rounding = isinstance(case, Game) and case.has_chance
    return any(_same(answer, each, rounding) for each in answers)


def _tree_argument(game: Game) -> object:
    """Dicts, with each player as an index from 0, and each leaf as a tuple."""
    subtrees: dict[int, object] = {}
    for at in reversed(range(len(game.nodes))):
        below = [subtrees.pop(child) for child in game.children[at]]
        match game.nodes[at]:
            case Leaf(payoffs):
                subtrees[at] = _whole(payoffs)
            case Decision(player, moves):
                subtrees[at] = {"player": player, "moves": dict(zip(moves, below, strict=True))}
            case Chance(moves, odds):
                branches = ({"p": p, "then": then} for p, then in zip(odds, below, strict=True))
                subtrees[at] = {"chance": dict(zip(moves, branches, strict=True))}
    return subtrees[0]


def _whole(payoffs: Payoffs) -> tuple[Fraction | int, ...]:
    return tuple(int(x) if type(x) is Fraction and x.denominator == 1 else x for x in payoffs)


def _same(answer: Any, right: Any, rounding: bool) -> bool:
    """Exactly equal; but an average that was taken in floats may be a little off."""
    if isinstance(right, list):
        covered = all(any(_same(a, r, rounding) for a in answer) for r in right)
        return covered and all(any(_same(a, r, rounding) for r in right) for a in answer)
    if isinstance(right, tuple):
        alike = isinstance(answer, tuple) and len(answer) == len(right)
        return alike and all(_same(a, r, rounding) for a, r in zip(answer, right, strict=True))
    if rounding and isinstance(answer, float):
        return math.isclose(answer, right, rel_tol=1e-9, abs_tol=1e-9)
    return bool(answer == right)


def _number(value: object) -> object:
    if isinstance(value, bool) or not isinstance(value, int | float | Fraction):
        raise WrongType
    return value


def _vector(value: object) -> tuple[object, ...]:
    if not isinstance(value, tuple | list):
        raise WrongType
    return tuple(map(_number, value))


def _vectors(value: object) -> list[tuple[object, ...]]:
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        raise WrongType
    return list(map(_vector, islice(value, _MOST_OUTCOMES_READ)))


def _truth(value: object) -> bool:
    if not isinstance(value, bool):
        raise WrongType
    return value


def _heaps_or_none(value: object) -> tuple[object, ...] | None:
    heaps = None if value is None else _vector(value)
    if any(type(heap) is not int for heap in heaps or ()):
        raise WrongType
    return heaps


def _outcomes(game: Game) -> list[tuple[Fraction | int, ...]]:
    return list(map(_whole, induction_outcomes(game)))


def _winning_moves(heaps: Heaps) -> list[Heaps]:
    left = (nim_sum(heap, *heaps) for heap in heaps)
    return [with_heap(heaps, n, size) for n, size in enumerate(left) if size < heaps[n]]


TASKS = {
    TaskName.BACKWARD_INDUCTION: Task(
        "It returns the payoffs of a backward-induction outcome.",
        "a tuple of payoffs",
        _vector,
        _outcomes,
    ),
    TaskName.ALL_OUTCOMES: Task(
        "It returns every backward-induction outcome, and nothing else.",
        "a list or set of payoff tuples",
        _vectors,
        lambda game: [_outcomes(game)],
    ),
    TaskName.MINIMAX: Task(
        "It returns the first player's value of a two-player zero-sum game.",
        "a number",
        _number,
        lambda game: [outcome[0] for outcome in _outcomes(game)],
    ),
    # The Nim tasks are judged by Bouton's theorem, which is proved for heaps of any size.
    TaskName.NIM_OUTCOME: Task(
        "It returns True exactly if the mover wins the Nim position.",
        "True or False",
        _truth,
        lambda heaps: [nim_sum(*heaps) != 0],
    ),
    TaskName.NIM_MOVE: Task(
        "It returns the heaps after a winning move in Nim, or None if there is none.",
        "a tuple of heaps, or None",
        _heaps_or_none,
        lambda heaps: _winning_moves(heaps) or [None],
    ),
}
