"""What is known about the terms of a goal: definitions unfolded, and instances of lemmas."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ..logic import Defined, Expr, Lemma, Reason, computation
from ..logic.definitions import defined_named
from ..logic.kernel import Term, builtin, substitute, subterms, variables
from ..logic.reasons import Premise, Values, match_all, triggers_of
from ..logic.vocabulary import KERNEL
from ..theorems.induction.definitions import Payoffs
from ..theorems.induction.outcomes import can_pay_at_most
from .reading.generated import Generated
from .reading.terms import is_constructed, simplified

_MOST_FACTS, _MOST_VALUES = 900, 6


@dataclass(frozen=True, eq=False)
class Fact:
    """Its premise is made only if a proof uses it, so that no lemma is proved for nothing."""

    formula: Term
    source: Reason
    premise: Callable[[], Iterable[Premise]]
    settle: "Callable[[], Fact] | None" = None

    def settled(self) -> "Fact":
        return self.settle() if self.settle else self


@dataclass(frozen=True)
class Guess:
    """It is known to be provable, and becomes a lemma if a proof uses it."""

    formula: Term
    proved: Callable[[], Lemma]


@dataclass(frozen=True)
class Rule:
    """A lemma, wherever all the patterns of one of its triggers occur. That costs `depth`."""

    lemma: Lemma | Guess
    triggers: Sequence[tuple[Term, ...]]
    depth: int = 1

    def facts_about(self, terms: Sequence[Term]) -> Iterator[tuple[tuple[Term, ...], Values]]:
        for trigger in self.triggers:
            yield from ((matched, values) for values, matched in match_all(trigger, terms, {}))


def rule(lemma: Lemma, *patterns: Expr, depth: int = 1) -> Rule:
    return Rule(lemma, [(each.term,) for each in patterns] or triggers_of(lemma.formula), depth)


def instance(lemma: Lemma | Guess, values: Values) -> Fact:
    if isinstance(lemma, Guess):
        formula = substitute(lemma.formula, values)
        return Fact(formula, computation, tuple, lambda: instance(lemma.proved(), values))
    return Fact(
        substitute(lemma.formula, values),
        lemma,
        lambda: [
            lemma.instance({v: x for v, x in values.items() if v in variables(lemma.formula)})
        ],
    )


def unfolding(defined: Defined, call: Term) -> Fact | None:
    """None for a quantifier, whose meaning comes through lemmas."""
    definition = defined.definition
    if definition.binder:
        return None
    body = substitute(
        definition.body, dict(zip(definition.parameters, call.arguments, strict=True))
    )
    return Fact(builtin("=", call, body), defined, partial(defined.unfolded, call))


def _law(defined: Defined, call: Term, chosen: Sequence[Term]) -> Fact:
    """What a quantifier says of these values, which for its own witnesses is everything."""
    definition = defined.definition
    values = dict(
        zip((*definition.parameters, *definition.bound), (*call.arguments, *chosen), strict=True)
    )
    body, is_witness = substitute(definition.body, values), chosen == defined.witnesses_at(call)
    ends = (call, body) if (definition.binder == "exists") == is_witness else (body, call)
    return Fact(
        builtin("=>", *ends), defined, partial(defined.unfolded, call, () if is_witness else chosen)
    )


def calls_in(*terms: Term) -> list[Term]:
    return [
        each
        for each in subterms(*map(simplified, terms))
        if each.kind == "function" and KERNEL.functions[each.name].kind == "defined"
    ]


class Facts:
    """Each term has a depth: how many unfoldings lie between it and the goal."""

    def __init__(
        self,
        rules_for: Callable[[Term], Sequence[Rule]],
        is_opaque: Callable[[Defined], bool],
        depth: int,
    ) -> None:
        self._rules_for, self._is_opaque, self._deepest = rules_for, is_opaque, depth
        self.found: dict[Term, Fact] = {}
        self.depths: dict[Term, int] = {}
        self._rules: dict[int, Rule] = {}
        self._pending: list[Term] = []
        self._quantified: list[Term] = []

    def notice(self, term: Term, depth: int = 0) -> None:
        for call in calls_in(term):
            if depth < self.depths.get(call, depth + 1):
                self.depths[call] = depth
                self._pending.append(call)

    def add(self, fact: Fact, depth: int) -> None:
        if len(self.found) < _MOST_FACTS:
            self.found.setdefault(fact.formula, fact)
            self.notice(fact.formula, depth)

    def grow(self) -> None:
        while self._pending:
            new, self._pending = (
                sorted(dict.fromkeys(self._pending), key=self.depths.__getitem__),
                [],
            )
            for call in new:
                self._unfold(call)
                self._rules |= {id(each): each for each in self._rules_for(call)}
            terms, is_new = list(self.depths), set(new).__contains__
            for each in self._rules.values():
                for matched, values in each.facts_about(terms):
                    depth = max(map(self.depths.__getitem__, matched))
                    if (
                        any(map(is_new, matched))
                        and depth + min(each.depth, 1) <= self._deepest + 1
                    ):
                        self.add(instance(each.lemma, values), depth + each.depth)

    def try_values(self) -> None:
        """Each quantifier over payoffs is tried on the payoffs that are at hand."""
        calls = [call for call, depth in self.depths.items() if depth <= self._deepest]
        found = (
            each for call in calls for each in (call, *call.arguments) if each.sort == Payoffs.inner
        )
        vectors = [
            each
            for each in dict.fromkeys(found)
            if each.kind == "variable"
            or KERNEL.functions.get(each.name, Payoffs.nil.term).kind in ("defined", "witness")
        ]
        for call in list(self._quantified):
            for vector in vectors[:_MOST_VALUES]:
                self.add(_law(defined_named(call.name), call, [vector]), self._deepest)
        self.grow()

    def _unfold(self, call: Term) -> None:
        defined = defined_named(call.name)
        if self._is_opaque(defined):
            return
        if not (fact := unfolding(defined, call)):
            if isinstance(defined, Generated) or defined is can_pay_at_most:
                self._quantified.append(call)
                self.add(_law(defined, call, defined.witnesses_at(call)), self.depths[call])
            return
        # A list or a tree that is written out can be taken apart only so often.
        is_written_out = (
            bool(call.arguments)
            and is_constructed(call.arguments[0])
            and defined.definition.measure is defined.definition.parameters[0]
        )
        is_free = is_written_out or defined not in defined.reachable
        if is_free or self.depths[call] < self._deepest:
            self.add(fact, self.depths[call] + (not is_free))
