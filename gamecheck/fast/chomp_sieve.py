"""Chomp's outcomes, with one bit for each position within a bar.

Positions are ranked in dictionary order, so a bite lowers the rank, and those that share their
rows down to some row form a block of ranks. Taken in order, a position that is not yet marked N is
P. For each row, `reached` holds the positions of the current block that are P or reach P by a bite
in that row. When the row grows by a square, its shortest bite leads into the block before, so the
next block's marks are runs of bits copied from that set, a word at a time.
"""

from array import array
from collections.abc import Callable, MutableSequence, Sequence
from itertools import accumulate
from operator import le

from .._runtime.progress import Progress
from ..games.chomp import Rows
from ..games.impartial import LimitError, Outcome
from .chomp_bars import count_within, flattest, tail_counts, transposed
from .kernels import AUTOMATIC, Pace, Runner
from .memory import require_memory

LARGEST_OUTLINE = 100_000
"""Rows times columns, which is the size of the table that ranks the positions."""

# Words have 32 bits, so that two of them fit the integer of compiled code.
_WORD = 2**32 - 1
_SPARE_WORDS = 3


class ChompOutcomes:
    """The limit on positions covers all the questions that it is asked.

    `spend` is told of the steps of a sieve before it is made.
    """

    def __init__(
        self,
        misere: bool,
        limit: int,
        progress: Progress | None = None,
        spend: Callable[[int], object] = int,
    ) -> None:
        self._misere = misere
        self._limit = self._positions_left = limit
        self._progress, self._spend = progress, spend
        self._sieve: Sieve | None = None

    def outcome(self, rows: Rows) -> Outcome:
        if self._sieve and self._sieve.covers(rows):
            return self._sieve.outcome(rows)
        beyond = f"would pass its limit of {self._limit:,} positions"
        if sum(rows) > self._limit:
            raise LimitError(f"a search {beyond}")
        if len(rows) * rows[0] > LARGEST_OUTLINE:
            raise LimitError(f"no search takes over {LARGEST_OUTLINE:,} rows times columns")
        if self._sieve and self._sieve.covers(turned := transposed(rows)):
            return self._sieve.outcome(turned)
        bar = flattest(rows)
        positions = count_within(bar) - 1
        if positions > self._positions_left:
            raise LimitError(f"a search of {positions:,} positions {beyond}")
        self._spend(positions + len(bar) * bar[0])
        self._sieve = None  # to free its memory first
        self._sieve = Sieve(bar, self._misere, progress=self._progress)
        self._positions_left -= positions
        return self._sieve.outcome(bar)


class Sieve:
    """The outcome of every position within the bar."""

    def __init__(
        self, bar: Rows, misere: bool, pace: Pace = AUTOMATIC, progress: Progress | None = None
    ) -> None:
        self._bar = bar
        self._counts = tail_counts(bar)
        positions = self._counts[0][-1]
        words = [counts[-1] // 32 + _SPARE_WORDS for counts in self._counts]
        purpose = f"a search of {positions - 1:,} positions"
        require_memory(4 * sum(words), purpose)  # this also keeps every rank within 63 bits
        try:
            self._is_n = array("I", [0]) * words[0]
            reached = array("I", [0]) * sum(words[1:])
        except MemoryError:
            raise LimitError(f"{purpose} needs more memory than this process may have") from None
        # Rank 0 is the empty position. Rank 1 is the poison alone, which wins in misère play.
        self._is_n[0] = 0b11 if misere else 0b01

        padded = (row + row[-1:] * (bar[0] + 1 - len(row)) for row in self._counts)
        counts = array("q", [count for row in padded for count in row])
        homes = array("q", accumulate(words[1:], initial=0))
        rows, starts = array("q", [0] * len(bar)), array("q", [0] * (len(bar) + 1))
        arrays = array("q", bar), counts, self._is_n, reached, homes, rows, starts
        runner = Runner(_sift, pace, expected_steps=positions)
        rank = depth = 0
        while rank < positions:
            if progress and rank:
                progress(rank, positions, "outcomes")
            rank, depth = runner.run_chunk(rank, depth, *arrays)

    def covers(self, rows: Rows) -> bool:
        return len(rows) <= len(self._bar) and all(map(le, rows, self._bar))

    def outcome(self, rows: Rows) -> Outcome:
        rank = sum(self._counts[row][length - 1] for row, length in enumerate(rows))
        return "N" if self._is_n[rank >> 5] >> (rank & 31) & 1 else "P"


def _sift(
    most_steps: int,
    rank: int,
    depth: int,
    bar: Sequence[int],
    counts: Sequence[int],
    is_n: MutableSequence[int],
    reached: MutableSequence[int],
    homes: Sequence[int],
    rows: MutableSequence[int],
    starts: MutableSequence[int],
) -> tuple[int, int, int]:
    """Goes on from `rank`. The first `depth` of `rows` give a block that has their bites' marks.

    `starts[row]` is the first rank that shares the rows above that one. A row's part of `reached`
    begins at the word `homes[row]`. `counts` is `tail_counts`, padded to a rectangle.
    """
    height, stride = len(bar), bar[0] + 1
    steps = 0
    while steps < most_steps:
        word = rank >> 5
        unmarked = ~is_n[word] & (_WORD << (rank & 31)) & _WORD
        while not unmarked:
            word += 1
            unmarked = ~is_n[word] & _WORD
        steps += height + word - (rank >> 5)
        rank = word << 5
        while not unmarked & 1:
            unmarked >>= 1
            rank += 1
        if rank >= counts[stride - 1]:
            break

        row = depth
        while row and rank >= starts[row] + counts[row * stride + rows[row - 1]]:
            row -= 1
        if row == depth:
            # The position is P. It is the first in the blocks of its lower rows, which start anew.
            for row in range(depth, height):
                for word in range((counts[(row + 1) * stride + rows[row]] >> 5) + 1):
                    reached[homes[row] + word] = 0
                length = skipped = 0
                while starts[row] + counts[row * stride + length] <= rank:
                    skipped = counts[row * stride + length]
                    length += 1
                rows[row], starts[row + 1] = length, starts[row] + skipped
                steps += length
            for row in range(height):
                bit = rank - starts[row + 1]
                reached[homes[row] + (bit >> 5)] |= 1 << (bit & 31)
            rank, depth = rank + 1, height
            continue

        # This row must grow to meet the position. Each square admits tails that are as long down
        # to some lower row. The shortest bite cuts them to the last tails of the block before.
        length, home = rows[row], homes[row]
        while starts[row] + counts[row * stride + length] <= rank:
            old_end = end = (home << 5) + counts[(row + 1) * stride + length]
            for lower in range(row + 1, height):
                if bar[lower] <= length:
                    break
                source = old_end - counts[(lower + 1) * stride + length]
                while source < old_end:
                    width = min(old_end - source, 32 - (end & 31))
                    pair = reached[source >> 5] | reached[(source >> 5) + 1] << 32
                    reached[end >> 5] |= (pair >> (source & 31) & (1 << width) - 1) << (end & 31)
                    source += width
                    end += width
                    steps += 1
            length += 1
            steps += 1
        start = starts[row] + counts[row * stride + length - 1]
        rows[row], starts[row + 1], depth = length, start, row + 1
        words, carry = (counts[(row + 1) * stride + length] >> 5) + 2, 0
        for word in range(words):
            carry = carry >> 32 & _WORD | reached[home + word] << (start & 31)
            is_n[(start >> 5) + word] |= carry & _WORD
        steps += words
    return steps, rank, depth
