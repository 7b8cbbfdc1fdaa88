"""A finite automaton as a scene: its states stand in a row, and arrows arch over and under them."""

from collections.abc import Collection, Sequence
from math import atan2, cos, pi, sin

from .captions import KeyEntry, captioned
from .lettering import centred, note, words
from .scene import GREY, INK, PAPER, Disc, Point, Scene, Shape, Stroke, player_colour

MOST_STATES = 12

_RADIUS, _GAP, _RISE, _HEAD, _SEGMENTS = 16, 120, 30, 8, 40
_ACCEPTING = player_colour(0)


def arrows_of(
    rows: Sequence[Sequence[int]], accepting: Collection[int]
) -> dict[int, dict[int, list[str]]]:
    """From each state to each other, the digits that lead there. A dead end is left out."""
    width = len(rows[0]).bit_length() - 1
    dead = [n for n, row in enumerate(rows) if n and n not in accepting and set(row) == {n}]
    arrows: dict[int, dict[int, list[str]]] = {n: {} for n in range(len(rows)) if n not in dead}
    for state, own in arrows.items():
        for letter, to in enumerate(rows[state]):
            if to not in dead:
                own.setdefault(to, []).append(f"{letter:0{width}b}")
    return arrows


def automaton_scene(rows: Sequence[Sequence[int]], accepting: Collection[int], reads: str) -> Scene:
    """`reads` says what the digits on an arrow are."""
    arrows = arrows_of(rows, accepting)
    places = {state: n * _GAP for n, state in enumerate(arrows)}
    shapes: list[Shape] = _arrow([(-3 * _RADIUS, 0), (-_RADIUS, 0)])
    labels: list[Shape] = []
    for state, own in arrows.items():
        for to, letters in own.items():
            points = _loop(places[to]) if to == state else _arch(places[state], places[to])
            x, y = points[len(points) // 2]
            text = words(" ".join(letters), size=11, width=0.7 * _GAP)
            label = centred(text, x, y + (text.height / 2 + 1) * (1 if y > 0 else -1))
            left, top, right, bottom = label.box
            corners = (left, top), (right, top), (right, bottom), (left, bottom)
            shapes += _arrow(points)
            labels += [Stroke(corners, PAPER, 0, fill=PAPER), label]
    for state, x in places.items():
        labels += [*_state(x, 0, _RADIUS, state in accepting), centred(words(str(state)), x, 0)]
    key: list[KeyEntry] = [
        (Disc(12, 0, 6, PAPER, _ACCEPTING), note("a position that ends here is P")),
        (Stroke(((2, 0), (22, 0)), GREY), note(f"{reads}. With no arrow to follow, it is N")),
    ]
    return Scene(captioned(shapes + labels, "", key), f"An automaton with {len(places)} states")


def _state(x: float, y: float, radius: float, is_accepting: bool) -> list[Shape]:
    rings = (radius, radius - 3) if is_accepting else (radius,)
    return [Disc(x, y, each, PAPER, _ACCEPTING if is_accepting else INK) for each in rings]


def _arch(start: float, end: float) -> list[Point]:
    """Forwards over the row, and backwards under it."""
    steps = (end - start) / _GAP
    height = -_RISE * steps * (1 if abs(steps) == 1 else 1.4)
    every = (
        (start + (end - start) * t, 4 * height * t * (1 - t)) for t in _fractions(10 * _SEGMENTS)
    )
    return [
        (x, y)
        for x, y in every
        if min(abs(complex(x - each, y)) for each in (start, end)) > _RADIUS
    ][::-1][::5][::-1]


def _loop(x: float) -> list[Point]:
    angles = (pi * (0.8 + 1.4 * t) for t in _fractions(_SEGMENTS))
    return [(x + 11 * cos(angle), -_RADIUS - 7 + 16 * sin(angle)) for angle in angles]


def _fractions(count: int) -> list[float]:
    return [n / count for n in range(count + 1)]


def _arrow(points: list[Point]) -> list[Shape]:
    (x, y), (before_x, before_y) = points[-1], points[-2]
    back = atan2(before_y - y, before_x - x)
    head = [(x + _HEAD * cos(back + turn), y + _HEAD * sin(back + turn)) for turn in (-0.35, 0.35)]
    return [Stroke(tuple(points), GREY), Stroke(((x, y), *head), GREY, fill=GREY)]
