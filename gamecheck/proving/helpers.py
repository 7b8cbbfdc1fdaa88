"""Proves as many guesses as carry each other through one induction."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from random import Random
from typing import NamedTuple

from ..logic import Lemma, kernel
from ..logic.definitions import defined_named
from ..logic.kernel import INT, Term, variables
from ..theorems.bouton.definitions import are_heaps
from ..theorems.induction.definitions import Profile, Tree
from ..theorems.lists import Numbers
from .attempts import Goal, Prover, hypothesis, smaller_cases
from .facts import Guess, Rule, calls_in
from .guesses import guesses, small_value
from .lemmas import OPAQUE
from .measures import measures_in
from .queries import GaveUp, Query
from .reading.terms import ZERO, apply, both, call, implies
from .schemes import Scheme, by_recursion, on_a_list, on_a_tree
from .testing import Sample

_SAMPLES = 70


class Setting(NamedTuple):
    """One kind of thing that the goal's functions recurse on, and what is `given` about it."""

    scheme: Scheme
    given: list[Term]
    samples: Sequence[Sample]


class Helpers:
    def __init__(self, prover: Prover, goal: Goal, cases: Sequence[Sample]) -> None:
        self._prover, self._goal, self._cases = prover, goal, cases
        self._lemmas: dict[Term, Lemma] = {}

    def add(self, *, with_children: bool) -> bool:
        """Whether any was found. `with_children` also guesses about a node's children together."""
        goal, known = self._goal, len(self._prover.rules)
        nearby = self._prover.as_it_stands().facts(1, [goal.then]).depths
        terms = [*calls_in(goal.then), *nearby, *calls_in(*goal.given)]
        for setting in self._settings(terms):
            whole, given = setting.scheme.on, both(*setting.given)
            if with_children and whole.sort != Tree.inner:
                continue
            kept = [whole, *variables(given)]
            measures = measures_in(terms, whole, kept, with_children=with_children)
            measures = [each for each in measures if each not in setting.given]
            guessed = guesses(measures, whole, given, setting.samples)
            natural = {
                x: apply("<=", ZERO, x)
                for x in variables(*measures)
                if x.sort == INT and x not in kept
            }
            self._add_inductive(
                setting,
                [
                    implies(both(*(natural[x] for x in variables(each) if x in natural)), each)
                    for each in guessed
                ],
            )
        return len(self._prover.rules) > known

    def _settings(self, terms: Sequence[Term]) -> Iterator[Setting]:
        given, random = self._goal.given, Random(0)
        defined = {each: defined_named(each.name) for each in terms}
        recursive = {
            term: d.definition.measure.sort
            for term, d in defined.items()
            if d not in OPAQUE and d in d.reachable and d.definition.measure
        }

        def samples(whole: Term) -> list[Sample]:
            return [{whole: small_value(whole.sort, random)} for _ in range(_SAMPLES)]

        profile = next((each for each in variables(*given) if each.sort == Profile.inner), None)
        for tree in (each for each in variables(*given) if each.sort == Tree.inner):
            yield Setting(
                on_a_tree(tree, profile),
                [x for x in given if _passes_to_subtrees(x, tree)],
                self._cases,
            )
        if any(each.sort == Numbers.inner for term in recursive for each in term.arguments):
            whole = kernel.variable("numbers", Numbers.inner)
            yield Setting(
                on_a_list(whole),
                [call(are_heaps, whole)] * (are_heaps in defined.values()),
                samples(whole),
            )
        n = kernel.variable("n", INT)
        on_numbers = measures_in([each for each, sort in recursive.items() if sort == INT], n, [n])
        steps = dict.fromkeys(
            each[n]
            for scheme in by_recursion(on_numbers, [n])
            for each in scheme.smaller
            if n in each
        )
        if steps:
            scheme = Scheme(n, n, tuple({n: step} for step in steps), "the number n")
            yield Setting(scheme, [apply("<=", ZERO, n)], samples(n))

    def _add_inductive(self, setting: Setting, guessed: list[Term]) -> None:
        """Drops each guess that fails the induction step, until none does."""
        if not guessed:
            return
        scheme, given, _ = setting
        prover, everything = self._prover.as_it_stands(), both(*guessed)
        uses, depth = (
            smaller_cases(kernel.implication(given, everything), scheme),
            2 + (scheme.on.sort == Tree.inner),
        )
        assumed = [
            kernel.connect(
                "and", [hypothesis(kernel.implication(given, guess), scheme, at) for at in uses]
            )
            for guess in guessed
        ]
        facts = prover.facts(depth, [everything, *given, *assumed]).found
        query = Query(prover.end, [*given, *facts], assumed, guessed)
        alive = list(range(len(guessed)))
        while alive and (failing := query.some_off(alive, alive)) != []:
            if not (failing := failing or [n for n in alive if query.needed(alive, n) is None]):
                break
            alive = [n for n in alive if n not in failing]

        @cache
        def with_its_companions(n: int) -> Lemma:
            together = [n]
            for each in together:
                # Those that are already needed come first, so that they are the last to be dropped.
                order = [*together, *(other for other in alive if other not in together)]
                together += [
                    x for x in query.needed(order, each, fewest=True) or [] if x not in together
                ]
            then = both(*(guessed[each] for each in sorted(together)))
            if then not in self._lemmas:
                goal = Goal(
                    f"helper_{len(self._lemmas) + 1}", given, then, "Small cases suggest it."
                )
                if not (found := prover.proof(goal, depth, scheme, uses=uses)):
                    raise GaveUp
                self._lemmas[then] = found
            return self._lemmas[then]

        for n in alive:
            guess = Guess(kernel.implication(given, guessed[n]), partial(with_its_companions, n))
            self._prover.rules.append(
                Rule(guess, _triggers(guessed[n], scheme.on) or [(each,) for each in given[:1]])
            )


def _passes_to_subtrees(condition: Term, tree: Term) -> bool:
    has_a_quantifier = any(defined_named(x.name).definition.binder for x in calls_in(condition))
    return not has_a_quantifier and (
        condition.kind == "function" or tree not in variables(condition)
    )


def _triggers(guess: Term, whole: Term) -> list[tuple[Term, ...]]:
    """Any call that has all of its variables, or else all its calls together."""
    calls = [each for each in calls_in(guess) if whole in each.arguments]
    needed = set(variables(*calls))
    return [(each,) for each in calls if set(variables(each)) == needed] or [tuple(calls)] * bool(
        calls
    )
