"""What every kind of question provides."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, NamedTuple, Self

from ...reporting.pages.blocks import Block, Inline, Math, Paragraph


class Wrong(Exception):
    """The answer was understood, and is wrong. The message says why."""


class Undecided(Exception):
    """The answer could be neither confirmed nor refuted."""


class Part(NamedTuple):
    """`check` returns if the answer is right. It raises InputError if it cannot read it."""

    asks: str
    form: str
    check: Callable[[str], None]


class Worked(NamedTuple):
    """One right answer, as a student would type it, and how to find it."""

    answer: str
    working: Sequence[Block]


@dataclass(frozen=True)
class Question(ABC):
    """Its fields are what a sheet's file stores, so they hold the question and never an answer."""

    kind: ClassVar[str]
    title: ClassVar[str]

    @classmethod
    @abstractmethod
    def generate(cls, random: Random) -> Self: ...

    @abstractmethod
    def setting(self) -> list[Block]:
        """What is said and shown before the parts."""

    @abstractmethod
    def parts(self) -> list[Part]: ...

    @abstractmethod
    def worked(self) -> list[Worked]:
        """One for each part."""

    def aid(self, part: int) -> list[Block]:
        """What the worksheet shows under a part, counted from 0."""
        return []


def prose(text: str) -> list[Inline]:
    """Our own words, with mathematics between dollar signs. Not for anyone's name."""
    typeset = re.sub(r"\b([PN])-", "\\1\u2011", text.replace("'", "’"))
    pieces = re.split(r"\$(.*?)\$", typeset)
    return [Math(piece) if place % 2 else piece for place, piece in enumerate(pieces) if piece]


def paragraph(text: str) -> Paragraph:
    return Paragraph(prose(text))


def numbers_text(numbers: Sequence[int]) -> str:
    return f"({', '.join(map(str, numbers))})"
