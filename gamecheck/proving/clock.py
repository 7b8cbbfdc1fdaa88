"""The time that is left."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..logic import Lemma
from ..logic.steps import STEP_SECONDS


class OutOfBudget(Exception):
    """A stage has used up its time or its steps."""


class Clock:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def share(self, part: float) -> "Clock":
        return Clock(self.left * part)

    def check(self) -> None:
        if not self.left:
            raise OutOfBudget

    @contextmanager
    def limiting_steps(self) -> Iterator[None]:
        """A step of a proof gets no more than the time that is left."""
        self.check()
        token = STEP_SECONDS.set(self.left)
        try:
            yield
        finally:
            STEP_SECONDS.reset(token)

    def prove_in_turn(self, *lemmas: Lemma) -> None:
        for each in lemmas:
            with self.limiting_steps():
                _ = each.proof
