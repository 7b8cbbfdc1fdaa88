"""Answers that are a count, perhaps with its working."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod

from ....errors import InputError
from ....games.numbers import number_text
from ....impartial.typed_numbers import quoted
from ..question import Wrong
from .clauses import clauses_of
from .numbers import NO_NUMBER, with_thousands
from .parsing import Term, items_of, natural, parse, value_of
from .readings import Reading, readings_of
from .tokens import Token, kinds_in, rewritten, tokens_of

_EQUALS = {"=", "≡", "→"}


def read_count(text: str) -> list[Reading[int]]:
    """A number, perhaps with its working, which must be right too."""
    times = re.sub(r"(?<=[\d)!])\s*[xX]\s*(?=[\d(])|(?<=\d)\.(?=[1-9])", "*", with_thousands(text))
    tokens = rewritten(
        tokens_of(times),
        "| noun/letters | => $2",
        "after/if/with letters =>",
        "( letters/ann/bob ) =>",
        "( ) =>",
        "number ! */+/= => doubt $1",
        ") gives number => $1 so $3",
        "more => >",
    )
    clauses = clauses_of(tokens)
    found = readings_of(clauses, _counts)
    for reason in (each for each in clauses if each.role == "reason"):
        if not reason.has("topic", "unknown", "not", "fault"):
            found += _slips([each for each in reason.tokens if each.kind != "because"])
    return found


def _slips(tokens: list[Token]) -> list[Reading[int]]:
    try:
        _counts(tokens)
    except Wrong as slip:
        return [Reading(slip)]
    except InputError:
        pass
    return []


def _counts(tokens: list[Token]) -> list[int]:
    ends = [at for at, token in enumerate(tokens) if token.kind == "so"]
    start = max((at for at in ends if "number" in kinds_in(tokens[at:])), default=0)
    try:
        everything = list(items_of(parse(tokens, products=True)))
    except InputError:
        everything = []
    for item in everything:
        if item.kind == "relation" and set(item.signs) <= _EQUALS and not item.letters():
            _worked_out(item)
    items = [
        each for each in items_of(parse(tokens[start:], products=True)) if each.kind != "letters"
    ]
    if not items:
        raise InputError(NO_NUMBER)
    stated = [each for each in items if each.kind != "negation"] or items
    values = list(map(_worked_out, stated))
    if len(stated) > 1 and all(each.signs == ("^",) for each in stated):
        values = [Fraction(prod(values))]
    elif "or" not in kinds_in(tokens):
        values = _final(stated, values)
    if any(value < 0 or value.denominator != 1 for value in values):
        raise Wrong("a count is a whole number")
    return list(map(natural, values))


def _final(items: Sequence[Term], values: list[Fraction]) -> list[Fraction]:
    """Without the numbers that are only steps towards another."""
    for total, rest in [(values[0], values[1:]), (values[-1], values[:-1])]:
        if len(rest) > 1 and total in (sum(rest), prod(rest)):
            return [total]
    operations = (each for item in items for each in item.within() if each.kind == "operation")
    used = {value_of(part) for each in operations for part in each.parts if part.kind == "number"}
    return [value for value in values[:-1] if value not in used] + values[-1:]


def _worked_out(item: Term) -> Fraction:
    if item.kind == "negation" or (
        item.kind in ("relation", "elliptic") and {*item.signs} - _EQUALS
    ):
        raise Wrong(f"{quoted(str(item))} does not say how many there are")
    if item.kind not in ("relation", "elliptic"):
        return value_of(item)
    sides = [side for side in item.parts if side.kind != "letters"] or item.parts
    for left, right in pairwise(sides):
        # As on a calculator, 3 × 2 = 6 × 2 = 12 carries each result on.
        carried = next(each for each in right.within() if each.kind != "operation")
        if value_of(left) not in (value_of(right), value_of(carried)):
            worked, claimed = (right, left) if left.kind == "number" else (left, right)
            raise Wrong(f"{worked} is {number_text(value_of(worked))}, not {claimed}")
    return value_of(sides[-1])
