"""The book's pages, from the files in `chapters` and one edition's results."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib.resources import files

from ...games.words import counted
from ...reporting.pages.blocks import Block, Box, Heading, Items, Link, Paragraph, Text, strong
from ...reporting.pages.records import surprise
from ...reporting.pages.report import run_summary
from .edition import Edition, claim_link
from .exhibits import EXHIBITS, is_definition
from .formal import FormalProofs
from .prose import paragraph, read_blocks
from .sections import theorem_section
from .typography import polished, punctuated
from .widgets import WIDGETS

TITLE = "Finite games, checked"
SUBTITLE = "A short course on games of perfect information, from trees to Nim"

_FOR_OTHER_TOPICS = "d-solver.md"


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


def chapter_sources() -> dict[str, str]:
    """By file name, in the book's order."""
    chapters = sorted((files(__package__) / "chapters").iterdir(), key=lambda file: file.name)
    return {x.name: x.read_text(encoding="utf-8") for x in chapters if x.name.endswith(".md")}


def named_theorems(source: str) -> list[str]:
    return " ".join(re.findall(r"^@theorems (.+(?:\n.+)*)", source, re.MULTILINE)).split()


def _unnamed_theorems(edition: Edition, sources: dict[str, str]) -> dict[str, list[str]]:
    """Each goes to the chapter that names most of its topic, such as `nimsum.`."""
    named = {file_name: named_theorems(source) for file_name, source in sources.items()}
    placed = {claim_id for ids in named.values() for claim_id in ids}
    homes: dict[str, list[str]] = {}
    for claim in edition.claims.values():
        if claim.expected == "holds" and claim.id not in placed and not is_definition(claim.id):
            topic = claim.id.partition(".")[0] + "."
            kin = Counter(name for name in named for x in named[name] if x.startswith(topic))
            home = max(kin, key=kin.__getitem__, default=_FOR_OTHER_TOPICS)
            homes.setdefault(home, []).append(claim.id)
    return homes


def book_pages(edition: Edition) -> list[Page]:
    """The front page, and then the others in order."""
    sources = chapter_sources()
    unnamed = _unnamed_theorems(edition, sources)
    proofs = FormalProofs()

    def generated(file_name: str, name: str, words: list[str]) -> Sequence[Block]:
        if name == "try":
            return [WIDGETS[words[0]]()]
        if name != "theorems":
            return EXHIBITS[name](edition)
        wanted = [each for each in words if each in edition.claims] + unnamed.pop(file_name, [])
        return [theorem_section(edition, each, proofs) for each in wanted]

    pages = []
    for file_name, source in sources.items():
        mark, _, name = file_name.removesuffix(".md").partition("-")
        title, summary, body = source.split("\n\n", 2)
        title, summary = punctuated(title), punctuated(summary)
        blocks = polished(read_blocks(body, partial(generated, file_name)))
        pages.append(
            Page(name, mark.lstrip("0").upper(), title.removeprefix("# "), summary, blocks)
        )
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
