"""A proof as it is written on the blackboard: named steps, cases and chains."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, Self

from . import kernel
from .definitions import admit, defined_in
from .formulas import Expr, FormulaError, Operand, authors_frame, formula_of, term_of
from .kernel import Term
from .reasons import General, Premise, Reason, Values
from .steps import StepFailed, deduce, place_text
from .vocabulary import KERNEL


@dataclass(frozen=True)
class Line:
    """One line of a finished proof, `depth` cases deep."""

    kind: Literal["step", "case", "let"]
    name: str
    term: Term
    reasons: tuple[Reason, ...]
    depth: int


@dataclass(frozen=True, eq=False)
class Fact(Reason):
    """A step that has been shown. Outside its case, it holds under the case's condition."""

    name: str
    premise: Premise

    @property
    def label(self) -> str:
        return f'"{self.name}"'

    def premises(self) -> list[Premise]:
        return [self.premise]


class Hypothesis(General):
    """The induction hypothesis, as the kernel states it: the goal, at any smaller measure."""

    def __init__(self, goals: Sequence[kernel.Goal], proving: int, used: int, label: str) -> None:
        self._goals, self._proving, self._used, self._label = goals, proving, used, label

    @property
    def label(self) -> str:
        return self._label

    @property
    def formula(self) -> Term:
        return self._goals[self._used].formula

    def instance(self, values: Values) -> Premise:
        use = self._used, values
        formula = KERNEL.hypothesis(self._goals, self._proving, use)
        return Premise(None, formula, ((formula, use),))


class Script:
    """What a lemma's function is handed. Every step may use what the lemma takes as given."""

    def __init__(
        self, given: Sequence[Term], then: Term, hypothesis: Callable[[object], Hypothesis]
    ) -> None:
        self.goal = Expr(then)
        self.lines: list[Line] = []
        self.abbreviations: dict[Term, str] = {}
        self.conclusion: Premise | None = None
        self._given, self._hypothesis = list(given), hypothesis
        self._cases: list[Term] = []
        self._facts: list[Reason] = []

    def hypothesis(self, of: object = None) -> General:
        """The induction hypothesis of this lemma, or `of` one that is proved together with it."""
        return self._hypothesis(of)

    def let(self, name: str, value: Operand) -> Expr:
        """Gives a term a name, under which it is printed."""
        term = term_of(value)
        self.lines.append(Line("let", name, term, (), len(self._cases)))
        self.abbreviations[term] = name
        return Expr(term)

    def step(self, name: str, formula: Expr, by: Reason | Iterable[Reason] = ()) -> Fact:
        term, reasons = formula_of(formula), _listed(by)
        admit(term)
        try:
            premise = deduce(name, term, reasons, self._given + self._cases, self.abbreviations)
        except StepFailed as failure:
            if not failure.place and not failure.lemma:  # or else it is a cited lemma's failure
                frame = authors_frame()
                failure.place = place_text(frame.f_code.co_filename, frame.f_lineno)
                if failure.countermodel and not failure.countermodel.really_false:
                    failure.advice = self._what_is_missing(term, reasons)
            raise
        self.lines.append(Line("step", name, term, reasons, len(self._cases)))
        self._facts.append(fact := Fact(name, premise))
        return fact

    def _what_is_missing(self, step: Term, reasons: Sequence[Reason]) -> str:
        cited = [reason.source for reason in reasons]
        if any(isinstance(reason, _EarlierSteps) for reason in cited):
            return "The conclusion rests on the steps above. Do they cover every case?"
        if unused := [defined.label for defined in defined_in(step) if defined not in cited]:
            return f"It does not cite {' or '.join(unused)}."
        if any(isinstance(reason, Hypothesis) for reason in cited):
            return "The induction hypothesis covers only smaller values, such as n − 1 for n."
        try:
            return f"It does not cite {self.hypothesis().label}, proof.hypothesis()."
        except FormulaError:  # there is no induction
            return ""

    @contextmanager
    def case(self, name: str, condition: Expr) -> Iterator[None]:
        """The steps inside may use the condition. Whoever cites them later must cover all cases."""
        self.lines.append(Line("case", name, formula_of(condition), (), len(self._cases)))
        self._cases.append(condition.term)
        try:
            yield
        finally:
            self._cases.pop()

    def chain(self, name: str, start: Expr) -> "Chain":
        """A calculation: `proof.chain("…", x).equals(y, by=…).at_most(z, by=…)`."""
        return Chain(self, name, start)

    def qed(self, by: Reason | Iterable[Reason] = ()) -> None:
        """Concludes the lemma from all the steps so far, and from any further reasons."""
        if self._cases:
            raise FormulaError(
                "qed belongs outside the cases; within one, prove proof.goal in a step"
            )
        earlier = _EarlierSteps(tuple(self._facts))
        reasons = ([earlier] if self._facts else []) + list(_listed(by))
        self.conclusion = self.step("conclusion", self.goal, reasons).premise


@dataclass(frozen=True, eq=False)
class _EarlierSteps(Reason):
    facts: tuple[Reason, ...]
    label = "the steps above"

    def premises(self) -> list[Premise]:
        return [premise for fact in self.facts for premise in fact.premises()]


class Chain(Reason):
    """Each link is a step of its own. As a reason, the chain gives all its links."""

    def __init__(self, script: Script, name: str, start: Expr) -> None:
        self._script, self._name, self._end = script, name, start
        self._links: list[Fact] = []

    @property
    def label(self) -> str:
        return f'"{self._name}"'

    def premises(self) -> list[Premise]:
        return [link.premise for link in self._links]

    def _link(
        self, relation: Callable[[Expr, Expr], Expr], to: Operand, by: Reason | Iterable[Reason]
    ) -> Self:
        end = Expr(term_of(to, self._end.term.sort))
        name = f"{self._name}, link {len(self._links) + 1}"
        self._links.append(self._script.step(name, relation(self._end, end), by))
        self._end = end
        return self

    def equals(self, to: Operand, by: Reason | Iterable[Reason] = ()) -> Self:
        return self._link(operator.eq, to, by)

    def at_most(self, to: Operand, by: Reason | Iterable[Reason] = ()) -> Self:
        return self._link(operator.le, to, by)

    def less_than(self, to: Operand, by: Reason | Iterable[Reason] = ()) -> Self:
        return self._link(operator.lt, to, by)


def _listed(by: Reason | Iterable[Reason]) -> tuple[Reason, ...]:
    if isinstance(by, Expr):
        raise FormulaError(f"the formula {by} is no reason; prove it in a step, and cite that")
    return tuple(by) if isinstance(by, Iterable) and not isinstance(by, str) else (by,)
