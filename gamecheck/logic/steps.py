"""One step of a proof: from its reasons to the kernel, and from a refusal to an explanation."""

from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from inspect import ismethod
from pathlib import PurePath

from .._runtime.z3_calls import one_thread_at_a_time
from . import kernel
from .countermodels import Countermodel, find_countermodel
from .formulas import FormulaError
from .kernel import Proof, Term
from .printing import show
from .reasons import Premise, Reason, TooManyInstances, gather
from .vocabulary import KERNEL

STEP_SECONDS: ContextVar[float] = ContextVar("seconds for one step", default=30)

NAMES: dict[Proof, str] = {}
"""What each deduction was called, for the reader of a certificate."""


class StepFailed(Exception):
    """A step of a proof was not shown.

    `undecided` means that the solver gave no answer, so the step may yet be right.
    """

    def __init__(
        self,
        step: str,
        formula: str,
        cause: str,
        countermodel: Countermodel | None = None,
        *,
        undecided: bool = False,
    ) -> None:
        super().__init__(step)
        self.step, self.formula, self.cause = step, formula, cause
        self.countermodel, self.undecided = countermodel, undecided
        self.lemma, self.place, self.advice = "", "", ""

    def __str__(self) -> str:
        within = f" of {self.lemma}" if self.lemma else ""
        place = f" ({self.place})" if self.place else ""
        lines = [f'The step "{self.step}"{within}{place} {self.cause}', f"    {self.formula}"]
        lines += self.countermodel.lines() if self.countermodel else []
        return "\n".join([*lines, self.advice] if self.advice else lines)


def place_text(file: str, line: int) -> str:
    return f"{PurePath(file).name}, line {line}"


def place_of(function: Callable[..., object]) -> str:
    """Empty for a callable that is no plain function."""
    code = getattr(function, "__code__", None)
    return place_text(code.co_filename, code.co_firstlineno) if code else ""


@one_thread_at_a_time()
def deduce(
    name: str,
    formula: Term,
    reasons: Sequence[Reason],
    given: Sequence[Term] = (),
    abbreviations: Mapping[Term, str] | None = None,
) -> Premise:
    """Proves that the formula follows from what is given, and from any induction hypotheses."""
    for reason in reasons:
        if not isinstance(reason, Reason):
            raise FormulaError(
                f"{reason.__name__} is no reason for {name!r} until it is called. Write"
                f" proof.{reason.__name__}()"
                if ismethod(reason)
                else f"{reason!r} is no reason for {name!r}. Cite earlier steps, lemmas and"
                " definitions, without quotes"
            )
    goal = kernel.implication(given, formula)
    try:
        premises = gather([goal], reasons)
    except TooManyInstances:
        cause = "has too many instances of its reasons; say where each is needed, with .at():"
        raise StepFailed(name, show(formula, abbreviations), cause, undecided=True) from None
    uses = dict(use for premise in premises for use in premise.uses)
    proofs = list(dict.fromkeys(premise.proof for premise in premises if premise.proof))
    target = kernel.implication(list(uses), goal)
    try:
        proof = KERNEL.deduce(target, proofs, STEP_SECONDS.get())
    except kernel.NotShown as refusal:
        shown = show(formula, abbreviations)
        if refusal.answer != "sat":
            cause = "was not decided: time ran out, or Z3 gave up. Try splitting it:"
            raise StepFailed(name, shown, cause, undecided=True) from None
        formulas = [*(each.formula for each in proofs), *uses]
        found = find_countermodel(goal, formulas, abbreviations or {}, STEP_SECONDS.get())
        raise StepFailed(name, shown, "does not follow from its reasons:", found) from None
    NAMES[proof] = name
    return Premise(proof, formula, tuple(uses.items()))
