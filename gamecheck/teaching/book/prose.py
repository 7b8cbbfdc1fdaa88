"""The little markup that the chapters are written in. It is never applied to a user's text."""

import re
from collections.abc import Callable, Sequence

from ...reporting.pages.blocks import (
    Block,
    Heading,
    Inline,
    Items,
    Link,
    Math,
    Paragraph,
    Styled,
    code,
    strong,
)
from .edition import claim_link

_MARKUP = re.compile(
    r"\$(?P<math>[^$]+)\$|`(?P<code>[^`]+)`|\*\*(?P<strong>[^*]+)\*\*|\*(?P<em>[^*]+)\*"
    r"|\[\[(?P<claim>[\w.-]+)\]\]|\[(?P<label>[^\[\]]+)\]\(#(?P<anchor>[\w.-]+)\)"
)


def prose(source: str) -> list[Inline]:
    """$math$, `code`, **strong**, *emphasis*, [[a.claim]] and [a link](#anchor)."""
    parts: list[Inline] = []
    done = 0
    for found in _MARKUP.finditer(source):
        parts += [source[done : found.start()], _inline(found)]
        done = found.end()
    return [*parts, source[done:]]


def _inline(found: re.Match[str]) -> Inline:
    inner = found[found.lastgroup or 0]
    match found.lastgroup:
        case "math":
            return Math(inner)
        case "code":
            return code(inner)
        case "strong":
            return strong(inner)
        case "em":
            return Styled("em", inner)
        case "claim":
            return claim_link(inner)
        case _:
            return Link(found["label"], inner)


def paragraph(source: str) -> Paragraph:
    return Paragraph(prose(source))


def read_blocks(source: str, generated: Callable[[str, list[str]], Sequence[Block]]) -> list[Block]:
    """Blank lines part the blocks. A line `@name word…` stands for what `generated` gives."""
    blocks: list[Block] = []
    for lines in filter(None, map(str.strip, source.split("\n\n"))):
        joined = " ".join(lines.split())
        if lines.startswith("@"):
            name, *words = joined[1:].split()
            blocks += generated(name, words)
        elif lines.startswith("## "):
            blocks.append(Heading(2, prose(joined[3:])))
        elif lines.startswith("- "):
            blocks.append(
                Items([prose(" ".join(item.split())) for item in lines[2:].split("\n- ")])
            )
        elif lines.startswith("$$"):
            blocks.append(Paragraph(Math(joined.strip("$")), "display"))
        else:
            blocks.append(paragraph(joined))
    return blocks
