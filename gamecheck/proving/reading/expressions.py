"""Reads an expression."""

import ast
from abc import ABC, abstractmethod
from dataclasses import replace
from enum import Enum
from types import ModuleType

from ...logic.kernel import Term, literal
from . import solver
from .arithmetic import combined
from .context import Context
from .frames import Closure, Frame, assigned_in
from .library import method_of
from .logical import logical_attribute
from .operators import (
    as_a_set,
    collection,
    compared,
    indexed,
    mapped,
    replacing,
    size,
    sliced,
    truth,
)
from .terms import FALSE, TRUE, ZERO, apply, both, either, negation
from .values import (
    Items,
    Kind,
    Known,
    Number,
    One,
    Part,
    Unreadable,
    Value,
    integer,
    lasting,
    merged,
    number,
    under,
    value_of,
)

_KINDS: dict[type, Kind] = {
    ast.Tuple: "tuple",
    ast.List: "list",
    ast.Set: "set",
    ast.ListComp: "list",
    ast.SetComp: "set",
    ast.GeneratorExp: "iterator",
}


_COPYING = (tuple, list, set, sorted, len, any, all, sum, min, max)
"""Given one list, these keep no hold on it."""


class ExpressionReader(ABC):
    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def call(
        self, function: Value, arguments: list[Value], keywords: dict[str, Value]
    ) -> Value: ...

    def value(self, node: ast.expr, frame: Frame) -> Value:
        with frame.blaming(node):
            try:
                return self._value(node, frame)
            except ValueError:  # the kernel spells a number out, which Python limits
                raise Unreadable("has a number with too many digits") from None

    def borrowed(self, node: ast.expr, frame: Frame) -> Value:
        """For a use after which nothing new refers to the value itself."""
        if not isinstance(node, ast.Name):
            return self.value(node, frame)
        with frame.blaming(node):
            return frame.look_up(node.id, shares=False)

    def chosen(self, condition: Term, then: Value, otherwise: Value) -> Value:
        match then, otherwise:
            case Number(a), Number(b) if self.context.is_a_rule and a.sort != b.sort:
                then, otherwise = (replace(x, term=number(x)) for x in (then, otherwise))
        return merged(condition, then, otherwise)

    def condition(self, node: ast.expr, frame: Frame) -> "Number":
        """Only its truth matters, so `a and b` may join values of any kinds."""
        if not isinstance(node, ast.BoolOp):
            value = self.borrowed(node, frame)
            with frame.blaming(node):
                return Number(truth(value))
        is_and = isinstance(node.op, ast.And)
        so_far = literal(is_and)
        for operand in node.values:
            if (goes_on := so_far if is_and else negation(so_far)) is not FALSE:
                with self.context.only_if(goes_on):
                    so_far = (both if is_and else either)(
                        so_far, self.condition(operand, frame).term
                    )
        return Number(so_far)

    def _value(self, node: ast.expr, frame: Frame) -> Value:
        context = self.context
        match node:
            case ast.Constant(thing):
                if isinstance(value := value_of(thing), Known):
                    raise Unreadable("is not exact" if type(thing) is float else "cannot be read")
                return value
            case ast.Name(name):
                return frame.look_up(name)
            case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
                return _made(node, self._spread(parts, frame))
            case (
                ast.ListComp(item, loops) | ast.SetComp(item, loops) | ast.GeneratorExp(item, loops)
            ):
                source = self.borrowed(loops[0].iter, frame)
                inner = Frame(frame.function, set(assigned_in([x.target for x in loops])), frame)
                return _made(node, self._comprehension(item, loops, source, inner))
            case ast.UnaryOp(ast.Not(), operand):
                return Number(negation(self.condition(operand, frame).term))
            case ast.UnaryOp(ast.Invert(), operand):
                return Number(apply("-", literal(-1), integer(self.value(operand, frame))))
            case ast.UnaryOp(sign, operand):
                name = "Sub" if isinstance(sign, ast.USub) else "Add"
                return combined(context, name, Number(ZERO), self.value(operand, frame))
            case ast.BinOp(left, sign, right):
                operands = self.borrowed(left, frame), self.borrowed(right, frame)
                return combined(context, type(sign).__name__, *operands)
            case ast.BoolOp(sign, [first, *rest]):
                value = self.value(first, frame)
                goes_on = truth(value) if isinstance(sign, ast.And) else negation(truth(value))
                if goes_on is FALSE:
                    return value
                later = ast.copy_location(ast.BoolOp(sign, rest), node) if rest[1:] else rest[0]
                with context.only_if(goes_on):
                    return self.chosen(goes_on, self.value(later, frame), value)
            case ast.Compare(left, signs, others):
                holds, before = TRUE, self.borrowed(left, frame)
                for comparison, other in zip(signs, others, strict=True):
                    with context.only_if(holds):
                        after = self.borrowed(other, frame)
                        if len(signs) > 1 and getattr(after, "kind", "") == "iterator":
                            raise Unreadable("may use up an iterator")
                        holds = both(
                            holds, compared(context, type(comparison).__name__, before, after)
                        )
                    before = after
                return Number(holds)
            case ast.IfExp(test, then, otherwise):
                if (holds := self.condition(test, frame).term) in (TRUE, FALSE):
                    return self.value(then if holds is TRUE else otherwise, frame)
                with context.only_if(holds):
                    value = self.value(then, frame)
                with context.only_if(negation(holds)):
                    return self.chosen(holds, value, self.value(otherwise, frame))
            case ast.Subscript(whole, ast.Slice(start, stop, step)):
                value = self.borrowed(whole, frame)
                ends = (self.value(end, frame) if end else None for end in (start, stop, step))
                return sliced(value, *ends)
            case ast.Subscript(whole, index):
                return indexed(context, self.borrowed(whole, frame), self.value(index, frame))
            case ast.Attribute(whole, name):
                return self._attribute(self.value(whole, frame), name)
            case ast.Lambda():
                return self.closure(node, frame)
            case ast.Call(ast.IfExp(test, then, otherwise), arguments, keywords):
                calls = (
                    ast.copy_location(ast.Call(each, arguments, keywords), node)
                    for each in (then, otherwise)
                )
                return self._value(ast.IfExp(test, *calls), frame)
            case ast.Call():
                return self._called(node, frame)
        raise Unreadable("is more than a proof can use")

    def closure(self, syntax: ast.FunctionDef | ast.Lambda, frame: Frame) -> Value:
        """One that is made in a loop could outlive the round whose names it sees."""
        if self.context.is_repeated or getattr(syntax, "decorator_list", None):
            raise Unreadable("makes a function in a loop or a recursion, or with a decorator")
        defaults = tuple(self.value(each, frame) for each in syntax.args.defaults)
        annotations = [getattr(syntax, "returns", None), *(x.annotation for x in syntax.args.args)]
        for name in (x for each in annotations if each for x in ast.walk(each)):
            if isinstance(name, ast.Name):
                self.borrowed(name, frame)
        if self.context.reached is not TRUE and not isinstance(syntax, ast.Lambda):
            raise Unreadable("defines a function in only some cases")
        return Known(Closure(syntax, frame.function, defaults, frame))

    def _spread(self, nodes: list[ast.expr], frame: Frame) -> tuple[Part, ...]:
        parts: tuple[Part, ...] = ()
        for node in nodes:
            if isinstance(node, ast.Starred):
                parts += collection(self.context, self.borrowed(node.value, frame)).parts
            else:
                parts += (One(TRUE, lasting(self.value(node, frame))),)
        return parts

    def _comprehension(
        self, item: ast.expr, loops: list[ast.comprehension], source: Value, frame: Frame
    ) -> tuple[Part, ...]:
        loop, *rest = loops

        def parts_for(value: Value) -> tuple[Part, ...]:
            self.assign(loop.target, value, frame)
            passes = TRUE
            for test in loop.ifs:
                with self.context.only_if(passes):
                    passes = both(passes, self.condition(test, frame).term)
            with self.context.only_if(passes):
                if rest:
                    inner = self._comprehension(item, rest, self.value(rest[0].iter, frame), frame)
                else:
                    inner = (One(TRUE, lasting(self.value(item, frame))),)
            return under(passes, inner)

        later = set(assigned_in([each.target for each in rest]))
        if loop.is_async or later & set(assigned_in([loop.target])):
            raise Unreadable("is asynchronous, or uses one name for two loops")
        # A later loop's name must not be read with the value that an earlier round left in it.
        try:
            return mapped(self.context, collection(self.context, source).parts, parts_for)
        finally:
            for name in assigned_in([loop.target]):
                frame.names.pop(name, None)

    def assign(self, target: ast.expr, value: Value, frame: Frame) -> None:
        match target:
            case ast.Name(name):
                frame.bind(name, value)
            case ast.Tuple(targets) | ast.List(targets):
                for each, own in zip(targets, self._unpacked(targets, value), strict=True):
                    self.assign(each.value if isinstance(each, ast.Starred) else each, own, frame)
            case ast.Subscript(ast.Name(name), index) if not isinstance(index, ast.Slice):
                at, whole = self.value(index, frame), self.borrowed(target.value, frame)
                frame.changeable(name)
                frame.names[name] = replacing(self.context, whole, at, lasting(value))
            case _:
                raise Unreadable("changes an object")

    def _unpacked(self, targets: list[ast.expr], value: Value) -> list[Value]:
        stars = [at for at, each in enumerate(targets) if isinstance(each, ast.Starred)]
        whole = (
            Items("list", collection(self.context, value).parts)
            if stars or getattr(value, "kind", "") != "payoffs"
            else value
        )
        count, needed = size(self.context, whole), literal(len(targets) - len(stars))
        self.context.require(apply("<=", needed, count) if stars else apply("=", needed, count))
        star = stars[0] if stars else len(targets)
        places = [at - len(targets) * (at > star) for at in range(len(targets))]
        end = Number(literal(star + 1 - len(targets))) if star + 1 < len(targets) else None
        return [
            sliced(whole, Number(literal(star)), end, None)
            if at == star
            else indexed(self.context, whole, Number(literal(at)))
            for at in places
        ]

    def _attribute(self, whole: Value, name: str) -> Value:
        if found := solver.attribute(self.context, whole, name):
            return found
        if method := method_of(whole, name):
            return Known(solver.Method(method))
        if self.context.is_a_definition and (found := logical_attribute(whole, name)):
            return found
        if isinstance(whole, Known):
            thing = whole.thing
            if type(thing) is ModuleType and name in vars(thing):
                return value_of(vars(thing)[name])
            if isinstance(thing, type) and issubclass(thing, Enum) and name in thing.__members__:
                return value_of(thing.__members__[name])
        raise Unreadable("has no meaning in the logic")

    def _called(self, node: ast.Call, frame: Frame) -> Value:
        function = self.value(node.func, frame)
        thing = function.thing if isinstance(function, Known) else None
        if solver.is_failure(thing):
            self.context.require(FALSE)
            return Number(FALSE)
        if solver.is_nim_sum(thing) and not node.keywords:
            return solver.nim_sum(self, Items("tuple", self._spread(node.args, frame)))
        arguments: list[Value] = []
        for each in node.args:
            if not isinstance(each, ast.Starred):
                is_a_hypothesis = solver.is_suppose(thing) and each is node.args[0]
                is_copied = len(node.args) == 1 and any(thing is known for known in _COPYING)
                read = self.borrowed if is_copied else self.value
                arguments.append((self.condition if is_a_hypothesis else read)(each, frame))
            elif (
                fixed := collection(self.context, self.value(each.value, frame)).fixed
            ) is not None:
                arguments += fixed
            else:
                raise Unreadable("has any number of arguments")
        if any(each.arg is None for each in node.keywords):
            raise Unreadable("has arguments whose names vary")
        keywords = {str(each.arg): self.value(each.value, frame) for each in node.keywords}
        return self.call(function, arguments, keywords)


def _made(node: ast.expr, parts: tuple[Part, ...]) -> Items:
    kind = _KINDS[type(node)]
    return as_a_set(parts) if kind == "set" else Items(kind, parts)
