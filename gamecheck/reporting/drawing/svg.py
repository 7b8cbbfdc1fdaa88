"""Scenes as SVG. There are no ids, styles or references, so any number can share a page."""

from collections.abc import Sequence
from html import escape
from typing import Unpack

from ...games import Board, Game
from ...games.arguments import checked
from .positions import board_scene, chomp_scene, heaps_scene
from .scene import PAPER, Data, Disc, Label, Line, Scene, Shape, Stroke, coordinate
from .trees import TreeOptions, tree_scene

_FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"


def tree_svg(game: Game, **options: Unpack[TreeOptions]) -> str:
    """The game tree as SVG.

    The options are those of `tree_scene`, such as `solved=True` or `profile={0: 1}`.
    """
    return scene_svg(tree_scene(game, **options))


@checked
def chomp_svg(
    rows: Sequence[int], bites: Sequence[tuple[int, int]] = (), meaning: str = "bite"
) -> str:
    """A Chomp position as SVG, with the `bites` marked."""
    return scene_svg(chomp_scene(rows, bites, meaning))


def board_svg(board: Board, bites: Sequence[tuple[int, int]] = (), meaning: str = "bite") -> str:
    return scene_svg(board_scene(board, bites, meaning))


@checked
def heaps_svg(heaps: Sequence[int], after: Sequence[int] | None = None) -> str:
    """Heaps as SVG, with the move to `after` marked."""
    return scene_svg(heaps_scene(heaps, after))


def scene_svg(scene: Scene) -> str:
    box = scene.box
    x, y, width, height = (
        round(length) for length in (box.left, box.top, box.right - box.left, box.bottom - box.top)
    )
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="{x} {y} {width} {height}" font-family="{_FONTS}" stroke-linejoin="round"'
        f' role="img" aria-label="{escape(scene.description)}">',
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{PAPER}"/>',
        *map(_element, scene.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _element(shape: Shape) -> str:
    match shape:
        case Disc(x, y, radius, fill, colour, data):
            return (
                f'<circle cx="{coordinate(x)}" cy="{coordinate(y)}" r="{coordinate(radius)}"'
                f' fill="{fill}" stroke="{colour}" stroke-width="1.3"{_data(data)}/>'
            )
        case Stroke(points, colour, width, dashes, fill, data):
            through = " ".join(f"{coordinate(x)},{coordinate(y)}" for x, y in points)
            dashing = f' stroke-dasharray="{dashes[0]} {dashes[1]}"' if dashes else ""
            return (
                f'<{"polygon" if fill else "polyline"} points="{through}" fill="{fill or "none"}"'
                f' stroke="{colour}" stroke-width="{width}"{dashing}{_data(data)}/>'
            )
        case Label():
            return _text(shape)


def _text(label: Label) -> str:
    text, x = label.text, coordinate(label.x)
    if not any(text.lines):
        return ""
    colour = next(span.colour for line in text.lines for span in line)
    first, *others = (_spans(line, colour) for line in text.lines)
    rest = "".join(
        f'<tspan x="{x}" y="{coordinate(label.baseline(place))}">{line}</tspan>'
        for place, line in enumerate(others, 1)
    )
    looks = ' font-weight="bold"' * text.bold + ' visibility="hidden"' * label.hidden
    element = (
        f'<text x="{x}" y="{coordinate(label.baseline(0))}" font-size="{text.size}"'
        f' text-anchor="{label.anchor}" fill="{colour}"{looks} xml:space="preserve"'
        f"{_data(label.data)}>{first}{rest}</text>"
    )
    return f"<g><title>{escape(text.whole)}</title>{element}</g>" if text.whole else element


def _spans(line: Line, inherited: str) -> str:
    return "".join(
        escape(text) if colour == inherited else f'<tspan fill="{colour}">{escape(text)}</tspan>'
        for text, colour in line
    )


def _data(data: Data) -> str:
    return "".join(f' data-{name}="{escape(str(value))}"' for name, value in data.items())
