"""Formal statements and steps, typeset from the terms that the kernel accepted."""

from collections.abc import Sequence
from typing import Any

from ...games.words import counted, listed
from ...logic import Lemma
from ...reporting.pages.blocks import Block, Fold, Inline, Link, Math, Paragraph, Text, code, strong
from ...reporting.pages.records import docstring_text
from ...reporting.proofs import proof_data

LemmaData = dict[str, Any]


def formal_line(source: str) -> Paragraph:
    return Paragraph(Math(source, formal=True), "formal")


class FormalProof:
    """A lemma's steps are printed under the first theorem that rests on it; others link there."""

    def __init__(self, lemmas: Sequence[Lemma], printed: dict[tuple[str, ...], str]) -> None:
        self._data, self._printed = proof_data(lemmas), printed

    def statement(self) -> list[Block]:
        lines = (line for theorem in self._data["theorems"] for line in theorem["statement"])
        blocks: list[Block] = [*map(formal_line, dict.fromkeys(lines))]
        if definitions := self._data["definitions"]:
            summary = f"What the names mean ({counted(len(definitions), 'definition')})"
            blocks.append(Fold(summary, list(map(formal_line, definitions))))
        return blocks

    def steps(self) -> Fold:
        blocks: list[Block] = []
        for theorem in self._data["theorems"]:
            blocks += [Paragraph([strong("Proof of "), code(theorem["name"])]), *_proof(theorem)]
        earlier: list[Inline] = []
        fresh: list[Block] = []
        for lemma in self._data["lemmas"]:
            key = (lemma["name"], *lemma["statement"])
            if key in self._printed:
                earlier += [", ", Link(code(lemma["name"]), self._printed[key])]
            else:
                self._printed[key] = anchor = f"lemma-{len(self._printed) + 1}"
                body = [*map(formal_line, lemma["statement"]), *_proof(lemma)]
                fresh.append(Fold(["Lemma ", code(lemma["name"])], body, anchor))
        if earlier:
            blocks.append(Paragraph(["Lemmas proved earlier: ", *earlier[1:], "."], "note"))
        lemmas = len(self._data["lemmas"])
        summary = "The machine-checked steps" + f", with {counted(lemmas, 'lemma')}" * bool(lemmas)
        return Fold(summary, blocks + fresh)

    def neighbours(self) -> list[list[Text]]:
        """Each false statement next to the theorem, and how it falls."""
        found = (theorem["neighbour"] for theorem in self._data["theorems"])
        steps = {each["words"].rstrip("."): each["fails_at"] for each in found if each}
        return [
            [
                docstring_text(f"Say instead that {words}."),
                "The kernel proves the changed statement false. This proof fails at "
                + ("its conclusion." if step == "conclusion" else f"“{step}”."),
            ]
            for words, step in steps.items()
        ]

    def witnesses(self) -> list[Block]:
        lines = [
            Paragraph([code(theorem["name"]), f": {theorem['witness']}"], "note")
            for theorem in self._data["theorems"]
        ]
        return [Fold("Witnesses: the hypotheses do not contradict each other", lines)]


def _proof(lemma: LemmaData) -> list[Block]:
    blocks: list[Block] = [Paragraph(docstring_text(lemma["words"]), "note")] * bool(lemma["words"])
    if measure := lemma["induction_on"]:
        blocks.append(Paragraph(["By induction on ", Math(measure, formal=True), "."], "formal"))
    for step in lemma["steps"]:
        formula = Math(step["formula"], formal=True)
        line: list[Inline]
        if step["kind"] == "let":
            line = [strong("Let "), Math(f"{step['name']} = {step['formula']}", formal=True)]
        elif step["kind"] == "case":
            line = [strong(f"Case {step['name']}: "), formula]
        else:
            reasons = f", by {listed(step['by'])}" if step["by"] else ""
            line = [strong(f"{step['name']}: "), formula, reasons]
        blocks.append(Paragraph(line, "formal", step["depth"]))
    return blocks
