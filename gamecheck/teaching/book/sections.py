"""The section of one theorem, and of one false claim."""

from ..._runtime.user_code import describe_exception
from ...checking.claims import Claim
from ...checking.evidence import Record
from ...reporting.pages.blocks import (
    Block,
    Box,
    Heading,
    Inline,
    Math,
    Paragraph,
    Table,
    Text,
    badge,
    code,
    strong,
)
from ...reporting.pages.records import (
    counterexample_blocks,
    docstring_text,
    evidence_table,
    surprise,
    warning,
)
from ...theorems.illustrations import examples
from .edition import Edition, claim_link
from .formal import FormalProof
from .prose import paragraph
from .stand_in import case_from_domain


def theorem_section(edition: Edition, claim_id: str) -> Box:
    claim, record = edition.claims[claim_id], edition.records[claim_id]
    name = claim.title or claim_id.replace(".", ": ").replace("-", " ").capitalize()
    lemmas = edition.proof_of(claim_id)
    formal = FormalProof(lemmas, edition.printed_lemmas) if lemmas else None
    statement: list[Block] = [
        Paragraph([code(claim_id), " ", badge(record.status)]),
        Paragraph(docstring_text(record.statement)),
    ]
    if claim.formula:
        statement.append(Paragraph(Math(claim.formula), "display"))
    blocks: list[Block] = [Heading(2, name), Box("statement", statement)]
    blocks += warning(surprise(record))
    if record.counterexample:
        blocks += counterexample_blocks(record.counterexample)
    blocks += _example(edition, claim_id)
    if claim.commentary:
        first, *rest = claim.commentary
        paragraphs = [first.removeprefix("Proof. "), *rest]
        blocks.append(Heading(4, "On the blackboard"))
        blocks += (Paragraph(docstring_text(text)) for text in paragraphs)
    if formal:
        blocks += [Heading(4, "What the kernel proved"), *formal.statement(), formal.steps()]
        blocks += formal.witnesses()
    blocks += [Heading(4, "Evidence"), evidence_table(record.evidence)]
    limits = [_false_variant(each) for each in edition.corrected_by(claim_id)]
    if limits := limits + (formal.neighbours() if formal else []):
        blocks.append(Heading(4, "Why each hypothesis is needed, and what does not follow"))
        blocks.append(Table(["A false variant", "How it falls"], limits))
    return Box("section", blocks, claim_id)


def illustration(name: str) -> list[Block]:
    return [paragraph(part) if isinstance(part, str) else part for part in examples()[name]()]


def worked_example(claim: Claim) -> list[Block]:
    if claim.id in examples():
        return [Heading(4, "Worked example"), *illustration(claim.id)]
    case = case_from_domain(claim)
    return [Heading(4, "A small case"), *case] if case else []


def _example(edition: Edition, claim_id: str) -> list[Block]:
    """A broken solver can break an example, and the book must still get to say so."""
    try:
        return worked_example(edition.claims[claim_id])
    except Exception as error:
        return edition.fault(f"The example for {claim_id} broke: {describe_exception(error)}")


def _false_variant(record: Record) -> list[Text]:
    found = record.counterexample
    ending = f" fails at {found.size_text}." if found else " was not refuted in this run."
    return [docstring_text(record.statement), [claim_link(record.id), ending]]


def false_claim_section(record: Record) -> Box:
    blocks: list[Block] = [
        Heading(2, [code(record.id), " ", badge(record.status)]),
        Box("false", [Paragraph(docstring_text(record.statement))]),
        *warning(surprise(record)),
    ]
    if record.counterexample:
        blocks += counterexample_blocks(record.counterexample)
    if record.correction:
        truth: list[Inline] = [strong("What is true."), " ", *docstring_text(record.correction)]
        if record.corrected_by:
            truth += [" See ", claim_link(record.corrected_by), "."]
        blocks.append(Paragraph(truth))
    blocks += [Heading(4, "Evidence"), evidence_table(record.evidence)]
    return Box("section", blocks, record.id)
