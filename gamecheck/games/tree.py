"""Finite games of perfect information.

A game lists its nodes parent first, each followed by its children's subtrees, and a node is known
by its place in that list: the root is 0. Reading the list backwards therefore meets every child
before its parent, so no algorithm here recurses and no tree is too deep.
"""

from collections.abc import Callable
from dataclasses import InitVar, dataclass, field, replace
from fractions import Fraction
from numbers import Rational
from typing import Any, ClassVar

from ..errors import InputError
from .display import markup
from .numbers import number_text

Payoffs = tuple[Fraction, ...]
"""One exact number for each player."""


class InvalidGameError(InputError):
    """The nodes do not make a game."""


@dataclass(frozen=True, slots=True)
class Leaf:
    """A node where play ends."""

    payoffs: Payoffs
    moves: ClassVar[tuple[str, ...]] = ()


@dataclass(frozen=True, slots=True)
class Decision:
    """A node where the player with that number moves."""

    player: int
    moves: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Chance:
    """A node where each move has a probability."""

    moves: tuple[str, ...]
    probabilities: tuple[Fraction, ...]


Node = Leaf | Decision | Chance
"""Any node of a game."""


@dataclass(frozen=True)
class Game:
    """A tree, as the list of its nodes with each parent before its subtrees."""

    players: tuple[str, ...]
    nodes: tuple[Node, ...]
    title: str = ""
    children: tuple[tuple[int, ...], ...] = field(init=False, repr=False, compare=False)
    _nodes_checked: InitVar[bool] = False
    """For a reader that has already refused all that `node_fault` would."""

    def __post_init__(self, _nodes_checked: bool) -> None:
        for at, node in enumerate(() if _nodes_checked else self.nodes):
            if fault := node_fault(node, len(self.players)):
                raise InvalidGameError(f"node {at}: {fault}")
        object.__setattr__(self, "children", link([len(node.moves) for node in self.nodes]))

    @property
    def leaves(self) -> dict[int, Payoffs]:
        """The payoffs at each leaf, from left to right."""
        return {at: node.payoffs for at, node in enumerate(self.nodes) if isinstance(node, Leaf)}

    @property
    def length(self) -> int:
        """The number of moves in the longest play."""
        below = [0] * len(self.nodes)
        for at in reversed(range(len(self.nodes))):
            below[at] = max((below[child] + 1 for child in self.children[at]), default=0)
        return below[0]

    @property
    def has_chance(self) -> bool:
        return any(isinstance(node, Chance) for node in self.nodes)

    @property
    def has_ties(self) -> bool:
        """Whether some player is indifferent between two leaves."""
        columns = zip(*self.leaves.values(), strict=True)
        return any(len(set(column)) < len(column) for column in columns)

    def subtree(self, root: int) -> range:
        """The nodes of the subgame that starts at `root`."""
        last = root
        while self.children[last]:
            last = self.children[last][-1]
        return range(root, last + 1)

    def subgame(self, root: int) -> "Game":
        return replace(self, nodes=self.nodes[root : self.subtree(root).stop])

    def decisions(self, player: int | None = None, root: int = 0) -> list[int]:
        """The nodes where `player` (by default, anyone) moves in the subgame at `root`."""
        return [
            at
            for at in self.subtree(root)
            if isinstance(node := self.nodes[at], Decision) and player in (None, node.player)
        ]

    def with_payoffs(self, change: Callable[[Payoffs], Payoffs]) -> "Game":
        nodes = (Leaf(change(n.payoffs)) if isinstance(n, Leaf) else n for n in self.nodes)
        return replace(self, nodes=tuple(nodes))

    def _repr_svg_(self) -> str:
        return markup(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(markup(self, "plain_text"))


def link(move_counts: list[int]) -> tuple[tuple[int, ...], ...]:
    """Each node's children, given how many moves each node has."""
    children: list[tuple[int, ...]] = [()] * len(move_counts)
    orphans: list[int] = []
    for at in reversed(range(len(move_counts))):
        if count := move_counts[at]:
            if count > len(orphans):
                raise InvalidGameError(
                    f"node {at}: {count} moves, but only {len(orphans)} subtrees follow"
                )
            children[at] = tuple(orphans[: -count - 1 : -1])
            del orphans[-count:]
        orphans.append(at)
    if len(orphans) != 1:
        raise InvalidGameError(f"the nodes make {len(orphans)} trees, not one")
    return tuple(children)


def node_fault(node: Node, players: int) -> str | None:
    """What is wrong with one node in a game of so many players, if anything."""
    if isinstance(node, Leaf):
        if len(node.payoffs) != players:
            return f"a leaf needs one payoff per player ({players}), not {len(node.payoffs)}"
        return _inexact(node.payoffs)
    if not node.moves:
        return "an inner node needs at least one move"
    if isinstance(node, Decision):
        return None if node.player in range(players) else f"there is no player {node.player}"
    if len(node.probabilities) != len(node.moves):
        return "a chance node needs one probability per move"
    if fault := _inexact(node.probabilities):
        return fault
    if min(node.probabilities) < 0:
        return f"the chance probability {number_text(min(node.probabilities))} is negative"
    if (total := sum(node.probabilities)) != 1:
        return f"chance probabilities total {number_text(total)}, not 1"
    return None


def _inexact(numbers: tuple[object, ...]) -> str | None:
    for number in numbers:
        if not isinstance(number, Rational):
            return f"{number!r} is not an exact number; use an int or a Fraction"
    return None
