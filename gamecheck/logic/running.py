"""Runs definitions on concrete values.

A datatype's value is a tuple of its constructor's name and its fields, such as
`("cons", 3, ("nil",))`, and a Map is a Python function.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Any, NoReturn

from . import kernel
from .formulas import Expr
from .kernel import BOOL, INT, REAL, Term
from .vocabulary import KERNEL, short

Search = Mapping[str, Callable[..., Iterable[Any]]]
Call = tuple[str, tuple[Any, ...]]

_DEEPEST = 100_000

_DEEPEST_SOURCE = 15
"""Python's parser refuses deep nesting, so anything deeper becomes a function of its own."""

_SOURCES = {
    "not": "not {}",
    "=>": "not {} or {}",
    "ite": "{1} if {0} else {2}",
    "=": "{} == {}",
    "<": "{} < {}",
    "<=": "{} <= {}",
    "+": "{} + {}",
    "-": "{} - {}",
    "*": "{} * {}",
    "/": "{} / _divisor({})",
    "div": "_quotient({}, _divisor({}))",
    "mod": "{} % abs(_divisor({}))",
    "to_real": "Fraction({})",
    "select": "{}({})",
    "store": "m.store({}, {}, {})",
}
_READERS: dict[kernel.Sort, Callable[[str], Any]] = {BOOL: "true".__eq__, INT: int, REAL: Fraction}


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
        values = _Given(values)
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
            return _compiled(body)(self, values)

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
    """As one Python expression. No name or value of the term goes into its text."""
    constants: list[object] = []

    def named(value: object) -> str:
        constants.append(value)
        return f"c{len(constants) - 1}"

    def source(part: Term, depth: int) -> str:
        if part.kind == "variable":
            return f"v[{named(part)}]"
        if (value := _written_value(part)) is not None:
            return named(value)
        if depth > _DEEPEST_SOURCE:
            return f"{named(_compiled(part))}(m, v)"
        inner = [source(argument, depth + 1) for argument in part.arguments]
        if part.kind == "function":
            return f"({_application(KERNEL.functions[part.name], inner, named)})"
        if part.name == "=" and part.arguments[0].sort not in _READERS:
            return "_equal({}, {})".format(*inner)
        if part.name in ("and", "or"):
            return f"({f' {part.name} '.join(inner)})"
        return f"({_SOURCES[part.name].format(*inner)})"

    text = source(term, 0)
    return _maker(text, len(constants))(*constants)


@cache
def _maker(text: str, constants: int) -> Callable[..., Code]:
    """Terms that differ only in their values share one."""
    names = ", ".join(f"c{n}" for n in range(constants))
    helpers = (_equal, _divisor, _quotient, _no_field, Fraction)
    maker: Callable[..., Code] = eval(
        f"lambda {names}: lambda m, v: {text}", {f.__name__: f for f in helpers}
    )
    return maker


@cache
def _written_value(term: Term) -> Any:
    """That of a literal, or of constructors applied to literals. Otherwise None."""
    if term.kind == "literal":
        return _READERS[term.sort](term.name)
    if term.kind != "function" or KERNEL.functions[term.name].kind != "constructor":
        return None
    fields = list(map(_written_value, term.arguments))
    return None if any(field is None for field in fields) else (short(term.name), *fields)


def _application(
    function: kernel.Function, inner: list[str], named: Callable[[object], str]
) -> str:
    arguments = "".join(f"{each}, " for each in inner)
    if function.kind == "constructor":
        return f"{named(short(function.name))}, {arguments}"
    if function.kind not in ("tester", "selector"):
        return f"m.call({named(function.name)}, ({arguments}))"
    constructors = KERNEL.constructors[function.domain[0].name]
    constructor = next(c for c in constructors if function in (c.test, *c.fields))
    made = named(short(constructor.make.name))
    if function.kind == "tester":
        return f"{inner[0]}[0] == {made}"
    place = 1 + constructor.fields.index(function)
    return f"t[{place}] if (t := {inner[0]})[0] == {made} else _no_field(t, {named(function.name)})"


def _no_field(value: Any, field: str) -> NoReturn:
    raise NotRunnable(f"{value[0]} has no field {short(field)}")


def _divisor(number: Any) -> Any:
    if not number:
        raise NotRunnable("division by zero has no known value")
    return number


def _quotient(a: int, b: int) -> int:
    return (a - a % abs(b)) // b


class _Given(dict[Term, Any]):
    def __missing__(self, variable: Term) -> NoReturn:
        raise NotRunnable(f"{variable.name} has no value")


def term_for(value: Any, sort: kernel.Sort) -> Term:
    if sort in (BOOL, INT, REAL):
        return kernel.literal(Fraction(value) if sort == REAL else value)
    if sort.name not in KERNEL.constructors:
        raise NotRunnable(f"a value of sort {sort} cannot be written down")
    make = next(c.make for c in KERNEL.constructors[sort.name] if short(c.make.name) == value[0])
    return make(*map(term_for, value[1:], make.domain))
