"""A case as Python, to paste into a test."""

from fractions import Fraction
from pprint import pformat

from ..checking.evidence import Counterexample
from ..games import Board, Game, to_plain


def python_test(function: str, counterexample: Counterexample) -> str:
    """Builds the case, and asserts the claim called `function` of it."""
    case = counterexample.case
    values = (
        case
        if isinstance(case, dict) and counterexample.has_named_parts
        else {_usual_name(case): case}
    )
    lines = [f"{name} = {_source(value, len(name) + 3)}" for name, value in values.items()]
    arguments = (
        ", ".join(f"{name}={name}" for name in values) if case is values else next(iter(values))
    )
    text = "\n".join([*lines, f"assert {function}({arguments})"])
    modules = {"Fraction": "fractions", "Board": "gamecheck.games", "from_plain": "gamecheck.games"}
    imports = [
        f"from {module} import {name}" for name, module in modules.items() if f"{name}(" in text
    ]
    return "\n".join([*imports, text])


def _usual_name(case: object) -> str:
    return "game" if isinstance(case, Game) else "board" if isinstance(case, Board) else "case"


def _source(value: object, column: int) -> str:
    if not isinstance(value, Game):
        return repr(value)
    data = to_plain(value)
    data["tree"] = _with_integers(data["tree"])
    return f"from_plain({literal_text(data, column + len('from_plain('))})"


def literal_text(data: object, column: int = 0) -> str:
    """A Python literal, laid out to continue from the given column."""
    return pformat(data, width=max(96 - column, 40), sort_dicts=False).replace(
        "\n", "\n" + " " * column
    )


def _with_integers(tree: object) -> object:
    if isinstance(tree, list):
        return [int(payoff) if Fraction(payoff).denominator == 1 else payoff for payoff in tree]
    if isinstance(tree, dict):
        return {key: _with_integers(value) for key, value in tree.items()}
    return tree
