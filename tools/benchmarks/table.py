"""The results as a Markdown table, and as data."""

import os
from collections import Counter

from measuring import ratios

HEADINGS = (
    *("Name", "Work", "Beside", "Runs", "Our time", "Peer's time", "Ratio"),
    *("Our memory", "Peer's memory", "Ratio", "Target", "Result"),
)
MEMORY_NOTE = (
    "Memory is the peak resident size of the largest single process, and never less than that of"
    " the bare Python interpreter that starts it."
    if hasattr(os, "wait4")
    else "Memory is not measured on Windows."
)


def _target(row):
    targets = (("time", row.time_target), ("memory", row.memory_target))
    return ", ".join(f"{name} ≤ {target:.3g}×" for name, target in targets if target)


def _cells(result, judged):
    row, sides = result.row, (result.ours, result.peer)
    time, memory = (f"{ratio:.3f}×" if ratio else "" for ratio in ratios(*sides))
    return (
        *(row.name, row.work, row.beside, str(len(result.ours.seconds)) if result.ours else ""),
        *(f"{side.median:.2f} s" if side else "" for side in sides),
        time,
        *(f"{side.peak_bytes / 1e6:,.0f} MB" if side and side.peak_bytes else "" for side in sides),
        memory,
        _target(row) if judged else "",
        result.verdict,
    )


def markdown(results, hardware, versions, *, judged):
    columns = zip(HEADINGS, *(_cells(result, judged) for result in results), strict=True)
    headings, *rows = zip(*(column for column in columns if any(column[1:])), strict=True)
    lines = [
        "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
        for cells in (headings, ["---"] * len(headings), *rows)
    ]
    notes = [f"- {r.row.name}, {r.verdict}: {r.note}" for r in results if r.note]
    counts = Counter(result.verdict for result in results)
    paragraphs = [
        "\n".join(lines),
        "\n".join(notes),
        ", ".join(f"{count} {verdict}" for verdict, count in counts.items()) + ".",
        "`met` and `missed`: the answers agree, and the targets were judged. `right`: the answers"
        " agree, and no target was judged. `timed`: the answer was compared with nothing.",
        f"Times are medians of wall time for the whole process. {MEMORY_NOTE}",
        "Hardware: " + "; ".join(f"{name}: {value}" for name, value in hardware.items()) + ".",
        "Versions: " + "; ".join(f"{name}: {value}" for name, value in versions.items()) + ".",
    ]
    return "\n\n".join(filter(None, paragraphs))


def row_data(result, *, judged):
    def figures(side):
        return side and {
            "seconds": side.median,
            "each_run": side.seconds,
            "peak_bytes": side.peak_bytes,
        }

    row, (time, memory) = result.row, ratios(result.ours, result.peer)
    return {
        "name": row.name,
        "work": row.work,
        "beside": row.beside,
        "ours": figures(result.ours),
        "peer": figures(result.peer),
        "time_ratio": time,
        "memory_ratio": memory,
        "time_target": row.time_target if judged else None,
        "memory_target": row.memory_target if judged else None,
        "verdict": result.verdict,
        "note": result.note,
    }
