"""Subtraction and octal games, as sums of single heaps."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import count, takewhile
from operator import xor

from .._runtime.progress import Progress
from ..games.heaps import Heaps
from .periods import HeapValues, Period, theorem_for
from .rules import Rules
from .verdict import Verdict, outcome_of


class Sums:
    """In misère play values do not add, so there it is for one heap of a subtraction game only."""

    def __init__(
        self, rules: Rules, misere: bool, limit: int | None, progress: Progress | None
    ) -> None:
        self._rules = rules
        self._misere = misere
        self._values = HeapValues(rules, limit, misere=misere, progress=progress)

    def verdict(self, heaps: Heaps) -> Verdict:
        value, why, cites = self._valuation(max(heaps))
        values = [value(heap) for heap in heaps]
        total = reduce(xor, values)
        moves = (
            (*heaps[:at], *parts, *heaps[at + 1 :])
            for at, heap in enumerate(heaps if total else ())
            for parts in self._remains(heap, values[at] ^ total, value)
        )
        if self._misere:
            if heaps[0] < self._rules.numbers[0]:
                why = ["There is no move, and who cannot move wins."]
            return Verdict(outcome_of(total), None, moves, why)
        why += [f"  g({heap}) = {value(heap)}" for heap in dict.fromkeys(heaps)]
        if len(heaps) > 1:
            why.append(f"Values add as in Nim: {' ⊕ '.join(map(str, values))} = {total}.")
        why.append(
            "A winning move leaves the value 0." if total else "No move from 0 keeps the value 0."
        )
        if len(heaps) > 1 or self._rules.may_split:
            cites.append("grundy.sum")
        return Verdict(outcome_of(total), total, moves, why, [*cites, "grundy.p-iff-zero"])

    def _valuation(self, largest: int) -> tuple[Callable[[int], int], list[str], list[str]]:
        """The value of each heap up to the largest, the reason, and the theorems used."""
        rules, values, most = self._rules, self._values, self._rules.numbers[-1]
        if rules.kind == "subtraction" and most == len(rules.numbers) and not self._misere:
            reason = f"When a move takes 1 to {most}, g(n) = n mod {most + 1}."
            return lambda heap: heap % (most + 1), [reason], ["subtraction.consecutive"]
        values.reach(largest)
        found = values.period
        if found is None or largest < len(values.values):
            rule = (
                "is N if it has no move, or a move to a P-position"
                if self._misere
                else "has as its value g the least that none of its options has"
            )
            return values.__getitem__, [f"From 0 upwards, each heap {rule}."], []
        repeats = f"repeat every {found.period} heaps from {found.preperiod} on"
        if self._misere:
            why = [
                f"A heap's outcome follows from the {most} before it, and as many in a row recur.",
                f"So, by the argument of {theorem_for(rules)}, the outcomes {repeats}.",
                f"This heap plays like {found.reduce(largest)}.",
            ]
            return values.__getitem__, why, []
        reason = f"The values {repeats}; `gamecheck period {rules.name}` shows why."
        return values.__getitem__, [reason], [theorem_for(rules)]

    def _remains(self, heap: int, target: int, value: Callable[[int], int]) -> Iterator[Heaps]:
        """What a move can leave of the heap so that it has the target value."""
        if self._rules.kind == "subtraction":
            lefts = (heap - take for take in self._rules.numbers if take <= heap)
            yield from ((left,) for left in lefts if value(left) == target)
            return
        for take, digit in enumerate(self._rules.numbers[: heap + 1]):
            left = heap - take
            if digit & (2 if left else 1) and value(left) == target:
                yield (left,)
            if digit & 4:
                parts = _smaller_parts(left, target, value, self._values.period)
                yield from ((part, left - part) for part in parts)


def _smaller_parts(
    total: int, target: int, value: Callable[[int], int], found: Period | None
) -> Iterator[int]:
    """Past the preperiod, the splits that have the target value repeat as the values do."""

    def among(parts: range) -> Sequence[int]:
        possible = takewhile(lambda part: 2 * part <= total, parts)
        return [part for part in possible if value(part) ^ value(total - part) == target]

    if found is None:
        yield from among(range(1, total))
        return
    start = max(found.preperiod, 1)
    yield from among(range(1, start))
    if pattern := among(range(start, start + found.period)):
        repeated = (part + shift for shift in count(0, found.period) for part in pattern)
        yield from takewhile(lambda part: 2 * part <= total, repeated)
