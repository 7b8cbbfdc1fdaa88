"""A domain: what a claim is about, how to sample it, and how to list it by size."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, islice
from typing import Any, ClassVar, Generic, Self, TypeVar

from hypothesis import strategies as st

from ...errors import InputError
from ...games import Game
from ...games.words import counted
from ..answers import UnmetError
from ..settings import Bound, Effort
from .variation import Scale

Case = TypeVar("Case")
_PER_EFFORT = ("up_to", "symbolic_up_to", "samples", "steps")
_OPTIONAL = (
    *(
        "up_to",
        "symbolic_up_to",
        "steps",
        "players",
        "sampled_leaves",
        "sampled_size",
        "sampled_side",
    ),
    *(
        "max_leaves",
        "max_size",
        "max_side",
        "max_heaps",
        "max_length",
        "max_nodes",
        "sampled_length",
    ),
)

Template = Callable[[Sequence[Fraction]], Any]
"""Makes a case from one number for each unknown."""

NewUnknown = Callable[[int | None, int | None], int]
"""Gives an unknown integer, from its least and its greatest value if it has them."""

Layout = Callable[[NewUnknown], Any]
"""Makes a case whose integers are unknown."""


@dataclass(frozen=True)
class Templates:
    """A domain's cases with their payoffs left open.

    For a size, `unknowns` gives their number and the groups of them that must all differ.
    """

    of_size: Callable[[int], Iterable[Template]]
    unknowns: Callable[[int], tuple[int, list[range]]]
    scope: Callable[[int], str]
    largest_size: Callable[[Effort], int]
    integers: bool = False


class Domain(ABC, Generic[Case]):
    """A strategy whose numbers can pass ±99 draws them with `integers_between`."""

    unit: ClassVar[tuple[str, str] | None] = None
    """What size counts, in the singular and the plural."""

    default_up_to: ClassVar[Bound]
    enumerated_scope: ClassVar[str]
    """With `{size}` for the largest size as a number, or `{size_text}` for it with its unit."""

    worth_sampling: ClassVar[bool] = True
    places_per_shard: ClassVar[int] = 5000
    up_to: Bound | None = None

    is_listed = True
    grows = False
    """Whether it has `varied`, and so can be searched."""
    has_named_parts = True
    """Whether a case that is a dict stands for several arguments."""
    share_for_numbers = 0.6
    """Of a search's work on growth. The rest goes on more heaps, leaves or items."""
    steps_per_case = 5
    """What it costs to list one."""
    size_offset = 0
    """What a reader would add to a size, which counts from the domain's simplest case."""

    @property
    def size_limit(self) -> int | None:
        """The largest size that a claim over this domain is about, if there is one."""
        return None

    @property
    def brute_force(self) -> bool:
        """Whether claims over this domain try every profile, which only small games allow."""
        return False

    @property
    def has_fixed_bound(self) -> bool:
        return self.up_to is not None

    @property
    def strategy_key(self) -> str:
        """Among the built-in claims, it is equal only for domains that draw the same samples."""
        return f"{type(self).__name__}: {self.sampled_scope}"

    @abstractmethod
    def strategy(self) -> st.SearchStrategy[Case]: ...

    @abstractmethod
    def cases(self, size: int) -> Iterable[Case]:
        """Every case of exactly this size within the enumerated scope, always in one order."""

    def places(self, size: int) -> int:
        """The length of the list that shards cut up. A place may stand for several cases."""
        return sum(1 for _ in self.cases(size))

    def has_more_places(self, size: int, most: int) -> bool:
        """False if only listing them would tell."""
        return False

    def cases_between(self, size: int, start: int, stop: int | None) -> Iterable[Case]:
        return islice(self.cases(size), start, stop)

    def size(self, case: Any) -> int:
        return len(case)

    @property
    @abstractmethod
    def sampled_scope(self) -> str: ...

    def scope_up_to(self, size: int) -> str:
        return self.enumerated_scope.format(size=size, size_text=self.size_text(size))

    def at(self, effort: Effort) -> Self:
        """The domain to enumerate at this effort."""
        return self

    def largest_size(self, effort: Effort) -> int:
        return self.default_size(effort) if self.up_to is None else effort.bound(self.up_to)

    def default_size(self, effort: Effort) -> int:
        return effort.bound(self.default_up_to)

    def size_text(self, size: int) -> str:
        return counted(size, *self.unit) if self.unit else f"size {size:,}"

    def templates(self) -> Templates | None:
        """None if the cases have no payoffs to leave open."""
        return None

    def layouts(self, longest: int) -> list[Layout] | None:
        """Those whose longest list has this length. None unless cases are made of integers."""
        return None

    def layouts_scope(self, longest: int) -> str:
        return self.sampled_scope

    def simplest(self) -> Case:
        return next(case for size in count() for case in self.cases(size))

    def contains(self, case: Any) -> bool:
        """False if that cannot be told."""
        return False

    def varied(self, case: Case, scale: Scale) -> Case:
        """Another case like this one, within the scale if this one is."""
        return case

    def smaller(self, case: Case) -> Iterable[Case]:
        """Cases to shrink this one to, the boldest first. Some may be outside the domain."""
        return ()

    def grown_scope(self, largest: int, most: int) -> str:
        """What `varied` gives at this scale."""
        return self.sampled_scope

    def for_one_call(self, case: Case) -> Case:
        """A copy, if a predicate could change the case."""
        return case

    def cases_from(self, game: Game) -> Iterable[Case]:
        """The cases that a user's game gives. Raises UnmetError, with the reason, if none."""
        raise UnmetError("it is not about game trees in general")


