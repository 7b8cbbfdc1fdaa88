"""Chomp's Grundy values, at the cost of one step for each row of a position, not each square."""

from collections.abc import Callable

from .._runtime.progress import Progress
from ..games.chomp import Rows, bite
from ..games.impartial import LimitError
from .chomp_bars import count_within, flattest, positions_within, transposed
from .memory import require_memory

_ROWS_PER_POSITION = 16
_SQUARES_PER_POSITION = 2000
_BYTES_PER_POSITION = 400
_POSITIONS_PER_REPORT = 20_000


class ChompValues:
    """Under normal play. The limit on positions covers all the questions that it is asked.

    `spend` is told of the steps of a table before it is made.
    """

    def __init__(
        self, limit: int, progress: Progress | None = None, spend: Callable[[int], object] = int
    ) -> None:
        self._limit = self._positions_left = limit
        self._progress, self._spend = progress, spend
        self._values: dict[Rows, int] = {}

    def value(self, rows: Rows) -> int:
        if rows in self._values:
            return self._values[rows]
        if sum(rows) <= self._limit:
            require_memory(sum(rows) * _BYTES_PER_POSITION, "a table of values")
            if (turned := transposed(rows)) in self._values:
                return self._values[turned]
            bar = flattest(rows)
            # A position of many rows takes the time of several, and one of many squares the memory.
            weight = 1 + len(bar) // _ROWS_PER_POSITION + sum(bar) // _SQUARES_PER_POSITION
            if weight * sum(bar) <= self._positions_left:  # or even counting could take long
                cost = weight * (positions := count_within(bar) - 1)
                if cost <= self._positions_left:
                    self._spend(3 * cost * len(bar))
                    require_memory(cost * _BYTES_PER_POSITION, "a table of values")
                    self._positions_left -= cost
                    self._fill(bar, positions)
                    return self._values[bar]
        raise LimitError(f"a search would pass its limit of {self._limit:,} positions")

    def _fill(self, bar: Rows, positions: int) -> None:
        """The bites in a row are its shortest bite, and the bites in that row of what it leaves.

        So `reached[row]` keeps, for what lies from that row on, the set of the position's value and
        of those after a bite in the row, as bits. In this order, the rows above are still the same.
        """
        reached: list[dict[Rows, int]] = [{(): 0} for _ in bar]
        for done, rows in enumerate(positions_within(bar)):
            if self._progress and done and not done % _POSITIONS_PER_REPORT:
                self._progress(done, positions, "Grundy values")
            tails = [rows[row:] for row in range(len(rows))]
            by_row = [reached[row][bite(tail, (0, tail[0] - 1))] for row, tail in enumerate(tails)]
            options = 0
            for values in by_row:
                options |= values
            least_absent = ~options & (options + 1)
            self._values[rows] = least_absent.bit_length() - 1
            for row, tail in enumerate(tails):
                reached[row][tail] = by_row[row] | least_absent
            if len(rows) < len(bar):
                reached[len(rows)][()] = least_absent
