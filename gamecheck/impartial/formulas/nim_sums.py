"""The instances of the nim-sum's laws that bring a formula's nim-sums to one normal form.

In normal form, x ⊕ (y ⊕ … (z ⊕ 0)) has each operand once and in a fixed order. Two sums of the same
operands have the same normal form, so the solver can see that they are equal.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations

from ...logic import And, Expr, Lemma, Reason, Script, constant
from ...logic.kernel import Term, subterms
from ...proving.clock import Clock
from ...theorems.bouton import definitions as nim, proofs as bouton
from ...theorems.lists import listing
from ...theorems.nim_variants.proofs import misere
from ...theorems.nimsum import proofs as nimsum
from ...theorems.nimsum.bits import bit_and, bit_or, the_carries_are_the_common_bits
from ...theorems.nimsum.definitions import xor
from .theorem import conjectured
from .translation import Translation

_MOST_HEAPS_FOR_EVERY_SUM = 3

Operands = frozenset[int]


def nim_sum_of(heaps: Sequence[Expr]) -> Expr:
    return reduce(xor, heaps)


def by_the_nim_sum(formula: Translation, given: Expr, clock: Clock, is_misere: bool) -> Lemma:
    """A proof from the theorem on Nim, for more heaps than automata can read."""
    heaps = listing(formula.heaps)
    tails = [listing(formula.heaps[n:]) for n in range(len(formula.heaps) + 1)]
    play, theorem = (nim.MISERE_NIM, misere.theorem) if is_misere else (nim.NIM, bouton.theorem)
    definitions = [nim.are_heaps, nim.nim_sum, *([nim.none_above_one] if is_misere else [])]

    @conjectured(formula, given, play, heaps)
    def the_conjecture(proof: Script) -> None:
        """By the laws of the nim-sum, the formula says what the theorem says."""
        unfolded = [definition.at(tail) for definition in definitions for tail in tails]
        laws = nim_sum_laws(And(formula.holds, formula.fault), formula.heaps)
        clock.prove_in_turn(theorem)
        with clock.limiting_steps():
            proof.qed(by=[theorem.at(heaps=heaps), *unfolded, *laws])

    return the_conjecture


def nim_sum_laws(formula: Expr, heaps: Sequence[Expr] = ()) -> list[Reason]:
    """With `heaps`, they also relate each sum to the nim-sum of the heaps."""
    laws = _Laws()
    singles = [laws.operands(heap.term) for heap in heaps]
    terms = subterms(formula.term)
    if not heaps and not any(map(_is_bitwise, terms)):
        return []
    for term in terms:
        laws.notice(term)
    if heaps:
        every_heap = frozenset[int]().union(*singles)
        laws.join(every_heap, frozenset())
        for part in [*singles, *laws.sums]:
            laws.compare(part, part ^ every_heap)
    if len(heaps) <= _MOST_HEAPS_FOR_EVERY_SUM:
        # Which heaps `min`, `max` or an equation puts into a sum shows only case by case.
        for one, other in combinations(singles, 2):
            laws.compare(one, other)
            for third in singles:
                laws.compare(one | other, third)
    return list(laws.reasons.values())


def _is_bitwise(term: Term) -> bool:
    names = (function.inner.name for function in (xor, bit_and, bit_or))
    return term.kind == "function" and term.name in names


class _Laws:
    def __init__(self) -> None:
        self.reasons: dict[object, Reason] = {}
        self.sums: dict[Operands, None] = {}
        self._places: dict[Term, int] = {}
        self._known: dict[Term, Operands] = {constant(0).term: frozenset()}
        self._joined: set[tuple[Operands, Operands]] = set()
        for small in map(constant, (0, 1)):
            self._cite("identity", small)
            self._cite("inverse", small)

    def _cite(self, law: str, *values: Expr) -> None:
        key = law, *(value.term for value in values)
        self.reasons[key] = getattr(nimsum, law).at(**dict(zip("abc", values, strict=False)))

    def _normal(self, operands: Operands) -> Expr:
        terms = list(self._places)
        ordered = [Expr(terms[place]) for place in sorted(operands, reverse=True)]
        return reduce(lambda rest, first: xor(first, rest), ordered, constant(0))

    def notice(self, term: Term) -> None:
        if _is_bitwise(term):
            x, y = map(Expr, term.arguments)
            self.sums[self.operands(xor(x, y).term)] = None
            if term.name != xor.inner.name:
                self.reasons[term] = bit_or.at(x, y)
                self.reasons[term, "carries"] = the_carries_are_the_common_bits.at(a=x, b=y)
        elif term.name == "=" and any(map(_is_bitwise, term.arguments)):
            self.compare(*map(self.operands, term.arguments))

    def operands(self, term: Term) -> Operands:
        """Those that do not cancel. The laws cited show that the term is their normal form."""
        if term not in self._known:
            if (term.kind, term.name) == ("function", xor.inner.name):
                one, other = map(self.operands, term.arguments)
                self.compare(one, other)
                self._known[term] = one ^ other
            else:
                self._known[term] = frozenset([self._places.setdefault(term, len(self._places))])
                self._cite("identity", Expr(term))
        return self._known[term]

    def compare(self, one: Operands, other: Operands) -> None:
        """Two sums are equal exactly when their sum is 0."""
        self.join(one, other)
        x, y = self._normal(one), self._normal(other)
        self._cite("inverse", x)
        self._cite("cancellation", x, x, y)

    def join(self, one: Operands, other: Operands) -> None:
        """The sum of two normal forms, in either order, is the normal form of what is left."""
        if (one, other) in self._joined:
            return
        self._joined.add((one, other))
        x, y = self._normal(one), self._normal(other)
        self._cite("commutative", x, y)
        for operands in (one, other, one ^ other):
            for place in operands:
                later = frozenset(n for n in operands if n > place)
                self._cite("closure", self._operand(place), self._normal(later))
        if not one or not other:
            self._cite("identity", x if one else y)
            return
        first = min(one | other)
        if first not in one:
            self.join(other, one)
            return
        head, rest = self._operand(first), self._normal(one - {first})
        self._cite("associative", head, rest, y)
        self.join(one - {first}, other)
        if first in other:
            left = self._normal(one ^ other)
            self._cite("associative", head, head, left)
            self._cite("inverse", head)
            self._cite("identity", left)

    def _operand(self, place: int) -> Expr:
        return Expr(list(self._places)[place])
