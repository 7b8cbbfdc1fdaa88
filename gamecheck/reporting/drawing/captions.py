"""The title above a picture and the key below it."""

from collections.abc import Sequence
from dataclasses import replace

from .lettering import words
from .scene import Disc, Label, Shape, Stroke, Text, bounds

KeyEntry = tuple[Stroke | Disc | None, Text]
"""A sample, drawn within SAMPLE_WIDTH of the origin, and what it means."""

SAMPLE_WIDTH = 24

_LEAST_TITLE_WIDTH = 360


def captioned(shapes: list[Shape], title: str, key: Sequence[KeyEntry]) -> list[Shape]:
    box = bounds(shapes)
    centre = (box.left + box.right) / 2
    added: list[Shape] = []
    if title.strip():
        width = max(_LEAST_TITLE_WIDTH, box.right - box.left)
        heading = words(title, size=15, bold=True, width=width, most_lines=3)
        heading = replace(heading, width=heading.width * 1.05)
        top = box.top - heading.height - 10
        added.append(Label(heading, centre, top, "middle", {"role": "title"}))
    indents = [SAMPLE_WIDTH + 8 if sample else 0 for sample, _ in key]
    width = max((i + text.width for i, (_, text) in zip(indents, key, strict=True)), default=0)
    left, top = centre - width / 2, box.bottom + 14
    for indent, (sample, text) in zip(indents, key, strict=True):
        middle = top + 0.65 * text.size
        if isinstance(sample, Disc):
            added.append(replace(sample, x=left + sample.x, y=middle, data={"role": "key"}))
        elif sample:
            points = tuple((left + x, middle + y) for x, y in sample.points)
            added.append(replace(sample, points=points, data={"role": "key"}))
        if len(key) == 1 and not sample:
            added.append(Label(text, centre, top, "middle", {"role": "key"}))
        else:
            added.append(Label(text, left + indent, top, "start", {"role": "key"}))
        top += text.height + 3
    return shapes + added
