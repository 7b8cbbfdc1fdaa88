"""Compiles a function again from its source, with calls to the meter added."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any
from zlib import crc32

from .meter import COMPARISONS, METER

_PLACEHOLDER = "\0meter"
_SITES_PER_FILE = 10**6


def metered_code(function: FunctionType, *, with_branches: bool) -> CodeType | None:
    """None unless the source is at hand, and compiles to just the code that the function has."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    return _rewritten(source, code.co_filename, with_branches).get(code)


@lru_cache(256)
def _rewritten(source: str, file: str, with_branches: bool) -> dict[CodeType, CodeType]:
    # The sites' numbers must not depend on what else has been compiled, or on a folder's name.
    rewriter = _Rewriter(crc32(source.encode(errors="replace")) * _SITES_PER_FILE, with_branches)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            plain = compile(tree, file, "exec", dont_inherit=True)
            tree = ast.fix_missing_locations(rewriter.visit(tree))
            metered = _with_the_meter(compile(tree, file, "exec", dont_inherit=True))
    except (SyntaxError, ValueError, RecursionError):
        return {}
    return dict(_pairs(plain, metered))


def _inner(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _pairs(plain: CodeType, metered: CodeType) -> Iterator[tuple[CodeType, CodeType]]:
    yield plain, metered
    before, after = _inner(plain), _inner(metered)
    if [(c.co_name, c.co_firstlineno) for c in before] == [
        (c.co_name, c.co_firstlineno) for c in after
    ]:
        for pair in zip(before, after, strict=True):
            yield from _pairs(*pair)


def _with_the_meter(code: CodeType) -> CodeType:
    """As a constant, so that no name is added to the user's module."""

    def filled(constant: object) -> object:
        if isinstance(constant, CodeType):
            return _with_the_meter(constant)
        return METER if isinstance(constant, str) and constant == _PLACEHOLDER else constant

    return code.replace(co_consts=tuple(map(filled, code.co_consts)))


def _call(method: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Constant(_PLACEHOLDER), method, ast.Load()), [*arguments], [])


class _Rewriter(ast.NodeTransformer):
    def __init__(self, first_site: int, with_branches: bool) -> None:
        self._site, self._with_branches = first_site, with_branches

    def visit(self, node: ast.AST) -> Any:
        is_comparison = isinstance(node, ast.Compare)
        self.generic_visit(node)
        match node:
            case ast.FunctionDef() | ast.For() | ast.While():
                has_docstring = isinstance(node, ast.FunctionDef) and bool(ast.get_docstring(node))
                node.body.insert(has_docstring, ast.copy_location(ast.Expr(_call("tick")), node))
            case ast.Lambda():
                node.body = ast.BoolOp(ast.And(), [_call("tick"), node.body])
            case ast.comprehension():
                node.ifs = [_call("tick"), *map(self._tested, node.ifs)]
            case ast.BoolOp():
                node.values = list(map(self._tested, node.values))
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            node.test = self._tested(node.test)
        if is_comparison and self._with_branches:
            return ast.copy_location(self._compared(node), node)
        return node

    def _new_site(self) -> ast.expr:
        self._site += 1
        return ast.Constant(self._site)

    def _tested(self, test: ast.expr) -> ast.expr:
        is_noted = isinstance(test, ast.BoolOp | ast.Constant) or hasattr(test, "is_noted")
        return (
            _call("test", self._new_site(), test) if self._with_branches and not is_noted else test
        )

    def _compared(self, node: Any) -> ast.expr:
        """A chain is split only if its middle terms may be worked out twice."""
        terms, names = [node.left, *node.comparators], [type(op).__name__ for op in node.ops]
        is_plain = all(isinstance(term, ast.Name | ast.Constant) for term in terms[1:-1])
        if is_plain and COMPARISONS.keys() >= set(names):
            links = [
                _call("compare", self._new_site(), ast.Constant(name), *terms[at : at + 2])
                for at, name in enumerate(names)
            ]
            noted: Any = ast.BoolOp(ast.And(), links) if len(links) > 1 else links[0]
        else:
            noted = _call("test", self._new_site(), node)
        noted.is_noted = True
        return noted  # type: ignore[no-any-return]
