"""The five tasks: what the function is given, what it must return, and which answers are right."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, ClassVar

from ..games import Chance, Decision, Game, Heaps, Leaf, Payoffs, induction_outcomes, nim_sum
from ..games.heaps import with_heap
from .request import TaskName

_MOST_OUTCOMES_READ = 100_000


class WrongType(Exception):
    pass


class Task(ABC):
    statement: ClassVar[str]
    returns: ClassVar[str]

    def argument(self, case: Any) -> object:
        return tree_argument(case) if isinstance(case, Game) else case

    @abstractmethod
    def read(self, answer: object) -> Any:
        """The answer in a standard form. Raises WrongType."""

    @abstractmethod
    def right_answers(self, case: Any) -> Sequence[Any]: ...

    def is_among(self, answer: Any, answers: Iterable[Any], case: Any) -> bool:
        rounding = isinstance(case, Game) and case.has_chance
        return any(_same(answer, each, rounding) for each in answers)


def tree_argument(game: Game) -> object:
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


class _BackwardInduction(Task):
    statement = "It returns the payoffs of a backward-induction outcome."
    returns = "a tuple of payoffs"

    def read(self, answer: object) -> Any:
        return _vector(answer)

    def right_answers(self, case: Game) -> Sequence[Any]:
        return list(map(_whole, induction_outcomes(case)))


class _AllOutcomes(Task):
    statement = "It returns every backward-induction outcome, and nothing else."
    returns = "a list or set of payoff tuples"

    def read(self, answer: object) -> Any:
        if isinstance(answer, str | Mapping) or not isinstance(answer, Iterable):
            raise WrongType
        vectors: Iterator[object] = islice(answer, _MOST_OUTCOMES_READ)
        return list(map(_vector, vectors))

    def right_answers(self, case: Game) -> Sequence[Any]:
        return [list(map(_whole, induction_outcomes(case)))]


class _Minimax(Task):
    statement = "It returns the first player's value of a two-player zero-sum game."
    returns = "a number"

    def read(self, answer: object) -> Any:
        return _number(answer)

    def right_answers(self, case: Game) -> Sequence[Any]:
        return [_whole(outcome)[0] for outcome in induction_outcomes(case)]


# The Nim tasks are judged by Bouton's theorem, which is proved for heaps of any size.


class _NimOutcome(Task):
    statement = "It returns True exactly if the mover wins the Nim position."
    returns = "True or False"

    def read(self, answer: object) -> Any:
        if not isinstance(answer, bool):
            raise WrongType
        return answer

    def right_answers(self, case: Heaps) -> Sequence[Any]:
        return [nim_sum(*case) != 0]


class _NimMove(Task):
    statement = "It returns the heaps after a winning move in Nim, or None if there is none."
    returns = "a tuple of heaps, or None"

    def read(self, answer: object) -> Any:
        if answer is not None and any(type(heap) is not int for heap in _vector(answer)):
            raise WrongType
        return answer if answer is None else _vector(answer)

    def right_answers(self, case: Heaps) -> Sequence[Any]:
        left = (nim_sum(heap, *case) for heap in case)
        return [with_heap(case, n, size) for n, size in enumerate(left) if size < case[n]] or [None]


TASKS: dict[TaskName, Task] = {
    TaskName.BACKWARD_INDUCTION: _BackwardInduction(),
    TaskName.ALL_OUTCOMES: _AllOutcomes(),
    TaskName.MINIMAX: _Minimax(),
    TaskName.NIM_OUTCOME: _NimOutcome(),
    TaskName.NIM_MOVE: _NimMove(),
}
