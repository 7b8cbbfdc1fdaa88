"""Reads a loop of any length that adds to lists, as the comprehension that it stands for."""

import ast
from functools import partial

from ...logic.kernel import INT
from ...theorems.nimsum.bits import bit_and
from .frames import Frame, assigned_in
from .operators import collection, mapped
from .statements import CHANGES, StatementReader
from .terms import FALSE, ONE, ZERO, apply, call, number_in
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
    value_of,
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
        """For a number that counts up to a limit, or doubles from 1."""
        match statement:
            case ast.While(
                ast.Compare(ast.Name(name) as counter, [ast.Lt() | ast.LtE() as sign], [limit]),
                [*body, ast.AugAssign(ast.Name(same) as target, how, ast.Constant(int(step)))],
            ) if name == same and name not in assigned_in(body):
                start, names = self.value(counter, frame), frame.names
            case _:
                raise Unreadable("adds to a list, and does more than count up to a limit")
        changed = {*assigned_in(statement.body), *lists_changed_by(body, frame)}
        frame.names = {each: value for each, value in names.items() if each not in changed}
        end = apply(
            "+", integer(self.value(limit, frame)), ONE if isinstance(sign, ast.LtE) else ZERO
        )
        frame.names, k = names, fresh(INT)
        if isinstance(how, ast.Add) and step > 0:
            source = self.call(Known(range), [start, Number(end), value_of(step)], {})
        elif isinstance(how, ast.Mult) and step == 2 and number_in(integer(start)) == 1:
            is_a_power = apply("=", call(bit_and, k, apply("-", k, ONE)), ZERO)
            source = Items("view", (Each("range", (ONE, end), k, (One(is_a_power, Number(k)),)),))
        else:
            raise Unreadable("adds to a list, and neither counts up nor doubles from 1")
        self.collect(target, collection(self.context, source), body, frame)
