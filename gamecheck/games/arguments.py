"""What each argument of the solver must be. A name means the same in every public function."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from numbers import Rational
from typing import Any

from .._runtime.arguments import (
    Check,
    checking,
    is_integer,
    require_function,
    require_integer,
    require_kind,
    require_whole,
    wrong_argument,
)
from ..errors import InputError
from .chomp import Board
from .tree import Decision, Game
from .zermelo import Result

_TEXT = (str, bytes, Mapping)


def _player(name: str, player: Any, game: Game) -> None:
    if not is_integer(player) or not 0 <= player < len(game.players):
        raise wrong_argument(name, player, f"a player's number, from 0 to {len(game.players) - 1}")


def _choices(name: str, choices: Any, game: Game) -> None:
    if type(choices) is not dict and not isinstance(choices, Mapping):
        raise wrong_argument(name, choices, "a dict from nodes to moves, such as {0: 1}")
    for at, move in choices.items():
        node = game.nodes[at] if is_integer(at) and 0 <= at < len(game.nodes) else None
        if not (isinstance(node, Decision) and is_integer(move) and 0 <= move < len(node.moves)):
            raise InputError(
                f"the {name} has {at!r}: {move!r}, but the game has no such choice. A {name}"
                " maps the number of a decision node to that of a move, such as {0: 1}"
            )


def _played(name: str, played: Any, game: Game) -> None:
    wanted = 'a dict from names to (node, move) pairs, such as {"fight": [(2, 0)]}'
    if not isinstance(played, Mapping) or not all(isinstance(x, list) for x in played.values()):
        raise wrong_argument(name, played, wanted)
    for pair in (pair for pairs in played.values() for pair in pairs):
        if not isinstance(pair, tuple) or len(pair) != 2 or not _are_naturals(pair):
            raise wrong_argument(name, played, wanted)
        _choices("choice", dict([pair]), game)


def _goal(name: str, goal: Any, game: Game) -> None:
    if len(game.players) != 2:
        raise wrong_argument("game", game.players, "for two players")
    is_a_set = isinstance(goal, Collection) and not isinstance(goal, _TEXT)
    if not is_a_set or not all(isinstance(each, Result) for each in goal):
        raise wrong_argument(name, goal, "a set of Results, such as WIN[WHITE]")


def _are_naturals(numbers: Any) -> bool:
    if type(numbers) is not tuple and (
        isinstance(numbers, _TEXT) or not isinstance(numbers, Collection)
    ):
        return False
    return all(is_integer(each) and each >= 0 for each in numbers)


def _heaps(name: str, heaps: Any, _: object) -> None:
    if not _are_naturals(heaps) or isinstance(heaps, set | frozenset):
        raise wrong_argument(name, heaps, "whole numbers, such as (4, 6, 5)")


def _rows(name: str, rows: Any, _: object) -> None:
    if isinstance(rows, Board):
        raise wrong_argument(name, rows, "row lengths, such as a board's `.position`")
    is_a_list = isinstance(rows, Sequence) and _are_naturals(rows)
    if not is_a_list or any(above < below for above, below in pairwise(rows)):
        raise wrong_argument(name, rows, "row lengths, longest first, such as (5, 5, 3)")


def _square(name: str, square: Any, rows: Sequence[int]) -> None:
    is_a_pair = isinstance(square, Sequence) and _are_naturals(square) and len(square) == 2
    if not is_a_pair or square[0] >= len(rows) or square[1] >= rows[square[0]]:
        raise wrong_argument(name, square, "a square of the position, as (row, column) from 0")


def _squares(name: str, squares: Any, _: object) -> None:
    is_a_list = isinstance(squares, Collection) and not isinstance(squares, _TEXT)
    if not is_a_list or not all(_are_naturals(each) and len(each) == 2 for each in squares):
        raise wrong_argument(name, squares, "a list of squares, such as [(1, 2)]")


def _whole_numbers(name: str, numbers: Any, _: object) -> None:
    """An iterator cannot be looked into without using it up."""
    is_lazy = isinstance(numbers, Iterable) and not isinstance(numbers, Collection)
    if not is_lazy and not _are_naturals(numbers):
        raise wrong_argument(name, numbers, "whole numbers, such as [1, 3, 4]")


def _vectors(name: str, vectors: Any, _: object) -> None:
    def is_exact(vector: object) -> bool:
        return isinstance(vector, Sequence) and all(isinstance(x, Rational) for x in vector)

    is_lazy = isinstance(vectors, Iterable) and not isinstance(vectors, Collection)
    is_a_list = isinstance(vectors, Collection) and not isinstance(vectors, str | bytes)
    if not is_lazy and not (is_a_list and all(map(is_exact, vectors))):
        raise wrong_argument(name, vectors, "a list of sequences of ints or Fractions")


CHECKS: dict[object, Check] = {
    Game: require_kind(Game, "a Game, as `read_game` and `make_game` give"),
    "player": _player,
    "root": lambda name, root, game: require_integer(name, root, 0, len(game.nodes) - 1),
    "profile": _choices,
    "strategy": _choices,
    "played": _played,
    "goal": _goal,
    "mixtures": _vectors,
    "outcomes": _vectors,
    "heaps": _heaps,
    "after": _heaps,
    "position": _rows,
    "rows": _rows,
    "square": _square,
    "bites": _squares,
    "numbers": require_whole(None),
    "amounts": _whole_numbers,
    "values": _whole_numbers,
    "stop_after": require_whole(),
    "rule_a": lambda name, rule, _: require_function(name, rule),
    "rule_b": lambda name, rule, _: require_function(name, rule),
}
checked = checking(CHECKS)
