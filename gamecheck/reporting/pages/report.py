"""A run of `gamecheck check`, as one HTML file to send to someone."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from ...checking.evidence import ExitStatus, Record, Run, claim_name
from ...checking.settings import Settings
from ...games.words import counted, listed
from ..explain import explained_once, headline_scope, reproduction, run_notes, self_checks_note
from .blocks import (
    Block,
    Box,
    Heading,
    Items,
    Link,
    Paragraph,
    Table,
    Text,
    Verbatim,
    badge,
    code,
    strong,
)
from .html import page_html
from .records import counterexample_blocks, docstring_text, evidence_table, surprise, warning

HTML_REPORT = "report.html"

_MARKS = {ExitStatus.FAILED: " not as expected", ExitStatus.UNDECIDED: " a check is undecided"}

STATUS_MEANINGS = {
    "proved": "true at every size",
    "bounded": "true in every case of a stated scope, and unknown beyond it",
    "sampled": "no failure in the cases tried, which is no proof",
    "refuted": "false: a counterexample was found, and replayed on the solver",
    "unknown": "the check did not finish, or no case met the hypotheses",
    "error": "the check broke, or two checks contradict each other",
}


def status_key() -> Table:
    return Table(["Status", "Means"], [[badge(s), text] for s, text in STATUS_MEANINGS.items()])


def run_summary(run: Run) -> str:
    counts = Counter(str(record.status) for record in run.shown)
    parts = listed(f"{counts[status]} {status}" for status in STATUS_MEANINGS if counts[status])
    summary = (
        f"{counted(len(run.shown), 'claim')}, checked at {run.settings.effort} effort with seed"
        f" {run.settings.seed}: {parts}."
    )
    return " ".join([summary, *self_checks_note(run)])


def run_html(run: Run) -> str:
    records = explained_once(run.shown)
    unexpected = sum(bool(surprise(record)) for record in records)
    rows: list[list[Text]] = [
        [
            Link(code(_name(record)), f"claim-{place}"),
            [badge(record.status), strong(_MARKS[record.exit_status])]
            if surprise(record)
            else badge(record.status),
            "; ".join(headline_scope(record).split("\n")),
        ]
        for place, record in enumerate(records, 1)
    ]
    blocks: list[Block] = [
        Heading(1, "What was checked"),
        Paragraph(run_summary(run), "lead"),
        *(Paragraph(note, "note") for note in run_notes(run)),
        *warning(f"See {counted(unexpected, 'claim')} marked below." * bool(unexpected)),
        Table(["Claim", "Status", "Scope"], rows),
        *(_section(record, place, run.settings) for place, record in enumerate(records, 1)),
    ]
    if run.skipped:
        skips: list[Text] = [
            [code(skip.id), f" on {Path(skip.file).name}: {skip.reason}"] for skip in run.skipped
        ]
        blocks += [Heading(2, "Claims that do not apply"), Items(skips)]
    return page_html("gamecheck report", [*blocks, Heading(2, "The statuses"), status_key()])


def _name(record: Record) -> str:
    return claim_name(record.file, record.id, with_folders=False)


def _section(record: Record, place: int, settings: Settings) -> Box:
    statement = Paragraph(docstring_text(record.statement))
    blocks: list[Block] = [
        Heading(2, [code(_name(record)), " ", badge(record.status)]),
        Box("false" if record.counterexample else "statement", [statement]),
        # Nothing checks the words, so what was proved stands beside them.
        *(
            Verbatim(e.finding.detail)
            for e in record.evidence
            if e.method == "proof" and e.supports
        ),
        *warning(surprise(record)),
    ]
    if record.counterexample:
        blocks += counterexample_blocks(record.counterexample)
        if record.correction:
            blocks.append(
                Paragraph([strong("Corrected."), " ", *docstring_text(record.correction)])
            )
    # The file is for sending on, so it leaves out the folder that the claim is in.
    command = reproduction(replace(record, file=Path(record.file).name), settings)
    blocks += [evidence_table(record.evidence), Paragraph(["To repeat: ", code(command)], "note")]
    return Box("section", blocks, f"claim-{place}")
