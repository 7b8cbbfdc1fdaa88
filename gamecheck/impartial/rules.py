"""RULES and POSITION, read as people type them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from ..errors import InputError, did_you_mean
from ..games import heaps
from ..games.chomp import Board, Rows, chomp
from .custom import MoveRule, load_rule, parse_custom_position
from .typed_numbers import parse_natural, quoted, split_items

Kind = Literal["nim", "moore", "subtraction", "octal", "wythoff", "chomp", "custom"]

MOST_AMOUNTS = 10_000
MOST_PLACES = 100
MOST_ROWS = 10_000

_RULES_EXAMPLES = {
    "nim": "nim",
    "moore": "moore:2",
    "subtraction": "subtraction:1,3,4",
    "octal": "octal:0.77",
    "wythoff": "wythoff",
    "chomp": "chomp",
}
_POSITION_EXAMPLES = {"wythoff": "3,5", "chomp": "8x10, or the row lengths 5,5,3"}
_NAMED_CODES = {"kayles": "0.77", "dawsons-chess": "0.137", "dawsons-kayles": "0.07"}


@dataclass(frozen=True)
class Rules:
    """`numbers` are Moore's j, the amounts, or the octal digits from the units place on."""

    kind: Kind
    numbers: tuple[int, ...]
    name: str
    options: MoveRule = field(compare=False, repr=False)

    @property
    def may_split(self) -> bool:
        return self.kind == "octal" and any(digit & 4 for digit in self.numbers)


def parse_rules(text: str) -> Rules:
    text = text.strip()
    if re.search(r"\.py(:\w*)?$", text):
        return Rules("custom", (), text, load_rule(text))
    kind, argument = _kind_and_argument(text)
    with _explained(f"the rules {quoted(text)}", _RULES_EXAMPLES[kind]):
        match kind:
            case "moore":
                return _moore(argument)
            case "subtraction":
                return _subtraction(argument)
            case "octal":
                return _octal(argument)
            case _ if argument:
                raise InputError(f"nothing follows {kind}; the position is a separate argument")
            case "nim":
                return Rules("nim", (), kind, heaps.nim)
            case "wythoff":
                return Rules("wythoff", (), kind, heaps.wythoff)
            case _:
                return Rules("chomp", (), kind, chomp)


def parse_position(rules: Rules, text: str) -> Any:
    """A tuple of heaps or of row lengths; for the user's game, whatever its function takes."""
    if rules.kind == "custom":
        return parse_custom_position(rules.options, text)
    with _explained(f"the position {quoted(text)}", _POSITION_EXAMPLES.get(rules.kind, "4,6,5")):
        if rules.kind == "chomp":
            return _rows(text)
        sizes = _naturals(text)
        if rules.kind == "wythoff" and len(sizes) != 2:
            raise InputError(f"Wythoff's game has two heaps, not {len(sizes)}")
        return sizes


def parse_range(text: str) -> range:
    """`3..7` with both ends included, or a single number."""
    ends = [parse_natural(end) for end in re.split(r"\.\.+", text, maxsplit=1)]
    if ends[0] > ends[-1]:
        raise InputError(f"the range {quoted(text)} runs backwards")
    return range(ends[0], ends[-1] + 1)


@contextmanager
def _explained(place: str, example: str) -> Iterator[None]:
    try:
        yield
    except InputError as cause:
        advice = "" if "such as" in str(cause) else f". Example: {example}"
        raise InputError(f"{place}: {cause}{advice}") from None


def _kind_and_argument(text: str) -> tuple[str, str]:
    plain = re.sub("['’]", "", text.lower()).replace("·", ".")
    if code := _NAMED_CODES.get(re.sub(r"[\s_]+", "-", plain)):
        return "octal", code
    if re.fullmatch(r"\d?\.\d+", plain):
        return "octal", plain
    if plain.startswith("{"):
        return "subtraction", plain
    word, argument = re.split(r"(?![a-z])\s*[:=]?\s*", plain, maxsplit=1)
    if word not in _RULES_EXAMPLES:
        raise InputError(
            f"there are no rules {quoted(text)}."
            f"{did_you_mean(word, [*_RULES_EXAMPLES, *_NAMED_CODES])} "
            f"Examples: {', '.join(_RULES_EXAMPLES.values())}, FILE.py:NAME"
        )
    return word, argument


def _moore(argument: str) -> Rules:
    items = split_items(argument)
    if len(items) != 1:
        raise InputError("Moore's Nim needs one number: how many heaps a move may take from")
    at_most = parse_natural(items[0])
    return Rules("moore", (at_most,), f"moore:{at_most}", heaps.moore(at_most))


def _subtraction(argument: str) -> Rules:
    amounts: set[int] = set()
    for item in split_items(argument):
        # Among amounts, 1-3 is a range and no one's way to write a difference.
        span = parse_range(re.sub(r"^(\d+)[-–](\d+)$", r"\1..\2", item))
        amounts.update(span[: MOST_AMOUNTS + 1])
        if len(amounts) > MOST_AMOUNTS:
            raise InputError(f"that is over the limit of {MOST_AMOUNTS:,} amounts")
    if not amounts:
        raise InputError("a subtraction game needs the amounts that a move may take")
    numbers = tuple(sorted(amounts))
    is_long_run = len(numbers) > 9 and numbers[-1] - numbers[0] == len(numbers) - 1
    listed = f"{numbers[0]}..{numbers[-1]}" if is_long_run else ",".join(map(str, numbers))
    return Rules("subtraction", numbers, f"subtraction:{listed}", heaps.subtraction(numbers))


def _octal(code: str) -> Rules:
    units, *places = digits = heaps.octal_digits(code)
    if len(places) > MOST_PLACES:
        raise InputError(f"the code is over the limit of {MOST_PLACES} places")
    code = f"{units}.{''.join(map(str, places)) or 0}"
    return Rules("octal", digits, f"octal:{code}", heaps.octal(code))


def _naturals(text: str) -> tuple[int, ...]:
    items = split_items(text)
    if not items:
        raise InputError("it has no number")
    if any(re.fullmatch(r"0\d\d", item) for item in items[1:]):
        raise InputError("commas separate heaps, so write a large number without them")
    return tuple(map(parse_natural, items))


def _rows(text: str) -> Rows:
    sides = re.split(r"[xX×]|by|(?<!\*)\*(?!\*)" if "," not in text else "[xX×]", text)
    if len(sides) > 2:
        raise InputError("a bar has two sides")
    if len(sides) == 2:
        board = Board(*map(parse_natural, sides))
        rows = Board(min(board.rows, MOST_ROWS + 1), board.columns).position
    else:
        rows = _naturals(text)
    if list(rows) != sorted(rows, reverse=True):
        raise InputError("the rows must come longest first")
    if not any(rows):
        raise InputError("a bar needs at least its poisoned square")
    if len(rows) > MOST_ROWS:
        raise InputError(f"that is over the limit of {MOST_ROWS:,} rows; turn the bar on its side")
    return tuple(length for length in rows if length)
