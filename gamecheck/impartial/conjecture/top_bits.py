"""Bouton's argument, for a formula that is a nim-sum of anything that a move changes one of.

Digits add modulo 2, and numbers that differ do so in some digit. So changing one operand changes
the sum, and an operand with the sum's top bit can be lowered to make the sum 0.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...logic import Expr, Lemma, Reason, StepFailed
from ...logic.definitions import defined_named
from ...logic.kernel import Term, builtin, subterms
from ...proving.clock import Clock
from ...proving.reading.linear import linear
from ...proving.reading.terms import apply, call, is_a, replaced
from ...proving.stating import unfolded
from ...theorems.nimsum import bits, proofs as nimsum
from ...theorems.nimsum.definitions import has_top_bit_of, top_place, xor
from ..formulas.encoding import inlined
from .arithmetic import all_of_few, solved_for
from .obligations import Instance, Obligation, body_of, quantifiers

_MOST_CHANGES = 100


def by_top_bits(duty: Obligation, clock: Clock) -> tuple[Lemma, list[Instance]] | None:
    """None if the argument does not go through. It may raise OutOfBudget."""
    if len(equations := _equations(inlined(duty.balance))) != 1:
        return None
    (before,), solved = equations, list[Instance]()
    whole = call(xor, *before.arguments)
    for way in quantifiers(*duty.ways):
        bound = defined_named(way.name).definition.bound
        for _, old, new in _changes(before, [body_of(way)]) if len(bound) == 1 else ():
            solved += (
                (way, (each,)) for each in _making(bound[0], old, new, call(xor, old, whole))
            )
    with suppress(StepFailed):
        return _proved(duty, before, solved, clock)
    if few := [each for own in all_of_few(duty, clock).values() for each in own]:
        with suppress(StepFailed):
            return _proved(duty, before, few, clock)
    return None


def _proved(
    duty: Obligation, before: Term, instances: list[Instance], clock: Clock
) -> tuple[Lemma, list[Instance]] | None:
    changes = list(_changes(before, list(map(inlined, duty.terms(instances)))))
    if not 0 < len(changes) <= _MOST_CHANGES:
        return None
    whole = call(xor, *before.arguments)
    reasons = [
        nimsum.has_its_own_top_bit.at(z=Expr(whole)),
        *_at_the_top_of(before.arguments, [whole]),
    ]
    for operand in _operands(whole) if duty.ways else ():
        reasons.append(nimsum.smaller_with_the_top_bit.at(a=Expr(operand), z=Expr(whole)))
        reasons += (unfolded(call(has_top_bit_of, each, whole)) for each in (operand, whole))
    if duty.ways:
        other = before.arguments[1]
        reasons += _at_the_top_of(
            (call(xor, other, whole), before.arguments[0]), [call(xor, other, whole)]
        )
    for after, old, new in changes:
        if duty.ways:
            target = call(xor, old, whole)
            reasons.append(nimsum.zero_only_if_equal.at(a=Expr(new), b=Expr(target)))
        else:
            reasons += _at_the_top_of((old, new), [before, after])
    for old in dict.fromkeys(old for _, old, _ in changes if duty.ways):
        balanced = [replaced(side, {old: call(xor, old, whole)}) for side in before.arguments]
        reasons += _at_the_top_of(balanced, balanced)
    return duty.proved(instances, reasons, clock), instances


def _at_the_top_of(numbers: Sequence[Term], terms: Sequence[Term]) -> list[Reason]:
    """What the nim-sums among the terms do in the first digit in which two numbers differ."""
    (x, y), place = map(Expr, numbers), Expr(call(top_place, call(xor, *numbers)))
    sums = [
        dict(zip("ab", map(Expr, each.arguments), strict=True))
        for each in subterms(*terms)
        if _is_a_sum(each)
    ]
    return [
        bits.unequal_numbers_differ_in_a_digit.at(a=x, b=y),
        nimsum.zero_only_if_equal.at(a=x, b=y),
        nimsum.digits_of_zero.at(place=place),
        *(bits.digits_add_modulo_two.at(**each, place=place) for each in sums),
        *(nimsum.closure.at(**each) for each in sums),
    ]


def _is_a_sum(term: Term) -> bool:
    return term.name == xor.inner.name


def _operands(term: Term) -> list[Term]:
    return [x for each in term.arguments for x in _operands(each)] if _is_a_sum(term) else [term]


def _equations(*terms: Term) -> list[Term]:
    return [x for x in subterms(*terms) if is_a("=", x) and any(map(_is_a_sum, x.arguments))]


def _changes(before: Term, terms: Sequence[Term]) -> Iterator[tuple[Term, Term, Term]]:
    """Each equation that differs from `before` in one operand, with its old and new form."""

    def differences(old: Term, new: Term) -> list[tuple[Term, Term]]:
        if old is new:
            return []
        if not (old is before or (_is_a_sum(old) and _is_a_sum(new))):
            return [(old, new)]
        return [
            x for pair in zip(old.arguments, new.arguments, strict=True) for x in differences(*pair)
        ]

    for after in _equations(*terms):
        if len(found := differences(before, after)) == 1:
            yield after, *found[0]


def _making(k: Term, old: Term, new: Term, target: Term) -> Iterator[Term]:
    """The loop's item at which the new operand is the target."""
    if old.name == new.name and (is_a("mod", old) or is_a("div", old)):
        (heap, divisor), left = old.arguments, builtin("mod", *old.arguments)
        if is_a("mod", old):
            moved = apply("+", apply("-", heap, left), target)
        else:
            moved = apply("+", apply("*", divisor, target), left)
        return _making(k, heap, new.arguments[0], moved)
    return solved_for(k, linear(new).plus(linear(target), -1))
