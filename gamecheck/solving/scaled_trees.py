"""A game's payoffs as integers on one scale, on which even chance's averages are whole."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from math import lcm
from typing import NamedTuple

from ..games import Chance, Game, Leaf, Node, Payoffs

MOST_SCALE_BITS = 2048
"""Every payoff grows with the scale, so past this, fractions are the better way."""

Value = tuple[int, ...]
"""Payoffs times the scale."""


class Odds(NamedTuple):
    """A chance node's probabilities, as `weights` out of `total`."""

    weights: list[int]
    total: int


class Scaled(NamedTuple):
    """Equal nodes are often one object, so `values` and `odds` go by a node's `id`."""

    scale: int
    values: dict[int, Value]
    odds: dict[int, Odds]

    def payoffs(self, value: Value) -> Payoffs:
        return tuple(Fraction(part, self.scale) for part in value)


def levels(game: Game) -> Iterator[list[int]]:
    """The inner nodes at each depth, from the root down."""
    children_of = game.children.__getitem__
    level = [0] if children_of(0) else []
    while level:
        yield level
        level = list(filter(children_of, chain.from_iterable(map(children_of, level))))


def scaled(game: Game) -> Scaled | None:
    """None if the scale would be too large, or if there are no payoffs."""
    distinct: dict[int, Node] = dict(zip(map(id, game.nodes), game.nodes, strict=True))
    leaves = [node for node in distinct.values() if isinstance(node, Leaf)]
    payoffs = [payoff for leaf in leaves for payoff in leaf.payoffs]
    numbers = dict(zip(map(id, payoffs), payoffs, strict=True))
    odds = {key: _odds(node) for key, node in distinct.items() if isinstance(node, Chance)}

    scale = _multiple({number.denominator for number in numbers.values()})
    # A play meets at most one chance node at each depth, and each divides by its total.
    for level in levels(game) if odds else ():
        met = map(odds.get, map(id, map(game.nodes.__getitem__, level)))
        scale *= _multiple({each.total for each in met if each})
        if _too_large(scale):
            break
    if _too_large(scale) or not payoffs:
        return None

    whole = {key: x.numerator * (scale // x.denominator) for key, x in numbers.items()}
    parts = map(whole.__getitem__, map(id, payoffs))
    values = zip(*[parts] * len(game.players), strict=True)
    return Scaled(scale, dict(zip(map(id, leaves), values, strict=True)), odds)


def _odds(node: Chance) -> Odds:
    total = lcm(*(p.denominator for p in node.probabilities))
    return Odds([p.numerator * (total // p.denominator) for p in node.probabilities], total)


def _multiple(denominators: set[int]) -> int:
    """The least common multiple, or else a number that is too large."""
    multiple = 1
    for denominator in denominators:
        if _too_large(multiple := lcm(multiple, denominator)):
            break
    return multiple


def _too_large(scale: int) -> bool:
    return scale.bit_length() > MOST_SCALE_BITS
