"""Labels and numbers as the writers of `.efg` and `.nfg` spell them for other programs."""

from collections.abc import Iterable
from fractions import Fraction

from ..games.numbers import MAX_DIGITS, exact_decimal, readable_text
from .text import Remarks

_OPEN_SPIEL_BOUND = 2**31


def braced(items: Iterable[str]) -> str:
    return " ".join(["{", *items, "}"])


def quoted_list(labels: Iterable[str]) -> str:
    """For labels that `StandIns` has passed, which hold no quote or backslash."""
    return braced(f'"{label}"' for label in labels)


def portable_number(number: Fraction, remarks: Remarks) -> str:
    """OpenSpiel refuses a ratio of large integers, but takes the same number as a decimal."""
    text = readable_text(number)
    if "/" not in text or max(abs(number.numerator), number.denominator) < _OPEN_SPIEL_BOUND:
        return text
    if (decimal := exact_decimal(number)) is not None and len(f"{decimal:f}") <= MAX_DIGITS:
        return f"{decimal:f}"
    remarks.note_once("Some ratios have parts of over 31 bits, which OpenSpiel cannot read.")
    return text


def note_labels_outside_ascii(text: str, remarks: Remarks) -> None:
    if not text.isascii():
        remarks.note_once("Gambit 16 refuses labels outside ASCII; for it, add --ascii.")
