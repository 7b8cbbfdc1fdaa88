"""Domains cut down for claims that are slow on each case, such as those that run definitions."""

from dataclasses import dataclass

from hypothesis import strategies as st

from ...games import Game
from ..settings import Effort
from .base import Domain
from .positions import HeapPositions
from .rules import OctalCodes
from .trees import Games


class SmallPositions(HeapPositions):
    """Samples that are small enough would only repeat the enumeration."""

    worth_sampling = False


class SmallCodes(OctalCodes):
    """Samples of short codes would only repeat the enumeration."""

    worth_sampling = grows = False


@dataclass(frozen=True)
class ChosenGames(Domain[Game]):
    """Only the `chosen` games are enumerated, and the samples come from `sampled`."""

    unit = ("leaf", "leaves")

    chosen: tuple[Game, ...]
    description: str
    sampled: Games

    def cases(self, size: int) -> list[Game]:
        return [game for game in self.chosen if self.size(game) == size]

    def strategy(self) -> st.SearchStrategy[Game]:
        return self.sampled.strategy()

    def size(self, case: Game) -> int:
        return self.sampled.size(case)

    @property
    def size_limit(self) -> int:
        return max(map(self.size, self.chosen))

    def default_size(self, effort: Effort) -> int:
        return self.size_limit

    @property
    def sampled_scope(self) -> str:
        return self.sampled.sampled_scope

    def scope_up_to(self, size: int) -> str:
        if size < self.size_limit:
            return f"those of up to {self.size_text(size)} among {self.description}"
        return self.description
