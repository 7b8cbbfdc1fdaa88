"""The names that a piece of code can see."""

import ast
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePath
from types import FunctionType
from typing import Any, cast

from .desugaring import plain_body
from .source import Syntax
from .values import Items, Unreadable, Value, value_of

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(eq=False)
class Frame:
    """`own` has every name that Python makes local here, and `names` those that have a value.

    A list may change only while it is `unshared`, so that no other name sees it. One that is
    `growing` holds just what one round of a loop adds to it.
    """

    function: FunctionType
    own: set[str]
    outer: "Frame | None" = None
    names: dict[str, Value] = field(default_factory=dict)
    unshared: set[str] = field(default_factory=set)
    growing: frozenset[str] = frozenset()

    def look_up(self, name: str, *, shares: bool = True) -> Value:
        if name in self.own:
            if name not in self.names:
                raise Unreadable("may have no value here")
            if name in self.growing:
                raise Unreadable("is read in the loop that adds to it")
            if shares:
                self.unshared.discard(name)
            return self.names[name]
        if self.outer:
            return self.outer.look_up(name, shares=shares)
        function = self.function
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        try:
            if name in cells:
                return value_of(cells[name].cell_contents)
            built_in = cast(Any, function).__builtins__
            return value_of(ChainMap(function.__globals__, built_in)[name])
        except (KeyError, ValueError):
            raise Unreadable("is not defined") from None

    def bind(self, name: str, value: Value) -> None:
        if isinstance(value, Items) and value.kind == "iterator":
            raise Unreadable("gives a name to an iterator, which could then be used up")
        if name in self.growing:
            raise Unreadable("is replaced in the loop that adds to it")
        self.names[name] = value
        self.unshared.discard(name)

    def changeable(self, name: str) -> Items:
        value = self.names.get(name)
        if not isinstance(value, Items) or name not in self.unshared:
            raise Unreadable(f"changes {name}, which may have another name too, or is no list")
        return value

    @contextmanager
    def blaming(self, node: ast.expr | ast.stmt) -> Iterator[None]:
        try:
            yield
        except Unreadable as refusal:
            text = ast.unparse(node).splitlines()[0]
            file = PurePath(self.function.__code__.co_filename).name
            shown = text if len(text) <= 60 else text[:60] + "…"
            refusal.place = refusal.place or f"{file}, line {node.lineno}: `{shown}`"
            raise


@dataclass(frozen=True, eq=False)
class Closure:
    """A function of the user's. `outer` is the frame that it was made in, if that is being read."""

    syntax: Syntax
    function: FunctionType
    defaults: tuple[Value, ...]
    outer: Frame | None = None

    @property
    def name(self) -> str:
        return getattr(self.syntax, "name", "function")

    @property
    def body(self) -> list[ast.stmt]:
        if isinstance(self.syntax, ast.FunctionDef):
            return plain_body(self.syntax)
        return [ast.copy_location(ast.Return(self.syntax.body), self.syntax.body)]

    @property
    def parameters(self) -> list[str]:
        arguments = self.syntax.args
        if arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
            raise Unreadable(f"calls {self.name}, which has more than plain parameters")
        return [each.arg for each in arguments.args]

    def values_for(self, arguments: list[Value], keywords: dict[str, Value]) -> list[Value]:
        names = self.parameters
        given = dict(zip(names, arguments, strict=False))
        values = (
            dict(zip(reversed(names), reversed(self.defaults), strict=False)) | given | keywords
        )
        if (
            len(arguments) > len(names)
            or given.keys() & keywords.keys()
            or values.keys() != set(names)
        ):
            raise Unreadable("has the wrong arguments")
        return [values[name] for name in names]

    def frame_with(self, values: list[Value]) -> Frame:
        frame = Frame(self.function, {*self.parameters, *assigned_in(self.body)}, self.outer)
        for name, value in zip(self.parameters, values, strict=True):
            frame.bind(name, value)
        return frame


def assigned_in(nodes: Sequence[ast.AST]) -> list[str]:
    """Code that could bind a name in any other way is refused, even where it is never reached."""
    names: dict[str, None] = {}
    pending: list[ast.AST] = list(reversed(nodes))
    while pending:
        match node := pending.pop():
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names[name] = None
        if isinstance(node, _REFUSED):
            text = ast.unparse(node).splitlines()[0][:40]
            raise Unreadable(f"has `{text}` in it, on line {node.lineno}")
        if not isinstance(node, _SCOPES):
            pending += reversed(list(ast.iter_child_nodes(node)))
        else:
            pending += (each for each in ast.walk(node) if isinstance(each, _REFUSED_INSIDE))
    return list(names)


_REFUSED_INSIDE = (ast.Nonlocal, ast.Global, ast.NamedExpr)
_REFUSED = (
    *_REFUSED_INSIDE,
    *(ast.Delete, ast.Import, ast.ImportFrom, ast.ClassDef, ast.Try, ast.TryStar, ast.Match),
    *(ast.With, ast.AsyncFunctionDef, ast.Yield, ast.YieldFrom),
)
