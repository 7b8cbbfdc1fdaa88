"""An integer that knows both its value on this run and its formula in the unknowns.

A formula is a signed bit vector, widened by each operation so that nothing ever overflows. What has
no formula here pins the integer to its value, and that is one more branch of the path.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from inspect import unwrap
from typing import Any

import z3

from ... import games
from ..._runtime.user_code import place_in_users_code
from ..watching.meter import METER, TooCostly
from .unknowns import Disguised

_WIDEST = 1024
_MOST_BRANCHES = 400
_LARGEST_LENGTH = 10**5
_STEPS_PER_OPERATION = 10


class Path:
    """One run. `pinned` says where it first needed an exact value."""

    def __init__(
        self,
        context: z3.Context,
        bits: int,
        values: Sequence[int] = (),
        expected: Sequence[z3.BoolRef] = (),
    ) -> None:
        self._expected = expected
        self.context, self._bits, self._values = context, bits, iter(values)
        self.unknowns: list[z3.BitVecRef] = []
        self.ranges: list[z3.BoolRef] = []
        self.taken: list[z3.BoolRef] = []
        self.pinned, self.is_over = "", False
        self._known: set[int] = set()

    def unknown(self, least: int | None, most: int | None) -> Any:
        term = z3.BitVec(f"n{len(self.unknowns)}", self._bits + 1, self.context)
        edge = 2**self._bits - 1
        low, high = (
            max(-edge, -edge if least is None else least),
            min(edge, edge if most is None else most),
        )
        self.unknowns.append(term)
        self.ranges += (
            [term >= low, term <= high] if low <= high else [z3.BoolVal(False, self.context)]
        )
        return UnknownInt(self, term, next(self._values, 0))

    def branch(self, condition: z3.BoolRef, answer: bool) -> bool:
        taken = condition if answer else z3.Not(condition)
        if taken.get_id() not in self._known:
            if len(self.taken) >= _MOST_BRANCHES:
                raise TooCostly
            self._known.add(taken.get_id())
            self.taken.append(taken)
        return answer

    def pin(self, term: z3.BitVecRef, value: int) -> None:
        """It is a chain of branches: not any value that an earlier path had here, but this one."""
        self.pinned = self.pinned or f"it needs a number's exact value{place_in_users_code()}"
        for condition in self._expected[len(self.taken) :]:
            equation = condition.arg(0) if z3.is_not(condition) else condition
            others = [side for side in equation.children() if not side.eq(term)]
            if not (z3.is_eq(equation) and len(others) == 1 and z3.is_bv_value(others[0])):
                break
            if self.branch(equation, others[0].as_signed_long() == value):
                return
        self.branch(term == value, True)

    def untaken(self, first: int) -> Iterator[list[z3.BoolRef]]:
        """For each branch from the `first` on: the run until then, and then the other way."""
        for place in reversed(range(first, len(self.taken))):
            taken = self.taken[place]
            yield [*self.taken[:place], taken.arg(0) if z3.is_not(taken) else z3.Not(taken)]


def _widened(term: z3.BitVecRef, width: int) -> z3.BitVecRef:
    if width > _WIDEST:
        raise TooCostly
    return z3.SignExt(width - term.size(), term) if width > term.size() else term


def _floor_quotient(a: z3.BitVecRef, b: z3.BitVecRef) -> z3.BitVecRef:
    """Z3's `%` takes the sign of the divisor, as Python's does, but its `/` rounds towards 0."""
    return (a - a % b) / b


def _exact(
    apply: Callable[[Any, Any], Any],
    width: Callable[[int, int], int],
    formula: Callable[[Any, Any], Any] | None = None,
) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """An operator and its reflection."""

    def method(self: "UnknownInt", other: Any, is_reflected: bool = False) -> Any:
        step = -1 if is_reflected else 1
        if self.is_pinned:
            return apply(*(self.value, other)[::step])
        if (operand := self.like(other)) is None:
            return _on_the_value(apply, self, other, step)
        a, b = (self, operand)[::step]
        if (
            formula
            and type(other) is int
            and b.value > 0
            and b.value.bit_count() == 1
            and b is operand
        ):
            return a >> b.value.bit_length() - 1 if apply is operator.floordiv else a & b.value - 1
        if formula and not b:
            raise ZeroDivisionError("integer division or modulo by zero")
        return a.combined(b, apply(a.value, b.value), width, formula or apply)

    return method, lambda self, other: method(self, other, True)


def _on_the_value(apply: Callable[..., Any], number: "UnknownInt", other: Any, step: int) -> Any:
    if apply is operator.mul and isinstance(other, Sequence):
        return apply(other, number.__index__())
    return apply(*(number.pin(), other.pin() if type(other) is UnknownInt else other)[::step])


def _pinning(apply: Callable[[Any, Any], Any]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return (
        lambda self, other: _on_the_value(apply, self, other, 1),
        lambda self, other: _on_the_value(apply, self, other, -1),
    )


def _comparison(compare: Callable[[Any, Any], Any]) -> Callable[["UnknownInt", Any], Any]:
    def method(self: "UnknownInt", other: Any) -> Any:
        if (
            self.is_pinned
            or type(other) in (type(None), str, tuple, list)
            or (type(other) is float and abs(other) == float("inf"))
        ):
            return compare(self.value, other)
        if (
            operand := self.like(
                int(other) if type(other) is float and other.is_integer() else other
            )
        ) is None:
            return compare(self.pin(), other)
        a, b = self.aligned(operand, max)
        # Z3 would make `!=` a term of its own, whose negation is not that of `==`.
        if compare is operator.ne:
            return not self.path.branch(a == b, self.value == operand.value)
        return self.path.branch(compare(a, b), compare(self.value, operand.value))

    return method


def _one_more(a: int, b: int) -> int:
    return max(a, b) + 1


class UnknownInt(Disguised):
    """No subclass of int, or C code would read its value unnoticed."""

    __slots__ = ("_is_pinned", "path", "term", "value")

    def __init__(self, path: Path, term: z3.BitVecRef, value: int) -> None:
        METER.spend(_STEPS_PER_OPERATION)
        self.path, self.term, self.value = path, term, value
        self._is_pinned = False

    @property
    def is_pinned(self) -> bool:
        """It then acts as a number, so that nothing takes its formula to another run."""
        return self._is_pinned or self.path.is_over

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return int

    def like(self, other: Any) -> "UnknownInt | None":
        if type(other) is UnknownInt:
            return self.like(other.value) if other.is_pinned else other
        if type(other) is not int and type(other) is not bool:
            return None
        term = z3.BitVecVal(int(other), min(other.bit_length(), _WIDEST) + 1, self.path.context)
        return UnknownInt(self.path, term, int(other))

    def aligned(self, other: "UnknownInt", width: Callable[[int, int], int]) -> list[z3.BitVecRef]:
        bits = width(self.term.size(), other.term.size())
        return [_widened(self.term, bits), _widened(other.term, bits)]

    def combined(
        self,
        other: "UnknownInt",
        value: int,
        width: Callable[[int, int], int],
        formula: Callable[[Any, Any], Any],
    ) -> "UnknownInt":
        return UnknownInt(self.path, formula(*self.aligned(other, width)), value)

    def is_below(self, bound: int) -> z3.BoolRef:
        return _widened(self.term, max(self.term.size(), bound.bit_length() + 1)) < bound

    def pin(self) -> int:
        if not self.is_pinned:
            self._is_pinned = True
            self.path.pin(self.term, self.value)
        return self.value

    __add__, __radd__ = _exact(operator.add, _one_more)
    __sub__, __rsub__ = _exact(operator.sub, _one_more)
    __mul__, __rmul__ = _exact(operator.mul, operator.add)
    __and__, __rand__ = _exact(operator.and_, max)
    __or__, __ror__ = _exact(operator.or_, max)
    __xor__, __rxor__ = _exact(operator.xor, max)
    __mod__, __rmod__ = _exact(operator.mod, max, operator.mod)
    __floordiv__, __rfloordiv__ = _exact(
        operator.floordiv, lambda a, b: max(a, b) + 2, _floor_quotient
    )
    __truediv__, __rtruediv__ = _pinning(operator.truediv)

    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __rshift__(self, places: Any) -> "UnknownInt":
        if self.is_pinned or (amount := self.like(places)) is None or amount < 0:
            return self.pin() >> operator.index(places)  # type: ignore[return-value]
        return self.combined(amount, self.value >> amount.value, max, operator.rshift)

    def __lshift__(self, places: Any) -> Any:
        return self * (1 << operator.index(places))

    def __rrshift__(self, other: Any) -> Any:
        return other >> self.pin()

    def __rlshift__(self, other: Any) -> Any:
        return other << self.__index__()

    def __pow__(self, power: Any, modulus: Any = None) -> Any:
        if type(power) is int and 0 <= power <= 8 and modulus is None:
            return reduce(operator.mul, [self] * power, 1)
        pinned = power.__index__() if type(power) is UnknownInt else power
        return pow(self.pin(), pinned, None if modulus is None else operator.index(modulus))

    def __rpow__(self, base: Any) -> Any:
        return base ** self.__index__()

    def __neg__(self) -> Any:
        return 0 - self

    def __invert__(self) -> Any:
        return -1 - self

    def __abs__(self) -> Any:
        if self.is_pinned:
            return abs(self.value)
        term = _widened(self.term, self.term.size() + 1)
        return UnknownInt(self.path, z3.If(term < 0, -term, term), abs(self.value))

    def _counted(self, bits: Callable[[z3.BitVecRef, int], z3.BoolRef], value: int) -> Any:
        if self.is_pinned:
            return value
        term, zero = abs(self).term, z3.BitVecVal(0, _WIDEST.bit_length() + 1, self.path.context)
        total = z3.Sum([z3.If(bits(term, place), zero + 1, zero) for place in range(term.size())])
        return UnknownInt(self.path, total, value)

    def bit_length(self) -> Any:
        return self._counted(lambda term, place: term >> place != 0, self.value.bit_length())

    def bit_count(self) -> Any:
        return self._counted(
            lambda term, place: z3.Extract(place, place, term) == 1, self.value.bit_count()
        )

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __index__(self) -> int:
        """It is a length, a bound or an exponent, with which C code could run for ever."""
        if abs(self.pin()) > _LARGEST_LENGTH:
            raise TooCostly
        return self.value

    __int__ = pin

    def __float__(self) -> float:
        return float(self.pin())

    def __hash__(self) -> int:
        return hash(self.pin())

    def __repr__(self) -> str:
        return repr(self.pin())

    def __format__(self, spec: str) -> str:
        return format(self.pin(), spec)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.pin(), name)

    def __pos__(self, *_: object) -> "UnknownInt":
        return self

    __copy__ = __deepcopy__ = __floor__ = __ceil__ = __trunc__ = __pos__


@contextmanager
def nim_sums_by_xor(namespaces: Sequence[dict[str, Any]]) -> Iterator[None]:
    """The solver's own `nim_sum` would branch on every digit. `nimsum.is-xor` compares the two."""
    plain = games.nim_sum

    def nim_sum(*numbers: Any) -> Any:
        if all(isinstance(number, int) and number >= 0 for number in numbers):
            return reduce(operator.xor, numbers, 0)
        return plain(*numbers)

    places = [
        (namespace, name, value)
        for namespace in (vars(games), *namespaces)
        for name, value in namespace.items()
        if value is plain or value is unwrap(plain)
    ]
    try:
        for namespace, name, _ in places:
            namespace[name] = nim_sum
        yield
    finally:
        for namespace, name, value in places:
            namespace[name] = value
