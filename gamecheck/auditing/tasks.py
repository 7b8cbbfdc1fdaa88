"""The five tasks: what the function is given, what it must return, and which answers are right."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import islice
from operator import xor
from typing import Any

from ..games import Decision, Game, Heaps, backward_induction, induction_outcomes
from ..games.heaps import with_heap
from .request import Convention, TaskName
from .trees import as_dicts, as_lists, whole

_MOST_OUTCOMES_READ = 100_000


class WrongType(Exception):
    pass


@dataclass(frozen=True)
class Task:
    """`read` puts an answer in a standard form, or raises WrongType.

    `is_plainly_right` spares listing the right answers, where that is slow or they are too many.
    """

    statement: str
    returns: str
    read: Callable[[object], Any]
    right_answers: Callable[[Any], Sequence[Any]]
    argument_for: Callable[[Any], object] = as_dicts
    is_plainly_right: Callable[[Any, Any], bool] = lambda answer, case: False
    has_an_answer: Callable[[Any], bool] = lambda case: True

    def accepts(self, answer: Any, case: Any) -> bool:
        return self.is_plainly_right(answer, case) or is_among(
            answer, self.right_answers(case), case
        )


class _AnyLegalMove:
    def __repr__(self) -> str:
        return "any legal move"


def is_among(answer: Any, answers: Iterable[Any], case: Any) -> bool:
    rounding = isinstance(case, Game) and case.has_chance
    return any(_same(answer, each, rounding) for each in answers)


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


def _heaps_or_none(value: object) -> tuple[object, ...] | None:
    heaps = None if value is None else _vector(value)
    if any(type(heap) is not int for heap in heaps or ()):
        raise WrongType
    return heaps


def _pair_or_none(value: object) -> tuple[object, ...] | None:
    if (pair := _heaps_or_none(value)) is not None and len(pair) != 2:
        raise WrongType
    return pair


def _of_type(kind: type, value: object) -> object:
    if type(value) is not kind:
        raise WrongType
    return value


def _outcomes(game: Game) -> list[tuple[Fraction | int, ...]]:
    return list(map(whole, induction_outcomes(game)))


def _best_moves(game: Game, *, by_number: bool) -> list[object]:
    """Those that the root's mover takes in some backward-induction profile."""
    root = game.nodes[0]
    assert isinstance(root, Decision)
    below = (induction_outcomes(game.subgame(child)) for child in game.children[0])
    amounts = [[outcome[root.player] for outcome in outcomes] for outcomes in below]
    assured = max(map(min, amounts))
    best = (n for n, own in enumerate(amounts) if max(own) >= assured)
    return [n if by_number else root.moves[n] for n in best]


_ON_TREES = {
    TaskName.BACKWARD_INDUCTION: Task(
        "It returns the payoffs of a backward-induction outcome.",
        "a tuple of payoffs",
        _vector,
        _outcomes,
        is_plainly_right=lambda answer, game: answer == backward_induction(game).payoffs,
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
        lambda game: [whole(backward_induction(game).payoffs)[0]],
    ),
}


def _tree_task(name: TaskName, convention: Convention) -> Task:
    task, in_lists = _ON_TREES[name], convention.nested_lists
    if convention.best_move:
        task = Task(
            "It returns a first move of some backward-induction profile.",
            "a move's index, from 0" if in_lists else "a move's name",
            partial(_of_type, int if in_lists else str),
            partial(_best_moves, by_number=in_lists),
            has_an_answer=lambda game: isinstance(game.nodes[0], Decision),
        )
    if not in_lists:
        return task
    return replace(
        task,
        statement=f"{task.statement} The tree is nested lists, and the players take turns.",
        argument_for=partial(as_lists, first_payoff_only=name is TaskName.MINIMAX),
    )


def _mover_wins(heaps: Heaps, misere: bool) -> bool:
    """By Bouton's theorem and its misère form, which are proved for heaps of any size."""
    return (reduce(xor, heaps) != 0) != (misere and max(heaps) <= 1)


def _winning_moves(heaps: Heaps, misere: bool) -> list[Heaps]:
    total = reduce(xor, heaps)
    tried = (
        (n, left)
        for n, heap in enumerate(heaps)
        for left in sorted({heap ^ total, 0, 1})
        if left < heap
    )
    moves = (with_heap(heaps, n, left) for n, left in tried)
    return [to for to in moves if not _mover_wins(to, misere)]


def _nim_move_task(convention: Convention) -> Task:
    as_pair, must_move = convention.heap_amount, convention.any_move_when_lost

    def spelt(heaps: Heaps, to: Heaps) -> Any:
        return next((n, h - to[n]) for n, h in enumerate(heaps) if h != to[n]) if as_pair else to

    def right_answers(heaps: Heaps) -> list[Any]:
        winning = [spelt(heaps, to) for to in _winning_moves(heaps, convention.misere)]
        return winning or [_AnyLegalMove() if must_move else None]

    def is_a_losers_move(answer: Any, heaps: Heaps) -> bool:
        if not must_move or answer is None or _mover_wins(heaps, convention.misere):
            return False
        if as_pair:
            return answer[0] in range(len(heaps)) and 0 < answer[1] <= heaps[answer[0]]
        changes = [(left, heap) for left, heap in zip(answer, heaps, strict=False) if left != heap]
        return (
            len(answer) == len(heaps) and len(changes) == 1 and 0 <= changes[0][0] < changes[0][1]
        )

    form = "the heap, from 0, and the amount of" if as_pair else "the heaps after"
    return Task(
        f"It returns {form} a winning move in {'misère ' * convention.misere}Nim, or"
        f" {'any legal move' if must_move else 'None'} if there is none.",
        ("a pair (heap, amount)" if as_pair else "a tuple of heaps")
        + ", or None" * (not must_move),
        _pair_or_none if as_pair else _heaps_or_none,
        right_answers,
        tuple,
        is_a_losers_move,
        any if must_move or convention.misere else lambda _: True,
    )


@cache
def task_for(name: TaskName, convention: Convention) -> Task:
    if name is TaskName.NIM_MOVE:
        return _nim_move_task(convention)
    if name is not TaskName.NIM_OUTCOME:
        return _tree_task(name, convention)
    game = "misère Nim" if convention.misere else "Nim"
    return Task(
        f"It returns True exactly if the mover wins the {game} position.",
        "True or False",
        partial(_of_type, bool),
        lambda heaps: [_mover_wins(heaps, convention.misere)],
        tuple,
        # With no counters there is no last one to take, and misère solvers differ.
        has_an_answer=any if convention.misere else lambda _: True,
    )
