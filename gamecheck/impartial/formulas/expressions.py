"""A parsed formula, and its value at a position. Every operation has Python's meaning."""

import ast
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import isqrt
from typing import Any

from ...errors import InputError
from ...games.heaps import Heaps


@dataclass(frozen=True)
class Node:
    """`kind` is an operator's sign or a function's name, or else says what sort of node this is.

    `text` is the node's source. A "chain" has one of its `links` between each two parts.
    """

    kind: str
    text: str
    parts: tuple["Node", ...] = ()
    number: int = 0
    links: tuple[str, ...] = ()


class Undefined(Exception):
    """The node has no value. The message says why."""


COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}
DIVISIONS = ("//", "%")
OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "**": operator.pow,
    "//": operator.floordiv,
    "%": operator.mod,
    "^": operator.xor,
    "&": operator.and_,
    "|": operator.or_,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "negative": operator.neg,
    "~": lambda number: -1 - number,
    "not": operator.not_,
    "abs": abs,
    "isqrt": isqrt,
    "min": min,
    "max": max,
    "range": range,
    "tuple": lambda *items: items,
}


def value_of(node: Node, heaps: Mapping[str, int]) -> Any:
    """Raises Undefined for division by zero, and for the root of a negative number."""
    kind, parts = node.kind, node.parts
    if kind == "number":
        return node.number
    if kind == "heap":
        return heaps[node.text]
    if kind == "if":
        return value_of(parts[1] if value_of(parts[0], heaps) else parts[2], heaps)
    if kind in ("and", "or"):
        for part in parts:
            if bool(value := value_of(part, heaps)) == (kind == "or"):
                break
        return value
    if kind == "chain":
        pairs = pairwise(value_of(part, heaps) for part in parts)
        return all(COMPARISONS[link](*pair) for link, pair in zip(node.links, pairs, strict=True))
    values = [value_of(part, heaps) for part in parts]
    if kind in DIVISIONS and values[1] == 0:
        raise Undefined(f"`{node.text}` divides by zero")
    if kind == "isqrt" and values[0] < 0:
        raise Undefined(f"`{node.text}` is the root of the negative number {values[0]}")
    return OPERATIONS[kind](*values)


@dataclass(frozen=True)
class Formula:
    """A number or a truth value at each position. `names` has one letter for each heap."""

    text: str
    root: Node
    names: tuple[str, ...]
    syntax: ast.expr = field(compare=False)

    def holds(self, position: Heaps) -> bool:
        return self.value(position) != 0

    def value(self, position: Heaps) -> int:
        try:
            return int(value_of(self.root, dict(zip(self.names, position, strict=True))))
        except Undefined as cause:
            raise InputError(
                f"the formula has no value at {self.place(position)}: {cause}. Guard that case"
                ' with `and`, `or` or `if`, as in "b > 0 and a % b == 0"'
            ) from None

    def place(self, position: Heaps) -> str:
        return place(self.names, position)


def place(names: Sequence[str], position: Heaps) -> str:
    return ", ".join(f"{name} = {x}" for name, x in zip(names, position, strict=True))
