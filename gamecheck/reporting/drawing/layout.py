"""Places a tree so that no label meets another label or an edge.

Subtrees are pushed together until their outlines nearly touch. A node's edges are straight if its
labels fit between them. Otherwise they fan out and then drop, with each label beside its drop.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from math import floor

from .scene import Box, Point

Size = tuple[float, float]
Outline = dict[int, tuple[float, float]]
"""For each thin horizontal strip, how far a subtree reaches left and right of its root."""

NODE_RADIUS = 5

_STRIP = 6
_GAP = 14
_LEAST_HALF_WIDTH = 16
_CLEARANCE = 2.5
_BESIDE = 6
_BELOW = 7
_LEAST_RISE = 56
_LEAST_FAN = 26
_MOST_STRAIGHT = 5
_SPREADS = range(64, 150, 12)


@dataclass(eq=False)
class Place:
    """A node with the room it needs: for the `move` that leads to it, for a `caption` beside it
    and for a `foot` below it. `arrange` fills in the rest.
    """

    move: Size = (0, 0)
    caption: Size = (0, 0)
    foot: Size = (0, 0)
    children: list["Place"] = field(default_factory=list, repr=False)

    x: float = 0
    y: float = 0
    side: int = 0
    """Where its labels go: -1 for left, 1 for right, and 0 for above, at the root."""
    offset: float = 0
    knee: float | None = None
    """The height at which the edge from the parent turns straight down."""
    move_corner: Point = (0, 0)
    """The move label's lower corner next to the edge, with x measured from this node."""

    def move_box(self, x: float) -> Box:
        return _box(x + self.move_corner[0], self.move_corner[1], self.move, self.side)

    def caption_box(self, x: float) -> Box:
        lift = _CLEARANCE if self.side else NODE_RADIUS + _CLEARANCE
        return _box(x + self.side * (NODE_RADIUS + 2), self.y - lift, self.caption, self.side)

    def foot_box(self, x: float) -> Box:
        return _box(x, self.y + _BELOW + self.foot[1], self.foot, 0)

    def edge(self, start: Point, x: float) -> tuple[Point, ...]:
        bend = () if self.knee is None else ((x, self.knee),)
        return start, *bend, (x, self.y)


def _box(x: float, bottom: float, size: Size, side: int) -> Box:
    left = x + size[0] * (side - 1) / 2
    return Box(left, bottom - size[1], left + size[0], bottom)


def arrange(root: Place) -> None:
    levels = [[root]]
    while below := [child for place in levels[-1] for child in place.children]:
        levels.append(below)
    # The first pass finds how far the edges reach, so that the second can keep them steep.
    for _ in range(2):
        for upper, lower in pairwise(levels):
            y = upper[0].y + _rise(upper, lower)
            for place in lower:
                place.y = y
        outlines: dict[Place, Outline] = {}
        for level in reversed(levels):
            for place in level:
                outlines[place] = _fan_out(place, [outlines.pop(c) for c in place.children])
    for level in levels:
        for place in level:
            for child in place.children:
                child.x = place.x + child.offset


def _label_height(children: list[Place]) -> float:
    return max(c.move[1] for c in children) + _caption_height(children)


def _caption_height(children: list[Place]) -> float:
    return max(NODE_RADIUS, *(c.caption[1] for c in children)) + 3 * _CLEARANCE


def _rise(upper: list[Place], lower: list[Place]) -> float:
    fan = min(150, max(abs(place.offset) for place in lower) / 7)
    needs = (
        _label_height(place.children)
        + (max(_LEAST_FAN, fan) if len(place.children) > 2 else max(12, fan / 2))
        for place in upper
        if place.children
    )
    return max(_LEAST_RISE + fan / 2, *needs)


def _fan_out(parent: Place, outlines: list[Outline]) -> Outline:
    children = parent.children
    whole: Outline = {}
    _cover(whole, Box(0, parent.y, 0, parent.y).grown(NODE_RADIUS))
    _cover(whole, parent.foot_box(0))
    # Room around a narrow foot keeps cousins from looking closer than siblings.
    _cover(whole, Box(-_LEAST_HALF_WIDTH, parent.y, _LEAST_HALF_WIDTH, parent.y + 1))
    if not children:
        return whole
    if not _straighten(parent, [dict(outline) for outline in outlines]):
        _bend(parent, outlines)
    for child, outline in zip(children, outlines, strict=True):
        for strip, (left, right) in outline.items():
            _widen(whole, strip, left + child.offset, right + child.offset)
        _cover(whole, child.move_box(child.offset))
        _cover(whole, child.caption_box(child.offset))
        for start, end in pairwise(child.edge((0, parent.y), child.offset)):
            for strip in _strips(start[1], end[1]):
                _widen(whole, strip, *_reach(start, end, strip * _STRIP, (strip + 1) * _STRIP))
    return whole


