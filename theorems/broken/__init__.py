"""Plausible proofs of false statements. The kernel rejects one step of each, and says why."""

from .argument import BrokenProof
from .arithmetic import FORGOTTEN_CARRY, ORDER_WITH_CHANCE
from .heaps import NO_BASE, SETTING_DIGITS, SWAPPED_QUANTIFIERS
from .theft import STEALING_THE_POISON

BROKEN_PROOFS = (
    ORDER_WITH_CHANCE,
    STEALING_THE_POISON,
    SWAPPED_QUANTIFIERS,
    FORGOTTEN_CARRY,
    SETTING_DIGITS,
    NO_BASE,
)

__all__ = ["BROKEN_PROOFS", "BrokenProof"]
