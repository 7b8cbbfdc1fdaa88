"""The syntax tree of a function, if it is known to be the code that runs."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType

from .values import Unreadable

Syntax = ast.FunctionDef | ast.Lambda


def syntax_of(function: FunctionType) -> Syntax:
    code = function.__code__
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    if (found := _functions_in(text, code.co_filename).get(code)) is None:
        raise Unreadable(
            f"calls {code.co_name}, whose source is not at hand, has changed, or shares its line"
        )
    return found


@lru_cache(64)
def _functions_in(text: str, file: str) -> dict[CodeType, Syntax]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            compiled = compile(tree, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        return {}
    places: dict[tuple[str, int], list[Syntax]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            places.setdefault((node.name, line), []).append(node)
        elif isinstance(node, ast.Lambda):
            places.setdefault(("<lambda>", node.lineno), []).append(node)
    found = (
        (code, places.get((code.co_name, code.co_firstlineno), [])) for code in _inside(compiled)
    )
    return {code: nodes[0] for code, nodes in found if len(nodes) == 1}


def _inside(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _inside(constant)
