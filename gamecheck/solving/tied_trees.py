"""One node of backward induction where ties leave several outcomes.

Outcomes come in the order that `survey_outcomes` finds them, since that decides which profile
stands for each.
"""

from collections.abc import Sequence
from decimal import Decimal
from math import prod
from operator import add, itemgetter

from ..games.words import FULL_DIGITS
from .counts import ONE
from .outcomes import Limits
from .scaled_trees import Odds, Value

Tally = dict[Value, Decimal]
"""Each outcome of a subgame, with its number of equilibria."""

Sources = tuple["Sources", int, Value] | None
"""The outcomes that an average takes from chance's tied children: the others, a move, and its."""

_ZERO = Decimal(0)
_ROUNDED = Decimal(f"1e{FULL_DIGITS}")


def tally_at_decision(mover: int, children: Sequence[Tally], limits: Limits) -> Tally:
    """An outcome can be chosen if it is no worse for the mover than each child's worst for her."""
    own = itemgetter(mover)
    assured = max([min(map(own, child)) for child in children])
    no_better = [_ZERO] * len(children)
    by_level: dict[int, list[tuple[int, Value, Decimal]]] = {}
    for move, child in enumerate(children):
        for value, number in child.items():
            level = value[mover]
            if level <= assured:
                no_better[move] += number
            if level >= assured:
                by_level.setdefault(level, []).append((move, value, number))

    tally: Tally = {}
    together = prod(no_better, start=ONE.value)
    for level in sorted(by_level):
        for move, _, number in by_level[level] if level != assured else ():
            others = _quotient(together, no_better[move])
            no_better[move] += number
            together = others * no_better[move]
        for move, value, number in by_level[level]:
            tally[value] = tally.get(value, _ZERO) + number * _quotient(together, no_better[move])
    limits.require(steps=sum(map(len, children)) - len(children))
    limits.require(outcomes=len(tally))
    return tally


def _quotient(product: Decimal, factor: Decimal) -> Decimal:
    """`//` is much the quicker, but needs a product that has not been rounded."""
    return product // factor if product < _ROUNDED else (product / factor).to_integral_value()


def tally_at_chance(
    odds: Odds, children: Sequence[Tally], limits: Limits
) -> tuple[Tally, dict[Value, Sources]]:
    """Ties fall independently in each child, so every combination is averaged."""

    def share(move: int, value: Value) -> list[int]:
        return [odds.weights[move] * part // odds.total for part in value]

    settled = [0] * len(next(iter(children[0])))
    for move, child in enumerate(children):
        if len(child) == 1:
            settled = list(map(add, settled, share(move, *child)))
    tally: Tally = {tuple(settled): ONE.value}
    sources: dict[Value, Sources] = dict.fromkeys(tally)
    for move, child in enumerate(children):
        if len(child) > 1:
            limits.require(steps=len(tally) * len(child))
            before, earlier = tally, sources
            tally, sources = {}, {}
            for value, more in child.items():
                added = share(move, value)
                for partial, number in before.items():
                    total = tuple(map(add, partial, added))
                    if total not in tally:
                        tally[total], sources[total] = _ZERO, (earlier[partial], move, value)
                    tally[total] += number * more
                limits.require(outcomes=len(tally))
    return tally, sources