def _straighten(parent: Place, outlines: list[Outline]) -> bool:
    """Tries straight edges, ever further apart."""
    children = parent.children
    if len(children) > _MOST_STRAIGHT:
        return False
    for index, (child, outline) in enumerate(zip(children, outlines, strict=True)):
        child.side = -1 if index < len(children) // 2 else 1
        _cover(outline, child.caption_box(0))
    rise = children[0].y - parent.y
    lowest = rise - _caption_height(children)
    halfway = min(lowest, (rise + max(child.move[1] for child in children)) / 2 - 2)
    for spread in _SPREADS:
        _pack(children, outlines, spread)
        for drop in (halfway, lowest):
            for child in children:
                x = child.offset * ((drop + _CLEARANCE) / rise - 1) + child.side * _BESIDE
                child.knee, child.move_corner = None, (x, parent.y + drop)
            if _is_clear(parent):
                return True
    return False


def _is_clear(parent: Place) -> bool:
    """Each label lies outside its own edge, so only the next edge outwards can be in its way.

    It must keep well away from that one, or a reader could not tell whose label it is.
    """
    children = parent.children
    for index, child in enumerate(children):
        if index + child.side not in range(len(children)):
            continue
        outer = children[index + child.side]
        for box in (child.move_box(child.offset), child.caption_box(child.offset)):
            if box.left < box.right:
                box = box.grown(_CLEARANCE)
                left, right = _reach((0, parent.y), (outer.offset, outer.y), box.top, box.bottom)
                if (left - box.right if child.side > 0 else box.left - right) < _CLEARANCE:
                    return False
    return True


def _bend(parent: Place, outlines: list[Outline]) -> None:
    children = parent.children
    knee = children[0].y - _label_height(children) - _CLEARANCE
    for child, outline in zip(children, outlines, strict=True):
        child.knee, child.side = knee, 1
        child.move_corner = (_BESIDE, knee + _CLEARANCE + child.move[1])
        _cover(outline, child.caption_box(0))
        _cover(outline, child.move_box(0))
        _cover(outline, Box(0, knee, 0, child.y))
    _pack(children, outlines, 0)


def _pack(children: list[Place], outlines: list[Outline], spread: float) -> None:
    """Halfway between packing from the left and from the right, so that mirror images match."""
    mirrored = [{strip: (-r, -left) for strip, (left, r) in o.items()} for o in reversed(outlines)]
    from_right = reversed(_packed(mirrored, spread))
    xs = [(a - b) / 2 for a, b in zip(_packed(outlines, spread), from_right, strict=True)]
    centre = (xs[len(xs) // 2] + xs[(len(xs) - 1) // 2]) / 2
    for child, x in zip(children, xs, strict=True):
        child.offset = x - centre


def _packed(outlines: list[Outline], spread: float) -> list[float]:
    xs: list[float] = []
    wall: dict[int, float] = {}
    for outline in outlines:
        clear = (wall[strip] - left + _GAP for strip, (left, _) in outline.items() if strip in wall)
        xs.append(max(xs[-1] + spread, *clear) if xs else 0)
        wall.update((strip, xs[-1] + right) for strip, (_, right) in outline.items())
    return xs


def _reach(start: Point, end: Point, top: float, bottom: float) -> tuple[float, float]:
    """The least and greatest x of a falling segment between two heights."""
    shares = (min(1, max(0, (y - start[1]) / (end[1] - start[1]))) for y in (top, bottom))
    left, right = sorted(start[0] + share * (end[0] - start[0]) for share in shares)
    return left, right


def _strips(top: float, bottom: float) -> range:
    return range(floor(top / _STRIP), floor(bottom / _STRIP) + 1)


def _cover(outline: Outline, box: Box) -> None:
    if box.top < box.bottom:
        for strip in _strips(box.top - _CLEARANCE, box.bottom + _CLEARANCE):
            _widen(outline, strip, box.left, box.right)


def _widen(outline: Outline, strip: int, left: float, right: float) -> None:
    before = outline.get(strip, (left, right))
    outline[strip] = min(before[0], left), max(before[1], right)
