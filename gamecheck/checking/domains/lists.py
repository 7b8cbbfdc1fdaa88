"""The domain of short lists of given numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

from ...games.words import listed
from ..settings import Bound
from .base import Domain

Numbers = tuple[int | Fraction, ...]


@dataclass(frozen=True)
class Lists(Domain[Numbers]):
    unit = ("entry", "entries")
    default_up_to = (3, 4, 6)

    entries: Numbers
    up_to: Bound | None = None
    max_length: int = 9

    def cases(self, size: int) -> Iterator[Numbers]:
        return product(self.entries, repeat=size)

    def strategy(self) -> st.SearchStrategy[Numbers]:
        return st.lists(st.sampled_from(self.entries), max_size=self.max_length).map(tuple)

    def _lists(self, length: int) -> str:
        return f"lists of up to {self.size_text(length)}, each {listed(self.entries, 'or')}"

    @property
    def sampled_scope(self) -> str:
        return self._lists(self.max_length)

    def scope_up_to(self, size: int) -> str:
        return f"all {self._lists(size)}"
