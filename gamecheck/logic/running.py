"""Runs definitions on concrete values.

A datatype's value is a tuple of its constructor's name and its fields, such as
`("cons", 3, ("nil",))`, and a Map is a Python function.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Any

from . import kernel
from .formulas import Expr
from .kernel import BOOL, INT, REAL, Term
from .vocabulary import KERNEL, short

Search = Mapping[str, Callable[..., Iterable[Any]]]
Call = tuple[str, tuple[Any, ...]]

_DEEPEST = 100_000

_STRICT: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "=": lambda a, b: _equal(a, b),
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
}


class NotRunnable(Exception):
    """The value is not determined, or would take an unbounded search."""


def _equal(a: Any, b: Any) -> bool:
    pairs = [(a, b)]
    while pairs:
        a, b = pairs.pop()
        if a is not b and callable(a):
            raise NotRunnable("two maps cannot be compared by running them")
        if isinstance(a, tuple) and a[0] == b[0]:
            pairs += zip(a[:0:-1], b[:0:-1], strict=True)
        elif isinstance(a, tuple) or a != b:
            return False
    return True


Values = Mapping[Term, Any]
Code = Callable[["Machine", Values], Any]


class Machine:
    """`search` gives, for each quantified definition by name, a function from its arguments to the
    values that its bound variables need try. `calls` remembers every call with its result.
    """

    def __init__(self, search: Search | None = None, most_calls: int | None = None) -> None:
        self.search, self.most_calls = search or {}, most_calls
        self.calls: dict[Call, Any] = {}
        self._running = False
        self._interrupted: list[Call] = []
        # A map is known by its identity, so a call that starts again must meet the same ones.
        self._stored: dict[tuple[Any, ...], Callable[[Any], Any]] = {}
        self._untried: dict[Call, Iterator[Any]] = {}

    def value(self, term: Term, values: Values) -> Any:
        if self._running:
            return _compiled(term)(self, values)
        self._running = True
        try:
            return self._at_any_depth(term, values)
        finally:
            self._running = False

    def _at_any_depth(self, term: Term, values: Values) -> Any:
        """When Python's stack is full, the calls on it start again, innermost first. Each then
        finds the result of the one inside it remembered.
        """
        waiting: list[Call] = []
        deepest = self.most_calls or _DEEPEST
        while len(waiting) <= deepest:
            self._interrupted.clear()
            try:
                while waiting:
                    self.call(*waiting[-1])
                    waiting.pop()
                return _compiled(term)(self, values)
            except RecursionError:
                inner = self._interrupted[:-1] if waiting else self._interrupted
                if not inner:
                    raise NotRunnable("a term or a value is nested too deeply") from None
                waiting += reversed(inner)
        raise NotRunnable(f"it takes more than {deepest:,} calls, one inside another")

    def call(self, name: str, arguments: tuple[Any, ...]) -> Any:
        if (result := self.calls.get((name, arguments))) is None:
            if self.most_calls is not None and len(self.calls) >= self.most_calls:
                raise NotRunnable(f"it takes more than {self.most_calls:,} calls")
            try:
                result = self.calls[name, arguments] = self._unfolded(name, arguments)
            except RecursionError:
                self._interrupted.append((name, arguments))
                raise
        return result

    def store(self, table: Callable[[Any], Any], key: Any, value: Any) -> Callable[[Any], Any]:
        return self._stored.setdefault(
            (table, key, value), lambda at: value if _equal(at, key) else table(at)
        )

    def _unfolded(self, name: str, arguments: tuple[Any, ...]) -> Any:
        if name not in KERNEL.definitions:
            raise NotRunnable(f"{short(name)} has no definition to run")
        _, parameters, body, binder, bound, _ = KERNEL.definitions[name]
        values = dict(zip(parameters, arguments, strict=True))
        if not binder:
            return self.value(body, values)

        def at(*chosen: Any) -> Any:
            chosen = tuple(self.value(x.term, {}) if isinstance(x, Expr) else x for x in chosen)
            return self.value(body, values | dict(zip(bound, chosen, strict=True)))

        if binder == "map":
            return at
        if name not in self.search:
            raise NotRunnable(f"{short(name)} has a quantifier, so it needs values to search")
        deciding = binder == "exists"
        untried = self._untried.pop((name, arguments), None) or iter(self.search[name](*arguments))
        for chosen in untried:
            try:
                if bool(at(*chosen) if len(bound) > 1 else at(chosen)) is deciding:
                    return deciding
            except RecursionError:
                self._untried[name, arguments] = chain([chosen], untried)
                raise
        return not deciding


@cache
def _compiled(term: Term) -> Code:
    """Each term is looked at once, however often it is run."""
    if term.kind == "variable":

        def look_up(_: Machine, values: Values) -> Any:
            if term not in values:
                raise NotRunnable(f"{term.name} has no value")
            return values[term]

        return look_up
    if term.kind == "literal":
        readers: dict[kernel.Sort, Callable[[str], Any]] = {
            BOOL: "true".__eq__,
            INT: int,
            REAL: Fraction,
        }
        constant = readers[term.sort](term.name)
        return lambda _, __: constant
    parts = [_compiled(argument) for argument in term.arguments]
    if term.kind == "function":
        return _application(KERNEL.functions[term.name], parts)
    match term.name, parts:
        case "and", _:
            return lambda m, values: all(part(m, values) for part in parts)
        case "or", _:
            return lambda m, values: any(part(m, values) for part in parts)
        case "=>", [condition, then]:
            return lambda m, values: not condition(m, values) or then(m, values)
        case "ite", [condition, then, otherwise]:
            return lambda m, values: (then if condition(m, values) else otherwise)(m, values)
        case "store", _:
            return lambda m, values: m.store(*[part(m, values) for part in parts])
    operation = _STRICT[term.name]

    def apply(machine: Machine, values: Values) -> Any:
        try:
            return operation(*[part(machine, values) for part in parts])
        except ZeroDivisionError:
            raise NotRunnable("division by zero has no known value") from None

    return apply


def _application(function: kernel.Function, parts: list[Code]) -> Code:
    if function.kind == "constructor":
        made = short(function.name)
        return lambda m, values: (made, *[part(m, values) for part in parts])
    if function.kind not in ("tester", "selector"):
        return lambda m, values: m.call(function.name, tuple([part(m, values) for part in parts]))
    (subject,), constructors = parts, KERNEL.constructors[function.domain[0].name]
    constructor = next(c for c in constructors if function in (c.test, *c.fields))
    made = short(constructor.make.name)
    if function.kind == "tester":
        return lambda m, values: subject(m, values)[0] == made
    place = 1 + constructor.fields.index(function)

    def field(machine: Machine, values: Values) -> Any:
        value = subject(machine, values)
        if value[0] != made:
            raise NotRunnable(f"{value[0]} has no field {short(function.name)}")
        return value[place]

    return field


def term_for(value: Any, sort: kernel.Sort) -> Term:
    if sort in (BOOL, INT, REAL):
        return kernel.literal(Fraction(value) if sort == REAL else value)
    if sort.name not in KERNEL.constructors:
        raise NotRunnable(f"a value of sort {sort} cannot be written down")
    make = next(c.make for c in KERNEL.constructors[sort.name] if short(c.make.name) == value[0])
    return make(*map(term_for, value[1:], make.domain))
