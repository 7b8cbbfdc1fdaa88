"""Domains made of other domains, or of a Hypothesis strategy."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import product
from statistics import fmean
from typing import Any

from hypothesis import strategies as st

from ...errors import InputError
from ...games.words import listed
from ..settings import Bound, Effort
from .base import Domain, Layout, NewUnknown, compositions
from .variation import Scale

Named = dict[str, Any]
# With more parts, the ways to share out a total soon number millions.
_FEW_PARTS, _TOTAL_SHARED_OUT = 3, 40


def domain_of(over: object) -> Domain[Any]:
    """What a claim's `over=` means."""
    if isinstance(over, Domain):
        return over
    if isinstance(over, st.SearchStrategy):
        return Drawn(over)
    if isinstance(over, Mapping) and over and all(isinstance(name, str) for name in over):
        return Several({name: domain_of(part) for name, part in over.items()})
    raise InputError(
        "over= needs a domain, such as Games() with its brackets, a Hypothesis strategy, or a dict"
        f" of those by argument name, not {over!r}"
    )


class Drawn(Domain[Any]):
    """Whatever a user's Hypothesis strategy gives. Nothing lists it, so it is only ever sampled."""

    is_listed = has_named_parts = False

    def __init__(self, strategy: st.SearchStrategy[Any]) -> None:
        self._strategy = strategy

    def strategy(self) -> st.SearchStrategy[Any]:
        return self._strategy

    def cases(self, size: int) -> tuple[()]:
        return ()

    def for_one_call(self, case: Any) -> Any:
        return deepcopy(case)

    def size(self, case: Any) -> int:
        return len(repr(case))

    def size_text(self, size: int) -> str:
        return "shrunk by Hypothesis"

    @property
    def sampled_scope(self) -> str:
        text = repr(self._strategy)
        return f"values of {text if len(text) <= 120 else text[:120] + '…'}"


class Several(Domain[Named]):
    """Named values, each from a domain of its own. The size is the sum of theirs."""

    def __init__(self, parts: Mapping[str, Domain[Any]], up_to: Bound | None = None) -> None:
        self.parts, self.up_to = parts, up_to
        self.is_listed = all(part.is_listed for part in parts.values())
        self.grows = all(part.grows for part in parts.values())
        self.share_for_numbers = fmean(part.share_for_numbers for part in parts.values())
        self.size_offset = sum(part.size_offset for part in parts.values())

    def at(self, effort: Effort) -> Any:
        return Several({name: part.at(effort) for name, part in self.parts.items()}, self.up_to)

    def strategy(self) -> st.SearchStrategy[Named]:
        return st.tuples(*(part.strategy() for part in self.parts.values())).map(self._named)

    def _named(self, values: tuple[Any, ...]) -> Named:
        return dict(zip(self.parts, values, strict=True))

    def cases(self, size: int) -> Iterator[Named]:
        parts = list(self.parts.values())
        for sizes in compositions(size, len(parts)):
            if all(
                n <= (n if p.size_limit is None else p.size_limit)
                for p, n in zip(parts, sizes, strict=True)
            ):
                yield from map(
                    self._named,
                    _lazy_product([partial(p.cases, n) for p, n in zip(parts, sizes, strict=True)]),
                )

    @property
    def has_fixed_bound(self) -> bool:
        return self.up_to is not None or any(part.has_fixed_bound for part in self.parts.values())

    @property
    def strategy_key(self) -> str:
        return str({name: part.strategy_key for name, part in self.parts.items()})

    def simplest(self) -> Named:
        return {name: part.simplest() for name, part in self.parts.items()}

    def for_one_call(self, case: Named) -> Named:
        return {name: part.for_one_call(case[name]) for name, part in self.parts.items()}

    def size(self, case: Named) -> int:
        return sum(part.size(case[name]) for name, part in self.parts.items())

    def size_text(self, size: int) -> str:
        return (
            f"a total of {size + self.size_offset:,}" if self.is_listed else "shrunk by Hypothesis"
        )

    @property
    def size_limit(self) -> int | None:
        limits = [part.size_limit for part in self.parts.values()]
        return None if None in limits else sum(filter(None, limits))

    def default_size(self, effort: Effort) -> int:
        usual = min(part.largest_size(effort) for part in self.parts.values())
        if len(self.parts) > _FEW_PARTS:
            usual = min(usual, _TOTAL_SHARED_OUT // len(self.parts))
        return max(usual, self.size(self.simplest()))

    def contains(self, case: Any) -> bool:
        fits = isinstance(case, dict) and case.keys() == self.parts.keys()
        return fits and all(part.contains(case[name]) for name, part in self.parts.items())

    def varied(self, case: Named, scale: Scale) -> Named:
        numbers = [value for value in case.values() if type(value) is int]
        if numbers and scale.happens(0.3):
            a, b = scale.random.choice(numbers), scale.random.choice(numbers)
            scale = replace(scale, constants=[a, a + b, a - b, a ^ b, a * b])
        name = scale.random.choice(list(self.parts))
        return case | {name: self.parts[name].varied(case[name], scale)}

    def smaller(self, case: Named) -> Iterator[Named]:
        for name, part in self.parts.items():
            for less in part.smaller(case[name]):
                yield {other: less if each == case[name] else each for other, each in case.items()}
                yield case | {name: less}

    def layouts(self, longest: int) -> list[Layout] | None:
        def case(chosen: tuple[tuple[int, Layout], ...], new: NewUnknown) -> Named:
            return self._named(tuple(layout(new) for _, layout in chosen))

        if any(part.layouts(0) is None for part in self.parts.values()):
            return None
        choices = (
            [(length, each) for length in range(longest + 1) for each in part.layouts(length) or ()]
            for part in self.parts.values()
        )
        return [
            partial(case, each) for each in product(*choices) if max(n for n, _ in each) == longest
        ]

    def _each(self, scope: Callable[[Domain[Any]], str]) -> str:
        kinds: dict[str, list[str]] = {}
        for name, part in self.parts.items():
            kinds.setdefault(scope(part), []).append(name)
        if len(kinds) == 1:
            return next(iter(kinds))
        return listed(f"{kind} for {listed(names)}" for kind, names in kinds.items())

    @property
    def sampled_scope(self) -> str:
        return self._each(lambda part: part.sampled_scope)

    def grown_scope(self, largest: int, most: int) -> str:
        return self._each(lambda part: part.grown_scope(largest, most))

    def layouts_scope(self, longest: int) -> str:
        return self._each(lambda part: part.layouts_scope(longest))

    def scope_up_to(self, size: int) -> str:
        kinds = self._each(lambda part: part.scope_up_to(size))
        if len(self.parts) == 1:
            return kinds
        return f"{kinds}, with {listed(self.parts)} totalling up to {size + self.size_offset:,}"


def _lazy_product(choices: list[Callable[[], Any]]) -> Iterator[tuple[Any, ...]]:
    """`itertools.product` would first list each part, and one may have millions of cases."""
    if not choices:
        yield ()
    elif all(any(True for _ in cases()) for cases in choices[1:]):
        yield from ((first, *rest) for first in choices[0]() for rest in _lazy_product(choices[1:]))
