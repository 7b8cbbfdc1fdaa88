"""Cells and outcomes, simplified by SymPy and written in Python's syntax."""

from collections.abc import Sequence
from typing import Any

import sympy

from .search import Vector
from .signs import Cell, Factor

_RELATIONS = {(-1,): "<", (-1, 0): "<=", (0,): "==", (0, 1): ">=", (1,): ">", (-1, 1): "!="}


def _comparison(factor: Factor, signs: frozenset[int]) -> tuple[Any, str, Any]:
    """One parameter stands alone on the left if it can, and else the leading term."""
    whole, symbols = factor.as_expr(), factor.ring.symbols
    left = next((x for x in symbols if whole.has(x) and whole.diff(x).is_number), None)
    if left is None:
        size, left = factor.leading_term().as_expr().as_coeff_Mul()
    else:
        size = whole.diff(left)
    relation = _RELATIONS[tuple(sorted(int(sign * sympy.sign(size)) for sign in signs))]
    return left, relation, sympy.expand(left - whole / size)


def _cell_text(cell: Cell) -> str:
    sides: dict[str, dict[str, list[str]]] = {}
    for left, relation, right in sorted((_comparison(*each) for each in cell.items()), key=str):
        own = sides.setdefault(str(left), {"<": [], ">": [], "=": [], "!": []})
        own[relation[0]].append(
            f"{right} {relation.replace('>', '<')}" if ">" in relation else f"{relation} {right}"
        )
    parts = []
    for left, own in sides.items():
        while own[">"] and own["<"]:
            parts.append(f"{own['>'].pop(0)} {left} {own['<'].pop(0)}")
        for bound, _, relation in (each.rpartition(" ") for each in own.pop(">")):
            parts.append(f"{left} {relation.replace('<', '>')} {bound}")
        parts += (f"{left} {rest}" for each in own.values() for rest in each)
    return " and ".join(parts) or "True"


def condition_text(cells: Sequence[Cell]) -> str:
    texts = list(map(_cell_text, cells))
    return " or ".join(f"({x})" if " and " in x and len(texts) > 1 else x for x in texts)


def outcome_texts(cells: Sequence[Cell], outcomes: Sequence[Vector]) -> list[tuple[str, ...]]:
    """An equation of the case is used where it makes a payoff shorter."""
    equations = (_comparison(f, own) for f, own in cells[0].items() if own == {0} and not cells[1:])
    pinned = {left: right for left, _, right in equations if left.is_Symbol}

    def text(payoff: Any) -> str:
        value = payoff.as_expr().subs(pinned)
        forms = [value] if value.is_number else [value, payoff.as_expr()]
        return min(map(shortest, forms), key=len)

    def shortest(value: Any) -> str:
        top, bottom = sympy.fraction(sympy.cancel(value))
        forms = sympy.expand(value), sympy.factor(value), sympy.expand(-top) / sympy.expand(-bottom)
        return min(map(str, forms), key=len)

    return list(dict.fromkeys(tuple(map(text, outcome)) for outcome in outcomes))


def irrational_boundaries(cells: Sequence[Cell]) -> list[tuple[str, str, float]]:
    """For each root of a factor that has one parameter and is not linear: equation, name, size."""
    factors = {factor.as_expr(): factor for cell in cells for factor in cell}
    return [
        (" = ".join(map(str, _comparison(factor, frozenset([0]))[::2])), str(*names), float(root))
        for whole, factor in factors.items()
        if len(names := whole.free_symbols) == 1 and sympy.degree(whole) > 1
        for root in sympy.real_roots(whole)
    ]
