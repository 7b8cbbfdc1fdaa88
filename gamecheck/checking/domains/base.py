"""A domain: what a claim is about, how to sample it, and how to list it by size."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from typing import Any, ClassVar, Generic, Self, TypeVar

from hypothesis import strategies as st

from ...errors import InputError
from ...games import Game
from ...games.words import counted, listed
from ..answers import UnmetError
from ..settings import Bound, Effort

Case = TypeVar("Case")
_PER_EFFORT = ("up_to", "symbolic_up_to", "samples")
_OPTIONAL = (
    *("up_to", "symbolic_up_to", "players", "sampled_leaves"),
    *("max_leaves", "max_size", "max_side"),
)

Template = Callable[[Sequence[Fraction]], Any]
"""Makes a case from one number for each unknown."""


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

    @property
    def size_limit(self) -> int | None:
        """The largest size that a claim over this domain is about, if there is one."""
        return None

    @property
    def brute_force(self) -> bool:
        """Whether claims over this domain try every profile, which only small games allow."""
        return False

    @abstractmethod
    def strategy(self) -> st.SearchStrategy[Case]: ...

    @abstractmethod
    def cases(self, size: int) -> Iterable[Case]:
        """Every case of exactly this size within the enumerated scope, always in one order."""

    def places(self, size: int) -> int:
        """The length of the list that shards cut up. A place may stand for several cases."""
        return sum(1 for _ in self.cases(size))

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


class Several(Domain[dict[str, Any]]):
    """Named values, each from a domain of its own. The size is the sum of theirs."""

    def __init__(self, *, up_to: Bound | None = None, **parts: Domain[Any]) -> None:
        self.parts, self.up_to = parts, up_to

    def strategy(self) -> st.SearchStrategy[dict[str, Any]]:
        values = st.tuples(*(part.strategy() for part in self.parts.values()))
        return values.map(lambda drawn: dict(zip(self.parts, drawn, strict=True)))

    def cases(self, size: int) -> Iterator[dict[str, Any]]:
        for sizes in compositions(size, len(self.parts)):
            choices = (part.cases(n) for part, n in zip(self.parts.values(), sizes, strict=True))
            for values in product(*choices):
                yield dict(zip(self.parts, values, strict=True))

    def size(self, case: dict[str, Any]) -> int:
        return sum(part.size(case[name]) for name, part in self.parts.items())

    def size_text(self, size: int) -> str:
        return f"a total of {size:,}"

    @property
    def size_limit(self) -> int | None:
        limits = (part.size_limit for part in self.parts.values())
        return min((limit for limit in limits if limit is not None), default=None)

    def default_size(self, effort: Effort) -> int:
        return min(part.largest_size(effort) for part in self.parts.values())

    @property
    def sampled_scope(self) -> str:
        return listed(dict.fromkeys(part.sampled_scope for part in self.parts.values()))

    def scope_up_to(self, size: int) -> str:
        kinds = listed(dict.fromkeys(part.scope_up_to(size) for part in self.parts.values()))
        return f"{kinds} in total, as {listed(self.parts)}" if len(self.parts) > 1 else kinds
