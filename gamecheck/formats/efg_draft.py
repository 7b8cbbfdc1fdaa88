"""The part of an `.efg` file's tree that has been read so far."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import accumulate, compress, count
from math import inf
from operator import lt
from typing import Any, NamedTuple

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


class Outcomes:
    """Outcomes by number, each kept as the leaf that pays it, so that leaves can share it.

    While the numbers only rise, none can recur, so filing them is put off until one does.
    """

    def __init__(self, no_outcome: Leaf) -> None:
        self._filed = {0: no_outcome}
        self._unfiled: list[tuple[str, list[Leaf]]] = []
        self._unfiled_count = 0
        self._highest: float = 0

    def __len__(self) -> int:
        return len(self._filed) + self._unfiled_count

    def filed(self) -> dict[int, Leaf]:
        """The table itself, to which any number may then be added."""
        for numbers, leaves in self._unfiled:
            self._filed.update(zip(map(int, numbers.split()), leaves, strict=True))
        self._unfiled.clear()
        self._unfiled_count, self._highest = 0, inf
        return self._filed

    def get(self, number: int) -> Leaf | None:
        return None if number > self._highest else self.filed().get(number)

    def add(self, number: int, leaf: Leaf) -> None:
        self._filed[number], self._highest = leaf, max(number, self._highest)

    def took_rising(self, numbers: list[str], leaves: list[Leaf]) -> bool:
        if not numbers or int(numbers[0]) <= self._highest:
            return not numbers
        # Numbers of one length are in order exactly if their texts are.
        keys: list[Any] = numbers if len(set(map(len, numbers))) == 1 else list(map(int, numbers))
        if rising := all(map(lt, keys, keys[1:])):
            self._unfiled.append((" ".join(numbers), leaves))
            self._unfiled_count += len(leaves)
            self._highest = int(numbers[-1])
        return rising


class Draft:
    def __init__(self, players: int) -> None:
        self.players = players
        self.nodes: list[Node] = []
        self.awaited = 1
        self.no_outcome = Leaf((Fraction(0),) * players)
        self.outcomes = Outcomes(self.no_outcome)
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
                self.outcomes.filed().popitem()
            for owner, own in self.sets.items():
                while len(own) > sets.get(owner, 0):
                    own.popitem()
            raise
