"""Rows of entries as a table in text."""


def grid(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    padded = (
        [entry.rjust(width) for entry, width in zip(row, widths, strict=True)] for row in rows
    )
    lines = [f"{label} │ {' '.join(entries)}".rstrip() for label, *entries in padded]
    rule = "─" * (widths[0] + 1) + "┼" + "─" * (sum(widths[1:]) + len(widths) - 1)
    return [lines[0], rule, *lines[1:]]
