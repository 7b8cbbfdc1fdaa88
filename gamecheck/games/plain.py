"""A game as plain data: nested dicts and lists, the shape of YAML and JSON files."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..errors import InputError
from .numbers import distribution, number_text, parse_number
from .plain_fields import (
    CONTAINERS,
    Keys,
    PlainError,
    as_it_looks,
    described,
    different_names,
    entries,
    labelled,
    move_names,
    one_name,
    suggestion,
)
from .tree import Chance, Decision, Game, Leaf, Node, Payoffs

MAX_REUSED_NODES = 2_000_000
MAX_NODES_TIMES_PLAYERS = 50_000_000

_NODE_FORMS = "payoffs such as [1, 0], or 'player' and 'moves', or 'chance'"
_IN_BRACKETS = re.compile(r"\s*\(([^,]*,.*)\)\s*", re.DOTALL)


def from_plain(data: Mapping[str, Any], *, rescale: bool = False) -> Game:
    """The game that `{"players": [...], "tree": ...}` describes; `"title"` is optional."""
    return PlainReader(rescale=rescale).game(data)


def most_nodes(players: int) -> int:
    return MAX_NODES_TIMES_PLAYERS // max(players, 2)


def size_fault() -> str:
    return f"nodes times players is over the limit of {MAX_NODES_TIMES_PLAYERS:,}"


def payoff_count_fault(payoffs: int, players: int) -> str:
    hint = " (a comma separates payoffs, so write 1.5 and 1000)" if payoffs > players else ""
    return f"give one payoff per player ({players}), not {payoffs}{hint}"


class PlainReader:
    """Reads one game. Afterwards, `rescaled` counts the chance nodes that were rescaled."""

    def __init__(self, *, rescale: bool = False) -> None:
        self.rescaled = 0
        self.first_rescaled: Keys = ()
        self._rescale = rescale
        self._players: dict[str, int] = {}
        self._path: list[Keys] = []
        # Where the nodes below each mapping of moves lie, so that reuse is a copy.
        self._starts: dict[tuple[str, int], int] = {}
        self._stops: dict[tuple[str, int], int] = {}
        self._reused = 0
        self._doubt: PlainError | None = None

    def game(self, data: object) -> Game:
        return Game(*self.parts(data))

    def parts(self, data: object) -> tuple[tuple[str, ...], tuple[Node, ...], str]:
        top = entries(data, ("players", "tree"), ("title", "labels", "subtrees"))
        if not isinstance(top["players"], list | tuple):
            raise PlainError("'players' must be a list of names, such as [Ann, Bob]", ("players",))
        names = different_names(top["players"], "player", ("players",))
        self._players = {name: place for place, name in enumerate(names)}
        title = "" if top.get("title") is None else one_name(top["title"], ("title",))
        nodes = tuple(self._nodes(top["tree"]))
        leaves = (node.payoffs for node in nodes if isinstance(node, Leaf))
        if self._doubt and len(names) == 2 and any(self.zero_sum(x[0]) != x for x in leaves):
            raise self._doubt
        return labelled(names, top), nodes, title

    def _nodes(self, tree: object) -> list[Node]:
        nodes: list[Node] = []
        # An entry without keys marks the end of the subtrees below a node.
        pending: list[tuple[int, Keys, Any]] = [(0, ("tree",), tree)]
        while pending:
            depth, keys, subtree = pending.pop()
            if not keys:
                self._stops[subtree] = len(nodes)
                continue
            self._path[depth:] = [keys]
            try:
                if not isinstance(subtree, Mapping):
                    nodes.append(self._leaf(subtree))
                else:
                    node, below = self._inner_node(subtree)
                    nodes.append(node)
                    kind = "chance" if isinstance(node, Chance) else "moves"
                    if (moves := (kind, id(subtree[kind]))) in self._starts:
                        nodes += nodes[self._reuse(moves)]
                    else:
                        self._starts[moves] = len(nodes)
                        pending.append((depth, (), moves))
                        pending.extend((depth + 1, way, child) for way, child in reversed(below))
                if len(nodes) > most_nodes(len(self._players)):
                    raise PlainError(size_fault())
            except PlainError as error:
                raise PlainError(f"at {self._place()}: {error}", self._keys(error.keys)) from None
        return nodes

    def _reuse(self, moves: tuple[str, int]) -> slice:
        if moves not in self._stops:
            raise PlainError("this subtree contains itself, so the game never ends")
        self._reused += self._stops[moves] - self._starts[moves]
        if self._reused > MAX_REUSED_NODES:
            raise PlainError(
                f"reused subtrees (aliases) expand past the limit of {MAX_REUSED_NODES:,} nodes"
            )
        return slice(self._starts[moves], self._stops[moves])

    def _place(self) -> str:
        moves = ["tree", *(str(keys[1]) for keys in self._path[1:])]
        return " → ".join(moves if len(moves) <= 9 else [*moves[:3], "…", *moves[-5:]])

    def _keys(self, last: Keys) -> Keys:
        return (*(key for keys in self._path for key in keys), *last)

    def _leaf(self, payoffs: object) -> Leaf:
        if isinstance(payoffs, str) and (pair := _IN_BRACKETS.fullmatch(payoffs)):
            payoffs = [each.strip() for each in pair[1].split(",")]
        if not isinstance(payoffs, list | tuple):
            return self._single_number(payoffs)
        exact = tuple(self.exact(payoff, (place,)) for place, payoff in enumerate(payoffs))
        if len(exact) != len(self._players):
            raise PlainError(payoff_count_fault(len(exact), len(self._players)))
        return Leaf(exact)

    def _single_number(self, number: object) -> Leaf:
        expected = f"expected {_NODE_FORMS}; found {described(number)}"
        if number is None or number == "" or len(self._players) > 2:
            raise PlainError(expected)
        try:
            payoff = self.exact(number, ())
        except PlainError as error:
            raise PlainError(f"{expected}. As one zero-sum payoff: {error}") from None
        self._doubt = self._doubt or PlainError(
            f"at {self._place()}: {expected}. One number is a zero-sum payoff, but other leaves"
            " are not zero-sum",
            self._keys(()),
        )
        return Leaf(self.zero_sum(payoff)[: len(self._players)])

    def zero_sum(self, payoff: Fraction) -> Payoffs:
        return payoff, -payoff

    def _inner_node(self, data: Mapping[str, Any]) -> tuple[Node, list[tuple[Keys, object]]]:
        if "chance" in data:
            return self._chance(entries(data, ("chance",), ("labels",)))
        entries(data, ("player", "moves"), ("labels", "chance"))
        mover = self._mover(one_name(data["player"], ("player",)))
        names = move_names(data, "moves")
        below = data["moves"].items()
        return Decision(mover, names), [(("moves", move), child) for move, child in below]

    def _chance(self, data: Mapping[str, Any]) -> tuple[Node, list[tuple[Keys, object]]]:
        names, branches = move_names(data, "chance"), data["chance"].items()
        odds = []
        for move, branch in branches:
            entries(branch, ("p", "then"), (), ("chance", move))
            odds.append(self.exact(branch["p"], ("chance", move, "p")))
        try:
            node = Chance(names, self.probabilities(odds))
        except InputError as error:
            raise PlainError(str(error), ("chance",)) from None
        if node.probabilities != tuple(odds):
            self.rescaled += 1
            self.first_rescaled = self.first_rescaled or self._keys(("chance",))
        return node, [(("chance", move, "then"), branch["then"]) for move, branch in branches]

    def probabilities(self, odds: Sequence[Fraction]) -> tuple[Fraction, ...]:
        return distribution(odds, rescale=self._rescale)

    def _mover(self, name: str) -> int:
        if name not in self._players:
            # Accents and spaces can each be typed in several ways that look the same.
            alike = [known for known in self._players if as_it_looks(known) == as_it_looks(name)]
            if len(alike) != 1:
                hint = suggestion(name, self._players) or (
                    f" Use one of the names {list(self._players)[:10]}."
                )
                raise PlainError(f"{name!r} is not one of the players.{hint}", ("player",))
            name = alike[0]
        return self._players[name]

    def exact(self, number: object, keys: Keys) -> Fraction:
        """A float counts as the decimal that it prints as."""
        if not isinstance(number, str):
            if isinstance(number, int | Fraction) and not isinstance(number, bool):
                return number if isinstance(number, Fraction) else Fraction(number)
            if number is None or isinstance(number, CONTAINERS):
                raise PlainError(f"expected a number, found {described(number)}", keys)
            number = str(number)
        try:
            return parse_number(number)
        except InputError as error:
            raise PlainError(str(error), keys) from None


def to_plain(game: Game, *, spell: Callable[[Fraction], str] = number_text) -> dict[str, Any]:
    """The game as plain data.

    Numbers become strings. Empty or repeated names are numbered apart, and kept in `labels`.
    """
    players = distinct_names(game.players)
    subtrees: dict[int, object] = {}
    for at in reversed(range(len(game.nodes))):
        node = game.nodes[at]
        if isinstance(node, Leaf):
            subtrees[at] = list(map(spell, node.payoffs))
            continue
        names = distinct_names(node.moves)
        labels = _true_labels(names, node.moves)
        below = [subtrees.pop(child) for child in game.children[at]]
        if isinstance(node, Decision):
            moves = dict(zip(names, below, strict=True))
            subtrees[at] = {"player": players[node.player], **labels, "moves": moves}
        else:
            branches = zip(names, node.probabilities, below, strict=True)
            moves = {name: {"p": spell(p), "then": then} for name, p, then in branches}
            subtrees[at] = {**labels, "chance": moves}
    title = {"title": game.title} if game.title else {}
    return {**title, "players": players, **_true_labels(players, game.players), "tree": subtrees[0]}


def _true_labels(names: Sequence[str], labels: Sequence[str]) -> dict[str, dict[str, str]]:
    changed = {name: label for name, label in zip(names, labels, strict=True) if name != label}
    return {"labels": changed} if changed else {}


def distinct_names(names: Sequence[str]) -> list[str]:
    """The names, with its position added to each one that is empty or already used."""
    given = set(names)
    distinct: dict[str, None] = {}
    for position, original in enumerate(names, 1):
        name = original
        while not name or name in distinct or (name != original and name in given):
            name += f"#{position}"
        distinct[name] = None
    return list(distinct)
