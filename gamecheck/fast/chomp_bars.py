"""The Chomp positions that fit within a bar, which may be ragged."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from operator import neg

from ..games.chomp import Rows


def transposed(rows: Rows) -> Rows:
    return tuple(bisect_left(rows, -column, key=neg) for column in range(rows[0]))


def flattest(rows: Rows) -> Rows:
    """The position or its transpose, which is the same game, whichever has fewer rows."""
    return rows if len(rows) <= rows[0] else transposed(rows)


def positions_within(bar: Rows) -> Iterator[Rows]:
    """In dictionary order, so each comes after all its options."""
    pending: list[Rows] = [(length,) for length in range(bar[0], 0, -1)]
    while pending:
        yield (rows := pending.pop())
        if len(rows) < len(bar):
            longest = min(rows[-1], bar[len(rows)])
            pending.extend((*rows, length) for length in range(longest, 0, -1))


def tail_counts(bar: Rows) -> list[list[int]]:
    """At [row][length], the ways to fill the bar from that row on with no row over that length.

    The lengths go up to that of the bar's row above.
    """
    counts = [[1] * (bar[-1] + 1)]
    for row in reversed(range(len(bar))):
        ways = list(accumulate(counts[-1]))
        counts.append(ways + ways[-1:] * (bar[max(row - 1, 0)] - bar[row]))
    return counts[::-1]


def count_within(bar: Rows) -> int:
    """With the empty position, which play never reaches."""
    return tail_counts(bar)[0][-1]
