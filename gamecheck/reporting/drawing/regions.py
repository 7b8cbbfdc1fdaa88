"""The cases of a game with one or two parameters, as regions of a line or of the plane.

They are plotted in floating point, so a region thinner than a pixel may not show.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import ceil, floor, log10
from typing import Any

from ...games.expressions import Arithmetic, Expression, parse_condition
from ...solving.cases.solved import SolvedCases
from ..cases_output import in_words, outcome_text
from .captions import SAMPLE_WIDTH, KeyEntry, captioned
from .lettering import SMALL, centred, note, words
from .scene import GREY, INK, PAPER, Disc, Point, Scene, Shape, Stroke, player_colour

_WIDTH, _HEIGHT, _BAR = 400, 320, 28
_PROBES, _GRID, _ROW = 64, 8, 2
_HAIR = 1e-9


class _InFloats(Arithmetic):
    """`assumed` is an equation that counts as true, since no float lies exactly on a curve."""

    assumed: Expression | None = None

    def number(self, number: Fraction) -> float:
        return float(number)

    def of(self, expression: Expression) -> Any:
        return expression is self.assumed or super().of(expression)


def _tint(colour: str) -> str:
    parts = (int(colour[n : n + 2], 16) for n in (1, 3, 5))
    return "#" + "".join(f"{round(255 - (255 - part) * 0.3):02X}" for part in parts)


def _rectangle(left: float, top: float, right: float, bottom: float, colour: str) -> Stroke:
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return Stroke(corners, colour, 0.6, fill=colour)


def _equations(condition: Expression) -> list[Expression]:
    below = [each for part in condition.parts for each in _equations(part)]
    return [condition] if condition.kind == "==" else below


class _Plot:
    def __init__(self, solved: SolvedCases) -> None:
        self.solved, self.names = solved, solved.game.parameters
        self.window = [(float(low), float(high)) for low, high in solved.window]
        self.height = _HEIGHT if self.names[1:] else _BAR
        self.conditions = [
            parse_condition(x.when, self.names, is_typed=False) for x in solved.cases
        ]

    def pixel(self, values: Sequence[float | Fraction]) -> Point:
        shares = [
            (x - low) / (high - low) for x, (low, high) in zip(values, self.window, strict=True)
        ]
        return _WIDTH * shares[0], self.height * (1 - shares[1] if shares[1:] else 0.5)

    def _at(self, x: float, y: float, assumed: Expression | None = None) -> _InFloats:
        shares = zip(self.names, self.window, (x / _WIDTH, 1 - y / self.height), strict=False)
        values = {name: low + share * (high - low) for name, (low, high), share in shares}
        floats = _InFloats({name: float(x) for name, x in self.solved.game.fixed.items()} | values)
        floats.assumed = assumed
        return floats

    def case_at(self, x: float, y: float) -> int | None:
        floats = self._at(x + _HAIR * 2**0.5, y + _HAIR * 3**0.5)
        if not all(map(floats.of, self.solved.game.ranges.values())):
            return None
        return next((n for n, each in enumerate(self.conditions) if floats.of(each)), None)

    def strips(self) -> Iterator[tuple[int, Stroke]]:
        row = _ROW if self.names[1:] else _BAR
        probes = _PROBES if self.names[1:] else 4 * _WIDTH
        for top in range(0, self.height, row):
            y, places = top + row / 2, [(n + 0.5) * _WIDTH / probes for n in range(probes)]
            start, case = 0.0, self.case_at(places[0], y)
            for low, high in [*pairwise(places), (_WIDTH, _WIDTH)]:
                if low == high or (following := self.case_at(high, y)) != case:
                    while high - low > 0.1:
                        middle = (low + high) / 2
                        low, high = (
                            (middle, high) if self.case_at(middle, y) == case else (low, middle)
                        )
                    if case is not None:
                        yield (
                            case,
                            _rectangle(start, top, high, top + row, _tint(player_colour(case))),
                        )
                    start, case = high, following if high < _WIDTH else None

    def curve(self, case: int, equation: Expression) -> Iterator[Stroke]:
        """By marching squares, on a grid that overhangs the window so as to catch its edges."""
        gap = Expression("-", equation.parts)
        xs, ys = (
            [n - _GRID / 2.1 for n in range(0, side + 2 * _GRID, _GRID)]
            for side in (_WIDTH, _HEIGHT)
        )
        level = {at: self._at(*at).of(gap) for at in product(xs, ys)}
        for (left, right), (top, bottom) in product(pairwise(xs), pairwise(ys)):
            corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
            crossings = [
                _between(a, b, level[a] / (level[a] - level[b]))
                for a, b in pairwise(corners)
                if (level[a] < 0) != (level[b] < 0)
            ]
            for ends in zip(crossings[::2], crossings[1::2], strict=True):
                first, last = map(_in_the_window, ends)
                floats = self._at(*_between(first, last, 0.5), equation)
                if all(map(floats.of, [*self.solved.game.ranges.values(), self.conditions[case]])):
                    yield Stroke((first, last), player_colour(case), 3)

    def axes(self) -> Iterator[Shape]:
        height = self.height
        yield Stroke(((0, 0), (_WIDTH, 0), (_WIDTH, height), (0, height), (0, 0)), GREY)
        for tick in _ticks(*self.window[0]):
            x = self.pixel([tick, *(low for low, _ in self.window[1:])])[0]
            yield Stroke(((x, height), (x, height + 4)), GREY)
            yield centred(note(f"{tick:g}".replace("-", "−")), x, height + 13)
        yield centred(words(self.names[0], bold=True), _WIDTH / 2, height + 31)
        for name, window in zip(self.names[1:], self.window[1:], strict=True):
            for tick in _ticks(*window):
                y = self.pixel([self.window[0][0], tick])[1]
                yield Stroke(((-4, y), (0, y)), GREY)
                yield centred(note(f"{tick:g}".replace("-", "−")), -7, y, "end")
            yield centred(words(name, bold=True), -7, -16, "end")


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def _in_the_window(point: Point) -> Point:
    return min(max(point[0], _HAIR), _WIDTH - _HAIR), min(max(point[1], _HAIR), _HEIGHT - _HAIR)


def _ticks(low: float, high: float) -> list[float]:
    unit = 10 ** floor(log10((high - low) / 6))
    step = next(unit * n for n in (1, 2, 5, 10) if (high - low) / (unit * n) <= 7)
    return [n * step for n in range(ceil(low / step - _HAIR), floor(high / step + _HAIR) + 1)]


def _numbers(strips: Sequence[Stroke], case: int, *, is_a_line: bool) -> Iterator[Shape]:
    """In a wide part of the region, so that no one has to tell the colours apart."""
    widest = max(each.box.right - each.box.left for each in strips)
    wide = [each.box for each in strips if each.box.right - each.box.left >= widest / 2]
    for box in [each.box for each in strips] if is_a_line else [wide[len(wide) // 2]]:
        if box.right - box.left > 12:
            text = words(str(case + 1), bold=True)
            yield centred(text, (box.left + box.right) / 2, (box.top + box.bottom) / 2)


def regions_scene(solved: SolvedCases, title: str | None = None) -> Scene:
    plot, is_a_line = _Plot(solved), len(solved.window) == 1
    strips, marks, key = list(plot.strips()), list[Shape](), list[KeyEntry]()
    discs: list[Shape] = []
    for n, case in enumerate(solved.cases):
        colour, own = player_colour(n), [strip for number, strip in strips if number == n]
        equations = [] if is_a_line or own else _equations(plot.conditions[n])
        curves = [piece for each in equations for piece in plot.curve(n, each)]
        marks += curves
        discs += (Disc(*plot.pixel(point), 4.5, colour, PAPER) for point in case.lone_points)
        sample: Stroke | Disc = Disc(SAMPLE_WIDTH / 2, 0, 4.5, colour, PAPER)
        if own:
            discs += _numbers(own, n, is_a_line=is_a_line)
            sample = _rectangle(0, -6, SAMPLE_WIDTH, 6, _tint(colour))
        elif curves:
            sample = Stroke(((0, 0), (SAMPLE_WIDTH, 0)), colour, 3)
        outcomes = " or ".join(map(outcome_text, case.outcomes))
        text = f"{n + 1}. {outcomes}" + f" if {in_words(case.when)}" * (case.when != "True")
        key.append((sample, words(text, INK, size=SMALL, width=1.3 * _WIDTH)))
    key.append((None, note(f"Payoffs to ({', '.join(solved.game.shape.players)})")))
    shapes = [*(strip for _, strip in strips), *plot.axes(), *marks, *discs]
    heading = solved.game.shape.title if title is None else title
    what = f"The outcomes of backward induction by {' and '.join(plot.names)}"
    return Scene(captioned(shapes, heading, key), f"{what}, in {len(solved.cases)} cases")
