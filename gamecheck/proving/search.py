"""Looks for a proof: directly, by induction, and then with helper lemmas."""

from collections.abc import Sequence

from ..logic import Lemma, kernel
from ..logic.definitions import defined_named
from ..logic.kernel import BOOL, INT, Term, substitute, variables
from ..logic.reasons import Values
from ..theorems.induction import definitions as trees
from ..theorems.induction.solving import is_well_formed
from .attempts import Goal, Prover
from .facts import Rule, calls_in, instance
from .helpers import Helpers
from .list_laws import laws_for
from .reading.generated import Generated
from .reading.terms import ONE, apply, call, negation, replaced
from .schemes import Scheme, on_a_list, schemes_for
from .testing import Sample


def search(prover: Prover, goal: Goal, cases: Sequence[Sample]) -> Lemma | None:
    _add_list_laws(prover, goal)
    _add_range_laws(prover, goal)
    if found := by_any_induction(prover, goal, (1, 2)):
        return found
    general, values = _generalised(goal)
    if general.formula is goal.formula:
        return _with_helpers(prover, goal, cases)
    found = by_any_induction(prover, general, (1, 2)) or _with_helpers(prover, general, cases)
    return found and prover.proof(goal, 1, more=[instance(found, values)])


def by_any_induction(prover: Prover, goal: Goal, depths: Sequence[int]) -> Lemma | None:
    # A tree's functions go through the node and then its children.
    extra = any(each.sort == trees.Tree.inner for each in variables(goal.formula))
    tries = (
        prover.proof(goal, depth + extra, scheme)
        for scheme in (None, *schemes_for(goal.formula))
        for depth in depths
    )
    return next(filter(None, tries), None)


def _with_helpers(prover: Prover, goal: Goal, cases: Sequence[Sample]) -> Lemma | None:
    helpers = Helpers(prover, goal, cases)
    for with_children in (False, True):
        if helpers.add(with_children=with_children) and (
            found := by_any_induction(prover, goal, (1, 2))
        ):
            return found
    return by_any_induction(prover, goal, (3,))


def _generalised(goal: Goal) -> tuple[Goal, Values]:
    """A goal that suits induction better, and the values at which it gives this one."""
    changes: dict[Term, Term] = {}
    values: Values = {}
    for term in calls_in(goal.then):
        defined = defined_named(term.name)
        if isinstance(defined, Generated) and (definition := defined.definition).binder:
            free = kernel.variable(f"paid{len(values) or ''}", definition.bound[0].sort)
            arguments = zip(
                (*definition.parameters, *definition.bound), (*term.arguments, free), strict=True
            )
            changes[term], (values[free],) = (
                substitute(definition.body, dict(arguments)),
                defined.witnesses_at(term),
            )
    given, names = list(goal.given), [each.name for each in goal.given]
    if trees.has_no_chance.inner.name not in names:
        is_game = trees.is_game.inner.name
        given = [
            call(is_well_formed, *each.arguments) if each.name == is_game else each
            for each in given
        ]
    return Goal("in_general", given, replaced(goal.then, changes) if changes else goal.then), values


def _add_list_laws(prover: Prover, goal: Goal) -> None:
    for name, then, given, pattern in laws_for(list(prover.facts(1, [goal.formula]).depths)):
        scheme = on_a_list(variables(pattern)[0])
        tries = (prover.proof(Goal(name, given, then), depth, scheme) for depth in (2, 3))
        if law := next(filter(None, tries), None):
            prover.rules.append(Rule(law, [(pattern,)], depth=0))


def _add_range_laws(prover: Prover, goal: Goal) -> None:
    """A test over a range is settled if it comes out the same way at any one place."""
    k = kernel.variable("so_far", INT)
    for term in calls_in(goal.then):
        defined = defined_named(term.name)
        if (
            not isinstance(defined, Generated)
            or term.sort != BOOL
            or not defined.name.endswith("_below")
        ):
            continue
        low, high, *others = term.arguments
        partly = call(defined, low, k, *others)
        scheme = Scheme(
            k, apply("-", k, low), ({k: apply("-", k, ONE)},), "the places tested so far"
        )
        for then in (partly, negation(partly)):
            each_place = Goal("at_each_place", [*goal.given, apply("<=", k, high)], then)
            if law := prover.proof(each_place, 2, scheme):
                prover.rules.append(Rule(law, [(partly,)], depth=0))
                break
