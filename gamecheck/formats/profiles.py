"""A strategy profile typed in a game's own labels, such as `Ann: a, e; Bob: c`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ..errors import InputError, did_you_mean
from ..games import Decision, Game, Profile
from ..games.arguments import checked
from ..games.labels import Labels
from ..games.words import counted, listed

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_PIECE = re.compile(rf'{_QUOTED}|[^"]', re.DOTALL)
_MOST_LISTED = 6


class _Entry(NamedTuple):
    """A move, with the node as typed before its `=`, if any."""

    node: str | None
    move: str


def quoted(label: str, also: str = "") -> str:
    """The label as a profile has it: in double quotes if it could be taken for punctuation."""
    plain = label.isprintable() and label == label.strip()
    if plain and not set(label) & set(',;:="[]' + also):
        return label
    return json.dumps(label, ensure_ascii=not label.isprintable())


def node_name(labels: Labels, node: int) -> str:
    """What to type before `=` for this node."""
    route = labels.short_route(node)
    if route is None:
        return f"@{node}"
    return "/".join(quoted(move, "/@*") for move in route) or "/"


@checked
def parse_profile(game: Game, text: str) -> Profile:
    """The profile that a text such as `Ann: a, e; Bob: c` describes.

    Every decision needs a move, reached or not, unless it has only one.
    """
    return _read(game, text).finished()


def parse_plans(game: Game, text: str) -> Profile:
    """As `parse_profile`, but a node that the player's own moves rule out needs no move."""
    return _read(game, text).finished(reduced=True)


def parse_moves(game: Game, text: str) -> list[tuple[int, int]]:
    """The node and the move that one entry of a profile names. With `*=` there may be several."""
    if sum(len(entries) for _, entries in _strategies(text)) != 1:
        raise InputError(f"name one move, as in fight or a/c=e, not {text!r}")
    reader = _read(game, text)
    return list((reader.defaults | reader.chosen).items())


def _read(game: Game, text: str) -> "_Reader":
    reader = _Reader(Labels(game))
    for player, entries in _strategies(text):
        reader.read(None if player is None else reader.player_called(player), entries)
    return reader


def _split(text: str, separator: str) -> list[str]:
    parts: list[list[str]] = [[]]
    for piece in _PIECE.findall(text):
        if piece == separator:
            parts.append([])
        else:
            parts[-1].append(piece)
    return ["".join(part).strip() for part in parts]


def _unquoted(text: str) -> str:
    if '"' not in text:
        return text
    try:
        return str(json.loads(text))
    except (ValueError, RecursionError):
        raise InputError(f'cannot read {text}; quote a whole label, as in "bid: 5"') from None


def _strategies(text: str) -> Iterator[tuple[str | None, list[_Entry]]]:
    text = text.strip()
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    if '"' in re.sub(_QUOTED, "", text, flags=re.DOTALL):
        raise InputError('a double quote is not closed; quote a whole label, as in "bid: 5"')
    for section in _split(text, ";"):
        player: str | None = None
        entries: list[_Entry] = []
        for item in filter(None, _split(section, ",")):
            *owner, choice = _split(item, ":")
            *node, move = _split(choice, "=")
            if len(owner) > 1 or len(node) > 1 or not move:
                raise InputError(
                    f"cannot read {item!r}; write MOVE or NODE=MOVE, and put a label that has any"
                    " of , ; : = in double quotes"
                )
            if owner:
                yield player, entries
                player, entries = _unquoted(owner[0]), []
            entries.append(_Entry(node[0] if node else None, _unquoted(move)))
        yield player, entries


