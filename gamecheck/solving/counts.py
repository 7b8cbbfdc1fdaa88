"""Counts of any size at a bounded cost: exact up to 1,000 digits, and rounded beyond."""

from decimal import MAX_EMAX, Context, Decimal
from typing import NamedTuple

from ..games.words import FULL_DIGITS

COUNTING = Context(prec=FULL_DIGITS + 50, Emax=MAX_EMAX)
"""The spare digits absorb the rounding, so a count that is short enough to print is exact."""

_MOST_POWERS = 12
_LARGEST_BASE = 10**30

Powers = tuple[tuple[Decimal, int], ...]


class Count(NamedTuple):
    """A count's value, and the same as a product of (base, exponent) if a short one is known."""

    value: Decimal
    powers: Powers | None

    def times(self, base: Decimal, exponent: int = 1) -> "Count":
        value = COUNTING.multiply(self.value, COUNTING.power(base, exponent))
        if self.powers is None or len(self.powers) >= _MOST_POWERS or base > _LARGEST_BASE:
            return Count(value, None)
        powers = dict(self.powers)
        powers[base] = powers.get(base, 0) + exponent
        return Count(value, tuple(sorted(powers.items(), reverse=True)))

    def __str__(self) -> str:
        if self.value.adjusted() < FULL_DIGITS:
            return str(int(self.value))
        if self.powers is None:
            return f"~{self.value:.3e}".replace("+", "")
        return "*".join(f"{b:f}^{n}" if n > 1 else f"{b:f}" for b, n in self.powers if b > 1)


ONE = Count(Decimal(1), ())
