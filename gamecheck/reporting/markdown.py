"""The counterexample report. It holds no times or seeds, so it is the same on every run."""

import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

from ..checking.evidence import Counterexample, Record, Status
from ..checking.memory import file_stem
from .drawing.cases import counterexample_svgs
from .explain import minimality
from .pictures import picture, printable

_INTRODUCTION = """\
# Counterexamples

Each claim below was searched in order of size, and each case shown was replayed on the reference
solver. `gamecheck check` writes this file. Unless a case gives a profile, the bold moves in a
tree are one backward-induction solution."""

REPORT = "counterexamples.md"

_PICTURES = "counterexamples"


def report_files(records: Sequence[Record]) -> dict[str, str]:
    """The pictures and then the report that links to them, by their relative paths."""
    files: dict[str, str] = {}
    own = [escape(r.id) for r in records if r.kind == "self-check" and r.counterexample]
    records = [record for record in records if record.kind != "self-check"]
    refuted = [(r, r.counterexample) for r in records if r.counterexample]
    survivors = [r for r in records if r.expected == "fails" and not r.counterexample]
    parts = [_INTRODUCTION]
    if refuted:
        rows = (f"| {_link(r.id)} | {escape(c.size_text)} |" for r, c in refuted)
        parts.append("\n".join(["| Claim | Size of the counterexample |", "|---|---|", *rows]))
    elif not own:
        parts.append("No counterexample was found.")
    if own:
        parts.append(f"**Self-checks of gamecheck failed:** {', '.join(own)}. See `report.html`.")
    for record, counterexample in refuted:
        images = []
        for name, svg in counterexample_svgs(counterexample).items():
            path = _unused_path(f"{record.id}.{name}" if name else record.id, files)
            files[path] = svg
            images.append(f"![A picture of the case that follows]({quote(path)})")
        parts.append(_section(record, counterexample, images))
    if survivors:
        lines = (f"- {escape(r.id)} ({r.status}): {escape(r.statement)}" for r in survivors)
        parts += ["## Declared false, but not refuted", "\n".join(lines)]
    return files | {REPORT: "\n\n".join(parts) + "\n"}


def linked_pictures(report: str) -> set[str]:
    paths = map(unquote, re.findall(r"^!\[.*\]\((.*)\)$", report, re.MULTILINE))
    return {path for path in paths if re.fullmatch(rf"{_PICTURES}/[\w.-]+\.svg", path)}


def _unused_path(name: str, files: dict[str, str]) -> str:
    """Two users' files may each have a claim of one name, and some disks ignore case."""
    taken = {path.casefold() for path in files}
    stem = f"{_PICTURES}/{file_stem(name)[:60]}"
    paths = (f"{stem}{f'-{n}' * (n > 1)}.svg" for n in range(1, len(taken) + 2))
    return next(path for path in paths if path.casefold() not in taken)


def _section(record: Record, counterexample: Counterexample, images: list[str]) -> str:
    kind = "Smallest case" if counterexample.minimal else "Case"
    parts = [f"## {escape(record.id)}", f"**Claim.** {escape(record.statement)}"]
    if record.status is Status.ERROR:
        parts.append("**The checks of this claim broke or disagree.** See `results.json`.")
    elif record.expected == "holds":
        parts.append("**This claim was expected to hold.**")
    parts += [
        f"**{kind}** ({escape(counterexample.size_text)}). {escape(minimality(counterexample))}",
        *filter(None, ["\n".join(images)]),
        code_block(picture(counterexample.case)),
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


def code_block(text: str) -> str:
    fence = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence}text\n{text}\n{fence}"
