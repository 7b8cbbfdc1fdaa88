"""The things about a list, a tree or a number that a goal's functions measure."""

from collections.abc import Iterator, Sequence

from ..logic import kernel
from ..logic.definitions import defined_named
from ..logic.kernel import BOOL, INT, REAL, Term, literal, variables
from ..theorems.induction import definitions as trees
from .facts import calls_in
from .lemmas import OPAQUE
from .reading.generated import Generated
from .reading.terms import call, choice, number_in, part


def measures_in(
    terms: Sequence[Term], whole: Term, kept: Sequence[Term], *, with_children: bool = False
) -> list[Term]:
    """Each recursive function of the terms, applied to `whole`. What else it takes is left open."""
    stand_ins = {whole.sort: whole}
    if with_children:
        stand_ins[trees.Forest.inner] = choice(
            part(whole, "is_leaf"), trees.Forest.nil.term, part(whole, "children")
        )
    opened: dict[Term, Term] = {}

    def generalised(term: Term) -> Term | None:
        defined = defined_named(term.name)
        parameters, measure = defined.definition.parameters, defined.definition.measure
        if defined in OPAQUE or defined.definition.binder or measure is None:
            return None
        places = [
            n
            for n, each in enumerate(parameters)
            if each.sort in stand_ins and each in variables(measure)
        ]
        if not places or defined not in defined.reachable:
            return None
        again = [each for each in calls_in(defined.definition.body) if each.name == term.name]
        arguments = list(term.arguments)
        for n, argument in enumerate(arguments):
            changes = any(each.arguments[n] is not parameters[n] for each in again)
            if n == places[-1 if whole.sort == INT else 0]:
                is_mapped = argument in calls_in(argument) and isinstance(
                    defined_named(argument.name), Generated
                )
                arguments[n] = (
                    is_mapped and argument.sort != INT and generalised(argument)
                ) or stand_ins[argument.sort]
            elif (variables(argument) and argument not in kept) or (
                changes and argument.sort in (INT, REAL)
            ):
                arguments[n] = opened.setdefault(
                    argument, kernel.variable(f"k{len(opened) or ''}", argument.sort)
                )
        return defined.inner(*arguments)

    found = filter(None, map(generalised, terms))
    measures = (each for term in found for each in _numbers_of(term, terms))
    is_simple = (BOOL, INT, REAL).__contains__
    return [
        each
        for each in dict.fromkeys(measures)
        if all(x in kept or is_simple(x.sort) for x in variables(each))
    ]


def _numbers_of(term: Term, terms: Sequence[Term]) -> Iterator[Term]:
    if term.sort in (BOOL, INT, REAL):
        yield term
    elif term.sort == trees.Payoffs.inner:
        asked = (each.arguments[1] for each in terms if each.name == trees.entry.inner.name)
        players = {0, *(number_in(each) for each in asked if each.kind == "literal")}
        players |= {1 for each in terms if each.name == trees.is_zero_sum.inner.name}
        yield from (call(trees.entry, term, literal(n)) for n in sorted(players)[:3] if n >= 0)
        yield call(trees.entries, term)
