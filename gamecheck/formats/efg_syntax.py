"""The grammar of an `.efg` file: its header, and what each node says."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress, islice
from operator import getitem
from typing import Any, NamedTuple

from ..errors import InputError
from ..games.numbers import distribution
from ..games.plain import payoff_count_fault
from ..games.tree import Chance, Decision, Leaf
from .efg_tokens import INTEGER, STRING_CONTENT, Tokens
from .stand_ins import originals_in, restored
from .text import FileError, Remarks

BATCH_CHARACTERS = 2**14
_MOST_SPELLINGS = 2**16

_LABEL = rf'"(?:"|({STRING_CONTENT})")'
# How a node's line starts: the labels and the number in which it differs from nodes like it.
_LINE_START = re.compile(
    rf"\n[ \t]*+(?:t|(c|(p))) {_LABEL} (?(1)((?(2){INTEGER} )))({INTEGER})"
    rf"(?: {_LABEL}(?= \{{)|(?!\S))"
)
_NODE_LABELS = "node labels"
_SET_LABELS = "information set labels"
_OUTCOME_LABELS = "outcome labels"


@dataclass(slots=True)
class Description:
    """All that a node says but its first number: its information set's, or a leaf's outcome's.

    Nodes that are spelt alike share one, so only `Syntax.located` gives true offsets and labels.
    """

    is_inner: bool
    start: int
    owner: int | None = None
    """None for chance."""
    set_label: str = ""
    moves: Decision | Chance | None = None
    is_rescaled: bool = False
    outcome_start: int = 0
    outcome: int = 0
    payoffs: Leaf | None = None
    end: int = 0


class Batch(NamedTuple):
    """Nodes that follow each other from the offset `start`."""

    start: int
    numbers: list[int]
    descriptions: list[Description]


class _Cache(dict[Any, Any]):
    """On a million hits it takes two thirds of the time of `lru_cache`."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __missing__(self, key: object) -> Any:
        if len(self) >= _MOST_SPELLINGS:
            self.clear()
        value = self[key] = self._function(key)
        return value


