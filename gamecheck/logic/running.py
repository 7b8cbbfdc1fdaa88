"""Runs definitions on concrete values.

A datatype's value is a tuple of its constructor's name and its fields, such as
`("cons", 3, ("nil",))`, and a Map is a Python function.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from . import kernel
from .formulas import KERNEL, Expr, short
from .kernel import BOOL, INT, REAL, Term

Search = Mapping[str, Callable[..., Iterable[Any]]]

_STRICT: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "<": operator.lt,
    "<=": operator.le,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "div": lambda a, b: (a - a % abs(b)) // b,
    "mod": lambda a, b: a % abs(b),
    "to_real": Fraction,
    "select": lambda table, key: table(key),
    "store": lambda table, key, value: lambda at: value if _equal(at, key) else table(at),
}


class NotRunnable(Exception):
    """The value is not determined, or would take an unbounded search."""


def _equal(a: Any, b: Any) -> bool:
    if a is not b and callable(a):
        raise NotRunnable("two maps cannot be compared by running them")
    if isinstance(a, tuple):
        return a[0] == b[0] and all(map(_equal, a[1:], b[1:]))
    return bool(a == b)


class Machine:
    """`search` gives, for each quantified definition by name, a function from its arguments to the
    values that its bound variables need try. `calls` remembers every call with its result.
    """

    def __init__(self, search: Search | None = None, most_calls: int | None = None) -> None:
        self.search, self.most_calls = search or {}, most_calls
        self.calls: dict[tuple[str, tuple[Any, ...]], Any] = {}

    def value(self, term: Term, values: Mapping[Term, Any]) -> Any:
        if term.kind == "variable":
            if term not in values:
                raise NotRunnable(f"{term.name} has no value")
            return values[term]
        if term.kind == "literal":
            if term.sort == BOOL:
                return term.name == "true"
            return int(term.name) if term.sort == INT else Fraction(term.name)
        arguments = (self.value(argument, values) for argument in term.arguments)
        if term.kind == "function":
            return self.call(term.name, tuple(arguments))
        match term.name:
            case "and":
                return all(arguments)
            case "or":
                return any(arguments)
            case "=>":
                return not next(arguments) or next(arguments)
            case "ite":
                return self.value(term.arguments[1 if next(arguments) else 2], values)
            case "=":
                return _equal(*arguments)
        try:
            return _STRICT[term.name](*arguments)
        except ZeroDivisionError:
            raise NotRunnable("division by zero has no known value") from None

    def call(self, name: str, arguments: tuple[Any, ...]) -> Any:
        function = KERNEL.functions[name]
        if function.kind == "constructor":
            return (short(name), *arguments)
        if function.kind in ("tester", "selector"):
            made, *fields = arguments[0]
            constructor = _constructor_named(made, function.domain[0])
            if function.kind == "tester":
                return function == constructor.test
            if function not in constructor.fields:
                raise NotRunnable(f"{made} has no field {short(name)}")
            return fields[constructor.fields.index(function)]
        if (name, arguments) not in self.calls:
            if self.most_calls is not None and len(self.calls) >= self.most_calls:
                raise NotRunnable(f"it takes more than {self.most_calls} calls")
            self.calls[name, arguments] = self._unfolded(name, arguments)
        return self.calls[name, arguments]

    def _unfolded(self, name: str, arguments: tuple[Any, ...]) -> Any:
        if name not in KERNEL.definitions:
            raise NotRunnable(f"{short(name)} has no definition to run")
        _, parameters, body, binder, bound, _ = KERNEL.definitions[name]
        values = dict(zip(parameters, arguments, strict=True))

        def at(*chosen: Any) -> Any:
            chosen = tuple(self.value(x.term, {}) if isinstance(x, Expr) else x for x in chosen)
            return self.value(body, values | dict(zip(bound, chosen, strict=True)))

        if binder in ("", "map"):
            return at if binder else at()
        if name not in self.search:
            raise NotRunnable(f"{short(name)} has a quantifier, so it needs values to search")
        tried = (at(*x) if len(bound) > 1 else at(x) for x in self.search[name](*arguments))
        return any(tried) if binder == "exists" else all(tried)


def _constructor_named(name: str, sort: kernel.Sort) -> kernel.Constructor:
    return next(c for c in KERNEL.constructors[sort.name] if short(c.make.name) == name)


def term_for(value: Any, sort: kernel.Sort) -> Term:
    if sort in (BOOL, INT, REAL):
        return kernel.literal(Fraction(value) if sort == REAL else value)
    if sort.name not in KERNEL.constructors:
        raise NotRunnable(f"a value of sort {sort} cannot be written down")
    make = _constructor_named(value[0], sort).make
    return make(*map(term_for, value[1:], make.domain))
