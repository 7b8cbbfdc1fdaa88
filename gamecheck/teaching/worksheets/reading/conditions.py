"""A condition on the heap n, as written on a blackboard, in the syntax of `conjecture`."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ....errors import InputError
from ....impartial.formulas.parsing import parse_formula
from .clauses import Clause, clauses_of, joined
from .numbers import BETWEEN
from .parsing import RELATIONS, parse
from .readings import Attempts, Reading
from .statements import formulas_of
from .tokens import Token, kinds_in, rewritten, tokens_of, with_neighbours, without_words

_BIT_OPERATION = re.compile(r"(?<![&|])[&|](?![&|])|\^|<<|>>")
_ABOUT_WINNING = re.compile(
    r"\b(is|are)\s+(an?\s+)?(N|winning)\b\W*(positions?\s*)?(if|when|exactly|⇔)"
    r"|^\W*([Tt]he\s+)?(N.positions?|[Ww]inning( positions?)?)\s*(:|=|are)"
)
_TRUTH_VALUES = ("chain", "not", "if")
_SETS = {"N": "naturals", "Z": "integers"}
_VALUE = "number/letters/)"
_BLACKBOARD = (
    "naturals/integers number => $1",
    "integers/naturals + => positives",
    "integers/naturals ^ + => positives",
    "positives integers => $1",
    f"integers/naturals/positives letters {RELATIONS} => where $2 ∈ $1 where $2 $3",
    "integers/naturals/positives letters => where $2 ∈ $1",
    "letters integers/naturals/positives => $1 ∈ $2",
    "| letters ∈/in/≥/>/=/mod/%/≡ => where $2 $3",
    "number ( number ) => $1 modulo $3",
    "mod ( letters , number ) => $3 mod $5",
    "with/if/and period => period",
    "period is/= => period",
    "period => mod",
    "mod number letters is/=/in/∈/</≤ => $3 mod $2 $4",
    "mod/% number : => $1 $2 =",
    "more multiple => mod",
    "number less multiple => - $1 mod",
    "less => <",
    "more => >",
    "number … number => $1 to $3",
    "gap/;/,/or/where/is mod number is/=/in/∈ => $1 heap $2 $3 $4",
)
_IN_WORDS = (
    "if/after/with / => /",
    "if letters / => $2 $3",
    "/ => mod",
    "gives/with remainder => $2",
    f"{_VALUE} remainder !is/= => $1 = $3",
    "remainder =>",
)


def read_condition(text: str) -> list[Reading[str]]:
    """Python's own syntax comes first only where a blackboard would read its signs otherwise."""
    in_python = _in_python(text)
    if in_python and (_BIT_OPERATION.search(text) or "[" in text):
        return in_python
    try:
        return _on_a_blackboard(text)
    except InputError:
        if in_python:
            return in_python
        raise


def _in_python(text: str) -> list[Reading[str]]:
    """Not `n % 7 == 0 or 2`, which is always true in Python, and which no student means so."""
    with suppress(InputError):
        formula = parse_formula(text)
        operands = [formula.root]
        for each in operands:
            if each.kind in ("and", "or"):
                operands += each.parts
        if all(each.kind in (*_TRUTH_VALUES, "and", "or") for each in operands):
            if formula.names != ("n",):
                return []
            return [Reading(formula.text)]
    return []


def _on_a_blackboard(text: str) -> list[Reading[str]]:
    if re.search(r"(∈|in)\s*\[\s*\d+\s*,\s*\d+\s*[\])]", text):
        raise InputError("the square brackets may hold a list or an interval; use curly ones")
    text = re.sub(r"(?<=\d)\s+\[(\d+)\]", r" (mod \1)", text)  # as written in France
    text = re.sub(
        r"(?<![\w/])\d+(/\d+)+", lambda x: x[0].replace("/", ","), BETWEEN.sub(r"\1 to \2", text)
    )
    if not re.search(r"(?<!\d)\bn\b", text):  # in `12n, 12n + 2`, n counts the periods
        text = re.sub(r"(?<=\d)n\b", "k", text)
    tokens = tokens_of(re.sub(r"\b[Pp]\(n\)|(?<=[NZ])_\{?0\}?", "", text))
    named = [_named(*each) for each in with_neighbours(tokens)]
    if _ABOUT_WINNING.search(text):
        raise InputError("it speaks of N-positions; give just the P-positions")
    clauses = list(map(_binding, clauses_of(named)))
    restated: list[list[Clause]] = [[]]
    for clause in clauses:
        if clause.tokens[0].kind == "so":
            restated.append([])
        restated[-1].append(clause)
    found: list[Reading[str]] = []
    faults: list[InputError] = []
    for way in restated:
        try:
            if not found or any(each.has("letters", "mod", "%") for each in way):
                found += _readings(way)
        except InputError as fault:
            if (
                any(each.has("number") and each.role == "plain" for each in way)
                and not found
                and not any(each.has("period") for each in way)
            ):
                raise
            faults.append(fault)
    if not found:
        raise faults[0]
    return found


def _readings(clauses: Sequence[Clause]) -> list[Reading[str]]:
    """Any word may change a condition, so one that is passed over leaves a doubt."""
    attempts = Attempts(_formulas)
    said = [each for each in clauses if each.is_said]
    plain = [each for each in said if each.role == "plain"]
    doubtful = (each for each in said if each not in plain and each.has("number", "letters"))
    words = (x.text for x in joined(doubtful) if x.kind in ("unknown", "topic", "sound", "unsure"))
    doubt = next(words, "")
    needed = (each for each in plain if not each.aside or attempts.read(each.tokens))
    found = attempts.read(joined(plain), doubt) or attempts.read(joined(needed), doubt)
    found += attempts.read(joined(said), doubt) if doubt else []
    if not found:
        raise attempts.failure(clauses)
    return found


def _named(before: Token, token: Token, after: Token) -> Token:
    is_a_set = before.kind in ("∈", "in", "filler", "(") and after.kind not in ("mod", "%", "is")
    if token.text in _SETS and is_a_set:
        return token.as_a(_SETS[token.text])
    return token.as_a("noun") if token.text.lower() == "p" else token


def _binding(clause: Clause) -> Clause:
    """What follows `but` or `except` narrows the condition, so it cannot be passed over."""
    if clause.is_said and clause.has("but", "not") and clause.has("number", "letters", "multiple"):
        if clause.role != "plain":
            raise InputError("an exception is not understood")
        return clause._replace(aside=False)
    return clause


def _formulas(tokens: list[Token]) -> Sequence[str]:
    signs = without_words(tokens)
    if "remainder" in kinds_in(signs):
        signs = rewritten(signs, *_IN_WORDS)
    signs = [
        Token("letters", "n") if each.kind == "heap" else each
        for each in rewritten(signs, *_BLACKBOARD)
    ]
    return formulas_of(parse(signs, products=True))