class _Reader:
    def __init__(self, labels: Labels) -> None:
        self.labels, self.game = labels, labels.game
        self.chosen: Profile = {}
        self.defaults: Profile = {}

    def player_called(self, name: str) -> int:
        players = self.labels.players
        if name not in players:
            hint = did_you_mean(name, players) or f" The players are {_some(players)}."
            raise InputError(f"{name!r} is not a player.{hint}")
        return players.index(name)

    def read(self, player: int | None, entries: list[_Entry]) -> None:
        if player is not None and self._is_a_whole_strategy(player, entries):
            for at, entry in zip(self.labels.own_nodes[player], entries, strict=True):
                self._choose(self.chosen, at, entry.move)
            return
        # A misspelt move is the likelier cause, so it is reported before any ambiguous one.
        for entry in entries:
            if entry.node is None:
                self._nodes_with(entry.move, player)
        for node, move in entries:
            if node == "*":
                for at in self._nodes_with(move, player):
                    self._choose(self.defaults, at, move)
            elif node is None:
                self._choose(self.chosen, self._only_node_with(move, player), move)
            else:
                self._choose(self.chosen, self._node_called(node, player), move)

    def finished(self, *, reduced: bool = False) -> Profile:
        profile = self.defaults | self.chosen
        ruled_out = self._ruled_out(profile) - set(profile) if reduced else set()
        decisions = [at for at in self.game.decisions() if at not in ruled_out]
        if missing := [at for at in decisions if at not in profile and self.game.children[at][1:]]:
            at, moves = missing[0], self.labels.moves(missing[0])
            more = f", nor at {counted(len(missing) - 1, 'more node')}" * (len(missing) > 1)
            raise InputError(
                f"no move is given for {self.labels.mover(at)} {self.labels.place(at)}{more}. A"
                " strategy has a move at every node, reached or not: add, for example,"
                f" {node_name(self.labels, at)}={quoted(moves[0])}"
            )
        return {at: profile.get(at, 0) for at in decisions}

    def _ruled_out(self, profile: Profile) -> set[int]:
        """The nodes that their mover's own earlier moves lead away from."""
        game = self.game
        left_by: dict[int, frozenset[int]] = {0: frozenset()}
        for at, node in enumerate(game.nodes):
            for move, child in enumerate(game.children[at]):
                left_by[child] = left_by[at]
                if isinstance(node, Decision) and profile.get(at, move) != move:
                    left_by[child] |= {node.player}
        return {
            at
            for at, node in enumerate(game.nodes)
            if isinstance(node, Decision) and node.player in left_by[at]
        }

    def _is_a_whole_strategy(self, player: int, entries: list[_Entry]) -> bool:
        nodes = self.labels.own_nodes[player]
        return len(nodes) == len(entries) and all(
            entry.node is None and entry.move in self.labels.moves(at)
            for at, entry in zip(nodes, entries, strict=True)
        )

    @cached_property
    def _nodes_by_move(self) -> dict[tuple[int | None, str], list[int]]:
        index: dict[tuple[int | None, str], list[int]] = defaultdict(list)
        for player, nodes in enumerate(self.labels.own_nodes):
            for at in nodes:
                for move in self.labels.moves(at):
                    index[player, move].append(at)
                    index[None, move].append(at)
        return index

    def _nodes_with(self, move: str, player: int | None) -> list[int]:
        if (player, move) not in self._nodes_by_move:
            known = [name for owner, name in self._nodes_by_move if owner == player]
            who = "no player has a" if player is None else f"{self.labels.players[player]} has no"
            hint = did_you_mean(move, known) or f" The moves are {_some(known)}."
            raise InputError(f"{who} move called {move!r}.{hint}")
        return self._nodes_by_move[player, move]

    def _only_node_with(self, move: str, player: int | None) -> int:
        at, *others = self._nodes_with(move, player)
        if others:
            first, second = (f"{node_name(self.labels, n)}={quoted(move)}" for n in (at, others[0]))
            mover = self.labels.mover(at)
            own = len(self.labels.own_nodes[self.labels.players.index(mover)])
            raise InputError(
                f"{move!r} is a move at {len(others) + 1:,} nodes. Name the node, as in {first} or"
                f" {second}; or write *={quoted(move)} for all of them; or follow each player's"
                f" name and a colon with a move for each of her nodes, in order ({mover} has"
                f" {counted(own, 'node')})"
            )
        return at

    def _node_called(self, name: str, player: int | None) -> int:
        if re.fullmatch(r"@[0-9]{1,18}", name):
            if (at := int(name[1:])) >= len(self.game.nodes):
                raise InputError(
                    f"there is no node {name}: the last is @{len(self.game.nodes) - 1}"
                )
        else:
            at = 0
            for move in filter(None, _split(name, "/")):
                at = self.game.children[at][self._move_called(at, _unquoted(move))]
        node, place = self.game.nodes[at], self.labels.place(at)
        if not isinstance(node, Decision):
            what = "chance moves" if node.moves else "the game is over"
            raise InputError(f"no player moves at {name or '/'}: {place}, {what}")
        if player not in (None, node.player):
            raise InputError(f"{place} it is {self.labels.mover(at)} who moves")
        return at

    def _move_called(self, at: int, name: str) -> int:
        moves = self.labels.moves(at)
        if name not in moves:
            there = f"The moves there are {_some(moves)}." if moves else "The game is over there."
            raise InputError(f"there is no move {name!r} {self.labels.place(at)}. {there}")
        return moves.index(name)

    def _choose(self, profile: Profile, at: int, name: str) -> None:
        move = self._move_called(at, name)
        if profile.setdefault(at, move) != move:
            raise InputError(
                f"{self.labels.mover(at)} is given two moves {self.labels.place(at)}:"
                f" {self.labels.move(at, profile[at])!r} and {name!r}. Keep one"
            )


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_LISTED:,} more"] * (len(names) > _MOST_LISTED)
    return listed([*map(repr, names[:_MOST_LISTED]), *more])
