"""Exact numbers, read from text and written back."""

import re
from decimal import Decimal
from fractions import Fraction

from ..errors import InputError

MAX_DIGITS = 1000
MAX_EXPONENT = 1000

_NUMBER = re.compile(
    r"[-+]?(?:\d+/(?P<denominator>\d+)|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE](?P<exponent>[-+]?\d+))?)",
    re.ASCII,
)


def parse_number(text: str) -> Fraction:
    """An integer, a decimal or a ratio, exactly: 0.1 is 1/10."""
    if len(text) > MAX_DIGITS:
        raise InputError(
            f"a number of {len(text):,} characters is over the limit of {MAX_DIGITS:,}"
        )
    if not (parts := _NUMBER.fullmatch(text)):
        raise InputError(f"{text!r} is not a number such as 3, -0.25 or 1/3")
    if int(parts["denominator"] or 1) == 0:
        raise InputError(f"{text} divides by zero")
    if abs(int(parts["exponent"] or 0)) > MAX_EXPONENT:
        raise InputError(f"the exponent of {text} is over the limit of {MAX_EXPONENT:,}")
    return Fraction(text)


def number_text(number: Fraction | int) -> str:
    """Like `str`, which refuses integers of over 4,300 digits."""
    whole = str(Decimal(number.numerator))
    return whole if number.denominator == 1 else f"{whole}/{Decimal(number.denominator)}"
