"""Random trees for Hypothesis.

`st.recursive` hardly ever grows deep or wide, so the growth is steered here. Each subtree's choices
are drawn together, and a low roll always means "stop", so that shrinking can cut whole subtrees.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from hypothesis import strategies as st

from ...games import Payoffs
from .shapes import Owner, odds_from

_ROLL = st.integers(0, 99)
_WEIGHTS = st.sampled_from([1, 2, 3, 4, 0])
_DEEPEST = 40  # Hypothesis discards draws nested 100 deep


@dataclass(frozen=True)
class _Style:
    """Percentages: that a node is inner, given its depth and which of its elder siblings are, and
    that a node with two moves or more gets another.
    """

    inner: Callable[[int, list[bool]], int]
    another_move: int


def _one_long_path(depth: int, elder: list[bool]) -> int:
    if any(elder):
        return 5
    return 98 if elder or not depth else 50


_BUSHY = _Style(lambda depth, _: max(98 - 25 * depth, 20), another_move=30)
_DEEP = _Style(_one_long_path, another_move=5)
_WIDE = _Style(lambda depth, _: 15 if depth else 98, another_move=85)


class RandomTree(NamedTuple):
    """The arguments of `assemble`, but for the players' names."""

    moves: list[int]
    owners: list[Owner]
    payoffs: list[Payoffs]


@st.composite
def random_trees(
    draw: st.DrawFn,
    leaves: st.SearchStrategy[Payoffs],
    *,
    players: int,
    max_leaves: int,
    chance: bool,
    fair: bool,
) -> RandomTree:
    """Bushy, deep or wide, with the odd one-move node and the odd move of probability 0."""
    style = draw(st.sampled_from([_BUSHY, _DEEP, _WIDE]))
    owners = st.integers(0, players - 1 + (chance and draw(st.integers(0, 3)) > 0))
    growth = _Growth(style, leaves, owners, players, fair, spare_leaves=max_leaves - 1)
    return growth.start(draw)


@dataclass(eq=False)
class _Growth:
    style: _Style
    leaves: st.SearchStrategy[Payoffs]
    owners: st.SearchStrategy[int]
    chance: int
    fair: bool
    spare_leaves: int

    def start(self, draw: st.DrawFn) -> RandomTree:
        self.tree, self.depth = RandomTree([], [], []), 0
        self.elder: list[bool] = []
        # One strategy serves every subtree: making one for each would double the time.
        self.subtrees = _subtrees(self.subtree)
        draw(self.subtrees)
        return self.tree

    def subtree(self, draw: st.DrawFn) -> bool:
        """Adds a subtree to the tree, and tells whether it is more than a leaf."""
        tree, depth = self.tree, self.depth
        inner = _happens(draw, self.style.inner(depth, self.elder))
        tree.moves.append(0)
        if not (inner and self.spare_leaves and depth < _DEEPEST):
            tree.payoffs.append(draw(self.leaves))
            return False
        at, rank, owner = len(tree.moves) - 1, len(tree.owners), draw(self.owners)
        tree.owners.append(owner)
        children: list[bool] = []

        def add_child() -> None:
            self.depth, self.elder = depth + 1, children
            children.append(draw(self.subtrees))

        has_choice = not _happens(draw, 8)
        self.spare_leaves -= has_choice
        add_child()
        if has_choice:
            add_child()
            while _happens(draw, self.style.another_move) and self.spare_leaves:
                self.spare_leaves -= 1
                add_child()
        tree.moves[at] = len(children)
        if owner == self.chance:
            weights = [1 if self.fair else draw(_WEIGHTS) for _ in children]
            tree.owners[rank] = odds_from(weights if any(weights) else [1] * len(weights))
        return True


@st.composite
def _subtrees(draw: st.DrawFn, grow: Callable[[st.DrawFn], bool]) -> bool:
    return grow(draw)


def _happens(draw: st.DrawFn, percent: int) -> bool:
    return draw(_ROLL) >= 100 - percent
