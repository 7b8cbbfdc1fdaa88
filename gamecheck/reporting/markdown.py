"""The counterexample report. It holds no times or seeds, so it is the same on every run."""

import re
from collections.abc import Sequence

from ..checking.evidence import Counterexample, Record, Status
from .explain import minimality
from .pictures import picture, printable

_INTRODUCTION = """\
# Counterexamples

Each claim below was searched in order of size, and each case shown was replayed on the reference
solver. `gamecheck check` writes this file."""


def counterexample_report(records: Sequence[Record]) -> str:
    refuted = [(r, r.counterexample) for r in records if r.counterexample]
    survivors = [r for r in records if r.expected == "fails" and not r.counterexample]
    parts = [_INTRODUCTION]
    if refuted:
        rows = (f"| {_link(r.id)} | {escape(c.size_text)} |" for r, c in refuted)
        parts.append("\n".join(["| Claim | Size of the counterexample |", "|---|---|", *rows]))
    else:
        parts.append("No counterexample was found.")
    parts += [_section(record, counterexample) for record, counterexample in refuted]
    if survivors:
        lines = (f"- {escape(r.id)} ({r.status}): {escape(r.statement)}" for r in survivors)
        parts += ["## Declared false, but not refuted", "\n".join(lines)]
    return "\n\n".join(parts) + "\n"


def _section(record: Record, counterexample: Counterexample) -> str:
    kind = "Smallest case" if counterexample.minimal else "Case"
    parts = [f"## {escape(record.id)}", f"**Claim.** {escape(record.statement)}"]
    if record.status is Status.ERROR:
        parts.append("**The checks of this claim broke or disagree.** See `results.json`.")
    elif record.expected == "holds":
        parts.append("**This claim was expected to hold.**")
    parts += [
        f"**{kind}** ({escape(counterexample.size_text)}). {escape(minimality(counterexample))}",
        _code_block(picture(counterexample.case)),
    ]
    if counterexample.reason:
        parts.append(f"**Why it fails.** {escape(counterexample.reason)}")
    if record.correction:
        pointer = f" See `gamecheck show {record.corrected_by}`." if record.corrected_by else ""
        parts.append(f"**Corrected.** {escape(record.correction)}{pointer}")
    return "\n\n".join(parts)


def escape(text: str) -> str:
    """Brackets stay as they are unless they would make a link."""
    return re.sub(r"[\\`*_<>|&~$]|(?<=\])[(\[:]", r"\\\g<0>", printable(text))


def _link(claim_id: str) -> str:
    anchor = re.sub(r"[^\w-]", "", claim_id.lower())
    return f"[{escape(claim_id)}](#{anchor})"


def _code_block(text: str) -> str:
    fence = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence}text\n{text}\n{fence}"
