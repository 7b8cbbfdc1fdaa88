"""For claims about what the solver refuses, and about what it then says."""

import re
from collections.abc import Callable
from fractions import Fraction

from ..errors import InputError


def refusal(attempt: Callable[[], object]) -> str | None:
    """Why the solver refuses, if it does. Any error but its own is left to break the check."""
    try:
        attempt()
    except InputError as error:
        return str(error)
    return None


def accepted(attempt: Callable[[], object]) -> bool:
    return refusal(attempt) is None


def numbers_in(text: str | None) -> list[Fraction]:
    found = re.findall(r"-?\d+(?:,\d{3})*(?:\.\d+)?", text or "")
    return [Fraction(number.replace(",", "")) for number in found]
