"""An audit in words, as Markdown, and as JSON."""

from textwrap import indent
from typing import Any

from ..checking.evidence import ExitStatus, Status
from ..games.words import listed
from ..reporting.explain import evidence_line, minimality
from ..reporting.json_output import record_data
from ..reporting.markdown import code_block, escape
from ..reporting.pictures import picture, printable
from .request import Audit


def verdict(audit: Audit) -> str:
    if audit.passed:
        return "passed"
    if audit.exit_status is ExitStatus.UNDECIDED:
        return "undecided"
    return "could not be run" if audit.status is Status.ERROR else "failed"


def audit_data(audit: Audit) -> dict[str, Any]:
    record = record_data(audit.record)
    if record["counterexample"]:
        record["counterexample"] |= {"answer": audit.answer, "right_answers": audit.right_answers}
    return {
        "task": audit.task,
        "subject": audit.subject,
        "passed": audit.passed,
        **{key: record[key] for key in ("status", "counterexample", "evidence")},
        "findings": [{"kind": each.kind, "message": each.message} for each in audit.findings],
        "call": audit.call,
        "mistake": audit.mistake,
    }


def feedback_blocks(audit: Audit) -> list[tuple[bool, str]]:
    """The parts of the feedback, each marked True if it must be shown verbatim."""
    blocks = [(False, finding.message) for finding in audit.findings if finding.kind != "print"]
    if audit.passed:
        blocks.append(
            (False, "No input made it fail. That is no proof: the checks below say what was tried.")
        )
    if found := audit.counterexample:
        kind = "The smallest failing input" if found.minimal else "A failing input"
        blocks += [(False, f"{kind} has {found.size_text}:"), (True, picture(found.case))]
    if audit.call:
        lines = [audit.call, *[f"returned  {audit.answer}"] * bool(audit.answer)]
        blocks.append((True, "\n".join([*lines, f"should be {listed(audit.right_answers, 'or')}"])))
    if audit.mistake:
        blocks.append(
            (False, f"Its answers on small cases all match a classic mistake: {audit.mistake}.")
        )
    if found:
        blocks.append((False, minimality(found)))
    elif audit.call and audit.task.startswith("nim"):
        blocks.append((False, "If it is meant for small heaps only, set a limit with --max-heap."))
    return blocks + [(False, each.message) for each in audit.findings if each.kind == "print"]


def _heading(audit: Audit) -> str:
    return f"{audit.subject} {verdict(audit)} ({audit.task}: {audit.status})"


def _safe_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def feedback_text(audit: Audit) -> str:
    blocks = (
        indent(text, "    ") if verbatim else text for verbatim, text in feedback_blocks(audit)
    )
    checks = (f"  {evidence_line(evidence)}" for evidence in audit.record.evidence)
    return _safe_lines("\n\n".join([_heading(audit), *blocks, "\n".join(["Checks:", *checks])]))


def feedback_page(audit: Audit) -> str:
    blocks = (
        code_block(_safe_lines(text)) if verbatim else escape(text)
        for verbatim, text in feedback_blocks(audit)
    )
    checks = "\n".join(f"- {escape(evidence_line(evidence))}" for evidence in audit.record.evidence)
    task = f"**Task.** {audit.record.statement}"
    return "\n\n".join([f"# {escape(_heading(audit))}", task, *blocks, "## Checks", checks]) + "\n"
