"""A sheet as its two documents: the student's worksheet, and the key."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from ...reporting.pages import blocks_typst, compiled, page_html, typst_preamble, typst_string
from ...reporting.pages.blocks import Block, Heading, Inline, Paragraph, code, strong
from .question import Part, Question, Worked, prose
from .sheets import Sheet

# Typst's own fonts cover Latin, Greek and Cyrillic, which ends here.
_LAST_BUILT_IN = "\u052f"
_STYLE = """
#set page(margin: (y: 20mm), numbering: none)
#let paged(running, body) = page(footer: context text(size: 8.5pt, fill: grey)[
  #running #h(1fr) #counter(page).display("1")
], counter(page).update(1) + body)
#show heading.where(level: 2): it => v(0.4em) + it
#let piece = block.with(width: 100%, breakable: false, above: 1.4em)
#let usual = passage
#let passage(role, indent, body) = if role == "note" {
  block(above: 0.6em, below: 1.1em, inset: (left: indent * 1.4em), usual(role, indent, body))
} else { usual(role, indent, body) }
"""


@dataclass(frozen=True)
class Document:
    """In print, a page ends only between two `pieces`."""

    title: str
    pieces: list[list[Block]]

    def html(self) -> str:
        return page_html(self.title, [block for piece in self.pieces for block in piece])


def pdf_of(title: str, documents: Sequence[Document]) -> bytes:
    """Each document starts on a fresh leaf, so that the whole can be printed on both sides."""
    bodies = []
    for document in documents:
        pieces = "\n\n".join(f"#piece[{blocks_typst(piece)}]" for piece in document.pieces)
        bodies.append(f"#paged({typst_string(document.title)})[{pieces}]")
    source = typst_preamble(title) + _STYLE + '\n#pagebreak(to: "odd")\n'.join(bodies)
    other_script = any(c > _LAST_BUILT_IN for document in documents for c in document.title)
    return compiled(source, system_fonts=other_script)


def worksheet(sheet: Sheet, answer_file: str) -> Document:
    instructions: list[Inline] = [
        "Type your answers into ",
        code(answer_file),
        ", and hand in that file. Each part is worth one mark. Where several answers are right, any"
        " of them gets the mark.",
    ]
    pieces = [[*_head(sheet, sheet.title), Paragraph(instructions)]]
    for number, question in enumerate(sheet.questions, 1):
        pieces.append(_opening(number, question))
        for place, part in enumerate(question.parts()):
            label = code(f"{number}{ascii_lowercase[place]}:")
            form = Paragraph([label, " ", *prose(part.form)], "note", indent=1)
            pieces[-1] += [_asking(place, part), form, *question.aid(place)]
    return Document(f"{sheet.title}: {sheet.student}", pieces)


def key(sheet: Sheet) -> Document:
    """Each answer in it has passed the check that a student's answer gets."""
    pieces = [_head(sheet, f"{sheet.title}: key")]
    for number, question in enumerate(sheet.questions, 1):
        opening = _opening(number, question)
        for place, (part, worked) in enumerate(
            zip(question.parts(), question.worked(), strict=True)
        ):
            part.check(worked.answer)
            pieces.append([*opening, _asking(place, part), *_solution(worked)])
            opening = []
    return Document(f"{sheet.title}: key for {sheet.student}", pieces)


def _head(sheet: Sheet, title: str) -> list[Block]:
    return [Heading(1, title), Paragraph([sheet.student, " · sheet ", code(sheet.code)], "lead")]


def _opening(number: int, question: Question) -> list[Block]:
    return [Heading(2, f"{number}. {question.title}"), *question.setting()]


def _asking(place: int, part: Part) -> Block:
    return Paragraph([strong(f"({ascii_lowercase[place]}) "), *prose(part.asks)])


def _solution(worked: Worked) -> list[Block]:
    """An answer of several lines is a table, which its working shows better."""
    answer = [] if "\n" in worked.answer else [Paragraph([strong("Answer: "), code(worked.answer)])]
    return [*answer, *worked.working]
