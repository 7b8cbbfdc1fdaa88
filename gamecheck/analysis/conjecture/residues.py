"""A formula after a subtraction, in terms of the remainders from before it.

Z3 is slow to relate (n − 3) mod 201 to n mod 201, and quick once a single remainder is left.
"""

from collections.abc import Sequence

from ...logic import Expr, If
from ...logic.formulas import KERNEL
from ...logic.kernel import Term, builtin, subterms
from .translation import Translation


def after_subtractions(formula: Translation, amounts: Sequence[int]) -> list[Expr]:
    """What the formula says at each of `formal.subtractions`, in the same order."""
    terms = subterms(formula.holds.term)
    return [_after(terms, heap, amount) for heap in formula.heaps for amount in amounts]


def _after(terms: list[Term], heap: Expr, amount: int) -> Expr:
    new = {heap.term: (heap - amount).term}
    for term in terms:
        arguments = [new[argument] for argument in term.arguments]
        if modulus := _modulus(term, heap.term):
            before, drop = Expr(term), amount % modulus
            new[term] = If(before >= drop, before - drop, before + (modulus - drop)).term
        elif term.kind == "builtin":
            new[term] = builtin(term.name, *arguments)
        elif term.kind == "function":
            new[term] = KERNEL.functions[term.name](*arguments)
        else:
            new.setdefault(term, term)
    return Expr(new[terms[-1]])


def _modulus(term: Term, heap: Term) -> int:
    """The p of (heap ± a constant) mod p, and 0 for any other term."""
    if (term.kind, term.name) != ("builtin", "mod") or term.arguments[1].kind != "literal":
        return 0
    dividend, divisor = term.arguments
    while dividend.name in ("+", "-") and dividend.arguments[1].kind == "literal":
        dividend = dividend.arguments[0]
    return max(int(divisor.name), 0) if dividend is heap else 0
