"""Formulas written with Python's operators. Untrusted: it only builds the kernel's terms."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from types import FrameType
from typing import NoReturn, TypeAlias, Union

from .._runtime.arguments import require
from ..errors import did_you_mean
from . import kernel
from .kernel import BOOL, INT, REAL, Term, builtin
from .printing import show
from .vocabulary import KERNEL, floor_division, short

Operand: TypeAlias = Union["Expr", bool, int, Fraction]
"""A term, or an exact Python number or truth value."""

_HIGHEST_POWER = 20
_POWERS = (
    f"an exponent must be a plain number from 1 to {_HIGHEST_POWER}. For 2**n, define a recursive"
    " function that returns If(n <= 0, 1, 2 * power(n - 1))"
)


class FormulaError(TypeError):
    """A formula was written in a way that would not mean what it seems to."""


class NeedsReading(FormulaError):
    """Python has asked of a formula what only a value can answer."""


def authors_frame() -> FrameType:
    """The nearest caller outside this package."""
    frame = sys._getframe()
    while frame.f_globals.get("__package__") == __package__ and frame.f_back:
        frame = frame.f_back
    return frame


_TIMES_NAMED = Counter[str]()


def qualified(name: str) -> str:
    """The name within the calling module, so that two files may each have a `length`.

    The modules of a built-in topic share its name. One may set `NAMESPACE` instead, to keep the
    names that are in released certificates. A user's name never meets a built-in one, whatever the
    file is called, and is new each time, so that a notebook's cell can run again.
    """
    require("name", name, str, "text")
    module = authors_frame().f_globals
    path = str(module.get("__name__", "main")).split(".")
    if path[:2] == ["gamecheck", "theorems"]:
        return f"{module.get('NAMESPACE', path[2])}.{name}"
    within = f"{re.sub('[^A-Za-z0-9]', '_', path[-1])}.{name}"
    if path[0] == "gamecheck":
        return within
    _TIMES_NAMED[within] += 1
    return f"user{_TIMES_NAMED[within]}_{within}"


@dataclass(frozen=True)
class Sort:
    """A type of the logic.

    A datatype's constructors are its attributes: `Heaps.cons(3, Heaps.nil)`.
    """

    inner: kernel.Sort

    def variable(self, name: str) -> "Expr":
        return Expr(kernel.variable(name, self.inner))

    def variables(self, names: str) -> list["Expr"]:
        return [self.variable(name) for name in names.replace(",", " ").split()]

    def __getattr__(self, name: str) -> "Expr":
        constructors = () if name.startswith("_") else KERNEL.constructors.get(self.inner.name, ())
        makers = {short(constructor.make.name): constructor.make for constructor in constructors}
        if name not in makers:
            raise AttributeError(
                f"{self.inner} has no constructor {name!r}.{did_you_mean(name, makers)}"
            )
        return _Constructor(makers[name]) if makers[name].domain else Expr(makers[name]())


Bool = Sort(BOOL)
"""The sort of formulas."""
Int = Sort(INT)
"""The sort of all integers."""
Real = Sort(REAL)
"""The sort of all real numbers."""


def sort_of(sort: Sort) -> kernel.Sort:
    if not isinstance(sort, Sort):
        raise FormulaError(f"a sort is needed here, such as Int, not {sort!r}")
    return sort.inner


def Map(key: Sort, value: Sort) -> Sort:
    """All functions from keys to values. Read one with `table[key]`."""
    return Sort(kernel.Sort("Map", (sort_of(key), sort_of(value))))


def abstract_sort(name: str) -> Sort:
    """Stands for any set, in a theorem that an Interpretation can later specialise."""
    return Sort(KERNEL.abstract_sort(qualified(name)))


Constructors = Mapping[str, Mapping[str, Sort | str]]


def datatypes(**family: Constructors) -> list[Sort]:
    """Mutually recursive datatypes. A field of one of these sorts gives the sort's name."""
    full = {name: qualified(name) for name in family}

    def field_sort(sort: Sort | str) -> kernel.Sort:
        return sort.inner if isinstance(sort, Sort) else kernel.Sort(full.get(sort, sort))

    KERNEL.datatypes(
        {
            full[name]: {
                f"{full[name]}.{made}": {
                    f"{full[name]}.{f}": field_sort(s) for f, s in fields.items()
                }
                for made, fields in constructors.items()
            }
            for name, constructors in family.items()
        }
    )
    return [Sort(kernel.Sort(name)) for name in full.values()]


