"""Whole numbers, and lists of them, as people type them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from ..errors import InputError
from ..games.numbers import MAX_DIGITS

TOO_LARGE = 10**MAX_DIGITS
_POWER = r"\d+(?:\^\d+|[eE]\d+)?"
_SUM = re.compile(rf"[-+]?{_POWER}(?:[-+*]{_POWER})*", re.ASCII)
_BRACKETS = ("()", "[]", "{}")


def parse_natural(text: str) -> int:
    """Digits, or sums and products of powers: `1_000`, `10^100`, `10**100 + 1`, `3*2^64`, `1e9`."""
    compact = re.sub(r"(?<=\d)_(?=\d)", "", joined(text))
    if not _SUM.fullmatch(compact):
        raise InputError(f"{quoted(text)} is not a whole number")
    total = 0
    for sign, term in re.findall(r"([-+]?)([^-+]+)", compact):
        product = 1
        for factor in term.split("*"):
            product = _within_limit(product * _power(factor, text), text)
        total += -product if sign == "-" else product
    if total < 0:
        raise InputError(f"{quoted(text)} is negative")
    return _within_limit(total, text)


def parse_range(text: str) -> range:
    """`3..7` with both ends included, or a single number."""
    ends = [parse_natural(end) for end in re.split(r"\.\.+", text, maxsplit=1)]
    if ends[0] > ends[-1]:
        raise InputError(f"the range {quoted(text)} runs backwards")
    return range(ends[0], ends[-1] + 1)


def parse_heaps(text: str) -> tuple[int, ...]:
    items = split_items(text)
    if not items:
        raise InputError("it has no number")
    if any(re.fullmatch(r"0\d\d", item) for item in items[1:]):
        raise InputError("commas separate heaps, so write a large number without them")
    return tuple(map(parse_natural, items))


def runs(rising: Sequence[int]) -> list[list[int]]:
    """The numbers, parted wherever one is skipped."""
    parts = groupby(enumerate(rising), lambda pair: pair[1] - pair[0])
    return [[number for _, number in run] for _, run in parts]


@contextmanager
def explained(place: str, example: str) -> Iterator[None]:
    try:
        yield
    except InputError as cause:
        advice = "" if "such as" in str(cause) else f". Example: {example}"
        raise InputError(f"{place}: {cause}{advice}") from None


def split_items(text: str) -> list[str]:
    """The items of `4,6,5`, `4 6 5` or `{4, 6, 5}`."""
    inner = text.strip()
    if inner[:1] + inner[-1:] in _BRACKETS:
        inner = inner[1:-1]
    inner = joined(inner).removesuffix(",")
    items = re.split(r"\s*[,;]\s*|\s+", inner) if inner else []
    if "" in items:
        raise InputError("a number is missing next to a comma")
    return items


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:57]}…")


def joined(text: str) -> str:
    """Without the spaces around operators. `4 -6` stays two numbers, so the sign is noticed."""
    plain = text.strip().replace("**", "^").replace("−", "-").replace("…", "..")
    return re.sub(r"\s*(\^|\*|\+|\.\.+)\s*", r"\1", re.sub(r"\s+-\s+", "-", plain))


def _power(factor: str, text: str) -> int:
    parts = re.split(r"([\^eE])", factor)
    if max(map(len, parts)) > MAX_DIGITS:
        raise _over_the_limit(text)
    if len(parts) == 1:
        return int(factor)
    scale, base = (1, int(parts[0])) if parts[1] == "^" else (int(parts[0]), 10)
    if (base.bit_length() - 1) * int(parts[2]) > TOO_LARGE.bit_length():
        raise _over_the_limit(text)
    return scale * int(base ** int(parts[2]))


def _within_limit(number: int, text: str) -> int:
    if number >= TOO_LARGE:
        raise _over_the_limit(text)
    return number


def _over_the_limit(text: str) -> InputError:
    return InputError(f"{quoted(text)} is over the limit of {MAX_DIGITS:,} digits")
