"""How hard to check."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from ..games import Game

T = TypeVar("T")
PerEffort = tuple[T, T, T]
"""A value each for quick, standard and deep effort."""

Bound = int | PerEffort[int]


class Effort(StrEnum):
    QUICK = "quick"
    STANDARD = "standard"
    DEEP = "deep"

    def pick(self, values: PerEffort[T]) -> T:
        return values[list(Effort).index(self)]

    def bound(self, bound: Bound) -> int:
        return bound if isinstance(bound, int) else self.pick(bound)


@dataclass(frozen=True)
class Settings:
    """With `games`, pairs of a file name and its game, claims are checked on those alone.

    With `methods`, only those are used. With a `budget`, in seconds, sweeps grow until it is spent.
    `is_proved` says that the kernel has proved the predicate of the claim at hand.
    """

    effort: Effort = Effort.STANDARD
    seed: int = 0
    time_limit: float | None = None
    games: tuple[tuple[str, Game], ...] = ()
    methods: tuple[str, ...] = ()
    budget: float | None = None
    rescale: bool = False
    is_proved: bool = False

    @property
    def waits_for_a_proof(self) -> bool:
        return self.effort is Effort.STANDARD

    @property
    def effort_of_growth(self) -> Effort:
        """After a proof, the long searches only guard against a misreading, so they are short."""
        return Effort.QUICK if self.is_proved and self.waits_for_a_proof else self.effort

    @property
    def seconds_per_check(self) -> float:
        return self.effort.pick((120, 300, 3600)) if self.time_limit is None else self.time_limit
