"""Domains of positions in impartial games."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import combinations
from operator import xor
from typing import Any, Self

from hypothesis import strategies as st

from ..._runtime.arguments import require_flags
from ...games import Board, Heaps
from ...games.chomp import Rows
from ...games.words import counted
from ..settings import Bound, Effort
from .base import (
    Domain,
    Layout,
    NewUnknown,
    compositions,
    integers_between,
    require_at_least,
    rough_text,
)
from .variation import Scale, shorter_lists, smaller_numbers, smaller_together

_FEW_HEAPS, _SAMPLED_SIZE, _SAMPLED_SIDE = 4, 9, 7


@dataclass(frozen=True, kw_only=True)
class HeapPositions(Domain[Heaps]):
    """Tuples of heaps, empty heaps included. With no `max_heaps`, there may be any number."""

    unit = ("counter", "counters")
    default_up_to = (12, 20, 40)
    grows = True

    min_heaps: int = 0
    max_heaps: int | None = None
    max_size: int | None = None
    sampled_size: int | None = None
    up_to: Bound | None = None
    _crowded_up_to: int = field(default=10, repr=False)
    """With any number of heaps, each counter doubles the positions, so those stop at this size."""

    def __post_init__(self) -> None:
        require_at_least(0, min_heaps=self.min_heaps, max_size=self.max_size, up_to=self.up_to)
        require_at_least(0, sampled_size=self.sampled_size)
        require_at_least(self.min_heaps, max_heaps=self.max_heaps)

    def at(self, effort: Effort) -> Self:
        half = max(self.largest_size(effort) // 2, _FEW_HEAPS + 2)
        return replace(self, _crowded_up_to=min(half, effort.pick((8, 10, 14))))

    @property
    def share_for_numbers(self) -> float:  # type: ignore[override]
        return 0.6 if self._heaps_up_to(_FEW_HEAPS + 1) > _FEW_HEAPS else 0.95

    def _heaps_up_to(self, most: int) -> int:
        return max(self.min_heaps, most if self.max_heaps is None else min(most, self.max_heaps))

    @property
    def _listed_heaps(self) -> int:
        """Up to so many, heaps may be empty too."""
        return max(self.min_heaps, _FEW_HEAPS) if self.max_heaps is None else self.max_heaps

    def cases(self, size: int) -> Iterator[Heaps]:
        most = self._heaps_up_to(size) if size <= self._crowded_up_to else 0
        for heaps in range(self.min_heaps, max(self._listed_heaps, most) + 1):
            if size <= heaps * (size if self.max_size is None else self.max_size):
                least = int(heaps > self._listed_heaps)
                yield from filter(self._fits, compositions(size, heaps, least))

    @property
    def size_limit(self) -> int | None:
        if self.max_size is None:
            return None
        return max(self._listed_heaps * self.max_size, self._crowded_up_to * (not self.max_heaps))

    def _fits(self, heaps: Heaps) -> bool:
        return self.max_size is None or max(heaps, default=0) <= self.max_size

    def contains(self, case: Any) -> bool:
        is_position = type(case) is tuple and all(type(h) is int and h >= 0 for h in case)
        return is_position and len(case) == self._heaps_up_to(len(case)) and self._fits(case)

    def _largest(self, usual: int) -> int:
        limit = self.sampled_size if self.max_size is None else self.max_size
        return usual if limit is None else limit

    def strategy(self) -> st.SearchStrategy[Heaps]:
        heaps = integers_between(0, self._largest(_SAMPLED_SIZE))
        return st.lists(heaps, min_size=self.min_heaps, max_size=self._listed_heaps).map(tuple)

    def size(self, case: Heaps) -> int:
        return sum(case)

    def varied(self, case: Heaps, scale: Scale) -> Heaps:
        scale = replace(scale, largest=min(scale.largest, self._largest(scale.largest)))
        random, most = scale.random, self._heaps_up_to(scale.most)
        at, heaps = random.randrange(len(case) or 1), list(case)
        others = heaps[:at] + heaps[at + 1 :]
        match random.randrange(10) if heaps else 0:
            case 0 | 1 | 2:
                heaps = scale.relisted(case, scale.number, self.min_heaps, most)
            case 3 if others:
                heaps[at] = random.choice([reduce(xor, others), sum(others), *others[:1]])
            case 4:
                value, new = heaps[at], scale.near(heaps[at])
                heaps = [new if heap == value else heap for heap in heaps]
            case 5:
                step = scale.near(heaps[at]) - heaps[at]
                heaps = [max(heap + step, 0) for heap in heaps]
            case 6 | 7 if scale.gaps:
                step, moved = (
                    random.choice([-1, 1]) * random.choice(scale.gaps),
                    random.choice([[at], range(len(heaps))]),
                )
                heaps = [max(heap + step * (n in moved), 0) for n, heap in enumerate(heaps)]
            case _:
                heaps[at] = scale.near(heaps[at])
        changed = tuple(min(heap, scale.largest) for heap in heaps)
        replies = list(filter(self.contains, scale.replies(changed))) if scale.happens(0.3) else []
        return random.choice(replies or [changed])

    def smaller(self, case: Heaps) -> Iterator[Heaps]:
        yield from shorter_lists(case)
        yield from (tuple(heap for heap in case if heap != gone) for gone in sorted(set(case)))
        for (first, a), (second, b) in combinations(enumerate(case[:12]), 2):
            rest = (heap for at, heap in enumerate(case) if at not in (first, second))
            yield (*rest, a ^ b)
        yield from smaller_together(case)
        yield tuple(sorted(case))

    def layouts(self, longest: int) -> list[Layout]:
        def heaps(new: NewUnknown) -> Heaps:
            return tuple(new(0, self.max_size) for _ in range(longest))

        return [heaps] * (longest == self._heaps_up_to(longest))

    def _heaps(self, most: int) -> str:
        fewest = "" if self.min_heaps == most else f"{self.min_heaps} to "
        return fewest + counted(most, "heap")

    def _positions(self, most: int, largest: int) -> str:
        return f"positions of {self._heaps(most)}, each of up to {rough_text(largest)}"

    @property
    def sampled_scope(self) -> str:
        return self._positions(self._listed_heaps, self._largest(_SAMPLED_SIZE))

    def grown_scope(self, largest: int, most: int) -> str:
        return self._positions(self._heaps_up_to(most), min(largest, self._largest(largest)))

    def layouts_scope(self, longest: int) -> str:
        each = "" if self.max_size is None else f", each of up to {self.max_size:,}"
        return f"positions of {self._heaps(self._heaps_up_to(longest))}{each}"

    def scope_up_to(self, size: int) -> str:
        each = "" if self.max_size is None else f", each of up to {self.max_size},"
        heaps, crowded = self._heaps(self._listed_heaps), min(size, self._crowded_up_to)
        few = f"every position of {heaps}{each} and up to {self.size_text(size)} in all"
        if self.max_heaps is not None or crowded <= self._listed_heaps:
            return few
        return f"{few}, or of more heaps, none empty, and up to {crowded}"


@dataclass(frozen=True, kw_only=True)
class ChompBoards(Domain[Board]):
    """Whole Chomp bars.

    Enumeration leaves out those taller than wide, which are the others turned.
    """

    unit = ("square", "squares")
    places_per_shard, share_for_numbers = 20, 0.05
    default_up_to = (36, 56, 90)
    grows = True

    square: bool = False
    max_side: int | None = None
    sampled_side: int | None = None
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
        sides = integers_between(1, self._side(_SAMPLED_SIDE))
        return sides.map(lambda n: Board(n, n)) if self.square else st.builds(Board, sides, sides)

    def size(self, case: Board) -> int:
        return case.rows * case.columns

    def _side(self, usual: int) -> int:
        return self.max_side or self.sampled_side or usual

    def contains(self, case: Any) -> bool:
        if not isinstance(case, Board) or (self.square and case.rows != case.columns):
            return False
        return min(case) >= 1 and max(case) <= (self.max_side or max(case))

    def varied(self, case: Board, scale: Scale) -> Board:
        sides = replace(scale, largest=min(scale.most, self._side(scale.most)))
        side, kept = max(sides.near(scale.random.choice(case)), 1), scale.random.choice(case)
        if self.square:
            return Board(side, side)
        return Board(side, kept) if scale.happens(0.5) else Board(kept, side)

    def smaller(self, case: Board) -> Iterator[Board]:
        yield Board(*sorted(case))
        for less in smaller_numbers(max(case)):
            yield from (Board(less, less), Board(less, case.columns), Board(case.rows, less))

    def _boards(self, side: int) -> str:
        return f"{'square ' * self.square}boards of up to {side}×{side}"

    @property
    def sampled_scope(self) -> str:
        return self._boards(self._side(_SAMPLED_SIDE))

    def grown_scope(self, largest: int, most: int) -> str:
        return self._boards(min(most, self._side(most)))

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
