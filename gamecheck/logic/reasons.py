"""The reasons that a step can cite, and how they become the instances that the solver is given."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from ..errors import did_you_mean
from . import kernel
from .formulas import FormulaError, Operand, term_of
from .kernel import Proof, Term, subterms, variables
from .printing import calls_in, show
from .vocabulary import KERNEL

_MOST_INSTANCES = 1500

Values = dict[Term, Term]


@dataclass(frozen=True, eq=False)
class Premise:
    """A formula for the solver. It comes with its proof, or is itself an induction hypothesis.

    `uses` are the induction hypotheses that it rests on. `about` holds the terms that other
    reasons should be tried on.
    """

    proof: Proof | None
    about: Term
    uses: tuple[tuple[Term, kernel.Use], ...] = ()


class Reason(ABC):
    """Gives premises outright, or in answer to the terms that occur in a step."""

    @property
    @abstractmethod
    def label(self) -> str: ...

    @property
    def source(self) -> "Reason":
        """The lemma or definition of which this is an instance."""
        return self

    def premises(self) -> Iterable[Premise]:
        return ()

    def matches(self, terms: Sequence[Term]) -> Iterable[tuple[tuple[Term, ...], Premise]]:
        """Premises, each with the terms that called for it."""
        return ()


@dataclass(frozen=True, eq=False)
class Instance(Reason):
    of: Reason
    place: str
    make: Callable[[], Iterable[Premise]]

    @property
    def label(self) -> str:
        return f"{self.of.label} at {self.place}" if self.place else self.of.label

    @property
    def source(self) -> Reason:
        return self.of.source

    def premises(self) -> Iterable[Premise]:
        return self.make()


class General(Reason):
    """A formula that holds for all values of its variables."""

    @property
    @abstractmethod
    def formula(self) -> Term: ...

    @abstractmethod
    def instance(self, values: Values) -> Premise: ...

    def at(self, **values: Operand) -> Reason:
        """At the given values. A variable that is not given stands for the step's own namesake."""
        chosen = named_values(variables(self.formula), values, self.label)
        place = ", ".join(f"{v.name} = {show(value)}" for v, value in chosen.items())
        return Instance(self, place, lambda: [self.instance(chosen)])

    def premises(self) -> Iterable[Premise]:
        return () if triggers_of(self.formula) else [self.instance({})]

    def matches(self, terms: Sequence[Term]) -> Iterator[tuple[tuple[Term, ...], Premise]]:
        for trigger in triggers_of(self.formula):
            for values, matched in match_all(trigger, terms, {}):
                yield matched, self.instance(values)


def named_values(known: Iterable[Term], values: Mapping[str, Operand], owner: str) -> Values:
    by_name = {variable.name: variable for variable in known}
    for name in values:
        if name not in by_name:
            raise FormulaError(f"{owner} has no variable {name!r}.{did_you_mean(name, by_name)}")
    return {by_name[name]: term_of(value, by_name[name].sort) for name, value in values.items()}


_instances: dict[tuple[Proof, tuple[tuple[Term, Term], ...]], Premise] = {}


def instantiated(proof: Proof, values: Values) -> Premise:
    values = {old: new for old, new in values.items() if old is not new}
    if (key := (proof, tuple(values.items()))) not in _instances:
        instance = KERNEL.instantiate(proof, values) if values else proof
        _instances[key] = Premise(instance, instance.formula)
    return _instances[key]


@cache
def triggers_of(formula: Term) -> list[tuple[Term, ...]]:
    """The patterns to look for: each call that holds every variable, or else a few that do.

    Calls in the conclusion come first. Variables that are in no call stand for their namesakes.
    """
    is_implication = (formula.kind, formula.name) == ("builtin", "=>")
    concluded = calls_in(formula.arguments[1] if is_implication else formula)
    needed = set(variables(*calls_in(formula)))
    if not needed:
        return []
    for calls in (concluded, calls_in(formula)):
        if whole := [call for call in calls if set(variables(call)) == needed]:
            return [(call,) for call in whole]
    chosen: list[Term] = []
    while missing := needed - set(variables(*chosen)):
        chosen.append(
            max([*concluded, *calls_in(formula)], key=lambda c: len(missing & set(variables(c))))
        )
    return [tuple(chosen)]


def match_all(
    patterns: Sequence[Term], terms: Sequence[Term], values: Values
) -> Iterator[tuple[Values, tuple[Term, ...]]]:
    if not patterns:
        yield values, ()
        return
    for term in terms:
        if term.name == patterns[0].name and _match(patterns[0], term, more := dict(values)):
            for complete, rest in match_all(patterns[1:], terms, more):
                yield complete, (term, *rest)


def _match(pattern: Term, term: Term, values: Values) -> bool:
    if pattern.sort != term.sort:
        return False
    if pattern.kind == "variable":
        return values.setdefault(pattern, term) is term
    same_head = (pattern.kind, pattern.name) == (term.kind, term.name)
    return (
        same_head
        and len(pattern.arguments) == len(term.arguments)
        and all(
            _match(p, t, values) for p, t in zip(pattern.arguments, term.arguments, strict=True)
        )
    )


@cache
def _reduced(term: Term) -> Term:
    """With `cons(x, xs).tail` as `xs`, and so on, so that patterns see through such terms."""
    arguments = tuple(map(_reduced, term.arguments))
    if term.kind == "builtin":
        return kernel.builtin(term.name, *arguments)
    if term.kind != "function":
        return term
    function = KERNEL.functions[term.name]
    if function.kind == "selector" and arguments[0].kind == "function":
        for constructor in KERNEL.constructors[function.domain[0].name]:
            if constructor.make.name == arguments[0].name:
                with suppress(ValueError):
                    return arguments[0].arguments[constructor.fields.index(function)]
    return function(*arguments)


class TooManyInstances(Exception):
    pass


def gather(about: Sequence[Term], reasons: Sequence[Reason]) -> list[Premise]:
    """Tries each reason on the terms of the step, and on those that the other reasons bring in.

    A reason is not tried on terms that came from itself, unless it is listed once more for that.
    """
    allowed = Counter(reasons)
    premises = {(p.proof, p.about): p for reason in allowed for p in reason.premises()}
    origin: dict[Term, Counter[Reason]] = {}

    def notice(term: Term, came_from: Counter[Reason]) -> None:
        for part in subterms(_reduced(term)):
            if part.kind == "function" or part.name == "select":
                origin.setdefault(part, came_from)

    for term in (*about, *(premise.about for premise in premises.values())):
        notice(term, Counter())
    known = -1
    while known < len(origin):
        known = len(origin)
        terms = list(origin)
        for reason, times in allowed.items():
            for matched, premise in reason.matches([t for t in terms if origin[t][reason] < times]):
                if (premise.proof, premise.about) not in premises:
                    premises[premise.proof, premise.about] = premise
                    came_from: Counter[Reason] = Counter()
                    for term in matched:
                        came_from |= origin[term]
                    notice(premise.about, came_from + Counter([reason]))
                if len(premises) > _MOST_INSTANCES:
                    raise TooManyInstances
    return list(premises.values())