class Syntax:
    def __init__(self, text: str, source: str, rescale: bool, remarks: Remarks) -> None:
        self.text, self.source, self._rescale = text, source, rescale
        self._left_out = remarks.left_out
        self._originals: dict[str, str] = {}
        self.title, self.players = self._header(tokens := self.tokens_at(0))
        self._tree_start = tokens.offset

    def tokens_at(self, offset: int) -> Tokens:
        return Tokens(self.text, self.source, offset)

    def batches(self) -> Iterator[Batch]:
        """The nodes from the root on. Whatever is no node, the file's end too, raises."""
        # Large files repeat themselves, so each spelling of the rest of a line is read once.
        described = _Cache(lambda mover: _Cache(partial(self._rest_of_line, mover)))
        start = self._tree_start
        while True:
            found = _LINE_START.search(self.text, start + BATCH_CHARACTERS)
            stop = found.start() if found else len(self.text)
            if batch := self._lines(start, stop, described):
                yield batch
                start = stop
                continue
            for number, node in self._nodes(start):
                yield Batch(node.start, [number], [node])
                if (start := node.end) >= stop:
                    break

    def located(self, batch: Batch, place: int) -> Description:
        """Keeping every offset is costly, so those that a message needs are read again."""
        return next(islice(self._nodes(batch.start), place, None))[1]

    def _header(self, tokens: Tokens) -> tuple[str, tuple[str, ...]]:
        if not tokens.next:
            raise FileError(self.source, 1, "the file is empty")
        if tokens.next == "NFG":
            raise tokens.error("this is a strategic-form (.nfg) file, and a game tree is needed")
        tokens.expect("EFG", "the header 'EFG 2 R'")
        tokens.expect("2", "the format version 2")
        if not tokens.skip("D"):
            tokens.expect("R", "'R' after 'EFG 2'")
        title = tokens.string("the title in quotes")
        tokens.expect("{", "'{' and the players")
        players = []
        while not tokens.skip("}"):
            players.append(tokens.string("a player's name in quotes, or '}'"))
        if comment := tokens.label():
            self._originals = originals_in(comment)
            if not self._originals:
                self._left_out.add("the comment")
        return self._originals.get(title, title), restored(players, self._originals)

    def _nodes(self, start: int) -> Iterator[tuple[int, Description]]:
        tokens = self.tokens_at(start)
        while True:
            kind = tokens.next
            if kind not in ("p", "c", "t"):
                raise tokens.unexpected("a node ('p', 'c' or 't')")
            node = Description(kind != "t", tokens.offset)
            tokens.advance()
            if tokens.string("the node's label in quotes"):
                self._left_out.add(_NODE_LABELS)
            if kind == "p":
                self._player(tokens, node, tokens.integer("the player's number"))
            if node.is_inner:
                number = tokens.integer("the information set's number")
                self._moves(tokens, node)
                try:
                    self._outcome(tokens, node)
                except FileError:
                    # If its information set is at fault too, that is the cause to report.
                    yield number, node
                    raise
            else:
                self._outcome(tokens, node)
                number = node.outcome
            node.end = tokens.offset
            yield number, node

    def _lines(self, start: int, stop: int, described: _Cache) -> Batch | None:
        """None if they hold a fault or are not a node each, and so must be read in their place."""
        parts = _LINE_START.split("\n" + self.text[start:stop])
        if len(parts) == 1 or parts[0].strip():
            return None
        stride = _LINE_START.groups + 1
        inner, _, labels, players, numbers, list_labels, rests = (
            parts[column + 1 :: stride] for column in range(stride)
        )
        try:
            descriptions = list(map(getitem, map(described.__getitem__, players), rests))
        except InputError:
            return None
        if any(labels):
            self._left_out.add(_NODE_LABELS)
        for kind in set(compress(inner, list_labels)):
            self._left_out.add(_SET_LABELS if kind else _OUTCOME_LABELS)
        return Batch(start, list(map(int, numbers)), descriptions)

    def _rest_of_line(self, player: str | None, rest: str) -> Description:
        """The player is None at a leaf, and empty at a chance node."""
        tokens, node = Tokens(rest, self.source), Description(player is not None, 0)
        if player:
            self._player(tokens, node, int(player))
        if node.is_inner:
            self._moves(tokens, node)
            self._outcome(tokens, node)
        else:
            self._payoffs(tokens, node)
        if tokens.next:
            raise tokens.unexpected("the next node's line")
        return node

    def _player(self, tokens: Tokens, node: Description, player: int) -> None:
        if not 1 <= player <= len(self.players):
            cause = f"there is no player {player}: the header lists {len(self.players)}"
            raise tokens.error(cause, node.start)
        node.owner = player - 1

    def _moves(self, tokens: Tokens, node: Description) -> None:
        if label := tokens.label():
            node.set_label = label
            self._left_out.add(_SET_LABELS)
        elif tokens.next != "{":
            return
        tokens.expect("{", "'{' and the moves")
        names, odds = [], []
        while not tokens.skip("}"):
            names.append(tokens.string("a move's name in quotes, or '}'"))
            if node.owner is None:
                odds.append(tokens.number("the move's probability"))
        if not (moves := restored(names, self._originals)):
            raise tokens.error("an inner node needs at least one move", node.start)
        if node.owner is not None:
            node.moves = Decision(node.owner, moves)
            return
        try:
            node.moves = Chance(moves, distribution(odds, rescale=self._rescale))
        except InputError as error:
            raise tokens.error(str(error), node.start) from None
        node.is_rescaled = node.moves.probabilities != tuple(odds)

    def _outcome(self, tokens: Tokens, node: Description) -> None:
        node.outcome_start = tokens.offset
        number = tokens.integer("the outcome's number")
        self._payoffs(tokens, node)
        node.outcome = number

    def _payoffs(self, tokens: Tokens, node: Description) -> None:
        if label := tokens.label():
            self._left_out.add(_OUTCOME_LABELS)
        elif label is None and tokens.next != "{":
            return
        tokens.expect("{", "'{' and the payoffs")
        payoffs = []
        while not tokens.skip("}"):
            payoffs.append(tokens.number("a payoff or '}'"))
            tokens.skip(",")
        if len(payoffs) != len(self.players):
            cause = payoff_count_fault(len(payoffs), len(self.players))
            raise tokens.error(cause, node.outcome_start)
        node.payoffs = Leaf(tuple(payoffs))
