"""Reads a call. A helper is read in place, unless it calls itself: then it becomes a definition."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from types import FunctionType
from typing import Any

from ..._runtime.user_imports import is_users
from ...games import Parts
from ...logic import FormulaError, StepFailed, kernel
from ...logic.kernel import BOOL, INT, REAL, Term, variables
from ...logic.vocabulary import KERNEL
from ...theorems.induction.definitions import Tree
from ...theorems.lists import Numbers, length
from .context import Context
from .desugaring import is_a_generator
from .folds import NIL, listed
from .frames import Closure
from .generated import Generated, parameters
from .library import meaning_of
from .logical import logical_meaning, term_for, value_for
from .loops import LoopReader
from .solver import solvers_meaning
from .source import syntax_of
from .terms import FALSE, ZERO, apply, both, call, choice, negation, real, replaced
from .values import (
    Either,
    Items,
    Kind,
    Known,
    Number,
    Thing,
    Unreadable,
    Value,
    fresh,
    merged,
    numbers,
    value_of,
)

_CACHE = type(cache(len))
_RESULTS = (INT, BOOL, REAL, Numbers.inner)
_DEEPEST = 30
_RULES = ("gamecheck.games.heaps", "gamecheck.impartial.games", "gamecheck.teaching.book")


class _Recursive(Exception):
    def __init__(self, syntax: object) -> None:
        self.syntax = syntax


@dataclass
class _Definition:
    """A recursive function for one kind of arguments. `shapes` stand for any of that kind."""

    shapes: list[Value]
    value: Generated
    is_safe: Generated
    result: Callable[[Term], Value]
    measure: Term
    own: list[Term] = field(default_factory=list)
    """Its parameters, for as long as its body is being read."""
    is_last_resort: bool = False


class Reader(LoopReader):
    def __init__(self, context: Context, definitions: dict[object, Any] | None = None) -> None:
        """Readers that share their `definitions` give a recursive helper the same one."""
        super().__init__(context)
        self._open: list[object] = []
        self._definitions: dict[object, _Definition] = {} if definitions is None else definitions

    def call(self, function: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        thing = function.thing if isinstance(function, Known) else None
        if type(thing) is Either:
            with self.context.only_if(thing.condition):
                then = self.call(thing.then, arguments, keywords)
            with self.context.only_if(negation(thing.condition)):
                return merged(
                    thing.condition, then, self.call(thing.otherwise, arguments, keywords)
                )
        logical = logical_meaning(thing) if self.context.is_a_definition else None
        if (
            meaning := logical
            or solvers_meaning(self.context, thing)
            or meaning_of(thing, set(keywords))
        ):
            try:
                inspect.signature(meaning).bind(self, *arguments, **keywords)
            except TypeError:
                raise Unreadable("has arguments that cannot be read") from None
            return meaning(self, *arguments, **keywords)
        if type(thing) is partial:
            given = {name: value_of(each) for name, each in thing.keywords.items()}
            return self.call(
                Known(thing.func), [*map(value_of, thing.args), *arguments], given | keywords
            )
        if type(thing) is _CACHE:
            if not all(map(_is_hashable, [*arguments, *keywords.values()])):
                raise Unreadable("gives a cached function something that may have no hash")
            answer = self.call(Known(thing.__wrapped__), arguments, keywords)
            if isinstance(answer, Items) and answer.kind == "iterator":
                raise Unreadable("caches an iterator, which could then be used up")
            return answer
        closure = thing if isinstance(thing, Closure) else self.closure_of(thing)
        values = closure.values_for(arguments, keywords)
        key = (
            closure.syntax,
            closure.function,
            closure.outer,
            self.context.players,
            self.context.root,
            self.context.has_chance,
        )
        if key in self._definitions:
            return self._applied(self._definitions[key], values)
        if key in self._open:
            raise _Recursive(key)
        if len(self._open) > _DEEPEST:
            raise Unreadable("goes through too many functions")
        duties, met = len(self.context.duties), self.context.met
        self._open.append(key)
        try:
            with self.context.repeated() if is_a_generator(closure.syntax) else nullcontext():
                return self.result(closure.body, closure.frame_with(values))
        except _Recursive as recursion:
            if recursion.syntax != key:
                raise
        finally:
            self._open.pop()
        del self.context.duties[duties:]
        self.context.met = met
        answer = self._applied(self._defined(key, closure, values), values)
        # The next call may have other kinds of arguments, or see other values of outer names.
        if closure.outer or any(isinstance(getattr(x, "thing", None), Closure) for x in values):
            del self._definitions[key]
        return answer

    def closure_of(self, function: Any) -> Closure:
        if function is Parts:
            raise Unreadable("splits a position, and no proof here covers that")
        is_plain = type(function) is FunctionType and not function.__kwdefaults__
        module = function.__globals__.get("__name__") or "" if is_plain else ""
        file = function.__code__.co_filename if is_plain else ""
        is_ours = module.startswith(_RULES if self.context.is_a_rule else "gamecheck.theorems")
        if not is_plain or not (is_ours or is_users(file) or file.startswith("<")):
            raise Unreadable("calls a function that has no meaning in the logic")
        return Closure(
            syntax_of(function), function, tuple(map(value_of, function.__defaults__ or ()))
        )

    def _defined(self, key: object, closure: Closure, values: list[Value]) -> _Definition:
        """The kinds of its arguments and result are guessed, and reading its body confirms them."""
        refusals = []
        for arguments in _readings_of(values):
            for sort in _RESULTS:
                for rank in range(len(values) + 3):
                    known = dict(self._definitions)
                    try:
                        return self._attempt(key, closure, arguments, sort, rank)
                    except Unreadable as refusal:
                        refusals.append(refusal)
                        self._definitions.clear()
                        self._definitions.update(known)
        raise max(
            refusals,
            key=lambda refusal: (refusal.place.partition(": ")[0], "kind" not in str(refusal)),
        )

    def _attempt(
        self, key: object, closure: Closure, values: list[Value], sort: kernel.Sort, rank: int
    ) -> _Definition:
        has_a_place = any(isinstance(value, Thing) and value.kind == "place" for value in values)
        shapes = [_shape_of(value, has_a_place) for value in values]
        pairs = [
            (name, term)
            for name, shape in zip(closure.parameters, shapes, strict=True)
            if (term := _term_of(shape, shape, has_a_place)) is not None
        ]
        pairs += [("players", players) for players in variables(self.context.players)]
        own = [term for _, term in pairs]
        plain = parameters([name for name, _ in pairs], own)
        kind: Kind = next((value.kind for value in values if isinstance(value, Items)), "tuple")
        definition = self._definitions[key] = _Definition(
            shapes,
            Generated(closure.name, plain, sort),
            Generated(f"{closure.name}_is_safe", plain, BOOL),
            (lambda term: numbers(kind, term)) if sort == Numbers.inner else Number,
            (measures := _measures_among(own))[min(rank, len(measures) - 1)],
            own,
            rank >= len(measures) - 1,
        )
        with self.context.apart() as duties:
            result = self.result(closure.body, closure.frame_with(shapes))
        definition.own = []
        body = _term_of(result, definition.result(fresh(sort)), False)
        names = dict(zip(own, plain, strict=True))
        for made, term in ((definition.value, body), (definition.is_safe, both(*duties))):
            if term is None or not set(variables(term)) <= set(own):
                raise Unreadable(
                    f"calls {closure.name}, which recurses and uses names from outside"
                )
            made.means(replaced(term, names), replaced(definition.measure, names))
        try:
            _ = definition.value.laws, definition.is_safe.laws
        except (StepFailed, kernel.Refused, AttributeError, TypeError):
            raise Unreadable(
                f"calls {closure.name}, whose recursion is of a kind that is not seen to end"
            ) from None
        return definition

    def _applied(self, definition: _Definition, values: list[Value]) -> Value:
        shapes = definition.shapes
        has_a_place = any(isinstance(shape, Thing) and shape.kind == "place" for shape in shapes)
        terms = (
            _term_of(value, shape, has_a_place) for value, shape in zip(values, shapes, strict=True)
        )
        arguments = [
            *(term for term in terms if term is not None),
            *variables(self.context.players),
        ]
        value, is_safe = call(definition.value, *arguments), call(definition.is_safe, *arguments)
        if definition.own and definition.measure.sort == INT:
            # It is a duty that the call lowers the measure. Where it does not, it is cut off.
            lower = replaced(definition.measure, dict(zip(definition.own, arguments, strict=True)))
            if not definition.is_last_resort and not _looks_lower(lower, definition.measure):
                raise Unreadable("recurses on another kind of measure")
            lowers = KERNEL.smaller(lower, definition.measure)
            nothing = {BOOL: FALSE, Numbers.inner: NIL}.get(value.sort, ZERO)
            value, is_safe = choice(lowers, value, nothing), both(lowers, is_safe)
        self.context.require(is_safe)
        return definition.result(value)


def read_definition(function: Any, arguments: list[Term], advice: str) -> Term:
    """A definition has a value everywhere. Where Python would raise, nothing reveals it."""
    reader = Reader(Context(is_a_definition=True))
    try:
        closure = reader.closure_of(function)
        return term_for(
            reader.result(closure.body, closure.frame_with(list(map(value_for, arguments))))
        )
    except (Unreadable, kernel.Refused) as refusal:
        raise FormulaError(
            f"it cannot be read as plain Python: {refusal}. As a formula: {advice}"
        ) from None


def _is_hashable(value: Value) -> bool:
    if isinstance(value, Items):
        return value.kind == "tuple" and bool(listed(value))
    return isinstance(value, Number) or (
        isinstance(value, Thing) and value.kind in ("game", "place")
    )


def _readings_of(values: list[Value]) -> Iterator[list[Value]]:
    """Beside a game, the number 0 may be its root. An int may be the start of a sum of payoffs."""
    games = [value.term for value in values if isinstance(value, Thing) and value.kind == "game"]
    for at, value in enumerate(values):
        if games and value == Number(ZERO):
            yield [*values[:at], Thing("place", games[0], games[0]), *values[at + 1 :]]
    yield values


def _shape_of(value: Value, has_a_place: bool) -> Value:
    match value:
        case Number(term):
            return Number(fresh(term.sort))
        case Items("tuple" | "list" as kind):
            return numbers(kind, fresh(Numbers.inner))
        case Thing("game") if has_a_place:
            return value
        case Thing("game" | "place" | "node" as kind, term, owner):
            return Thing(kind, fresh(term.sort), owner)
    return value


def _term_of(value: Value, shape: Value, has_a_place: bool) -> Term | None:
    """None for an argument that stays the same throughout the recursion."""
    match value, shape:
        case Number(term), Number(like) if term.sort == like.sort or (term.sort, like.sort) == (
            INT,
            REAL,
        ):
            return real(term) if like.sort == REAL else term
        case Items(kind), Items(other) if kind == other in ("tuple", "list"):
            return listed(value)
        case Number(term), Thing("place", _, owner) if term is ZERO:
            return owner
        case Thing(kind, term, owner), Thing(other, _, its) if (kind, owner) == (other, its):
            if kind in ("place", "node") or (kind == "game" and not has_a_place):
                return term
    is_the_same = value == shape or getattr(value, "thing", 0) is getattr(shape, "thing", 1)
    if not is_the_same:
        raise Unreadable("is not always of the same kind")
    return None


def _measures_among(terms: list[Term]) -> list[Term]:
    whole = [term for term in terms if term.sort in (Numbers.inner, Tree.inner)]
    sizes = [term for term in terms if term.sort == INT]
    lengths = [call(length, term) for term in whole if term.sort == Numbers.inner]
    if not whole + sizes:
        raise Unreadable("recurses on nothing of a kind that gets smaller")
    total = reduce(partial(apply, "+"), lengths or sizes, ZERO)
    return [*whole[:1], *[total] * (len(sizes) > 1 and not lengths), *sizes, total]


def _looks_lower(after: Term, before: Term) -> bool:
    if after.name == before.name == "+":
        return all(map(_looks_lower, after.arguments, before.arguments))
    return after.name in ("-", "div") and after.arguments[:1] == (before,)
