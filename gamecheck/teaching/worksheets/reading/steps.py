"""Answers that name a step of an argument."""

import re
from collections.abc import Sequence

from ....errors import InputError
from ..question import Wrong
from .clauses import clauses_of, joined, with_denials
from .numbers import BOUNDS, IN_A_FORMULA
from .parsing import items_of, natural, parse, value_of
from .readings import Reading
from .tokens import NOTHING, Token, rewritten, tokens_of, with_neighbours, without_words


def read_step(steps: int, text: str) -> list[Reading[int]]:
    """Each step that is named and not called sound, or else the first number given."""
    numerals = ["i", "ii", "iii", "iv", "v", "vi"]
    if roman := re.fullmatch(r"(?:step)?\W*([iv]+)\W*", text.lower()):
        text = str(numerals.index(roman[1]) + 1) if roman[1] in numerals else text
    tokens = rewritten(
        tokens_of(re.sub(r"\b[Ss](?=\d)", "step ", text)),
        "last !step/filler => filler $2",
        "not sound => fault",
        "numbered => step",
        "step :/= number => $1 $3",
        "step ( number ) => $1 $3",
    )
    tokens = [Token("number", str(steps)) if x.kind == "last" else x for x in tokens]
    if any(
        after.kind in ("to", "last")
        for _, x, after in with_neighbours(tokens[:4])
        if x.kind == "number"
    ):
        raise InputError("it names no one step")
    if [x.kind for x in without_words(tokens)] in ([bound, "number"] for bound in BOUNDS):
        return [Reading(Wrong("it does not say which step is false"))]
    clauses = clauses_of(with_denials(tokens), ("if", "with", "after", ":", "gives"))
    said = [x for x in clauses if x.is_said and (x.has("fault") or not x.has("sound"))]
    runs = _number_runs(joined(said))
    is_counted = any(before.kind != "ordinal" for before, _, _ in runs)
    named = [
        run
        for at, (before, run, after) in enumerate(runs)
        if not at or "step" in (before.kind, after.kind)
        # `The first step that fails is 3` names one step.
        if not (is_counted and before.text.lower() == "first")
    ] or [run for _, run, _ in runs[1:2]]
    found = [Reading(natural(value_of(item))) for run in named for item in items_of(parse(run))]
    if not found:
        raise InputError("it names no one step")
    return found


def _number_runs(tokens: Sequence[Token]) -> list[tuple[Token, list[Token], Token]]:
    """Each run such as `2 or 3` that is no part of a formula, between the tokens around it."""
    plain = rewritten(tokens, "gap =>")
    kinds = "".join(
        {"number": "1", ",": ",", "or": ",", "and": ","}.get(x.kind, " ") for x in plain
    )
    padded, runs = [NOTHING, *plain, NOTHING], []
    for run in re.finditer("1(,+1)*", kinds):
        before, after = padded[run.start()], padded[run.end() + 1]
        is_named = before.kind == "=" and padded[run.start() - 1].kind in ("", "step", "noun")
        if after.kind not in IN_A_FORMULA and (before.kind not in IN_A_FORMULA or is_named):
            runs.append((before, plain[run.start() : run.end()], after))
    return runs
