"""Domains of move rules: subtraction sets, octal codes, and pairs of games to add."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from typing import Any

from hypothesis import strategies as st

from ..settings import Bound
from .base import Domain
from .graphs import Graphs, MoveGraph
from .variation import Scale, shorter_lists, smaller_together

Amounts = tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class GraphPairs(Domain[dict[str, MoveGraph]]):
    """Two impartial games, `first` and `second`. `max_positions` limits only the samples, which
    have many moves so that large values occur.
    """

    unit = ("position", "positions")
    size_limit = 8
    default_up_to = (6, 7, 8)
    enumerated_scope = "every pair of impartial games of up to 4 positions each and {size} in all"

    max_positions: int = 7
    up_to: Bound | None = None

    def cases(self, size: int) -> Iterator[dict[str, MoveGraph]]:
        graphs = Graphs().cases
        for positions in range(max(1, size - 4), min(size, 5)):
            for first, second in product(graphs(positions), graphs(size - positions)):
                yield {"first": first, "second": second}

    def strategy(self) -> st.SearchStrategy[dict[str, MoveGraph]]:
        def graph(missing: list[int]) -> MoveGraph:
            return tuple(
                tuple(to for to in range(at) if not bits >> to & 1)
                for at, bits in enumerate(missing)
            )

        graphs = st.lists(st.integers(0, 63), min_size=1, max_size=self.max_positions).map(graph)
        return st.fixed_dictionaries({"first": graphs, "second": graphs})

    def size(self, case: dict[str, MoveGraph]) -> int:
        return sum(map(len, case.values()))

    @property
    def sampled_scope(self) -> str:
        return f"pairs of impartial games of up to {self.max_positions} positions each"


@dataclass(frozen=True, kw_only=True)
class SubtractionSets(Domain[Amounts]):
    """The size is the largest amount. Claims look at every heap up to `largest_heap`."""

    places_per_shard = 200
    grows = True
    default_up_to = (5, 7, 12)

    largest_heap: int
    consecutive: bool = False
    max_amount: int = 12
    up_to: Bound | None = None

    def cases(self, size: int) -> Iterator[Amounts]:
        for others in range(size):
            if others == size - 1 or not self.consecutive:
                yield from ((*below, size) for below in combinations(range(1, size), others))

    def strategy(self) -> st.SearchStrategy[Amounts]:
        amounts = st.integers(1, self.max_amount)
        if self.consecutive:
            return amounts.map(lambda most: tuple(range(1, most + 1)))
        return st.sets(amounts, min_size=1, max_size=5).map(lambda drawn: tuple(sorted(drawn)))

    def size(self, case: Amounts) -> int:
        return max(case)

    def contains(self, case: Any) -> bool:
        is_a_set = bool(case) and list(case) == sorted(set(case)) and case[0] > 0
        return is_a_set and (not self.consecutive or len(case) == case[-1])

    def _largest_grown(self, most: int) -> int:
        return max(min(2 * most, self.largest_heap // 4), self.max_amount)

    def varied(self, case: Amounts, scale: Scale) -> Amounts:
        amounts = range(1, self._largest_grown(scale.most) + 1)
        if self.consecutive:
            return tuple(amounts[: scale.random.choice(amounts)])
        return tuple(
            sorted(set(scale.relisted(case, lambda: scale.random.choice(amounts), 1, scale.most)))
        )

    def smaller(self, case: Amounts) -> Iterator[Amounts]:
        yield from shorter_lists(case)
        yield from smaller_together(case)

    def grown_scope(self, largest: int, most: int) -> str:
        return self._sets(self._largest_grown(most))

    def size_text(self, size: int) -> str:
        return f"a largest amount of {size:,}"

    def _sets(self, largest: int) -> str:
        kind = "sets 1..m with m" if self.consecutive else "sets of amounts"
        return f"{kind} up to {largest}, on heaps of up to {self.largest_heap}"

    @property
    def sampled_scope(self) -> str:
        return self._sets(self.max_amount)

    def scope_up_to(self, size: int) -> str:
        return f"all {self._sets(size)}"


@dataclass(frozen=True, kw_only=True)
class OctalCodes(Domain[str]):
    """The size is the place of the last non-zero digit. Claims look at every heap up to
    `largest_heap`. With `always_taking`, the digit before the point is 0.
    """

    unit = ("place", "places")
    places_per_shard = 100
    grows = True
    default_up_to = (1, 2, 3)

    largest_heap: int
    always_taking: bool = False
    max_places: int = 4
    up_to: Bound | None = None

    @property
    def _units(self) -> str:
        return "0" if self.always_taking else "04"

    def cases(self, size: int) -> Iterator[str]:
        for units, *places in product(self._units, *["01234567"] * size):
            if (places or [units])[-1] != "0":
                yield f"{units}.{''.join(places)}".rstrip(".")

    def strategy(self) -> st.SearchStrategy[str]:
        inner = st.lists(st.sampled_from("01234567"), max_size=self.max_places - 1).map("".join)
        parts = st.sampled_from(self._units), inner, st.sampled_from("1234567")
        return st.builds("{}.{}{}".format, *parts)

    def size(self, case: str) -> int:
        return len(case.partition(".")[2])

    def contains(self, case: Any) -> bool:
        return bool(re.fullmatch(rf"[{self._units}]\.[0-7]*[1-7]", case))

    def _most_grown(self, most: int) -> int:
        return max(min(most, self.largest_heap // 4), self.max_places)

    def simplest(self) -> str:
        return "0.1"

    def varied(self, case: str, scale: Scale) -> str:
        digit = partial(scale.random.choice, "001234567")
        places = scale.relisted(case[2:-1], digit, 0, self._most_grown(scale.most) - 1)
        return f"{scale.random.choice(self._units)}.{''.join(places)}{scale.random.randint(1, 7)}"

    def smaller(self, case: str) -> Iterator[str]:
        for at in range(len(case)):
            yield from (case[:at] + digit + case[at + 1 :] for digit in ("", "0", "1", "2"))

    def grown_scope(self, largest: int, most: int) -> str:
        return self._codes(self._most_grown(most))

    def _codes(self, places: int) -> str:
        kind = "octal codes that start with 0," if self.always_taking else "octal codes"
        return f"{kind} with up to {self.size_text(places)}, on heaps of up to {self.largest_heap}"

    @property
    def sampled_scope(self) -> str:
        return self._codes(self.max_places)

    def scope_up_to(self, size: int) -> str:
        return f"all {self._codes(size)}"
