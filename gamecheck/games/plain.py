"""A game as plain data: nested dicts and lists, the shape of YAML and JSON files."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..errors import InputError, did_you_mean
from .numbers import distribution, number_text, parse_number
from .tree import Chance, Decision, Game, InvalidGameError, Leaf, Node

MAX_REUSED_NODES = 2_000_000
MAX_NODES_TIMES_PLAYERS = 50_000_000

Keys = tuple[object, ...]
"""The way to a value: the key or index at each level."""

_CONTAINERS = (list, tuple, dict, Mapping)
_NODE_FORMS = "payoffs such as [1, 0], or 'player' and 'moves', or 'chance'"
_SYNONYMS = {
    "actions": "moves",
    "children": "moves",
    "choices": "moves",
    "game": "tree",
    "name": "title",
    "nature": "chance",
    "next": "then",
    "prob": "p",
    "probability": "p",
    "root": "tree",
}


class PlainError(InvalidGameError):
    """A fault in plain data, with the keys that lead to it."""

    def __init__(self, cause: str, keys: Keys = ()) -> None:
        super().__init__(cause)
        self.keys = keys


def from_plain(data: Mapping[str, Any], *, rescale: bool = False) -> Game:
    """The game that `{"players": [...], "tree": ...}` describes; `"title"` is optional."""
    return PlainReader(rescale=rescale).game(data)


def size_fault(nodes: int, players: int) -> str | None:
    if nodes * max(players, 2) > MAX_NODES_TIMES_PLAYERS:
        return f"nodes times players is over the limit of {MAX_NODES_TIMES_PLAYERS:,}"
    return None


def payoff_count_fault(payoffs: int, players: int) -> str:
    mend = " (a comma separates payoffs, so write 1.5 and 1000)" if payoffs > players else ""
    return f"give one payoff per player ({players}), not {payoffs}{mend}"


class PlainReader:
    """Reads one game. Afterwards, `rescaled` counts the chance nodes that were rescaled."""

    def __init__(self, *, rescale: bool = False) -> None:
        self.rescaled = 0
        self.first_rescaled: Keys = ()
        self._rescale = rescale
        self._players: dict[str, int] = {}
        self._numbers: dict[str, Fraction] = {}
        self._path: list[Keys] = []

    def game(self, data: object) -> Game:
        top = _entries(data, ("players", "tree"), ("title", "labels", "subtrees"))
        if not isinstance(top["players"], list | tuple):
            raise PlainError("'players' must be a list of names, such as [Ann, Bob]", ("players",))
        names = _names(top["players"], "player", ("players",))
        self._players = {name: place for place, name in enumerate(names)}
        title = "" if top.get("title") is None else _name(top["title"], ("title",))
        return Game(_labelled(names, top), tuple(self._nodes(top["tree"])), title)

    def _nodes(self, tree: object) -> list[Node]:
        nodes: list[Node] = []
        # Where each subtree lies in `nodes`, so that a reused one is copied and not read again.
        starts: dict[int, int] = {}
        stops: dict[int, int] = {}
        reused = 0
        # An entry without keys marks the end of a subtree.
        pending: list[tuple[int, Keys, object]] = [(0, ("tree",), tree)]
        while pending:
            depth, keys, subtree = pending.pop()
            identity = id(subtree)
            if not keys:
                stops[identity] = len(nodes)
                continue
            self._path[depth:] = [keys]
            try:
                if isinstance(subtree, list | tuple):
                    nodes.append(self._leaf(subtree))
                elif identity in stops:
                    reused += stops[identity] - starts[identity]
                    if reused > MAX_REUSED_NODES:
                        raise PlainError(
                            "reused subtrees (aliases) expand past the limit of"
                            f" {MAX_REUSED_NODES:,} nodes"
                        )
                    nodes += nodes[starts[identity] : stops[identity]]
                elif identity in starts:
                    raise PlainError("this subtree contains itself, so the game never ends")
                else:
                    node, below = self._inner_node(subtree)
                    starts[identity] = len(nodes)
                    nodes.append(node)
                    pending.append((depth, (), subtree))
                    pending.extend((depth + 1, way, child) for way, child in reversed(below))
                if fault := size_fault(len(nodes), len(self._players)):
                    raise PlainError(fault)
            except PlainError as error:
                raise PlainError(f"at {self._place()}: {error}", self._keys(error.keys)) from None
        return nodes

    def _place(self) -> str:
        moves = ["tree", *(str(keys[1]) for keys in self._path[1:])]
        return " → ".join(moves if len(moves) <= 9 else [*moves[:3], "…", *moves[-5:]])

    def _keys(self, last: Keys) -> Keys:
        return (*(key for keys in self._path for key in keys), *last)

    def _leaf(self, payoffs: Sequence[object]) -> Leaf:
        exact = tuple(self._exact(payoff, (place,)) for place, payoff in enumerate(payoffs))
        if len(exact) != len(self._players):
            raise PlainError(payoff_count_fault(len(exact), len(self._players)))
        return Leaf(exact)

    def _inner_node(self, data: object) -> tuple[Node, list[tuple[Keys, object]]]:
        if not isinstance(data, Mapping):
            raise PlainError(f"expected {_NODE_FORMS}; found {_described(data)}")
        if "chance" in data:
            return self._chance(_entries(data, ("chance",), ("labels",)))
        _entries(data, ("player", "moves"), ("labels", "chance"))
        mover = self._mover(_name(data["player"], ("player",)))
        names = _move_names(data, "moves")
        below = data["moves"].items()
        return Decision(mover, names), [(("moves", move), child) for move, child in below]

    def _chance(self, data: Mapping[str, Any]) -> tuple[Node, list[tuple[Keys, object]]]:
        names, branches = _move_names(data, "chance"), data["chance"].items()
        odds = []
        for move, branch in branches:
            _entries(branch, ("p", "then"), (), ("chance", move))
            odds.append(self._exact(branch["p"], ("chance", move, "p")))
        try:
            node = Chance(names, distribution(odds, rescale=self._rescale))
        except InputError as error:
            raise PlainError(str(error), ("chance",)) from None
        if node.probabilities != tuple(odds):
            self.rescaled += 1
            self.first_rescaled = self.first_rescaled or self._keys(("chance",))
        return node, [(("chance", move, "then"), branch["then"]) for move, branch in branches]

    def _mover(self, name: str) -> int:
        if name not in self._players:
            # An accent may be typed as part of its letter in one place, and apart in another.
            alike = [known for known in self._players if _composed(known) == _composed(name)]
            if len(alike) != 1:
                mend = _suggestion(name, self._players) or (
                    f" Use one of the names {list(self._players)[:10]}."
                )
                raise PlainError(f"{name!r} is not one of the players.{mend}", ("player",))
            name = alike[0]
        return self._players[name]

    def _exact(self, number: object, keys: Keys) -> Fraction:
        """A float counts as the decimal that it prints as."""
        if not isinstance(number, str):
            if isinstance(number, int | Fraction) and not isinstance(number, bool):
                return number if isinstance(number, Fraction) else Fraction(number)
            if number is None or isinstance(number, _CONTAINERS):
                raise PlainError(f"expected a number, found {_described(number)}", keys)
            number = str(number)
        if number not in self._numbers:
            try:
                self._numbers[number] = parse_number(number)
            except InputError as error:
                raise PlainError(str(error), keys) from None
        return self._numbers[number]


def _entries(
    data: object, required: tuple[str, ...], optional: tuple[str, ...], keys: Keys = ()
) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise PlainError(f"expected {_key_list(required)}, found {_described(data)}", keys)
    for key in data:
        if key not in required and key not in optional:
            mend = _key_mend(str(key), required, optional)
            raise PlainError(f"unknown key {key!r}.{mend}", (*keys, key))
    for key in required:
        if key not in data:
            raise PlainError(f"the key {key!r} is missing", keys)
    return data


def _key_list(keys: tuple[str, ...]) -> str:
    return f"the key{'s' * (len(keys) > 1)} {' and '.join(map(repr, keys))}"


def _key_mend(key: str, required: tuple[str, ...], optional: tuple[str, ...]) -> str:
    if key.isdigit() and "p" in required:
        return " Write decimals with a point, as in 0.5."
    if key.lower() in ("payoff", "payoffs") and "player" in required:
        return " A leaf is just the list, such as [1, 0]."
    if ":" in key:
        return " Put a space after the colon."
    return _suggestion(_SYNONYMS.get(key.lower(), key), required + optional) or (
        f" Expected {_key_list(required)} here; is the line indented as it should be?"
    )


def _suggestion(word: str, known: Iterable[str]) -> str:
    short = [name for name in known if len(name) <= 200]
    same = [name for name in short if name.casefold() == word.casefold()]
    return did_you_mean(same[0], same) if same else did_you_mean(word[:200], short)


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _described(value: object) -> str:
    if value is None or (isinstance(value, str) and not value):
        return "nothing"
    if isinstance(value, _CONTAINERS):
        return "a mapping" if isinstance(value, Mapping) else "a list"
    return repr(value[:60] if isinstance(value, str) else value)


def _name(value: object, keys: Keys) -> str:
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, _CONTAINERS):
        raise PlainError(f"expected a name, found {_described(value)}; put it in quotes", keys)
    return str(value)


def _names(values: Iterable[object], noun: str, keys: Keys) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for value in values:
        if (name := _name(value, keys)) in names:
            raise PlainError(f"the {noun} {name!r} is listed twice; rename one", keys)
        names[name] = None
    return tuple(names)


def _move_names(node: Mapping[str, Any], key: str) -> tuple[str, ...]:
    if not isinstance(node[key], Mapping):
        example = "left: [1, 0]" if key == "moves" else "heads: {p: 1/2, then: [1, 0]}"
        raise PlainError(
            f"{key} must map each move's name to what follows it, as in {example}; found"
            f" {_described(node[key])}",
            (key,),
        )
    if not node[key]:
        raise PlainError("an inner node needs at least one move", (key,))
    return _labelled(_names(node[key], "move", (key,)), node)


def _labelled(names: tuple[str, ...], owner: Mapping[str, Any]) -> tuple[str, ...]:
    """`labels` gives the true labels of names that had to be made distinct."""
    if "labels" not in owner:
        return names
    if not isinstance(labels := owner["labels"], Mapping):
        raise PlainError("'labels' must map names to labels, as in {x#2: x}", ("labels",))
    known = set(names)
    for name in labels:
        if name not in known:
            cause = f"there is no {name!r} to label.{_suggestion(str(name), names)}"
            raise PlainError(cause, ("labels", name))
    return tuple(_name(labels.get(name, name), ("labels", name)) for name in names)


def to_plain(game: Game, *, spell: Callable[[Fraction], str] = number_text) -> dict[str, Any]:
    """Numbers become strings. Empty or repeated names are numbered apart, and kept in `labels`."""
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
