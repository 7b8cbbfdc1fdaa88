"""The kernel's terms, with what is already decided worked out."""

import operator
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import Any

from ...logic import Defined, Expr, kernel
from ...logic.kernel import BOOL, INT, REAL, Term, builtin, literal
from ...logic.vocabulary import KERNEL, short

TRUE, FALSE, ZERO, ONE = literal(True), literal(False), literal(0), literal(1)
_ON_NUMBERS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
}


def number_in(term: Term) -> Any:
    """None unless the term is a numeral."""
    if term.kind != "literal" or term.sort == BOOL:
        return None
    return int(term.name) if term.sort == INT else Fraction(term.name)


def is_a(name: str, term: Term) -> bool:
    return term.kind == "builtin" and term.name == name


def negation(formula: Term) -> Term:
    if formula in (TRUE, FALSE):
        return literal(formula is FALSE)
    return formula.arguments[0] if is_a("not", formula) else builtin("not", formula)


def _connected(name: Any, unit: Term, formulas: Iterable[Term]) -> Term:
    flat = (part for each in formulas for part in (each.arguments if is_a(name, each) else [each]))
    parts = [part for part in dict.fromkeys(flat) if part is not unit]
    return negation(unit) if negation(unit) in parts else kernel.connect(name, parts)


def both(*formulas: Term) -> Term:
    return _connected("and", TRUE, formulas)


def either(*formulas: Term) -> Term:
    return _connected("or", FALSE, formulas)


def implies(condition: Term, consequence: Term) -> Term:
    if condition is FALSE or consequence is TRUE or condition is consequence:
        return TRUE
    if consequence is FALSE:
        return negation(condition)
    return consequence if condition is TRUE else builtin("=>", condition, consequence)


def real(term: Term) -> Term:
    if term.sort == REAL:
        return term
    return builtin("to_real", term) if term.kind != "literal" else literal(Fraction(term.name))


def alike(a: Term, b: Term) -> tuple[Term, Term]:
    return (real(a), real(b)) if {a.sort, b.sort} == {INT, REAL} else (a, b)


def choice(condition: Term, then: Term, otherwise: Term) -> Term:
    then, otherwise = alike(then, otherwise)
    if condition in (TRUE, FALSE) or then is otherwise:
        return otherwise if condition is FALSE else then
    if then.sort == BOOL:
        decided = {condition: TRUE, negation(condition): FALSE}
        then = decided.get(then, then)
        otherwise = negation(decided[otherwise]) if otherwise in decided else otherwise
    if then in (TRUE, FALSE):
        return (
            either(condition, otherwise) if then is TRUE else both(negation(condition), otherwise)
        )
    if otherwise in (TRUE, FALSE):
        return either(negation(condition), then) if otherwise is TRUE else both(condition, then)
    return builtin("ite", condition, then, otherwise)


def apply(name: str, a: Term, b: Term) -> Term:
    """Arithmetic, or a comparison."""
    a, b = alike(a, b)
    if number_in(a) is not None and number_in(b) is not None:
        return literal(_ON_NUMBERS[name](number_in(a), number_in(b)))
    if name in ("=", "<=") and a is b:
        return TRUE
    if name in "+-" and number_in(b) == 0:
        return a
    if name == "=" and {a, b} & {TRUE, FALSE}:
        return choice(a, b, negation(b)) if a in (TRUE, FALSE) else choice(b, a, negation(a))
    return b if name == "+" and number_in(a) == 0 else builtin(name, a, b)


def call(function: Defined, *arguments: Term) -> Term:
    return function.inner(*arguments)


def part(whole: Term, name: str) -> Term:
    """A field, or a test such as `is_nil`."""
    return simplified(getattr(Expr(whole), name).term)


def constructed(sort: kernel.Sort, name: str, *fields: Term) -> Term:
    makers = (each.make for each in KERNEL.constructors[sort.name])
    return next(make for make in makers if short(make.name) == name)(*fields)


def is_constructed(term: Term) -> bool:
    return term.kind == "function" and KERNEL.functions[term.name].kind == "constructor"


@cache
def simplified(term: Term) -> Term:
    """An equal term, in which fields and tests of constructed values are worked out."""
    inner = tuple(map(simplified, term.arguments))
    if term.kind == "function":
        function = KERNEL.functions[term.name]
        if function.kind in ("selector", "tester") and is_constructed(whole := inner[0]):
            made = next(
                c for c in KERNEL.constructors[whole.sort.name] if c.make.name == whole.name
            )
            if function.kind == "tester":
                return literal(function == made.test)
            if function in made.fields:
                return whole.arguments[made.fields.index(function)]
        return function(*inner)
    if term.kind != "builtin":
        return term
    if term.name in _ON_NUMBERS:
        return apply(term.name, *inner)
    if (
        term.name in ("div", "mod")
        and number_in(inner[0]) is not None
        and (number_in(inner[1]) or 0) > 0
    ):
        return literal(divmod(number_in(inner[0]), number_in(inner[1]))[term.name == "mod"])
    builders: dict[str, Any] = {
        "not": negation,
        "and": both,
        "or": either,
        "=>": implies,
        "ite": choice,
    }
    return builders[term.name](*inner) if term.name in builders else builtin(term.name, *inner)


def replaced(term: Term, values: dict[Term, Term]) -> Term:
    """With any subterms replaced, outermost first."""
    done = dict(values)

    def visit(each: Term) -> Term:
        if each not in done:
            inner = tuple(map(visit, each.arguments))
            if inner == each.arguments:
                done[each] = each
            elif each.kind == "builtin":
                done[each] = builtin(each.name, *inner)
            else:
                done[each] = KERNEL.functions[each.name](*inner)
        return done[each]

    return simplified(visit(term))
