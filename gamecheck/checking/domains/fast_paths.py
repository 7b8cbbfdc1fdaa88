"""Domains for the fast paths: all small cases, and a few large ones for the rarer branches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from hypothesis import strategies as st

from ..._runtime.extras import is_installed
from ...games.chomp import Rows
from ..settings import Effort
from .base import Domain
from .rules import OctalCodes

LARGE_BARS = ((6,) * 6, (9, 8, 8, 5, 2, 1), (17,) * 3)
"""Their blocks of positions span many words."""

SPARSE_CODES = ("0.16", "0.354")
"""Their masks change several times, and then most of their splits are skipped."""

WIDE_CODE = "4." + "3" * 260
"""Lasker's Nim, as far as its moves go. Its values outgrow a byte."""

SHORT_RUN, LONG_RUN = 40, 300


def _compilation_text() -> str:
    return "compiled and uncompiled" if is_installed("fast") else "uncompiled only"


@dataclass(frozen=True)
class ChompBars(Domain[Rows]):
    """Every small position, ragged or not, and then the large bars."""

    unit = ("square", "squares")

    can_be_compiled: bool
    all_up_to: int = 8

    def at(self, effort: Effort) -> Self:
        return replace(self, all_up_to=effort.pick((8, 10, 20)))

    def cases(self, size: int) -> Iterator[Rows]:
        def partitions(total: int, longest: int) -> Iterator[Rows]:
            for first in range(min(total, longest), 0, -1):
                rests = partitions(total - first, first) if first < total else [()]
                yield from ((first, *rest) for rest in rests)

        if size <= self.all_up_to:
            return partitions(size, size)
        return (bar for bar in LARGE_BARS if sum(bar) == size)

    def strategy(self) -> st.SearchStrategy[Rows]:
        lengths = st.lists(st.integers(1, 7), min_size=1, max_size=5)
        return lengths.map(lambda drawn: tuple(sorted(drawn, reverse=True)))

    def size(self, case: Rows) -> int:
        return sum(case)

    def default_size(self, effort: Effort) -> int:
        return self.size_limit

    @property
    def size_limit(self) -> int:
        return max(map(sum, LARGE_BARS))

    def _run_as(self, scope: str) -> str:
        return f"{scope}; {_compilation_text()}" if self.can_be_compiled else scope

    @property
    def sampled_scope(self) -> str:
        return self._run_as("bars within 5×7, ragged or not")

    def scope_up_to(self, size: int) -> str:
        small = f"every bar, ragged or not, of up to {self.size_text(min(size, self.all_up_to))}"
        large = [f"the rows {bar}" for bar in LARGE_BARS if sum(bar) <= size]
        return self._run_as(", ".join([small, *large]))


@dataclass(frozen=True)
class OctalRuns(Domain[dict[str, Any]]):
    """A `code` and the `largest_heap` to compute, which is the size."""

    unit = ("counter", "counters")

    most_places: int = 1
    sparse_run: int = LONG_RUN

    def at(self, effort: Effort) -> Self:
        most_places, sparse_run = effort.pick(((1, LONG_RUN), (2, LONG_RUN), (3, 4000)))
        return replace(self, most_places=most_places, sparse_run=sparse_run)

    def _runs(self) -> list[tuple[int, Sequence[str], str]]:
        codes = OctalCodes(largest_heap=SHORT_RUN)
        short = [code for places in range(self.most_places + 1) for code in codes.cases(places)]
        return [
            (SHORT_RUN, short, f"all octal codes with up to {codes.size_text(self.most_places)}"),
            (LONG_RUN, [WIDE_CODE], "a code whose values pass 255"),
            (self.sparse_run, SPARSE_CODES, " and ".join(SPARSE_CODES)),
        ]

    def cases(self, size: int) -> Iterator[dict[str, Any]]:
        if size in (SHORT_RUN, LONG_RUN, self.sparse_run):
            codes = (code for heap, codes, _ in self._runs() if heap == size for code in codes)
            yield from ({"code": code, "largest_heap": size} for code in codes)

    def strategy(self) -> st.SearchStrategy[dict[str, Any]]:
        codes = OctalCodes(largest_heap=99).strategy()
        return st.fixed_dictionaries({"code": codes, "largest_heap": st.integers(70, 99)})

    def size(self, case: dict[str, Any]) -> int:
        return int(case["largest_heap"])

    def default_size(self, effort: Effort) -> int:
        return self.at(effort).sparse_run

    @property
    def size_limit(self) -> int:
        return self.sparse_run

    @property
    def sampled_scope(self) -> str:
        return f"{OctalCodes(largest_heap=99).sampled_scope}; {_compilation_text()}"

    def scope_up_to(self, size: int) -> str:
        runs = [f"{name}, to heap {heap:,}" for heap, _, name in self._runs() if heap <= size]
        return "; ".join([*runs, _compilation_text()])
