"""Reads a loop of any length that adds to lists, as the comprehension that it stands for."""

import ast
from functools import partial, reduce

from ...logic.kernel import INT, Term, literal, variables
from ...theorems.nimsum.bits import bit_and
from .folds import MAX, MIN
from .frames import Frame, assigned_in
from .linear import NOTHING, Linear, difference
from .operators import collection, mapped
from .statements import CHANGES, StatementReader
from .terms import FALSE, ONE, ZERO, apply, both, call, is_a
from .values import (
    Each,
    Items,
    Known,
    Number,
    One,
    Part,
    Unreadable,
    Value,
    fresh,
    integer,
)


def lists_changed_by(body: list[ast.stmt], frame: Frame) -> frozenset[str]:
    """Those from before the loop, unless each round makes its own."""
    changed, made = set[str](), set[str]()
    for node in (each for statement in body for each in ast.walk(statement)):
        match node:
            case ast.Attribute(ast.Name(name), method) if method in CHANGES:
                changed.add(name)
            case ast.AugAssign(ast.Name(name)) | ast.Subscript(ast.Name(name), _, ast.Store()):
                changed.add(name)
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), ast.Add())) if name == same:
                changed.add(name)
            case ast.Assign([ast.Name(name)]):
                made.add(name)
    return frozenset(name for name in changed - made if isinstance(frame.names.get(name), Items))


class CollectingReader(StatementReader):
    def collect(self, target: ast.expr, source: Items, body: list[ast.stmt], frame: Frame) -> None:
        """Any other name that it assigns has no value at the start of a round, or after it."""
        lists, assigned = lists_changed_by(body, frame), assigned_in([target, *body])
        before = {name: value for name in lists if isinstance(value := frame.names[name], Items)}
        outside = {name: value for name, value in frame.names.items() if name not in assigned}
        growing, unshared = frame.growing, set(frame.unshared)

        def added_to(name: str, item: Value) -> tuple[Part, ...]:
            frame.names = outside | {each: Items(before[each].kind, ()) for each in lists}
            frame.growing, frame.unshared = growing | lists, set(unshared)
            self.assign(target, item, frame)
            if self.run(body, frame).returns is not FALSE:
                raise Unreadable("returns from a loop that adds to a list")
            if not isinstance(added := frame.names.get(name), Items):
                raise Unreadable(f"adds things of different kinds to {name}")
            unshared.intersection_update(frame.unshared)
            return added.parts

        after: dict[str, Value] = {
            name: Items(
                old.kind, old.parts + mapped(self.context, source.parts, partial(added_to, name))
            )
            for name, old in sorted(before.items())
        }
        frame.names, frame.growing, frame.unshared = outside | after, growing, unshared

    def collect_while(self, statement: ast.While, frame: Frame) -> None:
        """For a number that counts up or down within limits, or doubles from 1."""
        match statement.body:
            case [*body, ast.AugAssign(ast.Name(name) as target, how, ast.Constant(int(step)))] if (
                name not in assigned_in(body) and step > 0
            ):
                start, names = integer(frame.look_up(name)), frame.names
            case _:
                raise Unreadable("adds to a list, but does not end each round as `k += 1` does")
        changed = {*assigned_in(statement.body), *lists_changed_by(body, frame)}
        k, is_down = fresh(INT), isinstance(how, ast.Sub)
        frame.names = {x: value for x, value in names.items() if x not in changed} | {
            name: Number(k)
        }
        with self.context.apart() as duties:
            test = self.condition(statement.test, frame).term
        if k in variables(*duties):
            raise Unreadable("may raise an error in its test")
        self.context.require(both(*duties))
        frame.names, end = names, _first_failure(test, k, is_down=is_down)
        if isinstance(how, ast.Add | ast.Sub):
            ends = (start, end, literal(-step if is_down else step))
            source = self.call(Known(range), list(map(Number, ends)), {})
        elif isinstance(how, ast.Mult) and step == 2 and start is ONE:
            is_a_power = apply("=", call(bit_and, k, apply("-", k, ONE)), ZERO)
            source = Items("view", (Each("range", (ONE, end), k, (One(is_a_power, Number(k)),)),))
        else:
            raise Unreadable("adds to a list, and neither counts nor doubles from 1")
        self.collect(target, collection(self.context, source), body, frame)


def _first_failure(test: Term, k: Term, *, is_down: bool) -> Term:
    """Of a test that is nothing but limits on k, in the direction in which k goes."""
    ends = []
    for limit in test.arguments if is_a("and", test) else [test]:
        is_a_limit = is_a("<", limit) or is_a("<=", limit)
        if not is_a_limit or limit.arguments[0].sort != INT:
            raise Unreadable("adds to a list, and tests more than limits on its counter")
        gap = difference(limit)
        rest = gap.plus(Linear({k: 1}), 1 if is_down else -1)
        if k in variables(*rest.factors):
            raise Unreadable("adds to a list, and tests more than limits on its counter")
        # The test is k + rest < 0, or rest − k < 0 on the way down.
        rest = rest.plus(Linear({}, int(is_a("<=", limit))), -1)
        ends.append((rest if is_down else NOTHING.plus(rest, -1)).term)
    return reduce((MAX if is_down else MIN).combine, ends)
