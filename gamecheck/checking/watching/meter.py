"""What watched code reports to. Work is counted in steps, which are the same on any machine."""

import operator
import sys
import threading
from collections.abc import Callable
from fractions import Fraction
from typing import Any

Distance = int | float | Fraction
Branch = tuple[int, bool]
"""A test in the source, by number, and the way that it went."""

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
}
_NUMBERS = frozenset([int, float, Fraction])


class TooCostly(BaseException):
    """Not an Exception, so that neither a predicate nor Hypothesis mistakes it for a failure."""


class Meter:
    """A step is a call or a turn of a loop.

    `branches` has, for each branch taken, how often, how near its test came to going the other
    way, and the number that it then tested.
    """

    def __init__(self) -> None:
        self.start(sys.maxsize)

    def start(self, steps: int) -> None:
        self.left, self._thread = steps, threading.get_ident()
        self.branches: dict[Branch, list[Any]] = {}

    def tick(self) -> bool:
        self.left -= 1
        return self.left >= 0 or self.spend(0)

    def spend(self, steps: int) -> bool:
        """Work that is refused is not charged."""
        if self.left < steps and threading.get_ident() == self._thread:
            raise TooCostly
        self.left -= steps
        return True

    def compare(self, site: int, name: str, a: Any, b: Any) -> Any:
        answer = COMPARISONS[name](a, b)
        if type(answer) is bool:
            if type(a) is tuple and type(b) is tuple:
                a, b = next((pair for pair in zip(a, b, strict=False) if _differ(*pair)), (0, 0))
            is_numeric = type(a) in _NUMBERS and type(b) in _NUMBERS
            self._note((site, answer), *((_distance(a, b), a) if is_numeric else (0, 0)))
        return answer

    def test(self, site: int, value: Any) -> Any:
        if type(value) is int:
            self._note((site, value != 0), abs(value), value)
        elif type(value) is bool:
            self._note((site, value), 0, 0)
        return value

    def _note(self, branch: Branch, distance: Distance, number: Distance) -> None:
        self.left -= 1
        if (noted := self.branches.get(branch)) is None:
            self.branches[branch] = [1, distance, number]
        else:
            noted[0] += 1
            if distance < noted[1]:
                noted[1:] = distance, number


def _differ(a: Any, b: Any) -> bool:
    return type(a) in _NUMBERS and type(b) in _NUMBERS and a != b


def _distance(a: Any, b: Any) -> Distance:
    try:
        distance: Distance = abs(a - b)
    except OverflowError:
        return 0
    return distance if distance < float("inf") else 0


METER = Meter()
