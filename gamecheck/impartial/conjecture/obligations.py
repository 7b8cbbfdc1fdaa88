"""One thing that a proof needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...logic import Lemma, Reason
from ...logic.definitions import defined_named
from ...logic.kernel import INT, Term, builtin, literal, substitute, subterms, variable
from ...proving.clock import Clock
from ...proving.reading.linear import Linear, linear
from ...proving.reading.terms import (
    TRUE,
    apply,
    both,
    choice,
    either,
    is_a,
    negation,
    number_in,
    replaced,
)
from ...proving.stating import cited, stated, unfolded, witnesses
from ...theorems.wythoff import roots
from ..formulas.encoding import (
    inlined,
    is_plainly_defined,
)

_LARGE_MODULUS = 12

Instance = tuple[Term, tuple[Term, ...]]
"""A call of an Exists, with terms for what it says exists."""


@dataclass(frozen=True, eq=False)
class Obligation:
    """For all values, what is `given` implies one of the `ways`. Any Exists stands unnegated.

    `balance` is what the formula says of the heaps before a move.
    """

    name: str
    given: Sequence[Term]
    ways: Sequence[Term]
    balance: Term = TRUE

    @property
    def then(self) -> Term:
        return either(*self.ways)

    @property
    def failure(self) -> Term:
        return both(*self.given, negation(self.then))

    @cached_property
    def plainly_given(self) -> Term:
        """With variables of their own for what is said to exist."""
        whole = inlined(both(*self.given))
        bodies = {}
        for n, each in enumerate(quantifiers(whole)):
            bound = defined_named(each.name).definition.bound
            bodies[each] = body_of(each, [variable(f"{k.name}.{n}", INT) for k in bound])
        return replaced(whole, bodies)

    def terms(self, instances: Sequence[Instance]) -> list[Term]:
        """All that a proof sees, with these instances of the ways."""
        said = ((each, witnesses(each)) for each in quantifiers(*self.given))
        bodies = (body_of(*each, written_out=False) for each in (*said, *instances))
        return [*self.given, *self.ways, *bodies]

    def proved(self, instances: Sequence[Instance], more: Sequence[Reason], clock: Clock) -> Lemma:
        """It may raise StepFailed or OutOfBudget."""
        reasons = [
            *map(unfolded, quantifiers(*self.given)),
            *(unfolded(*x) for x in instances),
            *more,
            *_about_squares(self.then),
        ]
        for each in _definitions_in(self.terms(instances)):
            own = list(map(unfolded, _all_definitions_under(each)))
            if not more and (shifted := by_remainders(plain := inlined(each))) is not plain:
                own = [
                    cited(
                        stated("remainders", [], apply("=", each, shifted), own.copy, lambda: clock)
                    )
                ]
            reasons += own
        lemma = stated(self.name, self.given, self.then, lambda: reasons, lambda: clock)
        _ = lemma.proof
        return lemma


def _about_squares(formula: Term) -> list[Reason]:
    """cvc5 multiplies (a − b)² out, and then cannot see that it is a square."""
    products = (each.arguments for each in subterms(formula) if is_a("*", each))
    squared = (first for first, *rest in products if rest == [first])
    return [cited(roots.no_square_is_negative, {roots.x.term: each}) for each in squared]


def quantifiers(*terms: Term) -> list[Term]:
    calls = (each for each in subterms(*terms) if each.kind == "function")
    return [each for each in calls if defined_named(each.name).definition.binder]


def body_of(call: Term, items: Sequence[Term] = (), *, written_out: bool = True) -> Term:
    _, parameters, body, _, bound, _ = defined_named(call.name).definition
    values = dict(zip((*parameters, *bound), (*call.arguments, *(items or bound)), strict=True))
    return substitute(inlined(body) if written_out else body, values)


def by_remainders(formula: Term) -> Term:
    """Z3 is slow to relate (n − 3) mod 201 to n mod 201, and quick once one remainder is left."""
    changes = {}
    for term in subterms(formula):
        if is_a("mod", term) and (modulus := number_in(term.arguments[1]) or 0) > _LARGE_MODULUS:
            factors, constant = linear(term.arguments[0])
            if factors and constant:
                plain, drop = (
                    builtin("mod", Linear(factors).term, literal(modulus)),
                    -constant % modulus,
                )
                lower, wrapped = (apply("-", plain, literal(n)) for n in (drop, drop - modulus))
                changes[term] = choice(apply("<=", literal(drop), plain), lower, wrapped)
    return replaced(formula, changes) if changes else formula


def _definitions_in(terms: Sequence[Term]) -> list[Term]:
    return list(filter(is_plainly_defined, subterms(*terms)))


def _all_definitions_under(call: Term) -> list[Term]:
    found = [call]
    for each in found:
        found += [x for x in _definitions_in([body_of(each, written_out=False)]) if x not in found]
    return found
