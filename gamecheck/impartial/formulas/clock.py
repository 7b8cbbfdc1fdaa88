"""The time that is left."""

import time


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