def datatype(name: str, /, **constructors: Mapping[str, Sort | str]) -> Sort:
    """A recursive datatype, as in `datatype("Heaps", nil={}, cons={"head": Int, "tail":
    "Heaps"})`.
    """
    require("name", name, str, "text")
    return datatypes(**{name: constructors})[0]


def term_of(value: object, sort: kernel.Sort | None = None) -> Term:
    """An integer becomes a real where a real is wanted."""
    if isinstance(value, float):
        raise FormulaError(f"{value} is a float, which is not exact; write Fraction(1, 3) for 1/3")
    if isinstance(value, Expr):
        term = value.term
        return builtin("to_real", term) if (term.sort, sort) == (INT, REAL) else term
    if isinstance(value, bool | int | Fraction):
        return kernel.literal(Fraction(value) if type(value) is int and sort == REAL else value)
    raise FormulaError(f"{value!r} cannot be part of a formula")


def formula_of(value: object) -> Term:
    """A bare True or False is refused: it is what Python leaves of a comparison of non-formulas."""
    if isinstance(value, bool):
        raise FormulaError(
            f"Python has already turned this formula into {value}. Compare formulas one at a time,"
            " not in tuples or lists; for a constant, write TRUE or FALSE"
        )
    if (term := term_of(value)).sort != BOOL:
        raise FormulaError(f"a formula is needed here, not a term of sort {term.sort}")
    return term


def _alike(left: object, right: object) -> tuple[Term, Term]:
    sort = REAL if REAL in (term_of(left).sort, term_of(right).sort) else None
    return term_of(left, sort), term_of(right, sort)


def _operator(name: str, *, flipped: bool = False) -> Callable[["Expr", Operand], "Expr"]:
    def apply(left: "Expr", right: Operand) -> "Expr":
        return Expr(builtin(name, *(_alike(right, left) if flipped else _alike(left, right))))

    return apply


