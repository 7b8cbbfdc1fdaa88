"""The moves of a user's function, read from its source as formulas in the heaps.

Proofs about the user's game trust this file, so it refuses whatever it does not know. Each name
stands for a formula in the heaps, or for a collection whose items are there under conditions. The
order of a collection and its repeats are forgotten, so nothing that is read may depend on them.
"""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from types import FunctionType
from typing import Any, TypeAlias, TypeGuard

from ...errors import InputError
from ...games.heaps import Heaps
from ...logic import And, Expr
from ..formulas.encoding import functions_in
from ..formulas.expressions import Formula, ListedMove
from ..formulas.parsing import parse_formula
from ..formulas.translation import translate

_MOST_MOVES = 100
_LONGEST_FORMULA = 2000
_BUILTINS = ("abs", "max", "min", "range")

Conditions = tuple[ast.expr, ...]
"""All of them hold."""


@dataclass(frozen=True)
class _Bag:
    """Only what `is_a_list` at every position can be added to."""

    items: tuple[tuple[Conditions, "Value"], ...]
    is_a_list: bool = False


Value: TypeAlias = ast.expr | tuple["Value", ...] | _Bag
Names = dict[str, Value]


class Unreadable(Exception):
    """The function is more than can be put into the logic. The message says where."""


def read_moves(
    function: Callable[..., Any],
    heaps: Sequence[str],
    example_of: Callable[[Expr], Heaps | None],
    *,
    takes_a_number: bool,
) -> tuple[ListedMove, ...]:
    """`example_of` finds natural heaps of which a formula is true, if there are any."""
    is_method = inspect.ismethod(function)
    function = getattr(function, "__func__", function) if is_method else function
    if not isinstance(function, FunctionType) or function.__closure__:
        raise Unreadable("it is not a plain function; take off any decorator")
    try:
        lines, first = inspect.getsourcelines(function.__code__)
        tree = ast.parse(textwrap.dedent("".join(lines))).body[0]
    except (OSError, SyntaxError):
        raise Unreadable("its source cannot be read") from None
    if not isinstance(tree, ast.FunctionDef) or function.__name__ == "<lambda>":
        raise Unreadable("it is not written with `def`")
    ast.increment_lineno(tree, first - 1)
    if is_method:  # `self` stays a local name without a value, so any use of it is refused
        del tree.args.args[:1]
    try:
        return _Reader(function, tree, heaps, example_of).moves(takes_a_number=takes_a_number)
    except (InputError, RecursionError):
        raise Unreadable("it is nested too deeply") from None


def _refusal(tree: ast.expr | ast.stmt, cause: str = "is more than a proof can use") -> Unreadable:
    return Unreadable(f"line {tree.lineno}: `{ast.unparse(tree).splitlines()[0][:60]}` {cause}")


def _tree(text: object) -> ast.expr:
    return ast.parse(str(text), mode="eval").body


def _all(conditions: Conditions) -> ast.expr:
    if len(conditions) > 1:
        return ast.BoolOp(ast.And(), list(conditions))
    return conditions[0] if conditions else _tree(1)


def _not(condition: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Not(), condition)


