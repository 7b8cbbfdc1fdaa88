"""Answers that list heaps, one by one or in ranges."""

import re
from collections.abc import Sequence
from functools import partial

from ....errors import InputError
from ....impartial.typed_numbers import quoted
from .clauses import Clause, clauses_of, runs_in, with_denials
from .numbers import BETWEEN, HEAD_COUNT, NO_NUMBER
from .parsing import Term, items_of, natural, parse, value_of
from .readings import Reading, readings_of_a_list
from .tokens import Token, kinds_in, rewritten, tokens_of, with_neighbours, without_words


def read_heap_list(amounts: Sequence[int], last: int, text: str) -> list[Reading[list[int]]]:
    """Heaps and ranges of them, up to `last`, in the game whose moves take the `amounts`."""
    since = r"(?:from|between)?\s*\b0\s*(?:to|and|-|–|\.\.)|up to|≤|<="
    heading = rf"(?:{since})\s*{last}\b(?=\)?\s*(?::|are|is|=))"
    moves = r"(?:\W|and|or)+".join(map(str, amounts))
    rules = rf"\b(?:moves?|tak\w+|subtract\w*|amounts|S\s*=)\W*{moves}\b[}})]?"
    period = r"\bperiod\W+(?:is|of)?\s*\d+(?=\s*\))"
    # These restate the question, and their numbers are no heaps.
    plain = re.sub(f"(?i){heading}|{rules}|{period}", "", BETWEEN.sub(r"\1 to \2", text))
    tokens = [
        token.as_a("fault")
        if re.fullmatch(r"N|[nN] positions?", token.text) and after.kind not in ("∈", "in")
        else token
        for _, token, after in with_neighbours(tokens_of(plain))
    ]
    tokens = rewritten(
        tokens,
        *HEAD_COUNT,
        "( ) =>" if "number" in kinds_in(tokens) else "( ) => none",
        "fault :/= => denial",
        "| => ;",
    )
    return readings_of_a_list(
        clauses_of(with_denials(tokens)), partial(_heap_list, last), _listed_heaps
    )


def _listed_heaps(clause: Clause) -> tuple[list[Token], str]:
    """One list among words is part of the answer. A lone number or a sum may be working."""
    runs = [run for run in runs_in(clause.tokens) if kinds_in(run) & {"number", "none"}]
    is_working = clause.has("mod", "period", "multiple", "+", "*", "xor")
    if len(runs) == 1 and not is_working:
        is_a_list = sum(token.kind == "number" for token in runs[0]) > 1
        if is_a_list or clause.role == "unsure" or clause.tokens[0].kind in (",", "and", "gap"):
            return runs[0], ""
    if runs and clause.role == "plain" and not clause.aside:
        return clause.tokens, ""
    return [], next((token.text for run in runs for token in run if token.kind == "number"), "")


def _heap_list(last: int, tokens: list[Token]) -> list[list[int]]:
    ranges = rewritten(without_words(tokens), "number -/…/up_to number => $1 to $3")
    items = list(items_of(group := parse(ranges)))
    heaps: list[int] = []
    for at, item in enumerate(items):
        if item.kind in ("relation", "elliptic") and item.signs in [("=",), ("∈",)]:
            if any(name.kind != "letters" for name in item.parts[:-1]):
                raise InputError(f"{quoted(str(item))} is not a heap")
            heaps += (heap for each in items_of(item.parts[-1]) for heap in _heaps(each, last))
        elif item.signs == ("…",) and (
            at < len(items) - 1 or last - max(heaps, default=0) > last / 2
        ):
            raise InputError("the dots leave out heaps")
        elif item.kind != "letters" and item.signs != ("…",):
            heaps += _heaps(item, last)
    if all(each.kind == "letters" for each in group.parts):
        raise InputError(NO_NUMBER)
    return [heaps]


def _heaps(term: Term, last: int) -> Sequence[int]:
    if term.signs == ("none",):
        return []
    if term.kind != "span":
        return [natural(value_of(term))]
    low, high = (natural(value_of(end)) for end in term.parts)
    if low > high:
        raise InputError(f"the range {term} runs backwards")
    return range(low, min(high, max(low, last + 1)) + 1)