def integers_between(low: int, high: int) -> st.SearchStrategy[int]:
    """Made of small draws. Into a draw that allows more than ±99, Hypothesis mixes constants from
    whatever modules are loaded, and a seed would then not reproduce a run.
    """
    if low > -100 and high < 100:
        return st.integers(low, high)

    most = (high - low).bit_length() // 6 + 1
    lengths = st.integers(0, 9).map(lambda tenths: max(1, min(most, -(-most * tenths // 6))))
    numbers = lengths.flatmap(with_digits).map(lambda number: low + number % (high - low + 1))
    return st.integers(0, 19).flatmap(lambda roll: st.just(high) if roll == 19 else numbers)


def with_digits(length: int) -> st.SearchStrategy[int]:
    """Natural numbers of so many base-64 digits."""
    digits = st.tuples(*[st.integers(0, 63)] * length)
    return digits.map(lambda ds: sum(digit * 64**place for place, digit in enumerate(ds)))


def require_at_least(least: int, **options: object) -> None:
    for name, value in options.items():
        per_effort = name in _PER_EFFORT and isinstance(value, tuple) and len(value) == len(Effort)
        for number in value if per_effort and isinstance(value, tuple) else [value]:
            may_be_left_out = name in _OPTIONAL and value is None
            if not may_be_left_out and (type(number) is not int or number < least):
                three = ", or three for the efforts" * (name in _PER_EFFORT)
                raise InputError(
                    f"{name}= must be a whole number of at least {least}{three}, not {value!r}"
                )


def compositions(total: int, parts: int, least: int = 0) -> Iterator[tuple[int, ...]]:
    """Every way to write the total as an ordered sum of so many parts."""
    if parts == 0:
        if total == 0:
            yield ()
        return
    firsts = range(least, total + 1) if parts > 1 else [total] * (total >= least)
    for first in firsts:
        for rest in compositions(total - first, parts - 1, least):
            yield first, *rest


def rough_text(number: int) -> str:
    """A bound in a scope. Large ones are powers of two."""
    return (
        f"{number:,}"
        if abs(number) < 10**7 or number.bit_count() > 1
        else f"{'-' * (number < 0)}2^{number.bit_length() - 1}"
    )
