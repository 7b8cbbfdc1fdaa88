"""Reads the body of a function. Both ways of a branch are read, and then merged."""

import ast
from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass

from ...logic.kernel import Term
from .arithmetic import combined
from .expressions import ExpressionReader
from .frames import Closure, Frame
from .operators import as_a_set, collection
from .terms import FALSE, TRUE, both, choice, negation
from .values import Items, Known, Number, One, Unreadable, Value, lasting, merged, value_of

CHANGES = dict.fromkeys(("append", "extend", "sort"), "list") | dict.fromkeys(
    ("add", "update", "discard"), "set"
)
"""The methods that change a collection, with its kind."""


@dataclass(frozen=True)
class Exit:
    """Some statements return `value` if `returns` holds, and run to their end if `goes_on` does."""

    goes_on: Term = TRUE
    returns: Term = FALSE
    value: Value | None = None

    def then(self, later: "Exit") -> "Exit":
        value = _either_value(self.returns, self.value, later.value)
        return Exit(
            both(self.goes_on, later.goes_on),
            choice(self.goes_on, later.returns, self.returns),
            value,
        )


def _either_value(condition: Term, then: Value | None, otherwise: Value | None) -> Value | None:
    return merged(condition, then, otherwise) if then and otherwise else then or otherwise


class StatementReader(ExpressionReader):
    @abstractmethod
    def loop(self, statement: ast.For | ast.While, frame: Frame) -> Exit: ...

    def result(self, body: list[ast.stmt], frame: Frame) -> Value:
        done = self.run(body, frame)
        if done.value is None:
            return value_of(None)
        self.context.require(negation(done.goes_on))
        return done.value

    def run(self, body: list[ast.stmt], frame: Frame) -> Exit:
        done = Exit()
        for statement in body:
            if done.goes_on is not FALSE:
                with self.context.only_if(done.goes_on), frame.blaming(statement):
                    done = done.then(self._statement(statement, frame))
        return done

    def _statement(self, statement: ast.stmt, frame: Frame) -> Exit:
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method), given, [])) if (
                method in CHANGES
            ):
                self._change(
                    name, method, [self._added(name, each, frame) for each in given], frame
                )
            case ast.Expr(expression):
                self.value(expression, frame)
            case ast.Return(expression):
                value = self.value(expression, frame) if expression else value_of(None)
                if isinstance(getattr(value, "thing", None), Closure):
                    raise Unreadable("returns a function, whose names may differ from case to case")
                return Exit(FALSE, TRUE, value)
            case ast.AugAssign(ast.Name(name), ast.Add(), more) if isinstance(
                frame.names.get(name), Items
            ):
                self._change(name, "+=", [self._added(name, more, frame)], frame)
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), ast.Add(), more)) if (
                name == same and name in frame.growing
            ):
                longer = self.borrowed(more, frame)
                frame.names[name] = combined(self.context, "Add", frame.names[name], longer)
            case ast.Assign([target], expression) | ast.AnnAssign(
                target, _, ast.expr() as expression
            ):
                self.assign(target, self.value(expression, frame), frame)
                if isinstance(target, ast.Name) and self._is_new(expression, frame):
                    frame.unshared.add(target.id)
            case ast.Assign(targets, expression):
                value = self.value(expression, frame)
                for each in targets:
                    self.assign(each, value, frame)
            case ast.AugAssign(target, sign, expression):
                if not isinstance(before := self.value(target, frame), Number):
                    raise Unreadable("changes something other than a number")
                name, operand = type(sign).__name__, self.value(expression, frame)
                self.assign(target, combined(self.context, name, before, operand), frame)
            case ast.FunctionDef(name):
                frame.bind(name, self.closure(statement, frame))
            case ast.If():
                return self._branch(statement, frame)
            case ast.For(orelse=[]) | ast.While(orelse=[]):
                return self.loop(statement, frame)
            case _:
                raise Unreadable("is more than a proof can use")
        return Exit()

    def _is_new(self, expression: ast.expr, frame: Frame) -> bool:
        """If its value is a list or a set, nothing else refers to that."""
        match expression:
            case ast.Call(ast.Name(name)):
                function = getattr(frame.look_up(name), "thing", None)
                return any(function is each for each in (list, set, sorted))
            case ast.Call(ast.Attribute(_, "copy")) | ast.Subscript(_, ast.Slice()):
                return True
            case ast.BinOp(op=ast.BitOr() | ast.BitAnd() | ast.Sub()):  # it may be a frozenset
                return False
        return isinstance(expression, ast.List | ast.ListComp | ast.Set | ast.SetComp | ast.BinOp)

    def _added(self, name: str, node: ast.expr, frame: Frame) -> Value:
        """An iterator runs while its items are added, so it may not look at the collection."""
        if getattr(value := self.value(node, frame), "kind", "") == "iterator":
            growing, frame.growing = frame.growing, frame.growing | {name}
            self.value(node, frame)
            frame.growing = growing
        return value

    def _change(self, name: str, method: str, given: list[Value], frame: Frame) -> None:
        if method == "+=" and getattr(frame.names[name], "kind", "") == "tuple":
            frame.names[name] = combined(self.context, "Add", frame.names[name], *given)
            return
        whole = frame.changeable(name)
        if whole.kind != CHANGES.get(method, "list") or len(given) != (method != "sort"):
            raise Unreadable("has no meaning in the logic")
        if method == "sort":
            frame.names[name] = self.call(Known(sorted), [frame.look_up(name, shares=False)], {})
            return
        if method == "discard":
            others = as_a_set((One(TRUE, given[0]),))
            frame.names[name] = combined(
                self.context, "Sub", frame.look_up(name, shares=False), others
            )
            return
        is_one = method in ("append", "add")
        more = (
            (One(TRUE, lasting(given[0])),) if is_one else collection(self.context, given[0]).parts
        )
        parts = whole.parts + more
        frame.names[name] = as_a_set(parts) if whole.kind == "set" else Items("list", parts)

    def _branch(self, statement: ast.If, frame: Frame) -> Exit:
        test, before = self.condition(statement.test, frame).term, frame.names
        if test in (TRUE, FALSE):
            return self.run(statement.body if test is TRUE else statement.orelse, frame)
        ends, unshared, still_unshared = [], frame.unshared, set(frame.own)
        for condition, body in ((test, statement.body), (negation(test), statement.orelse)):
            frame.names, frame.unshared = dict(before), set(unshared)
            with self.context.only_if(condition):
                ends.append((self.run(body, frame), frame.names))
            if ends[-1][0].goes_on is not FALSE:
                still_unshared &= frame.unshared
        (then, one), (otherwise, other) = ends
        frame.unshared = still_unshared
        frame.names = other if then.goes_on is FALSE else one
        if FALSE not in (then.goes_on, otherwise.goes_on):
            frame.names = {}
            for name in (name for name in one if name in other):
                # If it cannot be merged, it has no value, and any later use of it is refused.
                with suppress(Unreadable):
                    frame.names[name] = self.chosen(test, one[name], other[name])
        return Exit(
            choice(test, then.goes_on, otherwise.goes_on),
            choice(test, then.returns, otherwise.returns),
            _either_value(test, then.value, otherwise.value),
        )
