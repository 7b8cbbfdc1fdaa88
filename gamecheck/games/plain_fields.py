"""The keys and names in plain data, checked, with the likely hint for each fault."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import did_you_mean
from .tree import InvalidGameError

Keys = tuple[object, ...]
"""The way to a value: the key or index at each level."""

CONTAINERS = (list, tuple, dict, Mapping)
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


def entries(
    data: object, required: tuple[str, ...], optional: tuple[str, ...], keys: Keys = ()
) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise PlainError(f"expected {_key_list(required)}, found {described(data)}", keys)
    for key in data:
        if key not in required and key not in optional:
            hint = _key_hint(str(key), required, optional)
            raise PlainError(f"unknown key {key!r}.{hint}", (*keys, key))
    for key in required:
        if key not in data:
            raise PlainError(f"the key {key!r} is missing", keys)
    return data


def _key_list(keys: tuple[str, ...]) -> str:
    return f"the key{'s' * (len(keys) > 1)} {' and '.join(map(repr, keys))}"


def _key_hint(key: str, required: tuple[str, ...], optional: tuple[str, ...]) -> str:
    if key.isdigit() and "p" in required:
        return " Write decimals with a point, as in 0.5."
    if key.lower() in ("payoff", "payoffs") and "player" in required:
        return " A leaf is just the list, such as [1, 0]."
    if ":" in key:
        return " Put a space after the colon."
    return suggestion(_SYNONYMS.get(key.lower(), key), required + optional) or (
        f" Expected {_key_list(required)} here; is it nested at the right level?"
    )


def suggestion(word: str, known: Iterable[str]) -> str:
    short = [name for name in known if len(name) <= 200]
    same = [name for name in short if name.casefold() == word.casefold()]
    return did_you_mean(same[0], same) if same else did_you_mean(word[:200], short)


def as_it_looks(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def described(value: object) -> str:
    if value is None or (isinstance(value, str) and not value):
        return "nothing"
    if isinstance(value, CONTAINERS):
        return "a mapping" if isinstance(value, Mapping) else "a list"
    return repr(value[:60] if isinstance(value, str) else value)


def one_name(value: object, keys: Keys) -> str:
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, CONTAINERS):
        raise PlainError(f"expected a name, found {described(value)}; put it in quotes", keys)
    return str(value)


def different_names(values: Iterable[object], noun: str, keys: Keys) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for value in values:
        if (name := one_name(value, keys)) in names:
            raise PlainError(f"the {noun} {name!r} is listed twice; rename one", keys)
        names[name] = None
    return tuple(names)


def move_names(node: Mapping[str, Any], key: str) -> tuple[str, ...]:
    if not isinstance(node[key], Mapping):
        example = "left: [1, 0]" if key == "moves" else "heads: {p: 1/2, then: [1, 0]}"
        raise PlainError(
            f"{key} must map each move's name to what follows it, as in {example}; found"
            f" {described(node[key])}",
            (key,),
        )
    if not node[key]:
        raise PlainError("an inner node needs at least one move", (key,))
    return labelled(different_names(node[key], "move", (key,)), node)


def labelled(names: tuple[str, ...], owner: Mapping[str, Any]) -> tuple[str, ...]:
    """`labels` gives the true labels of names that had to be made distinct."""
    if "labels" not in owner:
        return names
    if not isinstance(labels := owner["labels"], Mapping):
        raise PlainError("'labels' must map names to labels, as in {x#2: x}", ("labels",))
    known = set(names)
    for name in labels:
        if name not in known:
            cause = f"there is no {name!r} to label.{suggestion(str(name), names)}"
            raise PlainError(cause, ("labels", name))
    return tuple(one_name(labels.get(name, name), ("labels", name)) for name in names)
