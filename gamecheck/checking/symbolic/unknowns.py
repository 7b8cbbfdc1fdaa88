"""A payoff that knows both its value on this run and its formula in the unknown payoffs.

Sums, multiples and comparisons keep the formula. Anything else works on the value alone, and the
trace notes that the run no longer stands for every payoff that takes its branches.
"""

import math
import operator
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from inspect import unwrap
from itertools import islice
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple

from ..._runtime.user_code import place_in_users_code
from ...games import Game, count_equilibria, induction_outcomes

Form = tuple[tuple[int, Fraction | int], ...]
"""A linear form: the coefficient of each unknown by number, and of `CONSTANT`, without zeros."""

CONSTANT = 10**9
Signs = frozenset[int]
_ANY_SIGN = frozenset([-1, 0, 1])
_MOST_BRANCHES = 300
_SAME_FOR_EVERY_PAYOFF = (type(None), str, tuple, list, float)
"""What a payoff can be compared with to no effect. A float here is infinite, or not a number."""


class Branch(NamedTuple):
    """A form had one of the signs `taken`, and could have had one of the `others`."""

    form: Form
    taken: Signs
    others: Signs


@dataclass
class Trace:
    """One run. With `integers`, the payoffs pose as Python ints."""

    integers: bool
    branches: list[Branch] = field(default_factory=list)
    loss: str = ""
    _signs: dict[Form, Signs] = field(default_factory=dict)

    def lose(self, how: str) -> None:
        self.loss = self.loss or f"it {how}{place_in_users_code()}"

    def compare(self, form: Form, sign: int, wanted: Signs) -> bool:
        answer = sign in wanted
        if form and form[0][0] != CONSTANT:
            if form[0][1] < 0:
                form, wanted = _scaled(form, -1), frozenset(-s for s in wanted)
            possible = self._signs.get(form, _ANY_SIGN)
            taken = possible & wanted if answer else possible - wanted
            if taken != possible and len(self.branches) >= _MOST_BRANCHES:
                self.lose(f"makes over {_MOST_BRANCHES} different comparisons on one small game")
            elif taken != possible:
                self._signs[form] = taken
                self.branches.append(Branch(form, taken, possible - taken))
        return answer


def _scaled(form: Form, factor: Fraction | int) -> Form:
    return tuple((unknown, c * factor) for unknown, c in form) if factor else ()


def _combined(form: Form, other: Form, sign: int) -> Form:
    total = dict(form)
    for unknown, coefficient in other:
        total[unknown] = total.get(unknown, 0) + sign * coefficient
    return tuple(sorted(entry for entry in total.items() if entry[1]))


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[["Unknown", Any], Any]:
    wanted = frozenset(sign for sign in _ANY_SIGN if compare(sign, 0))

    def method(self: "Unknown", other: Any) -> Any:
        if type(other) is float and math.isfinite(other):
            other = Fraction(other)
        if (parts := _parts(other)) is None:
            if type(other) not in _SAME_FOR_EVERY_PAYOFF:
                self.trace.lose(f"compares a payoff with a {type(other).__name__}")
            return compare(self.value, other)
        sign = (self.value > parts[1]) - (self.value < parts[1])
        return self.trace.compare(_combined(self.form, parts[0], -1), sign, wanted)

    return method


def _parts(number: object) -> tuple[Form, Fraction | int] | None:
    if type(number) is Unknown:
        return number.form, number.value
    # A subclass may compare or add in its own way.
    if type(number) is int or type(number) is bool or type(number) is Fraction:
        return ((CONSTANT, number),) if number else (), number
    return None


def _mixing(other: object) -> str:
    return f"mixes a payoff with a {type(other).__name__}"


class Disguised:
    """An unknown, whose `__class__` is that of the number it stands for."""

    __slots__ = ()


