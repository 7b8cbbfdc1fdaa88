"""Pictures that only the book needs: squares of numbers, and graphs of moves."""

from collections.abc import Collection, Mapping, Sequence
from math import cos, hypot, pi, sin

from ...games import nim_sum
from .lettering import SMALL, centred, note, text_width, words
from .scene import GREY, INK, PAPER, Anchor, Disc, Label, Point, Scene, Shape, Stroke, player_colour
from .svg import scene_svg

_CELL = 26
_RULE = "#BBBBBB"
_HIGHLIGHT = "#FFEDB3"


def label(text: str, x: float, y: float, anchor: Anchor = "middle", *, grey: bool = False) -> Label:
    return centred(note(text) if grey else words(text, width=600), x, y, anchor)


def grid_svg(
    description: str,
    cells: Sequence[Sequence[object]],
    rows: Sequence[object] = (),
    columns: Sequence[object] = (),
    marked: Collection[tuple[int, int]] = (),
    total: bool = False,
) -> str:
    """With `total`, a line rules off the last row."""
    entries = [*(cell for row in cells for cell in row), *columns]
    width = max([_CELL, *(text_width(str(entry), SMALL) + 10 for entry in entries)])
    shapes: list[Shape] = []
    for r, row in enumerate(cells):
        top = r * _CELL + 8 * (total and r == len(cells) - 1)
        if rows and rows[r] != "":
            shapes.append(label(str(rows[r]), -8, top + _CELL / 2, "end", grey=True))
        if total and r == len(cells) - 1:
            shapes.append(Stroke(((0, top - 4), (width * len(row), top - 4)), INK, 1.5))
        for c, cell in enumerate(row):
            left, right, bottom = c * width, (c + 1) * width, top + _CELL
            corners = (left, top), (right, top), (right, bottom), (left, bottom)
            shapes.append(Stroke(corners, _RULE, fill=_HIGHLIGHT if (r, c) in marked else PAPER))
            if text := str(cell).replace("-", "−"):
                shapes.append(label(text, left + width / 2, top + _CELL / 2))
    shapes += (label(str(c), (n + 0.5) * width, -11, grey=True) for n, c in enumerate(columns))
    return scene_svg(Scene(shapes, description))


def digits(number: int, places: int) -> list[int]:
    return [number >> place & 1 for place in reversed(range(places))]


def binary_svg(*numbers: int) -> str:
    """The numbers in binary above their nim-sum, whose ones are marked."""
    places, total = max(1, max(numbers).bit_length()), nim_sum(*numbers)
    cells = [digits(number, places) for number in (*numbers, total)]
    return grid_svg(
        f"The nim-sum of {', '.join(map(str, numbers))} is {total}",
        cells,
        [*numbers, f"nim-sum {total}"],
        [2**place for place in reversed(range(places))],
        [(len(numbers), c) for c, digit in enumerate(cells[-1]) if digit],
        total=True,
    )


def moves_svg(options: Mapping[int, Sequence[int]], labels: Mapping[int, str]) -> str:
    """Positions on a line. Moves of one step are straight, and the others arch over them."""
    pitch, radius = 58, 13
    shapes: list[Shape] = []
    for start, ends in options.items():
        for end in ends:
            a, b = start * pitch, end * pitch
            if start - end == 1:
                shapes += arrow([(a - radius, 0), (b + radius + 1, 0)])
                continue
            rise, span = 8 + abs(a - b) / 6, (a - b) / 2 - (5 if a > b else -5)
            turn = (pi * step / 24 for step in range(25))
            shapes += arrow([((a + b) / 2 + span * cos(t), -radius - rise * sin(t)) for t in turn])
    for position in options:
        fill = _HIGHLIGHT if labels.get(position) == "P" else PAPER
        text = f"{position}{labels.get(position, '')}"
        x = position * pitch
        shapes += [Disc(x, 0, radius, fill, player_colour(0)), label(text, x, 0, grey=True)]
    return scene_svg(Scene(shapes, f"The moves between {len(options)} positions"))


def arrow(points: Sequence[Point]) -> list[Shape]:
    (x0, y0), (x, y) = points[-2:]
    length = hypot(x - x0, y - y0)
    dx, dy = (x - x0) / length, (y - y0) / length
    barbs = ((x - 6 * dx + side * dy, y - 6 * dy - side * dx) for side in (2.4, -2.4))
    return [Stroke(tuple(points), GREY), Stroke(((x, y), *barbs), GREY, fill=GREY)]
