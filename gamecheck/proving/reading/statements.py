"""Reads the body of a function. Both ways of a branch are read, and then merged."""

import ast
from contextlib import suppress
from dataclasses import dataclass

from ...logic.kernel import Term
from .expressions import ExpressionReader
from .frames import Closure, Frame
from .operators import combined
from .terms import FALSE, TRUE, both, choice, negation
from .values import Items, Unreadable, Value, merged, value_of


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
    def loop(self, statement: ast.For | ast.While, frame: Frame) -> Exit:
        raise NotImplementedError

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
            case ast.Expr(expression):
                self.value(expression, frame)
            case ast.Return(expression):
                value = self.value(expression, frame) if expression else value_of(None)
                if isinstance(value, Items) and value.kind == "iterator":
                    raise Unreadable(
                        "returns an iterator, whose names may change before it is used"
                    )
                if isinstance(getattr(value, "thing", None), Closure):
                    raise Unreadable("returns a function, whose names may differ from case to case")
                return Exit(FALSE, TRUE, value)
            case ast.Assign(targets, expression):
                value = self.value(expression, frame)
                for target in targets:
                    self.assign(target, value, frame)
            case ast.AnnAssign(ast.Name() as target, _, ast.expr() as expression):
                self.assign(target, self.value(expression, frame), frame)
            case ast.AugAssign(ast.Name(name), sign, expression):
                if isinstance(before := frame.look_up(name), Items) and before.kind != "tuple":
                    raise Unreadable("changes a list, which may have another name too")
                frame.bind(
                    name,
                    combined(
                        self.context, type(sign).__name__, before, self.value(expression, frame)
                    ),
                )
            case ast.FunctionDef(name):
                frame.bind(name, self.closure(statement, frame))
            case ast.If():
                return self._branch(statement, frame)
            case ast.For(orelse=[]) | ast.While(orelse=[]):
                return self.loop(statement, frame)
            case ast.Continue():
                raise Unreadable("skips the rest of a loop; write `if` around the rest")
            case _:
                raise Unreadable("is more than a proof can use")
        return Exit()

    def _branch(self, statement: ast.If, frame: Frame) -> Exit:
        test, before = self.condition(statement.test, frame).term, frame.names
        if test in (TRUE, FALSE):
            return self.run(statement.body if test is TRUE else statement.orelse, frame)
        ends = []
        for condition, body in ((test, statement.body), (negation(test), statement.orelse)):
            frame.names = dict(before)
            with self.context.only_if(condition):
                ends.append((self.run(body, frame), frame.names))
        (then, one), (otherwise, other) = ends
        frame.names = other if then.goes_on is FALSE else one
        if FALSE not in (then.goes_on, otherwise.goes_on):
            frame.names = {}
            for name in (name for name in one if name in other):
                # If it cannot be merged, it has no value, and any later use of it is refused.
                with suppress(Unreadable):
                    frame.names[name] = merged(test, one[name], other[name])
        return Exit(
            choice(test, then.goes_on, otherwise.goes_on),
            choice(test, then.returns, otherwise.returns),
            _either_value(test, then.value, otherwise.value),
        )
