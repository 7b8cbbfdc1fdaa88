"""Answers that are whole numbers: a count, a step, some heaps, or values of named letters."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from math import prod

from ...analysis.typed_numbers import quoted
from ...errors import InputError
from ...games.numbers import number_text
from ...games.words import listed
from ..question import Wrong
from .clauses import Clause, clauses_of
from .parsing import Term, is_arithmetic, items_of, natural, parse, value_of
from .readings import Reading, readings_of
from .tokens import Token, kinds_in, rewritten, tokens_of, with_neighbours, without_words

HEAD_COUNT = ("!,/and/or/number number counted => $1 $3", "!,/and/or number noun counted => $1 $3")
"""The 3 in `3 moves: …` is no part of the list."""
ANGLE_BRACKETS = (
    "< number , => ( $2 $3",
    "< - number , => ( $2 $3 $4",
    "number > !number => $1 ) $3",
)

_EQUALS = {"=", "≡", "→"}
_NO_NUMBER = "there is no number in it"


def _with_thousands(text: str) -> str:
    return re.sub(r"(?<![\d,])\d{1,3}(,\d{3})+(?!,?\d)", lambda x: x[0].replace(",", ""), text)


def read_count(text: str) -> list[Reading[int]]:
    """A number, perhaps with its working, which must be right too."""
    times = re.sub(r"(?<=[\d)])\s*[xX]\s*(?=[\d(])", "*", _with_thousands(text))
    tokens = rewritten(
        tokens_of(times),
        "| noun/letters | => $2",
        "after/if/with letters =>",
        "( letters/ann/bob ) =>",
        "( ) =>",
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
    everything = list(items_of(parse(tokens, products=True)))
    for item in everything:
        if item.kind == "relation" and set(item.signs) <= _EQUALS:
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
    """The first number given, and any other step that is named and not called sound."""
    tokens = [
        Token("number", str(steps)) if token.kind == "last" else token for token in tokens_of(text)
    ]
    tokens = rewritten(tokens, "not sound => fault", "numbered => step", "step : number => $1 $3")
    clauses = clauses_of(tokens, ("if", "with", "after", ":", "gives"))
    numbered = [
        each for each in clauses if each.has("number") and each.role != "reason"
        if not each.has("sound") or each.has("fault")
    ]  # fmt: skip
    chosen = [each for each in numbered if each is numbered[0] or _is_another(each)]
    return readings_of(list(map(_as_blame, chosen)), _step_numbers)


def _is_another(clause: Clause) -> bool:
    is_bare = kinds_in(without_words(clause.tokens)) in ({"number", "or"}, {"number", "and"})
    return is_bare or _names_a_step(clause)


def _names_a_step(clause: Clause) -> bool:
    return any({a.kind, b.kind} == {"step", "number"} for a, b in pairwise(clause.tokens))


def _as_blame(clause: Clause) -> Clause:
    """`Step 3 mixes up the columns` needs no more than its first two words."""
    if _names_a_step(clause) and not clause.has("sound"):
        return clause._replace(role="plain", aside=False)
    return clause


def _step_numbers(tokens: list[Token]) -> list[int]:
    numbers = [before.kind for before, x, _ in with_neighbours(tokens) if x.kind == "number"]
    # `The first false step is 3` names one step.
    is_counted = set(numbers) - {"ordinal"} and any(x.text.lower() == "first" for x in tokens)
    plain = rewritten(tokens, "ordinal number =>" if is_counted else "ordinal =>")
    found = [natural(value_of(each)) for each in _stated(parse(plain, products=True))]
    if not found:
        raise InputError(_NO_NUMBER)
    return found


def _stated(group: Term) -> Iterator[Term]:
    """The items but for names, denials and working."""
    skipped = ("letters", "negation", "relation")
    for item in items_of(group):
        if item.kind == "elliptic" and item.signs[0] in _EQUALS:
            yield item.parts[0]
        elif item.kind not in skipped:
            yield item


def read_heap_list(last: int, text: str) -> list[Reading[list[int]]]:
    """Heaps and ranges of them, up to `last`."""
    since = r"(?:from|between)?\s*\b0\s*(?:to|and|-|–|\.\.)|up to|≤|<="
    heading = rf"(?:{since})\s*{last}\b(?=\)?\s*(?::|are|is|=))"
    tokens = rewritten(tokens_of(re.sub(heading, "", text, flags=re.IGNORECASE)), *HEAD_COUNT)
    if any(token.text == "N" and after.kind != "∈" for _, token, after in with_neighbours(tokens)):
        raise InputError("it speaks of N-positions; give just the P-positions")
    return readings_of(clauses_of(tokens), partial(_heap_list, last), is_a_list=True)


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
        tokens, *HEAD_COUNT, *ANGLE_BRACKETS, "step number => $1", "letters : number => $1 = $3"
    )
    clauses = clauses_of(tokens, ("gives", ":", "with", "if", "is"))
    return readings_of(clauses, partial(_values, names, any_names))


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
