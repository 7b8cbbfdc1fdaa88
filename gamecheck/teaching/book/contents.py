"""The book's pages, from the topics, the files in `chapters` and one edition's results."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.resources import files

from ... import theorems
from ...games.words import counted
from ...reporting.pages.blocks import (
    Block,
    Box,
    Heading,
    Items,
    Link,
    Paragraph,
    Text,
    code,
    strong,
)
from ...reporting.pages.records import surprise
from ...reporting.pages.report import run_summary
from .edition import Edition, claim_link
from .exhibits import EXHIBITS
from .prose import paragraph, read_blocks
from .sections import illustration, theorem_section
from .typography import polished, punctuated

TITLE = "Finite games, checked"
SUBTITLE = "A short course on games of perfect information, from trees to Nim"


@dataclass(frozen=True)
class Page:
    """`mark` is a chapter's number or an appendix's letter."""

    name: str
    mark: str
    title: str
    summary: str
    blocks: Sequence[Block]

    @property
    def file(self) -> str:
        return f"{self.name}.html"

    @property
    def heading(self) -> str:
        return f"{self.mark}. {self.title}" if self.mark else self.title


def chapter_sources() -> list[tuple[str, str, str]]:
    """The mark, name and text of each. The name of a file in `chapters` starts with its place
    among the topics, or with its letter if it is an appendix.
    """
    chapters = [(order, name, _topics_chapter(name)) for name, order in theorems.topics().items()]
    appendices = []
    for file in (files(__package__) / "chapters").iterdir():
        if found := re.fullmatch(r"(\w+)-(\w+)\.md", file.name):
            place, name, text = found[1], found[2], file.read_text("utf-8")
            if place.isdigit():
                chapters.append((int(place), name, text))
            else:
                appendices.append((place.upper(), name, text))
    numbered = [(str(n), name, text) for n, (_, name, text) in enumerate(sorted(chapters), 1)]
    return numbered + sorted(appendices)


def _topics_chapter(topic: str) -> str:
    package = import_module(f"{theorems.__name__}.{topic}")
    if (file := files(package) / "chapter.md").is_file():
        return file.read_text("utf-8")
    return f"# {topic.replace('_', ' ').capitalize()}\n\n{package.__doc__ or ''}"


def book_pages(edition: Edition) -> list[Page]:
    """The front page, and then the others in order. A topic's theorems end its chapter."""

    def generated(name: str, _: list[str]) -> Sequence[Block]:
        return EXHIBITS[name](edition) if name in EXHIBITS else illustration(name)

    pages = []
    for mark, name, source in chapter_sources():
        title, summary, body = f"{source}\n\n".split("\n\n", 2)
        blocks = read_blocks(body, generated) + [
            theorem_section(edition, claim.id)
            for claim in edition.claims.values()
            if claim.kind == "theorem" and theorems.topic_of(claim.module) == name
        ]
        title = punctuated(title.removeprefix("# "))
        pages.append(Page(name, mark, title, punctuated(summary), polished(blocks)))
    return [Page("index", "", TITLE, SUBTITLE, _front(edition)), *pages]


def _front(edition: Edition) -> list[Block]:
    blocks: list[Block] = [
        paragraph(
            "Every result in this book was checked by `gamecheck` when the book was built. The"
            " statuses, the counterexamples, the pictures and the numbers in the examples come from"
            " that run. The prose and the blackboard proofs are written for people, and no machine"
            " checks them."
        ),
        Paragraph(run_summary(edition.run)),
    ]
    problems: list[Text] = [
        [code(r.id) if r.kind == "self-check" else claim_link(r.id), f": {surprise(r)}"]
        for r in edition.surprises
    ]
    if problems := problems + list(edition.faults):
        heading = Paragraph(strong(f"Not as expected: {counted(len(problems), 'result')}."))
        blocks.append(Box("warning", [heading, Items(problems)]))
    return blocks


def opening(page: Page) -> list[Block]:
    return [Heading(1, page.heading, page.name), Paragraph(page.summary, "lead")]


def contents_table(pages: Sequence[Page]) -> list[Block]:
    blocks: list[Block] = []
    for title, numbered in (("Chapters", True), ("Appendices", False)):
        entries: list[Text] = [
            [Link(strong(page.title), page.name), f". {page.summary}"]
            for page in pages
            if page.mark and page.mark.isdigit() == numbered
        ]
        blocks += [Heading(2, title), Items(entries, numbered)]
    return blocks
