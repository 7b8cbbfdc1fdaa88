"""The book's pages, from the files in `chapters` and one edition's results."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from ..games.words import counted
from ..reporting.pages.blocks import Block, Box, Heading, Items, Link, Paragraph, Text, strong
from ..reporting.pages.records import surprise
from ..reporting.pages.report import run_summary
from .edition import Edition, claim_link
from .exhibits import EXHIBITS, is_definition
from .formal import FormalProofs
from .playthings import WIDGETS
from .prose import read_blocks, say
from .sections import theorem_section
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


def book_pages(edition: Edition) -> list[Page]:
    """The front page, and then the others in order."""
    sources = {
        file.name: file.read_text(encoding="utf-8")
        for file in sorted((files(__package__) / "chapters").iterdir(), key=lambda file: file.name)
        if file.name.endswith(".md")
    }
    calls = re.findall(r"^@theorems (.+(?:\n.+)*)", "\n\n".join(sources.values()), re.MULTILINE)
    named = {name for call in calls for name in call.split()}
    unplaced = [
        claim.id
        for claim in edition.claims.values()
        if claim.expected == "holds" and claim.id not in named and not is_definition(claim.id)
    ]
    proofs = FormalProofs()

    def generated(name: str, words: list[str]) -> Sequence[Block]:
        if name == "try":
            return [WIDGETS[words[0]]()]
        if name not in ("theorems", "other-theorems"):
            return EXHIBITS[name](edition)
        wanted = words if name == "theorems" else unplaced
        return [theorem_section(edition, each, proofs) for each in wanted if each in edition.claims]

    pages = []
    for file_name, source in sources.items():
        mark, _, name = file_name.removesuffix(".md").partition("-")
        title, summary, body = source.split("\n\n", 2)
        title, summary = punctuated(title), punctuated(summary)
        blocks = polished(read_blocks(body, generated))
        pages.append(
            Page(name, mark.lstrip("0").upper(), title.removeprefix("# "), summary, blocks)
        )
    return [Page("index", "", TITLE, SUBTITLE, _front(edition)), *pages]


def _front(edition: Edition) -> list[Block]:
    blocks: list[Block] = [
        say(
            "Every result in this book was checked by `gamecheck` when the book was built. The"
            " statuses, the counterexamples, the pictures and the numbers in the examples come from"
            " that run. The prose and the blackboard proofs are written for people, and no machine"
            " checks them."
        ),
        Paragraph(run_summary(edition.run)),
    ]
    problems: list[Text] = [[claim_link(r.id), f": {surprise(r)}"] for r in edition.surprises]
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