class _Reader:
    def __init__(
        self,
        function: FunctionType,
        tree: ast.FunctionDef,
        heaps: Sequence[str],
        example_of: Callable[[Expr], Heaps | None],
    ) -> None:
        self._function, self._tree, self._heaps = function, tree, heaps
        self._example_of = example_of
        self._reached: Conditions = ()
        names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
        stored = {name.id for name in names if not isinstance(name.ctx, ast.Load)}
        self._locals = stored | {*function.__code__.co_varnames, *function.__code__.co_cellvars}
        self._yields = inspect.isgeneratorfunction(function)
        # A list that grows is kept apart from the names, so that it can get no second name.
        self._growing = {
            node.value.id
            for node in ast.walk(tree)
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
        }
        self._lists: dict[str, list[tuple[Conditions, Value]]] = {}
        self._options: list[tuple[Conditions, Value]] = []

    def moves(self, *, takes_a_number: bool) -> tuple[ListedMove, ...]:
        parameters = [each for each in ast.walk(self._tree.args) if isinstance(each, ast.arg)]
        if len(parameters) != 1 or parameters != self._tree.args.args:
            raise _refusal(self._tree, "must take the position alone")
        heaps = tuple(map(_tree, self._heaps))
        names: Names = {parameters[0].arg: heaps[0] if takes_a_number else heaps}
        going_on = self._run(self._tree.body, names, (), in_a_loop=False)
        if going_on is not None and not self._yields and self._is_possible(going_on):
            raise _refusal(self._tree, "can end without `return`")
        moves = []
        for conditions, option in self._options:
            parts = (option,) if takes_a_number else option
            if not isinstance(parts, tuple) or len(parts) != len(heaps):
                raise Unreadable("each option must be a tuple of as many heaps as the position")
            numbers = [part for part in parts if isinstance(part, ast.expr)]
            if len(numbers) != len(parts):
                raise Unreadable("each heap of an option must be one number")
            if self._is_possible(conditions):
                to = tuple(map(self._formula, numbers))
                moves.append(ListedMove(self._formula(_all(conditions)), to))
        return tuple(dict.fromkeys(moves))

    def _formula(self, tree: ast.expr) -> Formula:
        if len(text := ast.unparse(tree)) > _LONGEST_FORMULA:
            raise Unreadable("its formulas grow too long")
        return parse_formula(text, len(self._heaps))

    def _is_possible(self, conditions: Conditions) -> bool:
        return self._example_of(self._in_logic(conditions)) is not None

    def _in_logic(self, conditions: Conditions) -> Expr:
        return translate(self._formula(_all(conditions))).holds

    @contextmanager
    def _only_if(self, *conditions: ast.expr) -> Iterator[None]:
        """Python works out what is inside only where these hold."""
        outside, self._reached = self._reached, self._reached + conditions
        yield
        self._reached = outside

    def _run(
        self, body: list[ast.stmt], names: Names, reached: Conditions, *, in_a_loop: bool
    ) -> Conditions | None:
        """When the statements run to their end. None if they always return."""
        for statement in body:
            self._reached = reached
            match statement:
                case ast.Pass() | ast.Expr(ast.Constant()):
                    pass
                case ast.Return(value) if not in_a_loop and (value is None) == self._yields:
                    if isinstance(value, ast.Name) and value.id in self._lists:
                        self._add(self._options, reached, _Bag(tuple(self._lists[value.id])))
                    elif value:
                        self._add(self._options, reached, self._drawn(value, names))
                    return None
                case ast.Expr(ast.Yield(ast.expr() as value)):
                    self._add(self._options, reached, _bag([self._value(value, names)]))
                case ast.Expr(ast.YieldFrom(value)):
                    self._add(self._options, reached, self._drawn(value, names))
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [value], [])) if (
                    name in self._lists
                ):
                    self._add(self._lists[name], reached, _bag([self._value(value, names)]))
                case ast.Assign([ast.Name(name)], ast.List() as value) if (
                    name in self._growing - names.keys() and statement in self._tree.body
                ):
                    self._lists[name] = list(self._bag(value, names).items)
                case ast.Assign([target], value):
                    self._bind(target, self._value(value, names), names, afresh=in_a_loop)
                case ast.If():
                    if (after := self._branch(statement, names, reached, in_a_loop)) is None:
                        return None
                    reached = after
                case ast.For(target, items, steps, []):
                    for conditions, item in self._bag(items, names).items:
                        inner = dict(names)
                        self._bind(target, item, inner, afresh=True)
                        self._run(steps, inner, reached + conditions, in_a_loop=True)
                case _:
                    raise _refusal(statement)
        return reached

    def _branch(
        self, statement: ast.If, names: Names, reached: Conditions, in_a_loop: bool
    ) -> Conditions | None:
        test, one, other = self._number(statement.test, names), dict(names), dict(names)
        if_so, if_not = (*reached, test), (*reached, _not(test))
        then = self._run(statement.body, one, if_so, in_a_loop=in_a_loop)
        otherwise = self._run(statement.orelse, other, if_not, in_a_loop=in_a_loop)
        if then is None or otherwise is None:
            names.update(other if then is None else one)
            return otherwise if then is None else then
        for name in one.keys() & other.keys():
            names[name] = _choice(statement, test, one[name], other[name])
        if (then, otherwise) == (if_so, if_not):
            return reached
        return (ast.BoolOp(ast.Or(), [_all(then), _all(otherwise)]),)

    def _add(self, items: list[tuple[Conditions, Value]], reached: Conditions, more: _Bag) -> None:
        items += [(reached + conditions, item) for conditions, item in more.items]
        if len(items) > _MOST_MOVES:
            raise Unreadable(f"it has more than {_MOST_MOVES} kinds of move")

    def _bind(self, target: ast.expr, value: Value, names: Names, *, afresh: bool) -> None:
        """A loop may bind only new names, so that no round of it depends on another."""
        match target, value:
            case ast.Name(name), _ if name not in self._growing:
                if afresh and name in names:
                    raise _refusal(target, "is changed in a loop")
                names[name] = value
            case ast.Tuple(parts), tuple(values) if len(parts) == len(values):
                for part, each in zip(parts, values, strict=True):
                    self._bind(part, each, names, afresh=afresh)
            case _:
                raise _refusal(target)

    def _value(self, tree: ast.expr, names: Names) -> Value:
        match tree:
            case ast.Name(name) if name in names:
                return names[name]
            case ast.Name(name) if name not in self._locals:
                return _constant(tree, self._function.__globals__.get(name))
            case ast.Tuple(items):
                return tuple(self._value(item, names) for item in items)
            case ast.List(items) | ast.Set(items):
                return _list_or_set(tree, _bag([self._value(item, names) for item in items]))
            case ast.ListComp(item, loops) | ast.SetComp(item, loops):
                return _list_or_set(tree, self._comprehension(item, loops, names))
            case ast.IfExp(condition, then, otherwise):
                with self._only_if(test := self._number(condition, names)):
                    one = self._value(then, names)
                with self._only_if(_not(test)):
                    return _choice(tree, test, one, self._value(otherwise, names))
            case ast.Subscript(whole, ast.Constant(int(index))):
                if isinstance(row := self._value(whole, names), tuple) and index < len(row):
                    return row[index]
                raise _refusal(tree)
            case ast.Name() | ast.Subscript():
                raise _refusal(tree)
            case ast.Call(ast.Name("range"), arguments, []) if self._is_builtin("range"):
                return self._range(tree, [self._number(each, names) for each in arguments])
            case ast.BinOp(left, ast.Add(), right):
                one, other = self._value(left, names), self._value(right, names)
                if _is_a_list(one) and _is_a_list(other):
                    return _Bag(one.items + other.items, is_a_list=True)
                if isinstance(one, ast.expr) and isinstance(other, ast.expr):
                    return self._checked(tree, ast.BinOp(one, ast.Add(), other))
                raise _refusal(tree, "adds what may be neither two numbers nor two lists")
        return self._checked(tree, self._written_out(tree, names))

    def _is_builtin(self, name: str) -> bool:
        return name in _BUILTINS and name not in {*self._locals, *self._function.__globals__}

    def _written_out(self, tree: ast.expr, names: Names) -> ast.expr:
        """With the names replaced. The parser of formulas then refuses what is no formula."""
        reader = self

        class Replacing(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> Any:
                if isinstance(node, ast.Name | ast.Subscript):
                    return _as_tree(node, reader._value(node, names))
                return super().visit(node)

            def visit_Call(self, call: ast.Call) -> ast.expr:
                if not (isinstance(call.func, ast.Name) and reader._is_builtin(call.func.id)):
                    raise _refusal(call, f"calls something other than {', '.join(_BUILTINS)}")
                return ast.Call(call.func, list(map(self.visit, call.args)), call.keywords)

        written: ast.expr = Replacing().visit(deepcopy(tree))
        return written

    def _checked(self, source: ast.expr, number: ast.expr) -> ast.expr:
        try:
            formula = self._formula(number)
        except InputError:
            raise _refusal(source) from None
        logic = translate(formula)
        if functions_in(logic.holds) or functions_in(logic.fault):
            raise _refusal(source, "needs every bit of a heap")
        if logic.can_fault and (
            position := self._example_of(And(self._in_logic(self._reached), logic.fault))
        ):
            cause = "divides by zero, or takes the bits of a negative number,"
            raise _refusal(source, f"{cause} at {formula.place(position)}")
        return _tree(formula.root.number) if formula.root.kind == "number" else number

    def _number(self, tree: ast.expr, names: Names) -> ast.expr:
        if not isinstance(value := self._value(tree, names), ast.expr):
            raise _refusal(tree, "is no number")
        return value

    def _bag(self, tree: ast.expr, names: Names) -> _Bag:
        if isinstance(value := self._value(tree, names), ast.expr):
            raise _refusal(tree, "is no collection")
        return _bag(value)

    def _drawn(self, tree: ast.expr, names: Names) -> _Bag:
        """Only here is a generator sure to be drawn once, before its names change."""
        if isinstance(tree, ast.GeneratorExp):
            return self._comprehension(tree.elt, tree.generators, names)
        return self._bag(tree, names)

    def _comprehension(self, item: ast.expr, loops: list[ast.comprehension], names: Names) -> _Bag:
        if not loops:
            return _bag([self._value(item, names)])
        loop, *rest = loops
        if loop.is_async:
            raise _refusal(loop.iter, "is looped over with `async for`")
        found: list[tuple[Conditions, Value]] = []
        for conditions, value in self._bag(loop.iter, names).items:
            inner = dict(names)
            self._bind(loop.target, value, inner, afresh=True)
            for test in loop.ifs:
                with self._only_if(*conditions):
                    conditions += (self._number(test, inner),)
            with self._only_if(*conditions):
                self._add(found, conditions, self._comprehension(item, rest, inner))
        return _Bag(tuple(found))

    def _range(self, source: ast.expr, ends: list[ast.expr]) -> _Bag:
        if not 1 <= len(ends) <= 3:
            raise _refusal(source)
        start, stop = ends[:2] if len(ends) > 1 else (_tree(0), ends[0])
        step = self._formula(ends[2] if len(ends) == 3 else _tree(1)).root
        if step.kind != "number" or step.number < 1:
            raise _refusal(source, "needs a constant step of at least 1")
        items: list[tuple[Conditions, Value]] = []
        for offset in range(0, (_MOST_MOVES + 1) * step.number, step.number):
            item = start
            if offset:
                item = self._checked(source, ast.BinOp(start, ast.Add(), _tree(offset)))
            is_there = ast.Compare(item, [ast.Lt()], [stop])
            if not self._is_possible((is_there,)):
                return _Bag(tuple(items))
            is_sure = not self._is_possible((_not(is_there),))
            items.append((() if is_sure else (is_there,), item))
        raise _refusal(source, f"can have more than {_MOST_MOVES} numbers")


def _bag(values: Sequence[Value] | _Bag) -> _Bag:
    return values if isinstance(values, _Bag) else _Bag(tuple(((), value) for value in values))


def _is_a_list(value: Value) -> TypeGuard[_Bag]:
    return isinstance(value, _Bag) and value.is_a_list


def _list_or_set(source: ast.expr, bag: _Bag) -> _Bag:
    def is_hashable(value: Value) -> bool:
        parts = value if isinstance(value, tuple) else ()
        return not isinstance(value, _Bag) and all(map(is_hashable, parts))

    is_a_list = isinstance(source, ast.List | ast.ListComp)
    if not (is_a_list or all(is_hashable(item) for _, item in bag.items)):
        raise _refusal(source, "puts a collection in a set")
    return _Bag(bag.items, is_a_list)


def _constant(name: ast.expr, value: Any) -> Value:
    """A number or a collection that stands at the top of the user's file."""
    if type(value) is int:
        return _tree(value)
    if type(value) in (tuple, list, set, frozenset, range):
        items = tuple(_constant(name, item) for item in islice(value, _MOST_MOVES + 1))
        if len(items) <= _MOST_MOVES:
            return items if type(value) is tuple else _Bag(_bag(items).items, type(value) is list)
    raise _refusal(name, "is neither a number nor a short list of numbers")


def _choice(source: ast.expr | ast.stmt, test: ast.expr, one: Value, other: Value) -> Value:
    if one is other:
        return one
    if isinstance(one, ast.expr) and isinstance(other, ast.expr):
        return ast.IfExp(test, one, other)
    if isinstance(one, ast.expr) or isinstance(other, ast.expr):
        raise _refusal(source, "gives a number one way and a collection the other")
    sides = (test, _bag(one)), (_not(test), _bag(other))
    items = tuple(((side, *rest), item) for side, bag in sides for rest, item in bag.items)
    return _Bag(items, _is_a_list(one) and _is_a_list(other))


def _as_tree(source: ast.expr, value: Value) -> ast.expr:
    if isinstance(value, ast.expr):
        return value
    if any(conditions for conditions, _ in _bag(value).items):
        raise _refusal(source)
    items = [_as_tree(source, item) for _, item in _bag(value).items]
    return ast.Tuple(items) if isinstance(value, tuple) else ast.List(items)
