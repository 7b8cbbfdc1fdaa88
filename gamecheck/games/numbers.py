"""Exact numbers, read from text and written back."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from functools import lru_cache

from ..errors import InputError

MAX_DIGITS = 1000
MAX_EXPONENT = 1000
MAX_SUM_DIGITS = 4000

_SUM_BOUND = 10**MAX_SUM_DIGITS
_MOST_ROUNDING = Fraction(1, 10)

_INTEGER = re.compile("-?[0-9]+")
_NUMBER = re.compile(
    r"[-+]?(?:\d+/(?P<denominator>\d+)|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE](?P<exponent>[-+]?\d+))?)",
    re.ASCII,
)
# What word processors and web pages put for the minus sign and the slash.
_TYPOGRAPHY = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-") | dict.fromkeys("⁄∕", "/"))
_ONE_CHARACTER_RATIO = re.compile("[-+]?[¼-¾⅐-⅞]")
_HINTS = {
    r"[-+]?\d+(,\d+)+(\.\d+)?": "write decimals with a point, and no thousands separator",
    r"[\d.]+ ?%": "write 25% as 0.25 or 1/4",
    r"[-+\d./]+([ ;]+[-+\d./]+)+": "separate payoffs with commas, and write 1 1/2 as 3/2",
}


@lru_cache(maxsize=2**16)
def parse_number(text: str) -> Fraction:
    """An integer, a decimal or a ratio, exactly: 0.1 is 1/10."""
    if len(text) > MAX_DIGITS:
        raise InputError(
            f"a number of {len(text):,} characters is over the limit of {MAX_DIGITS:,}"
        )
    if _INTEGER.fullmatch(text):
        return Fraction(int(text))
    typed, text = text, _in_ascii(text)
    if not (parts := _NUMBER.fullmatch(text)):
        hint = next((f"; {m}" for form, m in _HINTS.items() if re.fullmatch(form, text)), "")
        raise InputError(f"{typed!r} is not a number such as 3, -0.25 or 1/3{hint}")
    if int(parts["denominator"] or 1) == 0:
        raise InputError(f"{text} divides by zero")
    if abs(int(parts["exponent"] or 0)) > MAX_EXPONENT:
        raise InputError(f"the exponent of {text} is over the limit of {MAX_EXPONENT:,}")
    return Fraction(text)


def _in_ascii(text: str) -> str:
    if not text.isascii():
        text = text.strip().translate(_TYPOGRAPHY)
        if _ONE_CHARACTER_RATIO.fullmatch(text):
            text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    return "/".join(part.strip() for part in text.split("/"))


def digits_in(numbers: Sequence[Fraction]) -> int:
    """About how many, without the cost of writing them out."""
    return sum(x.numerator.bit_length() + x.denominator.bit_length() for x in numbers) * 3 // 10


def bounded_sum(first: Fraction, second: Fraction) -> Fraction:
    """Denominators multiply, so a long sum of short ratios could otherwise take hours."""
    if (total := first + second).denominator >= _SUM_BOUND:
        raise InputError(f"a sum has a denominator over the limit of {MAX_SUM_DIGITS:,} digits")
    return total


def distribution(odds: Sequence[Fraction], *, rescale: bool | None) -> tuple[Fraction, ...]:
    """The probabilities, which must total 1 or, to be rescaled, come within a tenth of it.

    `rescale` is None where the user has no such choice.
    """
    total = Fraction(0)
    for p in odds:
        if p < 0:
            raise InputError(f"the chance probability {number_text(p)} is negative")
        total = bounded_sum(total, p)
    if total == 1:
        return tuple(odds)
    rounded = abs(total - 1) <= _MOST_ROUNDING
    if rounded and rescale:
        return tuple(p / total for p in odds)
    if rounded and rescale is not None:
        hint = "Write exact ratios such as 1/3 or, if they are rounded, add --rescale"
    elif total == 100:
        hint = "If they are percentages, write 25 as 0.25"
    elif rescale:
        hint = "That is too far off to be rounding, so --rescale leaves it"
    else:
        hint = "Is one missing or mistyped?"
    shown = number_text(total)
    if len(shown) > 60:
        shown = f"about {Decimal(total.numerator) / total.denominator:.20g}"
    raise InputError(f"chance probabilities total {shown}, not 1. {hint}")


def exact_decimal(number: Fraction | int) -> Decimal | None:
    """The number as a decimal, if that ends within the limit on digits."""
    context = Context(prec=MAX_DIGITS, traps=[Inexact])
    try:
        return context.divide(number.numerator, number.denominator).normalize(context)
    except Inexact:
        return None


def readable_text(number: Fraction | int) -> str:
    """Text that `parse_number` reads back: 1e1000 in full would be too long for it."""
    if len(text := number_text(number)) <= MAX_DIGITS:
        return text
    if (decimal := exact_decimal(number)) is not None:
        exponent = max(-MAX_EXPONENT, min(MAX_EXPONENT, int(decimal.as_tuple().exponent)))
        mantissa = decimal.scaleb(-exponent, Context(prec=MAX_DIGITS))
        for short in (f"{mantissa:f}e{exponent}", f"{decimal:f}"):
            if len(short) <= MAX_DIGITS:
                return short
    raise InputError(f"a number of {len(text):,} characters is over the limit of {MAX_DIGITS:,}")


def number_text(number: Fraction | int) -> str:
    """Like `str`, which refuses integers of over 4,300 digits."""
    top, bottom = number.numerator, number.denominator
    whole = str(top) if top.bit_length() < 64 else str(Decimal(top))
    return whole if bottom == 1 else f"{whole}/{Decimal(bottom)}"
