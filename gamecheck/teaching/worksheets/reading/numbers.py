"""Answers that are whole numbers: a count, a step, some heaps, or values of named letters."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from math import prod

from ....errors import InputError
from ....games.numbers import number_text
from ....games.words import listed
from ....impartial.typed_numbers import quoted
from ..question import Wrong
from .clauses import Clause, clauses_of, joined, runs_in, with_denials
from .parsing import RELATIONS, Term, is_arithmetic, items_of, natural, parse, value_of
from .readings import Attempts, Reading, readings_of, readings_of_a_list
from .tokens import NOTHING, Token, kinds_in, rewritten, tokens_of, with_neighbours, without_words

HEAD_COUNT = ("!,/and/or/number number counted => $1 $3", "!,/and/or number noun counted => $1 $3")
"""The 3 in `3 moves: …` is no part of the list."""
ANGLE_BRACKETS = (
    "< number , => ( $2 $3",
    "< - number , => ( $2 $3 $4",
    "number > !number => $1 ) $3",
)

BETWEEN = re.compile(r"between\s+(\d+)\s+and\s+(\d+)", re.IGNORECASE)

_EQUALS = {"=", "≡", "→"}
_IN_A_FORMULA = {"+", "*", "/", "^", "xor", "mod", "%", "-", *RELATIONS.split("/")} - {"→"}
_NO_NUMBER = "there is no number in it"


def _with_thousands(text: str) -> str:
    return re.sub(r"(?<![\d,])\d{1,3}(,\d{3})+(?!,?\d)", lambda x: x[0].replace(",", ""), text)


def read_count(text: str) -> list[Reading[int]]:
    """A number, perhaps with its working, which must be right too."""
    times = re.sub(r"(?<=[\d)])\s*[xX]\s*(?=[\d(])|(?<=\d)\.(?=[1-9])", "*", _with_thousands(text))
    tokens = rewritten(
        tokens_of(times),
        "| noun/letters | => $2",
        "after/if/with letters =>",
        "( letters/ann/bob ) =>",
        "( ) =>",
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
        raise InputError(_NO_NUMBER)
    stated = [each for each in items if each.kind != "negation"] or items
    values = list(map(_worked_out, stated))
    if "or" not in kinds_in(tokens):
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
        raise Attempts(_counts).failure(clauses) if not runs else InputError("it names no one step")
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
        if after.kind not in _IN_A_FORMULA and (
            before.kind not in _IN_A_FORMULA or not run.start() - 1
        ):
            runs.append((before, plain[run.start() : run.end()], after))
    return runs


def read_heap_list(amounts: Sequence[int], last: int, text: str) -> list[Reading[list[int]]]:
    """Heaps and ranges of them, up to `last`, in the game whose moves take the `amounts`."""
    since = r"(?:from|between)?\s*\b0\s*(?:to|and|-|–|\.\.)|up to|≤|<="
    heading = rf"(?:{since})\s*{last}\b(?=\)?\s*(?::|are|is|=))"
    text = BETWEEN.sub(r"\1 to \2", text)
    rules = r"\b(?:moves?|tak\w+|subtract\w*|amounts|S\s*=)\W*" + r"(?:\W|and|or)+".join(
        map(str, amounts)
    )
    plain = re.sub(
        rf"{heading}|{rules}\b[}})]?|\bperiod\W+(?:is|of)?\s*\d+(?=\s*\))",
        "",
        text,
        flags=re.IGNORECASE,
    )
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
        raise InputError(_NO_NUMBER)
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


def read_values(
    names: Sequence[str], text: str, *, any_names: bool = False
) -> list[Reading[tuple[int, ...]]]:
    """`b = 2, a = 1`, `(a, b) = (1, 2)`, or just `1, 2` in the order of the names."""
    tokens = tokens_of(_with_thousands(text) if len(names) == 1 else text)
    tokens = rewritten(
        tokens,
        *HEAD_COUNT,
        *ANGLE_BRACKETS,
        "step number => $1",
        "number ( number ) => $1",
        "number → number => $1 gives $3",
        "noun number =/: number => $4",
        "letters :/is number => $1 = $3",
        *["number / number => $1 , $3"] * (len(names) > 1),
    )
    clauses = clauses_of(with_denials(tokens), ("gives", ":", "with", "if", "is"))
    attempts = Attempts(partial(_values, names, any_names))
    said = [each for each in clauses if each.is_said]
    said = said if any(x.has("number") and not x.has("nimsum") for x in said) else clauses
    runs = [(each, run) for each in said for run in runs_in(each.tokens)]
    named = [run for _, run in runs if _names_a_value(run, names)]
    if found := attempts.read([token for run in named for token in [Token("gap"), *run]]):
        return found
    for clause, run in runs:
        # Once there is an example, a position that is moved to is its working.
        is_working = clause.has("to", "→", "gives", "numbered") or clause.role != "plain"
        is_offered = len(names) > 1 or not found or run[0].kind in ("or", "and")
        found += attempts.read(run, spare=bool(found) and (is_working or not is_offered))
    return found or readings_of(clauses, partial(_values, names, any_names))


def _names_a_value(run: Sequence[Token], names: Sequence[str]) -> bool:
    return any(
        token.text.lower() in names and after.kind == "=" and before.kind not in _IN_A_FORMULA
        for before, token, after in with_neighbours(run)
    )


def _values(names: Sequence[str], any_names: bool, tokens: list[Token]) -> list[tuple[int, ...]]:
    examples: list[list[tuple[str, int]]] = [[]]
    for item in parse(tokens, products=True).parts:
        given = list(_assigned(item))
        if given and len(examples[-1]) == len(names):
            examples.append([])
        examples[-1] += given
    if len(examples) > 1 and len(names) > 1 and not kinds_in(tokens) & {"(", "or", "letters"}:
        raise InputError(f"there are more than {len(names)} numbers")
    return [_in_order(names, any_names, example) for example in examples]


def _assigned(item: Term) -> Iterator[tuple[str, int]]:
    """Each number that the item gives, with its name if it has one. Working gives none."""
    if item.kind == "group" or (item.kind == "elliptic" and item.signs == ("=",)):
        yield from (each for part in item.parts for each in _assigned(part))
    elif is_arithmetic(item):
        yield "", natural(value_of(item))
    elif item.kind == "relation" and all(x.kind == "letters" for x in items_of(item.parts[0])):
        if set(item.signs) != {"="}:
            raise InputError(f"{quoted(str(item))} gives no one value")
        values = [natural(value_of(each)) for each in items_of(item.parts[-1])]
        for side in item.parts[:-1]:
            named = [each.signs[0] for each in items_of(side) if each.kind == "letters"]
            yield from (
                zip(named, values, strict=True)
                if len(named) == len(values)
                else (product(named[:1] if len(named) > 1 else [""] * len(named), values))
            )
    elif item.kind not in ("relation", "letters", "negation"):
        raise InputError(f"{quoted(str(item))} is not a number")


def _in_order(
    names: Sequence[str], any_names: bool, example: list[tuple[str, int]]
) -> tuple[int, ...]:
    given = [name for name, _ in example]
    if len(example) == len(names):
        if sorted(given) == sorted(names):
            return tuple(dict(example)[name] for name in names)
        if any_names or all(x in ("", name) for x, name in zip(given, names, strict=True)):
            return tuple(value for _, value in example)
    if any_names:
        raise InputError(f"the claim is about {len(names)} heaps, not {len(example)}")
    raise InputError(f"give one value for {'each of ' * (len(names) > 1)}{listed(names)}")
