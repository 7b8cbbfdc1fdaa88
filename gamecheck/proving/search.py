"""Looks for a proof: directly, by induction, and then with helper lemmas that testing suggests."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random

from ..logic import Expr, Lemma, Reason, Script, kernel, lemma
from ..logic.definitions import admit, defined_named
from ..logic.kernel import INT, Term, literal, variables
from ..logic.reasons import Instance, Values, match_all
from ..logic.vocabulary import KERNEL
from ..theorems.bouton.definitions import are_heaps
from ..theorems.induction import definitions as trees
from ..theorems.lists import Numbers
from .facts import Facts, Guess, Rule, calls_in
from .guesses import Sample, guesses, measures_in, small_values
from .lemmas import OPAQUE, compare_digits, rules_for
from .list_laws import laws_for
from .queries import GaveUp, Query
from .reading.terms import ZERO, apply, both, implies, is_a, negation, part
from .schemes import Scheme, on_a_list, on_a_tree, schemes_for

_DEPTHS = (1, 2, 3)
_SAMPLES = 70
_MOST_INSTANCES = 8
_FOUND_BY_TESTING = "It was guessed from small cases."


def conjuncts(formula: Term) -> list[Term]:
    return list(formula.arguments) if is_a("and", formula) else [formula]


@dataclass
class Search:
    """`end` is when it gives up. `rules` are the user's lemmas, and then those that it has proved."""

    end: float
    samples: Sequence[Sample] = ()
    rules: list[Rule] = field(default_factory=list)
    helpers: dict[Term, Lemma] = field(default_factory=dict)

    def prove(self, name: str, words: str, given: Sequence[Term], then: Term) -> Lemma | None:
        goal = kernel.implication(given, then)
        self._add_list_laws(goal)
        if found := self.attempt(name, words, given, then, _DEPTHS[:2]):
            return found
        if self._add_helpers(given, then) and (
            found := self.attempt(name, words, given, then, _DEPTHS[:2])
        ):
            return found
        return self.attempt(name, words, given, then, _DEPTHS[2:])

    def attempt(
        self, name: str, words: str, given: Sequence[Term], then: Term, depths: Sequence[int]
    ) -> Lemma | None:
        goal = kernel.implication(given, then)
        admit(goal)
        for scheme in (None, *schemes_for(goal)):
            # A tree's functions go through the node and then its children.
            extra = any(each.sort == trees.Tree.inner for each in variables(goal))
            for depth in depths:
                if found := self._lemma(name, words, given, then, scheme, depth + extra):
                    return found
        return None

    def _facts(
        self, depth: int, about: Sequence[Term], goal: Term, rules: list[Rule] | None = None
    ) -> Facts:
        own = list(self.rules if rules is None else rules)
        facts = Facts(lambda term: [*rules_for(term), *own], OPAQUE.__contains__, depth)
        for term in about:
            facts.notice(term)
        facts.grow()
        compare_digits(facts, goal)
        return facts

    def _hypotheses(self, goal: Term, scheme: Scheme | None, about: Term) -> list[Values]:
        """Where a function changes another argument as it recurses, so does the hypothesis."""
        if scheme is None:
            return []
        facts = Facts(lambda _: (), OPAQUE.__contains__, 2)
        facts.notice(about)
        facts.grow()
        found = [dict(each) for each in scheme.smaller]
        patterns = (
            [
                each
                for each in calls_in(goal)
                if set(variables(each)) - {*scheme.smaller[0]} and scheme.on in each.arguments
            ]
            if scheme.smaller
            else []
        )
        for pattern in patterns:
            for values, _ in match_all([pattern], list(facts.depths), {}):
                for smaller in scheme.smaller:
                    changed = {old: new for old, new in values.items() if old is not new}
                    if (
                        changed.get(scheme.on) is smaller.get(scheme.on)
                        and smaller | changed not in found
                    ):
                        found.append(smaller | changed)
        return found[:_MOST_INSTANCES]

    def _lemma(
        self,
        name: str,
        words: str,
        given: Sequence[Term],
        then: Term,
        scheme: Scheme | None,
        depth: int,
        uses: list[Values] | None = None,
        rules: list[Rule] | None = None,
    ) -> Lemma | None:
        goal = kernel.implication(given, then)
        uses = self._hypotheses(goal, scheme, goal) if uses is None else uses
        goals = [kernel.Goal(goal, scheme.measure)] if scheme else []
        hypotheses = [KERNEL.hypothesis(goals, 0, (0, values)) for values in uses]
        facts = list(self._facts(depth, [goal, *hypotheses], then, rules).found.values())
        query = Query(self.end, [negation(goal)], [*hypotheses, *(fact.formula for fact in facts)])
        if (core := query.needed(range(len(hypotheses) + len(facts)))) is None:
            return None
        core = query.needed(core, fewest=len(core) < 80) or core
        used = [uses[n] for n in core if n < len(uses)]
        needed = [facts[n - len(uses)].settled() for n in core if n >= len(uses)]

        def script(proof: Script) -> None:
            reasons: list[Reason] = [Instance(fact.source, "", fact.premise) for fact in needed]
            if used:
                hypothesis = proof.hypothesis()
                reasons.append(
                    Instance(hypothesis, "", lambda: list(map(hypothesis.instance, used)))
                )
            _conclude(proof, scheme if used else None, reasons)

        script.__doc__ = (
            f"{words} The induction is on {scheme.words}.".strip() if scheme and used else words
        )
        measure = Expr(scheme.measure) if scheme and used else None
        return lemma(
            given=list(map(Expr, given)), then=Expr(then), induction_on=measure, name=name
        )(script)

    def _add_list_laws(self, goal: Term) -> None:
        facts = self._facts(1, [goal], literal(True))
        for name, words, then, given, pattern in laws_for(list(facts.depths)):
            scheme = on_a_list(variables(pattern)[0])
            found = (self._lemma(name, words, given, then, scheme, depth) for depth in _DEPTHS[1:])
            if law := next(filter(None, found), None):
                self.rules.append(Rule(law, [(pattern,)], depth=0))

    def _add_helpers(self, given: Sequence[Term], then: Term) -> bool:
        known = len(self.rules)
        facts = self._facts(1, [then], literal(True))
        terms = [*calls_in(then), *facts.depths, *calls_in(*given)]
        for scheme, hypotheses in self._settings_for(terms, given):
            kept = variables(*hypotheses)
            measures = [
                each for each in measures_in(terms, scheme.on, kept) if each not in hypotheses
            ]
            opened = [
                x
                for x in variables(*measures)
                if x.sort == INT and x not in kept and x is not scheme.on
            ]
            guessed = guesses(measures, scheme.on, both(*hypotheses), self._samples_for(scheme.on))
            natural = {x: apply("<=", ZERO, x) for x in opened}
            guarded = [
                implies(both(*(natural[x] for x in variables(each) if x in natural)), each)
                for each in guessed
            ]
            self._add_inductive(scheme, hypotheses, guarded)
        return len(self.rules) > known

    def _settings_for(
        self, terms: Sequence[Term], given: Sequence[Term]
    ) -> list[tuple[Scheme, list[Term]]]:
        """For each kind of thing that the functions recurse on: how, and what is known of it."""
        measures = [(each, defined_named(each.name)) for each in terms]
        recursive = [
            (each, d.definition.measure)
            for each, d in measures
            if d not in OPAQUE and d in d.reachable and d.definition.measure
        ]
        free, settings = variables(*given), []
        profile = next((each for each in free if each.sort == trees.Profile.inner), None)
        for tree in (each for each in free if each.sort == trees.Tree.inner):
            plain = [
                each
                for each in given
                if not any(defined_named(x.name).definition.binder for x in calls_in(each))
                and (each.kind == "function" or tree not in variables(each))
            ]
            settings.append((on_a_tree(tree, profile), plain))
        if any(measure.sort == Numbers.inner for _, measure in recursive):
            whole = kernel.variable("numbers", Numbers.inner)
            settings.append(
                (
                    on_a_list(whole),
                    [are_heaps.inner(whole)] * any(x.name == are_heaps.inner.name for x in terms),
                )
            )
        number = kernel.variable("n", INT)
        on_numbers = measures_in(
            [each for each, measure in recursive if measure.sort == INT], number, []
        )
        steps = [
            each
            for scheme in schemes_for(both(*(kernel.builtin("=", x, x) for x in on_numbers)))
            if scheme.words.startswith("the recursion")
            for each in scheme.smaller
            if number in each
        ]
        if steps:
            smaller = tuple(
                {number: step} for step in dict.fromkeys(each[number] for each in steps)
            )
            settings.append((Scheme(number, number, smaller, "n"), [apply("<=", ZERO, number)]))
        return settings

    def _samples_for(self, whole: Term) -> Sequence[Sample]:
        if whole.sort == trees.Tree.inner:
            return self.samples
        random = Random(0)
        return [{whole: small_values(whole.sort, random, {})} for _ in range(_SAMPLES)]

    def _add_inductive(self, scheme: Scheme, given: list[Term], guessed: list[Term]) -> None:
        """Drops each guess that the others do not carry through the induction step, until none is."""
        if not guessed:
            return
        everything, known = both(*guessed), both(*given)
        uses = self._hypotheses(implies(known, everything), scheme, everything)

        def assumed(guess: Term) -> Term:
            goals = [kernel.Goal(kernel.implication(given, guess), scheme.measure)]
            return kernel.connect("and", [KERNEL.hypothesis(goals, 0, (0, each)) for each in uses])

        depth = 2 + (scheme.on.sort == trees.Tree.inner)
        hypotheses = list(map(assumed, guessed))
        facts = self._facts(depth, [known, everything, *hypotheses], everything).found
        query = Query(self.end, [known, *facts], hypotheses, guessed)
        alive = list(range(len(guessed)))
        while alive and (failing := query.some_off(alive, alive)) != []:
            if failing is None:
                failing = [n for n in alive if query.needed(alive, n) is None]
                if not failing:
                    break
            alive = [n for n in alive if n not in failing]

        @cache
        def proved_with(n: int) -> Lemma:
            """The guess, with the others that its induction step needs."""
            together = [n]
            for each in together:
                # The guess itself comes first, so that it is the last to be dropped.
                order = [*together, *(other for other in alive if other not in together)]
                core = query.needed(order, each, fewest=True) or []
                together += [other for other in core if other not in together]
            then = both(*(guessed[each] for each in sorted(together)))
            if then not in self.helpers:
                name = f"helper_{len(self.helpers) + 1}"
                if not (
                    found := self._lemma(
                        name, _FOUND_BY_TESTING, given, then, scheme, depth, uses, earlier
                    )
                ):
                    raise GaveUp
                self.helpers[then] = found
            return self.helpers[then]

        earlier = list(self.rules)
        for n in alive:
            self.rules.append(
                Rule(
                    Guess(kernel.implication(given, guessed[n]), partial(proved_with, n)),
                    _triggers(guessed[n], scheme.on),
                    depth=1,
                )
            )


def _triggers(guess: Term, whole: Term) -> list[tuple[Term, ...]]:
    """Any call that has all of its variables, or else all its calls together."""
    calls = [each for each in calls_in(guess) if whole in each.arguments]
    needed = set(variables(*calls))
    return [(each,) for each in calls if set(variables(each)) == needed] or [tuple(calls)]


def _conclude(proof: Script, scheme: Scheme | None, reasons: list[Reason]) -> None:
    """An induction on a list or a tree is told case by case."""
    if scheme is None or scheme.on.sort == INT:
        proof.qed(by=reasons)
        return
    is_tree = scheme.on.sort == trees.Tree.inner
    is_least = part(scheme.on, "is_leaf" if is_tree else "is_nil")
    names = ("a leaf", "an inner node") if is_tree else ("the empty list", "a longer list")
    without_hypothesis = reasons[:-1]
    for name, condition, own in zip(
        names, (is_least, negation(is_least)), (without_hypothesis, reasons), strict=True
    ):
        with proof.case(name, Expr(condition)):
            proof.step("the statement holds", proof.goal, by=own)
