"""Definitions, written as Python functions. The kernel sees each when it is first needed."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import entry_points
from typing import Any, Literal

from .._runtime.arguments import require, require_function, several
from .._runtime.user_code import blamed_on
from .._runtime.z3_calls import one_thread_at_a_time
from . import kernel
from .formulas import (
    Expr,
    FormulaError,
    NeedsReading,
    Operand,
    Sort,
    applied,
    formula_of,
    qualified,
    sort_of,
    term_of,
)
from .kernel import Proof, Term, subterms
from .printing import show
from .reasons import Instance, Premise, Reason, instantiated
from .running import Machine, NotRunnable, term_for
from .steps import StepFailed, deduce, place_of
from .vocabulary import KERNEL, short

_MOST_COMPUTED_CALLS = 1000
_ON_TERMINATION = (
    "A definition must stop on every argument. For an integer, test n <= 0, not n == 0."
)


@dataclass(frozen=True)
class Binder:
    """What `ForAll`, `Exists` and `Lambda` give.

    Allowed only as the whole body of a definition. To nest two, name the inner one.
    """

    kind: Literal["exists", "forall", "map"]
    bound: tuple[Term, ...]
    body: Operand


def Exists(bound: Expr | Sequence[Expr], body: Expr) -> Binder:
    """The body holds for some values of the bound variables."""
    return Binder("exists", _terms(bound), Expr(formula_of(body)))


def ForAll(bound: Expr | Sequence[Expr], body: Expr) -> Binder:
    """The body holds for all values of the bound variables."""
    return Binder("forall", _terms(bound), Expr(formula_of(body)))


def Lambda(key: Expr, body: Operand) -> Binder:
    """The Map whose value at each key is the body."""
    term_of(body)  # refuses what is no term, but leaves 1 free to become a real
    return Binder("map", _terms([key]), body)


def _terms(bound: Expr | Sequence[Expr]) -> tuple[Term, ...]:
    return tuple(
        map(term_of, several("bound", [bound] if isinstance(bound, Expr) else bound, Expr))
    )


_BY_NAME: dict[str, "Defined"] = {}
Body = Callable[..., Operand | Binder]


class Defined(Reason):
    """A defined function. As a reason, it is unfolded wherever it occurs in the step."""

    def __init__(
        self,
        inner: kernel.Function,
        body: Body,
        decreasing: str | Callable[..., Operand] | None,
        by: Sequence[Reason],
    ) -> None:
        self.inner, self.body, self._decreasing, self.by = inner, body, decreasing, by
        self.name = short(inner.name)
        self._laws: list[Proof] = []
        _BY_NAME[inner.name] = self

    def __call__(self, *arguments: Operand) -> Expr:
        return applied(self.inner, arguments)

    @property
    def label(self) -> str:
        return f"the definition of {self.name}"

    @cached_property
    def definition(self) -> kernel.Definition:
        with blamed_on(self.body):
            return self._written_out()

    def _written_out(self) -> kernel.Definition:
        names = list(inspect.signature(self.body).parameters)
        if len(names) != len(self.inner.domain):
            raise FormulaError(f"{self.name} needs one sort for each of its parameters")
        parameters = tuple(map(kernel.variable, names, self.inner.domain))
        arguments = list(map(Expr, parameters))
        body, result = self._written_body(arguments), self.inner.result
        if body is None:
            raise FormulaError(f"{self.name} gives None; is its `return` missing?")
        measure = None
        if isinstance(self._decreasing, str):
            if self._decreasing not in names:
                raise FormulaError(f"{self.name} has no parameter {self._decreasing!r}")
            measure = parameters[names.index(self._decreasing)]
        elif self._decreasing is not None:
            measure = term_of(self._decreasing(*arguments))
        if not isinstance(body, Binder):
            term = formula_of(body) if result == kernel.BOOL else term_of(body, result)
            return kernel.Definition(self.inner, parameters, term, measure=measure)
        term = term_of(body.body, result.arguments[-1] if result.arguments else result)
        return kernel.Definition(self.inner, parameters, term, body.kind, body.bound, measure)

    def _written_body(self, arguments: list[Expr]) -> Operand | Binder:
        """Plain Python cannot run on formulas, so it goes to the reader, in a higher layer."""
        try:
            return self.body(*arguments)
        except NeedsReading as needed:
            read = entry_points(group="gamecheck.search")["definitions"].load()
            return Expr(read(self.body, [each.term for each in arguments], str(needed)))

    @cached_property
    def reachable(self) -> list["Defined"]:
        """The definitions that this one calls, directly or not; itself only if it is recursive."""
        found: list[Defined] = []
        pending = [self]
        while pending:
            definition = pending.pop().definition
            for called in defined_in(definition.body, *filter(None, [definition.measure])):
                if called not in found:
                    found.append(called)
                    pending.append(called)
        return found

    @property
    def laws(self) -> list[Proof]:
        if not self._laws:
            with one_thread_at_a_time(), blamed_on(self.body):
                if not self._laws:
                    self._put_to_the_kernel()
        return self._laws

    def _put_to_the_kernel(self) -> None:
        group = [each for each in self.reachable if self in each.reachable] or [self]
        group.sort(key=lambda each: each.inner.name)
        for earlier in self.reachable:
            if earlier not in group:
                _ = earlier.laws
        definitions = [each.definition for each in group]
        for each in group:
            if each in each.reachable and each.definition.measure is None:
                raise FormulaError(
                    f"{each.name} is recursive, so say what each call makes smaller, as in"
                    ' @define(…, decreasing="n")'
                )
        duty, proof = KERNEL.termination(definitions), None
        if duty is not kernel.literal(True):
            name = f"{self.name} terminates: each call lowers the measure"
            reasons = [reason for each in group for reason in each.by]
            try:
                proof = deduce(name, duty, reasons).proof
            except StepFailed as failure:
                failure.place = failure.place or place_of(self.body)
                failure.advice = failure.advice or _ON_TERMINATION
                raise
        for name, laws in KERNEL.define(definitions, proof).items():
            _BY_NAME[name]._laws = laws

    def witness(self, *arguments: Operand, of: str | None = None) -> Expr:
        """A value that makes an Exists true, or a ForAll false, if any does.

        `of` names the bound variable, if there are several.
        """
        _ = self.laws
        witnesses = [w for w in self.definition.witnesses if of in (None, short(w.name))]
        if len(witnesses) != 1:
            raise FormulaError(f"name one variable that {self.name} quantifies, with of=")
        return applied(witnesses[0], arguments)

    def witnesses_at(self, call: Term) -> list[Term]:
        return [witness(*call.arguments) for witness in self.definition.witnesses]

    def at(self, *arguments: Operand, using: Operand | Sequence[Operand] = ()) -> Reason:
        """Unfolded at these arguments, `using` these values for its bound variables."""
        call = self(*arguments).term
        chosen = list(using) if isinstance(using, list | tuple) else [using]

        def premises() -> list[Premise]:
            bound = self.definition.bound
            if chosen and len(chosen) != len(bound):
                raise FormulaError(f"{self.name} binds {len(bound)} variables")
            return self.unfolded(
                call, [term_of(x, v.sort) for x, v in zip(chosen, bound, strict=False)]
            )

        place = ", ".join(map(show, call.arguments))
        used = f", using {', '.join(show(term_of(x)) for x in chosen)}" if chosen else ""
        return Instance(self, place + used, premises)

    def unfolded(self, call: Term, chosen: Sequence[Term] = ()) -> list[Premise]:
        definition = self.definition
        values = dict(zip(definition.parameters, call.arguments, strict=True))
        if chosen:
            return [
                instantiated(
                    self.laws[0], values | dict(zip(definition.bound, chosen, strict=True))
                )
            ]
        return [] if definition.binder == "map" else [instantiated(self.laws[-1], values)]

    def matches(self, terms: Sequence[Term]) -> Iterator[tuple[tuple[Term, ...], Premise]]:
        is_map = self.definition.binder == "map"
        for term in terms:
            if is_map and (term.kind, term.name) == ("builtin", "select"):
                call, *chosen = term.arguments
            else:
                call, chosen = term, []
            if (call.kind, call.name) == ("function", self.inner.name):
                yield from (((term,), premise) for premise in self.unfolded(call, chosen))


def define(
    *domain: Sort,
    returns: Sort,
    decreasing: str | Callable[..., Operand] | None = None,
    by: Sequence[Reason] = (),
    name: str | None = None,
) -> Callable[[Body], Defined]:
    """Defines a function of arguments of the given sorts.

    A recursive one says what is `decreasing`: a parameter by name, or a function of them all. Each
    call must lower it to a natural number, or to one of its own fields. `by` gives reasons why.
    """
    if isinstance(decreasing, Expr):
        raise FormulaError(f'name the parameter in quotes: decreasing="{decreasing}"')

    if not isinstance(decreasing, str | None):
        require_function("decreasing", decreasing, "a parameter's name, or a function")
    require("name", name, str | None, "text")
    sorts, result, by = list(map(sort_of, domain)), sort_of(returns), several("by", by, Reason)

    def declare(body: Body) -> Defined:
        full_name = qualified(name or body.__name__)
        inner = KERNEL.declare(full_name, sorts, result, abstract=False)
        return Defined(inner, body, decreasing, by)

    return declare


def defined_named(name: str) -> Defined:
    return _BY_NAME[name]


def defined_in(*terms: Term) -> list[Defined]:
    names = (part.name for part in subterms(*terms) if part.kind == "function")
    return [_BY_NAME[name] for name in dict.fromkeys(names) if name in _BY_NAME]


def admit(*terms: Term) -> None:
    """Has the kernel accept every definition that the terms rest on."""
    for defined in defined_in(*terms):
        _ = defined.laws


def run(
    expression: Expr,
    search: Mapping[Defined, Callable[..., Iterable[Any]]] | None = None,
    /,
    **values: Any,
) -> Any:
    """The value of an expression, by running its definitions, with `values` for its variables.

    `search` gives each quantified definition a function from its arguments to the values to try.
    """
    require("expression", expression, Expr, "a term or a formula")
    several("search", search or (), Defined)
    admit(expression.term)
    machine = Machine({defined.inner.name: tried for defined, tried in (search or {}).items()})
    known = {v: values[v.name] for v in kernel.variables(expression.term) if v.name in values}
    return machine.value(expression.term, known)


class _Computation(Reason):
    """Runs each call on concrete values, and unfolds the definitions wherever the run went."""

    label = "computation"

    def matches(self, terms: Sequence[Term]) -> Iterator[tuple[tuple[Term, ...], Premise]]:
        machine = Machine(most_calls=_MOST_COMPUTED_CALLS)
        for term in terms:
            done = len(machine.calls)
            with suppress(NotRunnable):
                admit(term)
                machine.value(term, {})
            for name, arguments in list(machine.calls)[done:]:
                defined = _BY_NAME[name]
                with suppress(NotRunnable, RecursionError):
                    call = defined.inner(*map(term_for, arguments, defined.inner.domain))
                    for premise in defined.unfolded(call):
                        yield (term,), Premise(premise.proof, call)


computation: Reason = _Computation()
"""The reason that works out calls on concrete values."""
