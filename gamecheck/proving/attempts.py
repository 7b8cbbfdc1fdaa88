"""One try at a goal: by one induction or none, with the facts that lie within some depth."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from ..logic import Expr, Lemma, Reason, Script, kernel, lemma
from ..logic.definitions import admit
from ..logic.kernel import INT, Term, variables
from ..logic.reasons import Instance, Values, match_all
from ..logic.vocabulary import KERNEL
from ..theorems.induction.definitions import Tree
from .facts import Fact, Facts, Rule, calls_in
from .lemmas import OPAQUE, compare_digits, rules_for
from .queries import Query
from .reading.terms import negation, part
from .schemes import Scheme

_MOST_HYPOTHESES = 8
_MOST_FACTS_TO_THIN = 80


class Goal(NamedTuple):
    name: str
    given: Sequence[Term]
    then: Term
    words: str = ""

    @property
    def formula(self) -> Term:
        return kernel.implication(self.given, self.then)


@dataclass(frozen=True)
class Prover:
    """It gives up at `end`. `rules` are the user's lemmas, and then those that it has found."""

    end: float
    rules: list[Rule] = field(default_factory=list)

    def as_it_stands(self) -> "Prover":
        return replace(self, rules=list(self.rules))

    def facts(self, depth: int, about: Sequence[Term], more: Sequence[Fact] = ()) -> Facts:
        """The first of the terms is the one to be proved."""
        facts = Facts(lambda term: [*rules_for(term), *self.rules], OPAQUE.__contains__, depth)
        for term in about:
            facts.notice(term)
        for fact in more:
            facts.add(fact, 0)
        facts.grow()
        facts.try_values()
        compare_digits(facts, about[0])
        return facts

    def proof(
        self,
        goal: Goal,
        depth: int,
        scheme: Scheme | None = None,
        *,
        uses: Sequence[Values] | None = None,
        more: Sequence[Fact] = (),
    ) -> Lemma | None:
        admit(goal.formula)
        cases = uses or (smaller_cases(goal.formula, scheme) if scheme else [])
        hypotheses = [hypothesis(goal.formula, scheme, each) for each in cases] if scheme else []
        facts = list(self.facts(depth, [goal.then, *goal.given, *hypotheses], more).found.values())
        formulas = [*hypotheses, *(fact.formula for fact in facts)]
        query = Query(self.end, [negation(goal.formula)], formulas)
        if (core := query.needed(range(len(formulas)))) is None:
            return None
        core = query.needed(core, fewest=len(core) < _MOST_FACTS_TO_THIN) or core
        used = [cases[n] for n in core if n < len(cases)]
        needed = [facts[n - len(cases)].settled() for n in core if n >= len(cases)]
        return _written_out(goal, scheme if used else None, used, needed)


def hypothesis(formula: Term, scheme: Scheme, at: Values) -> Term:
    return KERNEL.hypothesis([kernel.Goal(formula, scheme.measure)], 0, (0, at))


def smaller_cases(formula: Term, scheme: Scheme) -> list[Values]:
    """Where a function changes another argument as it recurses, so does the hypothesis."""
    facts = Facts(lambda _: (), OPAQUE.__contains__, 2)
    facts.notice(formula)
    facts.grow()
    found = [dict(each) for each in scheme.smaller]
    for pattern in calls_in(formula):
        if scheme.on not in pattern.arguments or len(variables(pattern)) < 2:
            continue
        for values, _ in match_all([pattern], list(facts.depths), {}):
            changed = {old: new for old, new in values.items() if old is not new}
            fitting = (x for x in scheme.smaller if changed.get(scheme.on) is x.get(scheme.on))
            found += [each | changed for each in fitting if each | changed not in found]
    return found[:_MOST_HYPOTHESES]


def _written_out(
    goal: Goal, scheme: Scheme | None, used: list[Values], needed: list[Fact]
) -> Lemma:
    def script(proof: Script) -> None:
        reasons: list[Reason] = [Instance(fact.source, "", fact.premise) for fact in needed]
        if scheme is None:
            proof.qed(by=reasons)
            return
        assumed = proof.hypothesis()
        by_induction = [*reasons, Instance(assumed, "", lambda: list(map(assumed.instance, used)))]
        if scheme.on.sort == INT:
            proof.qed(by=by_induction)
            return
        is_tree = scheme.on.sort == Tree.inner
        is_least = part(scheme.on, "is_leaf" if is_tree else "is_nil")
        with proof.case("a leaf" if is_tree else "the empty list", Expr(is_least)):
            proof.step(
                "it holds", proof.goal, by=_enough_for(goal, is_least, needed) or by_induction
            )
        with proof.case("an inner node" if is_tree else "a longer list", Expr(negation(is_least))):
            proof.step("it carries over", proof.goal, by=by_induction)

    induction = f"The induction is on {scheme.words}." if scheme else ""
    script.__doc__ = f"{goal.words} {induction}".strip()
    given, measure = list(map(Expr, goal.given)), Expr(scheme.measure) if scheme else None
    return lemma(given=given, then=Expr(goal.then), induction_on=measure, name=goal.name)(script)


def _enough_for(goal: Goal, case: Term, facts: list[Fact]) -> list[Reason] | None:
    """Those of the facts that settle one case, if they do so with no induction hypothesis."""
    query = Query(inf, [negation(goal.formula), case], [fact.formula for fact in facts])
    core = query.needed(range(len(facts)), fewest=len(facts) < _MOST_FACTS_TO_THIN)
    return [Instance(facts[n].source, "", facts[n].premise) for n in core] if core else None
