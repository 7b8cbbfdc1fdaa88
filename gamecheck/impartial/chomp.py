"""Chomp: the shapes that a theorem covers, and the board."""

from collections.abc import Iterable

from ..fast.chomp_bars import transposed
from ..games.chomp import Rows, Square, bite
from .verdict import Verdict

_MOST_ROWS_DRAWN = 30
_MOST_COLUMNS_DRAWN = 40


def chomp_verdict(rows: Rows) -> Verdict | None:
    """None unless a theorem gives the outcome and every winning bite."""
    if len(rows) <= 2:
        return _two_lines(rows, "rows")
    if rows[0] <= 2:
        return _two_lines(transposed(rows), "columns")
    if rows[0] == rows[-1] == len(rows):
        why = [
            "On a square, bite diagonally next to the poison, and then mirror the opponent.",
            "Any other bite leaves that one to the opponent, or leaves a rectangle.",
        ]
        cites = ["chomp.square", "chomp.first-player-wins"]
        return Verdict("N", None, [bite(rows, (1, 1))], why, cites)
    return None


def stolen_verdict(limit: str) -> Verdict:
    """A rectangle that is too large to search."""
    why = [
        "The first player wins on every rectangle but 1×1. If biting the far corner loses, then",
        "the winning reply was open to the first player at once. That does not name the bite.",
    ]
    return Verdict("N", None, None, why, ["chomp.first-player-wins"], limit)


def _two_lines(lengths: Rows, lines: str) -> Verdict:
    long, short = (*lengths, 0)[:2]
    why = [
        f"Two {lines} are P exactly when the first is longer by one. These have {long} and {short}."
    ]
    if long == short + 1:
        return Verdict("P", 0, (), why, ["chomp.two-rows"])
    left = bite(lengths, (1, short - 1) if long == short else (0, short + 1))
    moves = [left if lines == "rows" else transposed(left)]
    if not short:
        why.append(f"A single line is a Nim heap of its {long - 1} squares beside the poison.")
    return Verdict("N", None if short else long - 1, moves, why, ["chomp.two-rows"])


def bitten_square(rows: Rows, left: Rows) -> Square:
    """The bite that takes one position to another."""
    return next((row, now) for row, now in enumerate((*left, 0)) if now != rows[row])


def board_lines(rows: Rows, winning: Iterable[Rows]) -> list[str]:
    """Nothing, if the board is too large to draw."""
    if len(rows) > _MOST_ROWS_DRAWN or rows[0] > _MOST_COLUMNS_DRAWN:
        return []
    marks = {bitten_square(rows, left): "W" for left in winning}
    legend = "X is the poison" + (", W a winning bite." if marks else ".")
    marks[0, 0] = "X"
    squares = (
        " ".join(marks.get((row, column), "#") for column in range(length))
        for row, length in enumerate(rows)
    )
    return [*(f"  {line}" for line in squares), legend]
