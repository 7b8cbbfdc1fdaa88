"""An audit in words, as Markdown, and as JSON."""

from collections.abc import Mapping, Sequence
from textwrap import indent
from typing import Any

from ..checking.evidence import ExitStatus, Status
from ..games.words import listed
from ..reporting.explain import evidence_line, minimality
from ..reporting.json_output import record_data
from ..reporting.markdown import code_block, escape
from ..reporting.pictures import picture, printable
from .request import Audit

_NO_MEMORY_LIMIT = "The memory limit was not enforced, as this system does not offer one."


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
        "observations": [
            {"kind": each.kind, "message": each.message} for each in audit.observations
        ],
        "call": audit.call,
        "mistake": audit.mistake,
        "memory_limit_enforced": audit.memory_limit_enforced,
    }


def feedback_blocks(audit: Audit) -> list[tuple[bool, str]]:
    """The parts of the feedback, each marked True if it must be shown verbatim."""
    blocks = [(False, each.message) for each in audit.observations if each.kind != "print"]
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
    elif audit.call and audit.task.is_nim:
        blocks.append((False, "If it is meant for small heaps only, set a limit with --max-heap."))
    blocks += [(False, each.message) for each in audit.observations if each.kind == "print"]
    return blocks if audit.memory_limit_enforced else [*blocks, (False, _NO_MEMORY_LIMIT)]


def _heading(audit: Audit) -> str:
    return f"{audit.subject} {verdict(audit)} ({audit.task}: {audit.status})"


def _safe_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def feedback_text(audit: Audit) -> str:
    blocks = (
        indent(text, "    ") if verbatim else text for verbatim, text in feedback_blocks(audit)
    )
    parts = [_heading(audit), *blocks]
    # After a failing input, or a file that does not load, they would only bury the cause.
    if not audit.counterexample and not any(each.kind == "load" for each in audit.observations):
        checks = (f"  {evidence_line(evidence)}" for evidence in audit.record.evidence)
        parts.append("\n".join(["Checks:", *checks]))
    return _safe_lines("\n\n".join(parts))


def folder_text(audits: Sequence[Audit], left: Mapping[str, str]) -> str:
    lines = [printable(f"{verdict(each):16} {each.subject}") for each in audits]
    lines += [printable(f"{cause:16} {subject}") for subject, cause in left.items()]
    enforced = all(each.memory_limit_enforced for each in audits)
    return "\n".join(lines if enforced else [*lines, "", _NO_MEMORY_LIMIT])


def feedback_page(audit: Audit) -> str:
    blocks = (
        code_block(_safe_lines(text)) if verbatim else escape(text)
        for verbatim, text in feedback_blocks(audit)
    )
    checks = "\n".join(f"- {escape(evidence_line(evidence))}" for evidence in audit.record.evidence)
    task = f"**Task.** {audit.record.statement}"
    return "\n\n".join([f"# {escape(_heading(audit))}", task, *blocks, "## Checks", checks]) + "\n"
