"""A function's body without `yield`, `continue` and `break`.

The new names have spaces in them, so none of the user's is among them.
"""

import ast
from functools import lru_cache
from typing import Any

_YIELDED = "what is yielded"


@lru_cache(256)
def plain_body(function: ast.FunctionDef) -> list[ast.stmt]:
    """A generator is read as if it ran to its end, which only adds ways for it to raise."""
    if not is_a_generator(function):
        return _rewritten(function.body, yields=False)
    start = _at(function, ast.Assign([ast.Name(_YIELDED, ast.Store())], ast.List([], ast.Load())))
    return [start, *_rewritten([*function.body, _at(function, ast.Return(None))], yields=True)]


def is_a_generator(function: ast.FunctionDef | ast.Lambda) -> bool:
    return isinstance(function.body, list) and _has(function.body, ast.Yield, ast.YieldFrom)


def _at(place: ast.AST, statement: ast.stmt) -> ast.stmt:
    return ast.fix_missing_locations(ast.copy_location(statement, place))


def _has(nodes: list[Any], *kinds: type, within_loops: bool = True) -> bool:
    closed = (ast.FunctionDef, ast.Lambda, *(() if within_loops else (ast.For, ast.While)))
    return any(
        isinstance(node, kinds)
        or (
            not isinstance(node, closed)
            and _has(list(ast.iter_child_nodes(node)), *kinds, within_loops=within_loops)
        )
        for node in nodes
    )


def _rewritten(body: list[ast.stmt], *, yields: bool) -> list[ast.stmt]:
    return [_at(each, new) for each in body for new in _statement(each, yields=yields)]


def _statement(statement: ast.stmt, *, yields: bool) -> list[ast.stmt]:
    yielded = ast.Name(_YIELDED, ast.Load())
    match statement:
        case ast.Expr(ast.Yield(ast.expr() as value) | ast.YieldFrom(value) as step):
            method = "append" if isinstance(step, ast.Yield) else "extend"
            return [ast.Expr(ast.Call(ast.Attribute(yielded, method, ast.Load()), [value], []))]
        case ast.Return(value) if yields:
            loop = ast.comprehension(ast.Name("item", ast.Store()), yielded, [], 0)
            items = ast.Return(ast.GeneratorExp(ast.Name("item", ast.Load()), [loop]))
            return [ast.Expr(value), items] if value else [items]
        case ast.If(test, then, otherwise):
            return [ast.If(test, *(_rewritten(each, yields=yields) for each in (then, otherwise)))]
        case ast.While(test, body, []) if not _has(body, ast.Break, within_loops=False):
            return [ast.While(test, _rewritten(_without_jumps(body, []), yields=yields), [])]
        case ast.For(target, source, body, []) if not _has(body, ast.Break, within_loops=False):
            plain = _rewritten(_without_jumps(body, []), yields=yields)
            return [ast.For(target, source, plain, [])]
        case ast.For(target, source, body, []):
            place = f"on line {statement.lineno}"
            goes_on, item = f"the loop {place} goes on", f"the item {place}"
            start, stop = (
                _at(statement, ast.Assign([ast.Name(goes_on, ast.Store())], ast.Constant(value)))
                for value in (True, False)
            )
            plain = _rewritten(_without_jumps(body, [stop]), yields=yields)
            named = ast.Assign([target], ast.Name(item, ast.Load()))
            guarded = ast.If(ast.Name(goes_on, ast.Load()), [named, *plain], [])
            return [start, ast.For(ast.Name(item, ast.Store()), source, [guarded], [])]
    return [statement]


def _without_jumps(body: list[ast.stmt], on_break: list[ast.stmt]) -> list[ast.stmt]:
    """What follows a branch that jumps is moved into the branches."""
    for at, statement in enumerate(body):
        if isinstance(statement, ast.Continue | ast.Break):
            # What is never reached stays, as it still decides which names are local.
            unreached = _at(statement, ast.If(ast.Constant(False), body[at + 1 :], []))
            return [*body[:at], *(on_break if isinstance(statement, ast.Break) else ()), unreached]
        if isinstance(statement, ast.If) and _has(
            [statement], ast.Continue, ast.Break, within_loops=False
        ):
            ways = (
                _without_jumps(each + body[at + 1 :], on_break)
                for each in (statement.body, statement.orelse)
            )
            return [*body[:at], _at(statement, ast.If(statement.test, *ways))]
    return body
