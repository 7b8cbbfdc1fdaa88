"""The shapes that every picture is made of. Lengths are in pixels, and y grows downwards."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]
Data = dict[str, str | int]

INK = "#222222"
GREY = "#666666"
PALE = "#EEEEEE"
PAPER = "#FFFFFF"
LINE_HEIGHT = 1.25

# Hues of Okabe and Ito and of Paul Tol, some darkened so that small text reads on white.
_PLAYER_COLOURS = (
    "#0072B2",
    "#C45200",
    "#007F5F",
    "#AA4499",
    "#332288",
    "#8C6D00",
    "#882255",
    "#44707D",
)


def player_colour(player: int) -> str:
    return _PLAYER_COLOURS[player % len(_PLAYER_COLOURS)]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


class Span(NamedTuple):
    text: str
    colour: str = INK


Line = tuple[Span, ...]


@dataclass(frozen=True)
class Text:
    """Lines of printable text, with the room they need. `whole` is the text if it was cut short."""

    lines: tuple[Line, ...]
    size: float
    width: float
    bold: bool = False
    whole: str = ""

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE_HEIGHT


@dataclass(frozen=True)
class Label:
    text: Text
    x: float
    top: float
    anchor: Anchor = "start"
    data: Data = field(default_factory=dict)
    hidden: bool = False

    @property
    def box(self) -> Box:
        left = self.x - self.text.width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return Box(left, self.top, left + self.text.width, self.top + self.text.height)

    def baseline(self, line: int) -> float:
        return self.top + self.text.size * (line * LINE_HEIGHT + 0.95)


@dataclass(frozen=True)
class Stroke:
    """A line through the points; with a `fill`, a polygon."""

    points: tuple[Point, ...]
    colour: str = INK
    width: float = 1
    dashes: tuple[float, float] | None = None
    fill: str | None = None
    data: Data = field(default_factory=dict)

    @property
    def box(self) -> Box:
        xs, ys = zip(*self.points, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))


@dataclass(frozen=True)
class Disc:
    x: float
    y: float
    radius: float
    fill: str
    colour: str
    data: Data = field(default_factory=dict)

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.x, self.y).grown(self.radius)


Shape = Label | Stroke | Disc


@dataclass(frozen=True)
class Scene:
    """Later shapes cover earlier ones. `description` is for those who cannot see the picture."""

    shapes: list[Shape]
    description: str

    @property
    def box(self) -> Box:
        return bounds(self.shapes).grown(10)


def bounds(shapes: list[Shape]) -> Box:
    lefts, tops, rights, bottoms = zip(*(shape.box for shape in shapes), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def coordinate(length: float) -> str:
    return f"{round(length, 1) + 0.0:.1f}".removesuffix(".0")
