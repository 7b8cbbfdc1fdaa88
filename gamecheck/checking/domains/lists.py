"""The domain of lists."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, partial
from itertools import product
from typing import Any, Self

from hypothesis import strategies as st

from ...errors import InputError
from ...games.words import counted, listed
from ..settings import Bound, Effort
from .base import Domain, Layout, NewUnknown, compositions, require_at_least
from .variation import Scale, shorter_lists

Items = tuple[Any, ...]


@dataclass(frozen=True)
class _Choices(Domain[Any]):
    """Given values, none larger than another."""

    size_limit = 0
    grows = True

    values: Sequence[Any]

    def cases(self, size: int) -> Sequence[Any]:
        return () if size else self.values

    def strategy(self) -> st.SearchStrategy[Any]:
        return st.sampled_from(self.values)

    def size(self, case: Any) -> int:
        return 0

    def contains(self, case: Any) -> bool:
        return case in self.values

    def varied(self, case: Any, scale: Scale) -> Any:
        return scale.random.choice(self.values)

    def smaller(self, case: Any) -> Iterator[Any]:
        return iter(self.values)

    @property
    def sampled_scope(self) -> str:
        return listed(self.values, "or")

    def scope_up_to(self, size: int) -> str:
        return self.sampled_scope


@dataclass(frozen=True)
class Lists(Domain[Items]):
    """Tuples whose items come from a domain, or from a list of values.

    The size is the length, plus the sizes of the items.
    """

    default_up_to = (3, 4, 6)

    of: Domain[Any] | Sequence[Any]
    _: KW_ONLY
    min_length: int = 0
    max_length: int | None = None
    sampled_length: int | None = None
    up_to: Bound | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.of, Domain) and not (isinstance(self.of, Sequence) and self.of):
            raise InputError(
                f"Lists needs a domain, such as Integers(), or some values, not {self.of!r}"
            )
        require_at_least(0, min_length=self.min_length, up_to=self.up_to)
        require_at_least(
            self.min_length, max_length=self.max_length, sampled_length=self.sampled_length
        )

    @cached_property
    def _item(self) -> Domain[Any]:
        return self.of if isinstance(self.of, Domain) else _Choices(self.of)

    def at(self, effort: Effort) -> Self:
        return replace(self, of=self.of.at(effort)) if isinstance(self.of, Domain) else self

    def _lengths(self, longest: int) -> range:
        most = longest if self.max_length is None else min(longest, self.max_length)
        return range(self.min_length, most + 1)

    def cases(self, size: int) -> Iterator[Items]:
        for length in self._lengths(size):
            if self._item.size_limit is None or size <= length * (self._item.size_limit + 1):
                for sizes in compositions(size - length, length):
                    yield from product(*map(self._item.cases, sizes))

    def size(self, case: Items) -> int:
        return len(case) + sum(map(self._item.size, case))

    def size_text(self, size: int) -> str:
        return (
            f"size {size:,}" if isinstance(self.of, Domain) else counted(size, "entry", "entries")
        )

    def default_size(self, effort: Effort) -> int:
        least = self.min_length * (1 + self._item.size(self._item.simplest()))
        return max(super().default_size(effort), least)

    @property
    def size_limit(self) -> int | None:
        each = self._item.size_limit
        return None if each is None or self.max_length is None else self.max_length * (each + 1)

    def _longest(self, usual: int) -> int:
        limit = usual if self.sampled_length is None else min(usual, self.sampled_length)
        return self._lengths(max(limit, self.min_length))[-1]

    @property
    def _longest_sampled(self) -> int:
        return self._longest(self.min_length + 9)

    def strategy(self) -> st.SearchStrategy[Items]:
        items = self._item.strategy()
        return st.lists(items, min_size=self.min_length, max_size=self._longest_sampled).map(tuple)

    def contains(self, case: Any) -> bool:
        fits = type(case) is tuple and len(case) in self._lengths(len(case))
        return fits and all(map(self._item.contains, case))

    @property
    def grows(self) -> bool:  # type: ignore[override]
        return self._item.grows

    def varied(self, case: Items, scale: Scale) -> Items:
        item = self._item
        if case and scale.happens(0.5):
            at = scale.random.randrange(len(case))
            return (
                *case[:at],
                item.varied(scale.random.choice([case[at], *case]), scale),
                *case[at + 1 :],
            )
        longest = self._longest(scale.most)
        new = partial(item.varied, item.simplest(), scale)
        return tuple(scale.relisted(case, new, self.min_length, longest))

    def smaller(self, case: Items) -> Iterator[Items]:
        yield from shorter_lists(case)
        for at, value in enumerate(case):
            for less in self._item.smaller(value):
                yield tuple(less if each == value else each for each in case)
                yield (*case[:at], less, *case[at + 1 :])

    def layouts(self, longest: int) -> list[Layout] | None:
        if not (fixed := self._item.layouts(0)) or self._item.layouts(1):
            return None

        def case(new: NewUnknown) -> Items:
            return tuple(fixed[0](new) for _ in range(longest))

        return [case] * (longest in self._lengths(longest))

    def _lists(self, longest: int, items: str) -> str:
        fewest = f"{self.min_length} to" if self.min_length else "up to"
        entries = counted(max(self._lengths(longest), default=0), "entry", "entries")
        return (
            f"lists of {fewest} {entries}, {'among' if self._item is self.of else 'each'} {items}"
        )

    @property
    def sampled_scope(self) -> str:
        return self._lists(self._longest_sampled, self._item.sampled_scope)

    def grown_scope(self, largest: int, most: int) -> str:
        return self._lists(self._longest(most), self._item.grown_scope(largest, most))

    def layouts_scope(self, longest: int) -> str:
        return self._lists(longest, self._item.layouts_scope(0))

    def scope_up_to(self, size: int) -> str:
        lists = f"all {self._lists(size, self._item.scope_up_to(max(size - 1, 0)))}"
        return (
            f"{lists}, with length and sizes totalling up to {size:,}"
            if self._item is self.of
            else lists
        )
