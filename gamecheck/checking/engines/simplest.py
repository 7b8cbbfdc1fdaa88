"""One model of a formula, chosen by a rule.

Z3's own choice depends on what the process solved before, and may have heaps near 2⁶⁴, which the
solver could not replay.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

import z3

from ..models import Formula, Term
from ..models.base import holds_in

_NUMBERS = sorted(
    {Fraction(n, d) for d in (1, 2, 3, 4, 8) for n in range(-12, 25)},
    key=lambda x: (x.denominator, x < 0, abs(x)),
)


def simplest_model(
    solve: Callable[..., z3.ModelRef | None], formula: Formula, model: z3.ModelRef
) -> z3.ModelRef:
    settled = [formula]
    for options in _preferences(_unknowns(formula)):
        for preference in options:
            better = model if holds_in(model, preference) else solve(*settled, preference)
            if better is not None:
                model = better
                settled.append(preference)
                break
    return model


def _preferences(unknowns: Sequence[Term]) -> Iterator[Iterator[Formula]]:
    """In order of importance. Of each, the first option that can be had is taken."""
    words = list(filter(z3.is_bv, unknowns))
    for place in reversed(range(max((word.size() for word in words), default=0))):
        yield from (iter([z3.Extract(place, place, word) == 0]) for word in words)
    for unknown in unknowns:
        if z3.is_bool(unknown):
            yield iter([z3.Not(unknown)])
        elif z3.is_arith(unknown):
            yield (unknown == z3.RealVal(number) for number in _NUMBERS)


def _unknowns(formula: Formula) -> list[Term]:
    seen: dict[int, Term] = {}
    pending = [formula]
    while pending:
        if (term := pending.pop()).get_id() not in seen:
            seen[term.get_id()] = term
            pending += term.children()
    applications = filter(z3.is_app, seen.values())
    return sorted((a for a in applications if a.kind() == z3.Z3_OP_UNINTERPRETED), key=str)
