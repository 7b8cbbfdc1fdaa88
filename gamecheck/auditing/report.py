"""Audits as one HTML file to send to someone."""

from collections import Counter
from collections.abc import Sequence

from ..games.words import counted, listed
from ..reporting.drawing.cases import counterexample_svgs
from ..reporting.pages import page_html
from ..reporting.pages.blocks import (
    Block,
    Box,
    Figure,
    Heading,
    Link,
    Paragraph,
    Table,
    Text,
    Verbatim,
    badge,
    code,
)
from ..reporting.pages.records import docstring_text, evidence_table
from ..reporting.pictures import picture
from .feedback import feedback_blocks, verdict
from .request import Audit


def audits_html(audits: Sequence[Audit]) -> str:
    verdicts = listed(f"{n} {name}" for name, n in Counter(map(verdict, audits)).items())
    title = f"Audit: {audits[0].task}"
    blocks: list[Block] = [
        Heading(1, title),
        Paragraph(f"{counted(len(audits), 'submission')}: {verdicts}.", "lead"),
        Box("statement", [Paragraph(docstring_text(audits[0].record.statement))]),
    ]
    if len(audits) > 1:
        rows: list[list[Text]] = [
            [Link(code(each.subject), f"audit-{n}"), badge(verdict(each)), each.mistake or ""]
            for n, each in enumerate(audits, 1)
        ]
        blocks.append(Table(["Submission", "Verdict", "Known mistake"], rows))
    return page_html(title, blocks + [_section(each, n) for n, each in enumerate(audits, 1)])


def _section(audit: Audit, number: int) -> Box:
    found = audit.counterexample
    svgs = list(counterexample_svgs(found).values()) if found else []
    blocks: list[Block] = [Heading(2, [code(audit.subject), " ", badge(verdict(audit))])]
    for verbatim, text in feedback_blocks(audit):
        if found and svgs and text == picture(found.case):
            blocks.append(Figure(svgs))
        else:
            blocks.append(Verbatim(text) if verbatim else Paragraph(text))
    return Box("section", [*blocks, evidence_table(audit.record.evidence)], f"audit-{number}")
