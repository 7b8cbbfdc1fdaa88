"""The chapters' Markdown as blocks of a page. Raw HTML stays text."""

import re
from collections.abc import Callable, Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...reporting.pages.blocks import (
    Block,
    Heading,
    Inline,
    Items,
    Link,
    Math,
    Paragraph,
    Styled,
    Verbatim,
    code,
    strong,
)
from .edition import claim_link

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin)
_CLAIM = re.compile(r"\[\[([\w.-]+)\]\]")


def prose(source: str) -> list[Inline]:
    """Markdown with $mathematics$, in which [[a.claim]] is a link to the claim."""
    return list(_inlines(SyntaxTreeNode(_MARKDOWN.parseInline(source))))


def paragraph(source: str) -> Paragraph:
    return Paragraph(prose(source))


def read_blocks(source: str, generated: Callable[[str, list[str]], Sequence[Block]]) -> list[Block]:
    """A paragraph `@name word…` stands for what `generated` gives."""
    blocks: list[Block] = []
    for node in SyntaxTreeNode(_MARKDOWN.parse(source)).children:
        match node.type:
            case "paragraph" if node.children[0].content.startswith("@"):
                name, *words = node.children[0].content[1:].split()
                blocks += generated(name, words)
            case "heading":
                blocks.append(Heading(int(node.tag[1]), list(_inlines(node))))
            case "bullet_list" | "ordered_list":
                items = [list(_inlines(item)) for item in node.children]
                blocks.append(Items(items, numbered=node.type == "ordered_list"))
            case "math_block":
                blocks.append(Paragraph(Math(" ".join(node.content.split())), "display"))
            case "code_block" | "fence":
                blocks.append(Verbatim(node.content.rstrip()))
            case _:
                blocks.append(Paragraph(list(_inlines(node))))
    return blocks


def _inlines(node: SyntaxTreeNode) -> Iterator[Inline]:
    match node.type:
        case "text":
            for place, piece in enumerate(_CLAIM.split(node.content)):
                yield claim_link(piece) if place % 2 else piece
        case "softbreak" | "hardbreak":
            yield " "
        case "math_inline":
            yield Math(" ".join(node.content.split()))
        case "code_inline":
            yield code(node.content)
        case "strong":
            yield strong(_words(node))
        case "em":
            yield Styled("em", _words(node))
        case "link":
            yield Link(_words(node), str(node.attrs["href"]).removeprefix("#"))
        case _:
            for child in node.children:
                yield from _inlines(child)


def _words(node: SyntaxTreeNode) -> str:
    return "".join(child.content or _words(child) or " " for child in node.children)
