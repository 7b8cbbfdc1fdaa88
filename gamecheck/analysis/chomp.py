"""Chomp: the shapes that a theorem covers, a table of values for the rest, and the board."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import neg

from ..games.chomp import Rows, Square, bite
from ..games.impartial import LimitError
from .verdict import Verdict

_MOST_ROWS_DRAWN = 30
_MOST_COLUMNS_DRAWN = 40
_ROWS_PER_POSITION = 16
_SQUARES_PER_POSITION = 2000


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


def transposed(rows: Rows) -> Rows:
    return tuple(bisect_left(rows, -column, key=neg) for column in range(rows[0]))


class ChompValues:
    """Grundy values, at the cost of one step for each row of a position, not for each square.

    The limit on positions covers all the questions that one table is asked.
    """

    def __init__(self, misere: bool, limit: int) -> None:
        self._misere = misere
        self._limit = self._positions_left = limit
        self._values: dict[Rows, int] = {}

    def value(self, rows: Rows) -> int:
        if rows in self._values:
            return self._values[rows]
        if sum(rows) <= self._limit:
            turned = transposed(rows)
            if turned in self._values:
                return self._values[turned]
            flat = min(rows, turned, key=len)
            # A position of many rows takes the time of several, and one of many squares the memory.
            weight = 1 + len(flat) // _ROWS_PER_POSITION + sum(flat) // _SQUARES_PER_POSITION
            cost = _count_within(flat) * weight
            if cost <= self._positions_left:
                self._positions_left -= cost
                self._fill(flat)
                return self._values[flat]
        raise LimitError(f"a search would pass its limit of {self._limit:,} positions")

    def _fill(self, bar: Rows) -> None:
        """The bites in a row are its shortest bite, and the bites in that row of what it leaves.

        So `reached[row]` keeps, for what lies from that row on, the set of the position's value and
        of those after a bite in the row, as bits. In this order, the rows above are still the same.
        """
        reached: list[dict[Rows, int]] = [{(): 0} for _ in bar]
        for rows in _positions_within(bar):
            tails = [rows[row:] for row in range(len(rows))]
            by_row = [reached[row][bite(tail, (0, tail[0] - 1))] for row, tail in enumerate(tails)]
            options = 0
            for values in by_row:
                options |= values
            least_absent = ~options & (options + 1) if options else 1 << self._misere
            self._values[rows] = least_absent.bit_length() - 1
            for row, tail in enumerate(tails):
                reached[row][tail] = by_row[row] | least_absent
            if len(rows) < len(bar):
                reached[len(rows)][()] = least_absent


def _positions_within(bar: Rows) -> Iterator[Rows]:
    """In dictionary order, so each comes after all its options."""
    pending: list[Rows] = [(length,) for length in range(bar[0], 0, -1)]
    while pending:
        yield (rows := pending.pop())
        if len(rows) < len(bar):
            longest = min(rows[-1], bar[len(rows)])
            pending.extend((*rows, length) for length in range(longest, 0, -1))


def _count_within(bar: Rows) -> int:
    ways_by_last_row = [1] * (bar[0] + 1)
    for length in bar[1:]:
        ways_by_last_row = list(accumulate(reversed(ways_by_last_row)))[::-1][: length + 1]
    return sum(ways_by_last_row) - 1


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
