"""A game as plain data: nested dicts and lists, the shape that JSON output uses."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..errors import InputError, did_you_mean
from .numbers import number_text, parse_number
from .tree import Chance, Decision, Game, InvalidGameError, Leaf, Node, node_fault


def from_plain(data: Mapping[str, Any]) -> Game:
    """The game that `{"players": [...], "tree": ...}` describes; `"title"` is optional."""
    _require_keys(data, {"players", "tree"}, optional={"title"})
    if not isinstance(data["players"], list | tuple):
        raise InvalidGameError("'players' must be a list of names")
    players = tuple(map(str, data["players"]))
    nodes: list[Node] = []
    path: list[str] = []
    pending: list[tuple[int, str, object]] = [(0, "tree", data["tree"])]
    while pending:
        depth, move, subtree = pending.pop()
        path[depth:] = [move]
        try:
            node, below = _read_node(subtree, players)
            if fault := node_fault(node, len(players)):
                raise InputError(fault)
        except InputError as error:
            raise InvalidGameError(f"at {' → '.join(path)}: {error}") from None
        nodes.append(node)
        branches = list(zip(node.moves, below, strict=True))
        pending.extend((depth + 1, move, child) for move, child in reversed(branches))
    return Game(players, tuple(nodes), str(data.get("title", "")))


def _read_node(data: object, players: tuple[str, ...]) -> tuple[Node, list[object]]:
    if isinstance(data, list | tuple):
        return Leaf(tuple(map(_exact, data))), []
    if isinstance(data, Mapping) and "chance" in data:
        _require_keys(data, {"chance"})
        branches = _moves(data["chance"])
        for branch in branches.values():
            _require_keys(branch, {"p", "then"})
        odds = tuple(_exact(branch["p"]) for branch in branches.values())
        return Chance(tuple(map(str, branches)), odds), [b["then"] for b in branches.values()]
    decision = _require_keys(data, {"player", "moves"})
    mover, moves = str(decision["player"]), _moves(decision["moves"])
    if mover not in players:
        raise InputError(f"{mover!r} is not one of the players.{did_you_mean(mover, players)}")
    return Decision(players.index(mover), tuple(map(str, moves))), list(moves.values())


def _require_keys(
    data: object, required: set[str], optional: set[str] | None = None
) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise InvalidGameError(f"expected the keys {sorted(required)}, not {type(data).__name__}")
    allowed = required | (optional or set())
    for key in data:
        if key not in allowed:
            raise InvalidGameError(f"unknown key {key!r}.{did_you_mean(str(key), allowed)}")
    if missing := sorted(required - set(data)):
        raise InvalidGameError(f"the key {missing[0]!r} is missing")
    return data


def _moves(data: object) -> Mapping[Any, Any]:
    if not isinstance(data, Mapping):
        raise InputError("moves must map each move's name to what follows it")
    return data


def _exact(number: object) -> Fraction:
    """A float counts as the decimal that it prints as."""
    if isinstance(number, int | Fraction) and not isinstance(number, bool):
        return number if isinstance(number, Fraction) else Fraction(number)
    return parse_number(str(number))


def to_plain(game: Game) -> dict[str, Any]:
    """Numbers become strings, and names that are empty or repeated are numbered apart."""
    players = distinct_names(game.players)
    subtrees: dict[int, object] = {}
    for at in reversed(range(len(game.nodes))):
        node = game.nodes[at]
        below = [subtrees.pop(child) for child in game.children[at]]
        moves = dict(zip(distinct_names(node.moves), below, strict=True))
        match node:
            case Leaf(payoffs):
                subtrees[at] = list(map(number_text, payoffs))
            case Decision(mover):
                subtrees[at] = {"player": players[mover], "moves": moves}
            case Chance(_, probabilities):
                subtrees[at] = {
                    "chance": {
                        move: {"p": number_text(p), "then": then}
                        for (move, then), p in zip(moves.items(), probabilities, strict=True)
                    }
                }
    title = {"title": game.title} if game.title else {}
    return {**title, "players": players, "tree": subtrees[0]}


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
