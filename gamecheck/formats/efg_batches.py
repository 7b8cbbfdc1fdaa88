"""Takes the usual nodes of an `.efg` file by the thousand, with no step in Python for most.

No fault is reported from here. A batch that holds a fault, or anything rare, is declined whole, and
is then read token by token.
"""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, partial
from itertools import compress, repeat
from typing import Any, NamedTuple, TypeVar

from ..errors import InputError
from ..games.numbers import distribution
from ..games.tree import Chance, Decision, Leaf
from .efg_draft import Draft, InnerNode
from .efg_tokens import Memo
from .stand_ins import restored

T = TypeVar("T")

NODE_LABELS = "node labels"
SET_LABELS = "information set labels"
OUTCOME_LABELS = "outcome labels"

BATCH_CHARACTERS = 2**15

_INTEGER = r"([0-9]{1,18}+)\s++"
_TEXT = r'[^"\\\n]*+'
_DECISION_MOVES = re.compile(rf'\{{(?:\s*+"{_TEXT}")++\s*+\}}')
_CHANCE_MOVE = re.compile(rf'"({_TEXT})"\s*+([^\s{{}},"]++)')
_CHANCE_MOVES = re.compile(rf"\{{(?:\s*+{_CHANCE_MOVE.pattern})++\s*+\}}")
_STRAY_COMMA = re.compile(r"[{,]\s*+,")


class Batch(NamedTuple):
    """Nodes as columns of text, with None for what a node lacks, and the offset after them."""

    players: list[Any]
    set_numbers: list[Any]
    moves: list[Any]
    outcome_numbers: list[Any]
    payoffs: list[Any]
    stop: int


class _DeclinedError(InputError):
    pass


def batch_at(text: str, start: int, left_out: Iterable[str]) -> Batch:
    """A label ends the batch, unless its kind is already known to be `left_out`."""
    pattern, piece = _node_pattern(frozenset(left_out)), text[start : start + BATCH_CHARACTERS]
    parts, stride = pattern.split(piece), pattern.groups + 1
    # The last match is always the rest of the piece.
    columns: list[Any] = [parts[group : -stride - 1 : stride] for group in range(1, pattern.groups)]
    return Batch._make([*columns, start + len(piece) - len(parts[-2])])


@cache
def _node_pattern(left_out: frozenset[str]) -> re.Pattern[str]:
    """A node that another follows, so that it is surely whole; or else all the rest."""

    def label(kind: str) -> str:
        return rf'"{_TEXT if kind in left_out else ""}"\s*+'

    def numbered(kind: str) -> str:
        return rf"{_INTEGER}(?:(?:{label(kind)}|)(\{{[^}}]*+\}})\s*+|)"

    start = r"\s*+" + label(NODE_LABELS)
    inner = f"(?:p{start}{_INTEGER}|c{start}){numbered(SET_LABELS)}"
    return re.compile(f"(?:t{start}|{inner}){numbered(OUTCOME_LABELS)}(?=[pct])|((?s:.+))")


class BatchReader:
    """Equal lists of moves or payoffs are read once, and give one shared node."""

    def __init__(
        self, draft: Draft, number: Callable[[str], Fraction], originals: dict[str, str]
    ) -> None:
        self._draft = draft
        self._owners = Memo(partial(_owner, draft.players))
        self._leaves = Memo(partial(_leaf, draft.players, number))
        self._inner_nodes = Memo(partial(_inner_node, number, originals))

    def took(self, batch: Batch, *, imperfect: bool) -> bool:
        """A player's set may recur only in a file already known to be `imperfect`."""
        try:
            with self._draft.undone_on_error():
                inner, outcomes = self._inner(batch, imperfect), self._outcomes(batch)
                self._draft.add_all(batch.set_numbers, inner, outcomes)
        except InputError:
            return False
        return True

    def _outcomes(self, batch: Batch) -> list[Leaf]:
        outcomes, numbers = self._draft.outcomes, batch.outcome_numbers
        given = list(map(self._leaves.__getitem__, batch.payoffs))
        described = list(compress(numbers, batch.payoffs))
        none_recalled = len(described) + numbers.count("0") == len(numbers)
        if none_recalled and outcomes.took_rising(described, list(filter(None, given))):
            no_outcome = self._draft.no_outcome
            return [leaf or no_outcome for leaf in given]
        return _described(repeat(outcomes.filed()), numbers, given)

    def _inner(self, batch: Batch, imperfect: bool) -> list[InnerNode]:
        sets = self._draft.sets
        owners = list(map(self._owners.__getitem__, compress(batch.players, batch.set_numbers)))
        lists = zip(owners, compress(batch.moves, batch.set_numbers), strict=True)
        given = list(map(self._inner_nodes.__getitem__, lists))
        players = set(owners) - {None}
        before = sum(len(sets[player]) for player in players)
        nodes = _described(map(sets.__getitem__, owners), filter(None, batch.set_numbers), given)
        new_sets = sum(len(sets[player]) for player in players) - before
        if new_sets < len(owners) - owners.count(None) and not imperfect:
            raise _DeclinedError
        return nodes


def _described(
    tables: Iterable[dict[int, Any]], numbers: Iterable[str], given: list[T | None]
) -> list[T]:
    """What each number stands for in its table. It must first come with that, and never differ."""
    first: list[Any] = list(map(dict.setdefault, tables, map(int, numbers), given))
    if not all(first) or list(compress(first, given)) != list(filter(None, given)):
        raise _DeclinedError
    return first


def _owner(players: int, player: str | None) -> int | None:
    if player is None:
        return None
    if not 1 <= int(player) <= players:
        raise _DeclinedError
    return int(player) - 1


def _leaf(players: int, number: Callable[[str], Fraction], payoffs: str | None) -> Leaf | None:
    if payoffs is None:
        return None
    words = payoffs[1:-1].replace(",", " ").split()
    if len(words) != players or ("," in payoffs and _STRAY_COMMA.search(payoffs)):
        raise _DeclinedError
    return Leaf(tuple(map(number, words)))


def _inner_node(
    number: Callable[[str], Fraction],
    originals: dict[str, str],
    owner_and_moves: tuple[int | None, str | None],
) -> InnerNode | None:
    owner, moves = owner_and_moves
    if moves is None:
        return None
    if not (_CHANCE_MOVES if owner is None else _DECISION_MOVES).fullmatch(moves):
        raise _DeclinedError
    if owner is not None:
        return Decision(owner, restored(moves.split('"')[1::2], originals))
    names, odds = zip(*_CHANCE_MOVE.findall(moves), strict=True)
    return Chance(restored(names, originals), distribution(list(map(number, odds)), rescale=False))
