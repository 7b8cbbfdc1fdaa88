"""The domain of move rules under which play need not end."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from hypothesis import strategies as st

from ..settings import Effort
from .base import Domain
from .positions import MoveGraph


@dataclass(frozen=True)
class LoopyGraphs(Domain[MoveGraph]):
    """Like move graphs, but a move may lead to any position."""

    unit = ("position", "positions")

    def cases(self, size: int) -> Iterator[MoveGraph]:
        subsets = [subset for k in range(size + 1) for subset in combinations(range(size), k)]
        return product(subsets, repeat=size)

    def strategy(self) -> st.SearchStrategy[MoveGraph]:
        def rules(size: int) -> st.SearchStrategy[MoveGraph]:
            return st.tuples(*[st.lists(st.integers(0, size - 1), max_size=2).map(tuple)] * size)

        return st.integers(1, 8).flatmap(rules)

    def size(self, case: MoveGraph) -> int:
        return len(case)

    def default_size(self, effort: Effort) -> int:
        return effort.pick((3, 3, 4))

    @property
    def sampled_scope(self) -> str:
        return "move rules on up to 8 positions, with up to 2 moves from each"

    def scope_up_to(self, size: int) -> str:
        return f"every move rule on up to {self.size_text(size)}"
