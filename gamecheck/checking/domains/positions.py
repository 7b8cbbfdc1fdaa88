"""Domains of positions in impartial games."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from hypothesis import strategies as st

from ..._runtime.arguments import require_flags
from ...games import Board, Heaps
from ...games.chomp import Rows
from ...games.words import counted
from ..settings import Bound
from .base import Domain, compositions, integers_between, require_at_least

MoveGraph = tuple[tuple[int, ...], ...]
"""For each of the positions 0, 1, 2…, the earlier positions that it can move to."""


@dataclass(frozen=True, kw_only=True)
class HeapPositions(Domain[Heaps]):
    """Tuples of heaps, empty heaps included. `sampled_size` applies if there is no `max_size`."""

    unit = ("counter", "counters")
    default_up_to = (12, 20, 40)

    min_heaps: int = 0
    max_heaps: int = 4
    max_size: int | None = None
    sampled_size: int = 9
    up_to: Bound | None = None

    def __post_init__(self) -> None:
        require_at_least(0, min_heaps=self.min_heaps, max_size=self.max_size, up_to=self.up_to)
        require_at_least(0, sampled_size=self.sampled_size)
        require_at_least(self.min_heaps, max_heaps=self.max_heaps)

    def cases(self, size: int) -> Iterator[Heaps]:
        for heaps in range(self.min_heaps, self.max_heaps + 1):
            fitting = size <= heaps * (size if self.max_size is None else self.max_size)
            yield from filter(self._fits, compositions(size, heaps) if fitting else ())

    @property
    def size_limit(self) -> int | None:
        return None if self.max_size is None else self.max_heaps * self.max_size

    def _fits(self, heaps: Heaps) -> bool:
        return self.max_size is None or max(heaps, default=0) <= self.max_size

    @property
    def _largest_sampled(self) -> int:
        return self.sampled_size if self.max_size is None else self.max_size

    def strategy(self) -> st.SearchStrategy[Heaps]:
        heaps = integers_between(0, self._largest_sampled)
        return st.lists(heaps, min_size=self.min_heaps, max_size=self.max_heaps).map(tuple)

    def size(self, case: Heaps) -> int:
        return sum(case)

    @property
    def _heaps(self) -> str:
        fewest = "" if self.min_heaps == self.max_heaps else f"{self.min_heaps} to "
        return fewest + counted(self.max_heaps, "heap")

    @property
    def sampled_scope(self) -> str:
        return f"positions of {self._heaps}, each of up to {self._largest_sampled}"

    def scope_up_to(self, size: int) -> str:
        each = "" if self.max_size is None else f", each of up to {self.max_size},"
        return f"every position of {self._heaps}{each} and up to {self.size_text(size)} in all"


@dataclass(frozen=True, kw_only=True)
class ChompBoards(Domain[Board]):
    """Whole Chomp bars.

    Enumeration leaves out those taller than wide, which are the others turned.
    """

    unit = ("square", "squares")
    places_per_shard = 20
    default_up_to = (36, 56, 90)

    square: bool = False
    max_side: int | None = None
    sampled_side: int = 7
    up_to: Bound | None = None

    def __post_init__(self) -> None:
        require_at_least(
            1, max_side=self.max_side, sampled_side=self.sampled_side, up_to=self.up_to
        )
        require_flags(square=self.square)

    def cases(self, size: int) -> Iterator[Board]:
        for rows in range(1, size + 1):
            columns, spare = divmod(size, rows)
            fits = columns <= (self.max_side or columns)
            if fits and not spare and (rows == columns if self.square else rows <= columns):
                yield Board(rows, columns)

    @property
    def size_limit(self) -> int | None:
        return self.max_side**2 if self.max_side else None

    def strategy(self) -> st.SearchStrategy[Board]:
        sides = integers_between(1, self.max_side or self.sampled_side)
        return sides.map(lambda n: Board(n, n)) if self.square else st.builds(Board, sides, sides)

    def size(self, case: Board) -> int:
        return case.rows * case.columns

    @property
    def sampled_scope(self) -> str:
        side = self.max_side or self.sampled_side
        return f"{'square ' * self.square}boards of up to {side}×{side}"

    def scope_up_to(self, size: int) -> str:
        kind = "square board" if self.square else "board, no taller than wide,"
        sides = f" and {self.max_side} a side" if self.max_side else ""
        return f"every {kind} of up to {self.size_text(size)}{sides}"


class TwoRowPositions(Domain[Rows]):
    """Chomp positions (a, b) with a ≥ b ≥ 0, and the poison still there."""

    unit = ("square", "squares")
    default_up_to = (40, 80, 200)
    sampled_scope = "two-row positions of up to 60 columns"
    enumerated_scope = "every two-row position of up to {size_text}"

    def cases(self, size: int) -> list[Rows]:
        return [(size - b, b) for b in range(size // 2 + 1) if size]

    def strategy(self) -> st.SearchStrategy[Rows]:
        lower, overhang = st.integers(0, 40), st.integers(0, 2) | st.integers(0, 20)
        return st.builds(lambda b, more: (max(b + more, 1), b), lower, overhang)

    def size(self, case: Rows) -> int:
        return sum(case)


class MoveGraphs(Domain[MoveGraph]):
    """Any finite impartial game can be numbered so that each move leads to an earlier position."""

    unit = ("position", "positions")
    default_up_to = (4, 5, 5)
    sampled_scope = "impartial games of up to 6 positions"
    enumerated_scope = "every impartial game of up to {size_text}"

    def cases(self, size: int) -> Iterator[MoveGraph]:
        return product(*map(_subsets, range(size)))

    def strategy(self) -> st.SearchStrategy[MoveGraph]:
        @st.composite
        def graphs(draw: st.DrawFn) -> MoveGraph:
            def options(n: int) -> tuple[int, ...]:
                return tuple(sorted(draw(st.sets(st.integers(0, n - 1), max_size=2)))) if n else ()

            return tuple(map(options, range(draw(st.integers(1, 6)))))

        return graphs()


class LoopyGraphs(Domain[MoveGraph]):
    """Like move graphs, but a move may lead to any position, so play need not end."""

    unit = ("position", "positions")
    default_up_to = (3, 3, 4)
    sampled_scope = "move rules on up to 8 positions, with up to 2 moves from each"
    enumerated_scope = "every move rule on up to {size_text}"

    def cases(self, size: int) -> Iterator[MoveGraph]:
        return product(_subsets(size), repeat=size)

    def strategy(self) -> st.SearchStrategy[MoveGraph]:
        def rules(size: int) -> st.SearchStrategy[MoveGraph]:
            return st.tuples(*[st.lists(st.integers(0, size - 1), max_size=2).map(tuple)] * size)

        return st.integers(1, 8).flatmap(rules)


def _subsets(n: int) -> list[tuple[int, ...]]:
    return [subset for k in range(n + 1) for subset in combinations(range(n), k)]