def _instead(advice: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise NeedsReading(advice)

    return refuse


def floored(name: str, left: Operand, right: Operand) -> "Expr":
    return Expr(floor_division(name, term_of(left), term_of(right)))


class Expr:
    """A term or a formula. A datatype's value has its fields, and `is_…` for each constructor."""

    __slots__ = ("term",)

    def __init__(self, term: Term) -> None:
        self.term = term

    def __bool__(self) -> NoReturn:
        raise NeedsReading(
            "Python's and, or, not, if, in, min, max and chained comparisons cannot look inside a"
            " formula. Write And(a, b), Or(a, b), Not(a) or If(c, a, b); for 0 <= x < 9, write"
            " And(0 <= x, x < 9)"
        )

    def __iter__(self) -> NoReturn:
        raise NeedsReading("a formula cannot be looped over; define a recursive function")

    def __len__(self) -> NoReturn:
        raise NeedsReading("a formula has no length; define a recursive function")

    def __repr__(self) -> str:
        return show(self.term)

    def __hash__(self) -> int:
        return hash(self.term)

    def __eq__(self, other: Operand) -> "Expr":  # type: ignore[override]
        return Expr(builtin("=", *_alike(self, other)))

    def __ne__(self, other: Operand) -> "Expr":  # type: ignore[override]
        return Not(self == other)

    __lt__, __gt__ = _operator("<"), _operator("<", flipped=True)
    __le__, __ge__ = _operator("<="), _operator("<=", flipped=True)
    __add__, __radd__ = _operator("+"), _operator("+", flipped=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", flipped=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", flipped=True)

    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = __invert__ = _instead(
        "a formula has no &, |, ^ or ~. Write And(a, b), Or(a, b) or Not(a); an operation on bits"
        " needs a recursive definition"
    )
    __rpow__ = __lshift__ = __rlshift__ = __rshift__ = _instead(_POWERS)
    __abs__ = _instead("write If(x < 0, -x, x) for abs(x)")

    def __pow__(self, exponent: int) -> "Expr":
        if type(exponent) is not int or not 1 <= exponent <= _HIGHEST_POWER:
            raise NeedsReading(_POWERS)
        return reduce(Expr.__mul__, [self] * exponent)

    def __neg__(self) -> "Expr":
        return 0 - self

    def __floordiv__(self, other: Operand) -> "Expr":
        return floored("div", self, other)

    def __rfloordiv__(self, other: Operand) -> "Expr":
        return floored("div", other, self)

    def __mod__(self, other: Operand) -> "Expr":
        return floored("mod", self, other)

    def __rmod__(self, other: Operand) -> "Expr":
        return floored("mod", other, self)

    def __truediv__(self, other: Operand) -> "Expr":
        return Expr(builtin("/", term_of(self, REAL), term_of(other, REAL)))

    def __rtruediv__(self, other: Operand) -> "Expr":
        return Expr(builtin("/", term_of(other, REAL), term_of(self, REAL)))

    def __getitem__(self, key: Operand) -> "Expr":
        key_sort = next(iter(self.term.sort.arguments), None)
        return Expr(builtin("select", self.term, term_of(key, key_sort)))

    def __call__(self, *_: Operand) -> "Expr":
        raise FormulaError(f"{self} is a value, not a function")

    def __getattr__(self, name: str) -> "Expr":
        if name.startswith("_"):
            raise AttributeError(name)
        parts = {}
        for constructor in KERNEL.constructors.get(self.term.sort.name, ()):
            parts[f"is_{short(constructor.make.name)}"] = constructor.test
            parts |= {short(field.name): field for field in constructor.fields}
        if name not in parts:
            raise AttributeError(
                f"{self.term.sort} has no field {name!r}.{did_you_mean(name, parts)}"
            )
        return Expr(parts[name](self.term))


class _Constructor(Expr):
    """An Expr only so that type checkers accept both `Heaps.nil` and `Heaps.cons(…)`."""

    __slots__ = ("_function",)

    def __init__(self, function: kernel.Function) -> None:
        self._function = function

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{short(self._function.name)} needs its fields as arguments")

    def __call__(self, *arguments: Operand) -> Expr:
        return applied(self._function, arguments)


def applied(function: kernel.Function, arguments: tuple[Operand, ...]) -> Expr:
    sorts = function.domain if len(arguments) == len(function.domain) else [None] * len(arguments)
    return Expr(function(*map(term_of, arguments, sorts)))


@dataclass(frozen=True)
class Function:
    inner: kernel.Function

    def __call__(self, *arguments: Operand) -> Expr:
        return applied(self.inner, arguments)


def abstract_function(name: str, *domain: Sort, returns: Sort) -> Function:
    """Stands for any function, in a theorem that an Interpretation can later specialise."""
    sorts = list(map(sort_of, domain))
    return Function(KERNEL.declare(qualified(name), sorts, sort_of(returns), abstract=True))


def constant(value: bool | int | Fraction) -> Expr:
    """A Python number or truth value as a term."""
    return Expr(term_of(value))


TRUE = constant(True)
"""The formula that always holds."""
FALSE = constant(False)
"""The formula that never holds."""


def And(*formulas: Expr) -> Expr:
    """All of the formulas hold."""
    return Expr(kernel.connect("and", list(map(formula_of, formulas))))


def Or(*formulas: Expr) -> Expr:
    """At least one of the formulas holds."""
    return Expr(kernel.connect("or", list(map(formula_of, formulas))))


def Not(formula: Expr) -> Expr:
    """The formula fails."""
    return Expr(builtin("not", formula_of(formula)))


def Implies(condition: Expr, consequence: Expr) -> Expr:
    """The consequence holds wherever the condition does."""
    return Expr(builtin("=>", formula_of(condition), formula_of(consequence)))


def If(condition: Expr, then: Operand, otherwise: Operand) -> Expr:
    """`then` where the condition holds, and else `otherwise`."""
    return Expr(builtin("ite", formula_of(condition), *_alike(then, otherwise)))


def updated(table: Expr, key: Operand, value: Operand) -> Expr:
    """The map with one value changed."""
    sorts: Iterable[kernel.Sort | None] = term_of(table).sort.arguments or (None, None)
    return Expr(builtin("store", term_of(table), *map(term_of, (key, value), sorts)))
