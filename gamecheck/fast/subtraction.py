"""The Grundy values of a subtraction game's single heaps."""

from array import array
from collections.abc import Sequence
from operator import itemgetter

from ..games.impartial import mex

_STEPS_PER_CHUNK = 2_000_000


class SubtractionValues:
    """`amounts` rise. In misère play, a heap with no move has the value 1."""

    def __init__(self, amounts: Sequence[int], misere: bool = False) -> None:
        self.values = array("I")
        self._amounts = amounts
        self._misere = misere

    def advance(self, count: int) -> None:
        """One chunk of work towards having so many values."""
        values, amounts = self.values, self._amounts
        # One amount is repeated, because an itemgetter of one item gives no tuple.
        options = itemgetter(-amounts[0], *(-take for take in amounts))
        for heap in range(len(values), count)[: _STEPS_PER_CHUNK // (len(amounts) + 10)]:
            if heap >= amounts[-1]:
                values.append(mex(options(values)))
            else:
                below = [values[-take] for take in amounts if take <= heap]
                values.append(mex(below) if below else int(self._misere))
