"""Wythoff's game, by the golden ratio, in exact arithmetic."""

from math import isqrt

from ..games.heaps import Heaps
from .verdict import Verdict


def wythoff_verdict(heaps: Heaps) -> Verdict:
    first, second = heaps
    gap = abs(first - second)
    low = _times_phi(gap)
    why = [
        "The P-positions are (⌊nφ⌋, ⌊nφ⌋ + n) and their mirror images, φ being the golden ratio.",
        f"These heaps differ by n = {gap}, and ⌊nφ⌋ = {low}"
        + (", which is the smaller heap." if low == min(heaps) else ", not the smaller heap."),
    ]
    if low == min(heaps):
        return Verdict("P", 0, (), why, ["wythoff.theorem"])
    why.append("A winning move reaches the one P-position with the same heap, or with the same n.")
    excess = min(heaps) - low
    targets = [
        (_partner(second), second),
        (first, _partner(first)),
        (first - excess, second - excess),
    ]
    moves = [(a, b) for a, b in targets if a <= first and b <= second]
    if not min(heaps):
        why.append("A single heap plays as in Nim, so its size is its Grundy value.")
    return Verdict("N", None if min(heaps) else gap, moves, why, ["wythoff.theorem"])


def _times_phi(n: int) -> int:
    return (n + isqrt(5 * n * n)) // 2


def _partner(heap: int) -> int:
    """The other heap of the one P-position that has this heap."""
    over_phi = _times_phi(heap) - heap
    is_smaller_heap = _times_phi(over_phi + 1) == heap
    return heap + over_phi + 1 if is_smaller_heap else over_phi
