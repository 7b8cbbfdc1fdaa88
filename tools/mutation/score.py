"""The survivors' labels, and the figure that follows from the results."""

import tomllib
from collections import Counter
from pathlib import Path

LABELS = Path(__file__).with_name("survivors.toml")
CAUGHT = ("refuted", "crashed", "looped")
KINDS = ("equivalent", "message", "validation", "order", "limit", "display", "result")
GOAL_PERCENT = 95


def read_labels():
    """Each labelled mutant's kind, by its key."""
    labels = {}
    for group in tomllib.loads(LABELS.read_text(encoding="utf-8")).get("survivors", []):
        if group["kind"] not in KINDS or not group["reason"]:
            raise ValueError(f"a label needs a reason, and a kind among {KINDS}: {group}")
        labels |= dict.fromkeys(group["mutants"], group["kind"])
    return labels


def category(row, labels):
    return row["result"] if row["result"] in CAUGHT else labels.get(row["key"], "unlabelled")


def caught_and_changed(rows, labels):
    """A survivor without a label is taken to change behaviour."""
    counts = Counter(category(row, labels) for row in rows)
    return sum(counts[result] for result in CAUGHT), len(rows) - counts["equivalent"]


def table(rows, labels):
    found = {category(row, labels) for row in rows}
    columns = [name for name in (*CAUGHT, *KINDS, "unlabelled") if name in found]
    files = sorted({row["file"] for row in rows})
    parts = {file: [row for row in rows if row["file"] == file] for file in files} | {"all": rows}
    lines = [["file", "mutants", *columns, "caught"], ["---"] + ["--:"] * (len(columns) + 2)]
    for name, part in parts.items():
        counts = Counter(category(row, labels) for row in part)
        share = percent(*caught_and_changed(part, labels))
        lines.append([name, len(part), *(counts[column] for column in columns), share])
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def percent(part, whole):
    """Rounded down, so that a missed goal never looks met."""
    return f"{1000 * part // whole / 10}%" if whole else "-"


def label_faults(rows, labels, files):
    results = {row["key"]: row["result"] for row in rows}
    for key, result in results.items():
        if result not in CAUGHT and key not in labels:
            yield f"survived without a label: {key}"
        elif result in CAUGHT and key in labels:
            yield f"labelled {labels[key]}, but {result}: {key}"
    for key in labels:
        if key.split()[0] in files and key not in results:
            yield f"labelled, but there is no such mutant: {key}"
