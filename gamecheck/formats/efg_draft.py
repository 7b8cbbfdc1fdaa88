"""The part of an `.efg` file's tree that has been read so far."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import accumulate, compress, count
from typing import NamedTuple

from ..errors import InputError
from ..games.numbers import bounded_sum
from ..games.plain import size_fault
from ..games.tree import Chance, Decision, Leaf, Node, Payoffs

InnerNode = Decision | Chance


class _Paid(NamedTuple):
    """What the outcomes above a subtree pay. That ends when only `until` nodes are awaited."""

    payoffs: Payoffs
    until: int
    outer: "_Paid | None"


class Draft:
    """An outcome is kept as the leaf that pays it, so that leaves can share it."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.nodes: list[Node] = []
        self.awaited = 1
        self.no_outcome = Leaf((Fraction(0),) * players)
        self.outcomes: dict[int, Leaf] = {0: self.no_outcome}
        # Each owner's information sets, by number. Chance is the owner None.
        self.sets: dict[int | None, dict[int, InnerNode]] = defaultdict(dict)
        self.has_inner_outcomes = False
        self._paid: _Paid | None = None

    def add(self, inner: InnerNode | None, outcome: Leaf) -> None:
        """Adds the next node, which is a leaf if there is no `inner`."""
        while (paid := self._paid) and paid.until >= self.awaited:
            self._paid = paid.outer
        self.awaited -= 1
        pays = outcome is not self.no_outcome and outcome.payoffs
        if paid:
            total = map(bounded_sum, paid.payoffs, outcome.payoffs) if pays else paid.payoffs
            outcome = Leaf(tuple(total))
        self.nodes.append(inner or outcome)
        if inner:
            if pays:
                self._paid = _Paid(outcome.payoffs, self.awaited, paid)
                self.has_inner_outcomes = True
            self.awaited += len(inner.moves)
            self._require_room()

    def add_all(
        self, is_inner: Sequence[object], inner: list[InnerNode], outcomes: list[Leaf]
    ) -> None:
        """Adds a node for each outcome: the next of `inner` where `is_inner`, and else a leaf."""
        nodes: list[Node] = list(outcomes)
        changes = [-1] * len(nodes)
        plain = not self._paid
        for at, node in zip(compress(count(), is_inner), inner, strict=True):
            plain = plain and nodes[at] is self.no_outcome
            nodes[at], changes[at] = node, len(node.moves) - 1
        if 0 in accumulate(changes[:-1], initial=self.awaited):
            raise InputError("nodes follow the end of the tree")
        if plain:
            self.nodes += nodes
            self.awaited += sum(changes)
            self._require_room()
        else:
            for each, outcome in zip(nodes, outcomes, strict=True):
                self.add(None if isinstance(each, Leaf) else each, outcome)

    def _require_room(self) -> None:
        if fault := size_fault(len(self.nodes) + self.awaited, self.players):
            raise InputError(fault)

    @contextmanager
    def undone_on_error(self) -> Iterator[None]:
        nodes, outcomes = len(self.nodes), len(self.outcomes)
        sets = {owner: len(own) for owner, own in self.sets.items()}
        before = self.awaited, self._paid, self.has_inner_outcomes
        try:
            yield
        except InputError:
            self.awaited, self._paid, self.has_inner_outcomes = before
            del self.nodes[nodes:]
            while len(self.outcomes) > outcomes:
                self.outcomes.popitem()
            for owner, own in self.sets.items():
                while len(own) > sets.get(owner, 0):
                    own.popitem()
            raise