@contextmanager
def disguised_from_type(namespaces: Sequence[dict[str, Any]]) -> Iterator[None]:
    """In these modules, `type(payoff)` answers as `isinstance` does, which asks `__class__`."""

    def disguised_type(value: object, *more: Any) -> Any:
        return value.__class__ if issubclass(type(value), Disguised) else type(value, *more)

    borrowed = [namespace for namespace in namespaces if "type" not in namespace]
    try:
        for namespace in borrowed:
            namespace["type"] = disguised_type
        yield
    finally:
        for namespace in borrowed:
            namespace.pop("type", None)


_OPERATIONS = {
    "__float__": "calls float on a payoff",
    "__str__": "turns a payoff into text",
    "__format__": "turns a payoff into text",
    "__repr__": "turns a payoff into text",
}


class Unknown(Fraction, Disguised):
    """A subclass, so that Python asks it before the Fraction on its left.

    Fraction's own methods read the numerator, which is where the loss of the formula is noticed.
    """

    __slots__ = ("form", "trace", "value")
    form: Form
    trace: Trace
    value: Fraction | int

    def __new__(cls, trace: Trace, form: Form, value: Fraction | int) -> "Unknown":
        self = object.__new__(cls)
        self.trace, self.form, self.value = trace, form, value
        return self

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return int if self.trace.integers and type(self.value) is int else Fraction

    def _bare_value(self) -> Fraction | int:
        if not self.trace.loss:
            callers = [frame.f_code.co_name for frame, _ in islice(walk_stack(sys._getframe()), 4)]
            named = (_OPERATIONS[name] for name in callers if name in _OPERATIONS)
            self.trace.lose(next(named, "does more with a payoff than add, scale and compare it"))
        return self.value

    numerator = _numerator = property(lambda self: self._bare_value().numerator)
    denominator = _denominator = property(lambda self: self._bare_value().denominator)

    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __hash__(self) -> int:  # type: ignore[override]
        """All alike, so that a set compares them. It cannot match them with ordinary numbers."""
        if not self.trace.loss and not _hashed_only_among_unknowns(sys._getframe(1)):
            self.trace.lose("puts payoffs in a set, or uses them as keys")
        return 0

    def _inexact(self, apply: Callable[[Any, Any], Any], other: Any, how: str) -> Any:
        self.trace.lose(how)
        return apply(self.value, other.value if type(other) is Unknown else other)

    def __add__(self, other: Any) -> Any:
        if (parts := _parts(other)) is None:
            return self._inexact(operator.add, other, _mixing(other))
        return Unknown(self.trace, _combined(self.form, parts[0], 1), self.value + parts[1])

    def __mul__(self, other: Any) -> Any:
        if type(other) is Unknown:
            return self._inexact(operator.mul, other, "multiplies two payoffs")
        if _parts(other) is None:
            return self._inexact(operator.mul, other, _mixing(other))
        return Unknown(self.trace, _scaled(self.form, other), self.value * other)

    def __truediv__(self, other: Any) -> Any:
        if type(other) is Unknown or _parts(other) is None:
            return self._inexact(operator.truediv, other, "divides by a payoff or a float")
        if type(self.value) is int and isinstance(other, int):
            return self._inexact(operator.truediv, other, "divides integers, which gives a float")
        return self * (1 / Fraction(other))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __pos__(self) -> "Unknown":
        return self

    def __copy__(self) -> "Unknown":
        return self

    def __deepcopy__(self, _: Any) -> "Unknown":
        return self


_SELF_CONTAINED = {
    unwrap(function).__code__
    for function in (induction_outcomes, count_equilibria, vars(Game)["has_ties"].fget)
}


def _hashed_only_among_unknowns(frame: FrameType | None) -> bool:
    """These solver functions hash only their game's own payoffs, and hand out no set or dict."""
    while frame and frame.f_code not in _SELF_CONTAINED:
        frame = frame.f_back
    if frame is None:
        return False
    game = frame.f_locals[frame.f_code.co_varnames[0]]
    return all(type(payoff) is Unknown for payoffs in game.leaves.values() for payoff in payoffs)
