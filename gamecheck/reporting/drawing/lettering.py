"""Sets labels and numbers in lines, and says how much room they need.

The reader's font is unknown, so each width is a generous one for a bold sans-serif.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor, log10

from ..pictures import printable
from .scene import GREY, INK, Anchor, Label, Line, Span, Text, player_colour

SIZE = 13
SMALL = 11.5
MOST_PAYOFFS = 12

_LONGEST_TOOLTIP = 500
_EXACT_BELOW = 10**12
_EMS = {
    character: ems
    for characters, ems in (
        ("ijl.,' ", 0.34),
        ("ftI()[]/\\|!:;-", 0.42),
        ("r", 0.47),
        ("abcdeghknopqsuvxyz0123456789", 0.65),
        ("mwMW@%", 1.02),
    )
    for character in characters
}


def visible(text: str) -> str:
    return printable("".join(" " if unicodedata.category(c) == "Zs" else c for c in text))


def text_width(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.category(character) == "So":
        return 1.3
    if unicodedata.east_asian_width(character) in "WF":
        return 1.05
    letter = unicodedata.normalize("NFD", character)[0]
    if letter.isascii() or letter in "−≈×":
        return _EMS.get(letter, 0.84)
    return 0.8 if letter.islower() and letter not in "æœжфшщыюљњω" else 1.1


def set_lines(lines: Iterable[Line], size: float, *, bold: bool = False, whole: str = "") -> Text:
    lines = tuple(lines)
    width = max((sum(text_width(span.text, size) for span in line) for line in lines), default=0)
    return Text(lines, size, width, bold, whole)


def words(
    text: str,
    colour: str = INK,
    *,
    size: float = SIZE,
    bold: bool = False,
    width: float = 130,
    most_lines: int = 4,
) -> Text:
    """The text wrapped into even lines, and cut short with … if it needs too many."""
    shown = visible(text[:_LONGEST_TOOLTIP]) + "…" * (len(text) > _LONGEST_TOOLTIP)
    lines = _wrapped(shown, width / size)
    if len(lines) > most_lines:
        cut = [*lines[: most_lines - 1], lines[most_lines - 1] + "…"]
        return set_lines(((Span(line, colour),) for line in cut), size, bold=bold, whole=shown)
    if len(lines) > 1:
        longest_word = max(text_width(word, 1) for word in shown.split())
        for share in (0.9, 0.8, 0.7, 0.6):
            ems = share * width / size
            if ems >= longest_word and len(narrower := _wrapped(shown, ems)) == len(lines):
                lines = narrower
    return set_lines(((Span(line, colour),) for line in lines), size, bold=bold)


def note(text: str) -> Text:
    """Small and grey, as in a key."""
    return words(text, GREY, size=SMALL, width=400)


def centred(text: Text, x: float, y: float, anchor: Anchor = "middle") -> Label:
    """With its middle at the height `y`."""
    return Label(text, x, y - text.height / 2, anchor)


def _wrapped(text: str, ems: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", 1) <= ems:
            lines[-1] += f" {word}"
            continue
        # A word may run somewhat over, as that reads better than a break inside it.
        room = ems * 1.4 if text_width(word, 1) <= ems * 1.4 else ems
        lines.append("")
        used = 0.0
        for character in word:
            if (more := _ems(character)) and used + more > room:
                lines.append("")
                used = 0
            lines[-1] += character
            used += more
    return lines


def number(value: Fraction | int) -> str:
    """Exact if it is short, and otherwise rounded and marked with ≈."""
    sign, top, bottom = "−" * (value < 0), abs(value.numerator), value.denominator
    if max(top, bottom) < _EXACT_BELOW:
        return f"{sign}{top}" if bottom == 1 else f"{sign}{top}/{bottom}"
    magnitude = log10(top) - log10(bottom)
    if abs(magnitude) < 4:
        return f"≈{sign}{top / bottom:.4g}"
    digits, carry = f"{10 ** (magnitude % 1):.3e}".split("e")
    return f"≈{sign}{digits}e{floor(magnitude) + int(carry)}".replace("-", "−")


def per_player(items: Sequence[str], count: int) -> list[Span]:
    """Each in its player's colour. `items` are the first of `count`."""
    spans = [Span(item, player_colour(player)) for player, item in enumerate(items)]
    return spans + [Span("…", GREY)] * (count > len(items))


def payoff_spans(payoffs: Sequence[Fraction]) -> list[Span]:
    return per_player([number(payoff) for payoff in payoffs[:MOST_PAYOFFS]], len(payoffs))


def vector(spans: Sequence[Span], size: float, width: float, opening: str = "(") -> Text:
    """`(a, b, c)`, broken after a comma where a line is full."""
    lines = [[Span(opening, GREY)]]
    for place, span in enumerate(spans):
        if place:
            full = sum(text_width(s.text, size) for s in [*lines[-1], span]) > width
            lines[-1].append(Span("," if full else ", ", GREY))
            if full:
                lines.append([])
        lines[-1].append(span)
    lines[-1].append(Span(")", GREY))
    return set_lines(map(tuple, lines), size)
