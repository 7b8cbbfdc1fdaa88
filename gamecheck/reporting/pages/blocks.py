"""What a page is made of. A `str` is always plain text: no renderer reads markup in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Styled:
    """A `mark` is highlighted; a `badge` is a status or a verdict, coloured by its text."""

    style: Literal["strong", "em", "code", "mark", "badge"]
    text: str


@dataclass(frozen=True)
class Math:
    """`a^{2}`, `h_{i}` and `frac{a}{b}` are typeset, unless it is `formal`: the kernel's print."""

    source: str
    formal: bool = False


@dataclass(frozen=True)
class Link:
    """It is shown as plain text if no block has the anchor."""

    label: str | Styled
    anchor: str


Inline = str | Styled | Math | Link
Text = Inline | Sequence[Inline]


@dataclass(frozen=True)
class Heading:
    level: int
    text: Text
    anchor: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: Text
    role: Literal["", "note", "lead", "display", "formal"] = ""
    indent: int = 0


@dataclass(frozen=True)
class Items:
    items: Sequence[Text]
    numbered: bool = False


@dataclass(frozen=True)
class Verbatim:
    text: str


@dataclass(frozen=True)
class Figure:
    """The SVG is trusted: it must come from `reporting.drawing`, which escapes its labels."""

    svgs: Sequence[str]
    caption: Text = ""


@dataclass(frozen=True)
class Table:
    """A `grid` holds short centred entries, and a heading at the start of each row."""

    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    caption: Text = ""
    grid: bool = False


@dataclass(frozen=True)
class Box:
    kind: Literal["section", "statement", "false", "warning"]
    blocks: Sequence["Block"]
    anchor: str = ""


@dataclass(frozen=True)
class Fold:
    """Closed until the reader opens it. Print leaves it out."""

    summary: Text
    blocks: Sequence["Block"]
    anchor: str = ""


@dataclass(frozen=True)
class Widget:
    """A place for a script, with its data. The blocks stand in for it, as they do in print."""

    name: str
    data: Any
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Items | Verbatim | Figure | Table | Box | Fold | Widget


def code(text: str) -> Styled:
    return Styled("code", text)


def strong(text: str) -> Styled:
    return Styled("strong", text)


def badge(text: str) -> Styled:
    return Styled("badge", str(text))


def inlines(text: Text) -> Sequence[Inline]:
    return [text] if isinstance(text, Inline) else text


def walk(blocks: Sequence[Block], *, folded: bool = True) -> Iterator[Block]:
    for block in blocks:
        if folded or not isinstance(block, Fold):
            yield block
            if isinstance(block, Box | Fold | Widget):
                yield from walk(block.blocks, folded=folded)


def anchors(blocks: Sequence[Block], *, folded: bool = True) -> list[str]:
    found = walk(blocks, folded=folded)
    return [each.anchor for each in found if isinstance(each, Heading | Box | Fold) and each.anchor]
