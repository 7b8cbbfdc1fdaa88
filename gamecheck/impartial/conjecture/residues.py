"""A formula after a subtraction, in terms of the remainders from before it.

Z3 is slow to relate (n − 3) mod 201 to n mod 201, and quick once a single remainder is left.
"""

from collections.abc import Sequence

from ...logic import Expr, If
from ...logic.kernel import Term, builtin, subterms
from ...logic.vocabulary import KERNEL
from ..formulas.translation import Translation


def after_moving(formula: Translation, to: Sequence[Expr]) -> Expr:
    """What the formula says of heaps that are given in terms of its own."""
    new = {heap.term: left.term for heap, left in zip(formula.heaps, to, strict=True)}
    taken = {
        heap: int(left.arguments[1].name)
        for heap, left in new.items()
        if left.name == "-" and left.arguments[0] is heap and left.arguments[1].kind == "literal"
    }
    for term in subterms(formula.holds.term):
        arguments = [new[argument] for argument in term.arguments]
        heap, modulus = _heap_and_modulus(term)
        if modulus > 0 and heap in taken:
            before, drop = Expr(term), taken[heap] % modulus
            new[term] = If(before >= drop, before - drop, before + (modulus - drop)).term
        elif term.kind == "builtin":
            new[term] = builtin(term.name, *arguments)
        elif term.kind == "function":
            new[term] = KERNEL.functions[term.name](*arguments)
        else:
            new.setdefault(term, term)
    return Expr(new[formula.holds.term])


def _heap_and_modulus(term: Term) -> tuple[Term, int]:
    """The x and p of (x ± a constant) mod p. For any other term, p is 0."""
    if (term.kind, term.name) != ("builtin", "mod") or term.arguments[1].kind != "literal":
        return term, 0
    dividend, divisor = term.arguments
    while dividend.name in ("+", "-") and dividend.arguments[1].kind == "literal":
        dividend = dividend.arguments[0]
    return dividend, int(divisor.name)
