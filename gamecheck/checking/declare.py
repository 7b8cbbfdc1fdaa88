"""The decorators that state a claim and add checks to it."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from .._runtime.arguments import require, require_function
from .._runtime.declarations import record_declaration, running_module
from ..errors import InputError
from ..logic import Lemma
from .answers import Answer
from .claims import Claim, is_built_in
from .domains import Domain
from .domains.base import require_at_least
from .engines.algebra import Algebra
from .engines.enumeration import Enumeration
from .engines.proofs import CitedProof, KernelProof
from .engines.sampling import SAMPLES, Sampling
from .engines.smt import Smt
from .engines.symbolic import Symbolic
from .evidence import Expectation
from .models import Formula, Model
from .predicates import Predicate
from .settings import Bound

if TYPE_CHECKING:
    from .models.algebra import Fact

Statement = TypeVar("Statement", bound=Callable[..., Formula])
Derivation = TypeVar("Derivation", bound=Callable[..., list["Fact"]])


def claim(
    id: str | None = None,
    *,
    over: Domain[Any],
    expected: Expectation = "holds",
    corrected_by: str = "",
    samples: Bound = SAMPLES,
    title: str = "",
    formula: str = "",
) -> Callable[[Callable[..., Answer]], Claim]:
    """States that the predicate is true of every case in a domain.

    The docstring is the statement. The id is by default the predicate's name, with hyphens. The
    book heads a built-in theorem with its `title`, and prints its textbook `formula`, unchecked.
    """
    require("id", id, str | None, "text")
    require("corrected_by", corrected_by, str, "the id of a claim")
    if not isinstance(over, Domain):
        raise InputError(f"over= needs a domain, such as Games() with its brackets, not {over!r}")
    require_at_least(1, samples=samples)
    if expected not in ("holds", "fails"):
        raise InputError(f'expected= must be "holds" or "fails", not {expected!r}')

    def declare(function: Callable[..., Answer]) -> Claim:
        require_function("predicate", function)
        predicate = Predicate(function, over)
        name = id or function.__name__.replace("_", "-")
        text = inspect.getdoc(function) or name
        module = running_module()
        stated = Claim(name, text, module["__name__"], predicate, expected, corrected_by)
        stated.title, stated.formula = title, formula
        record_declaration(stated, module)
        stated.checks.append(Enumeration(predicate))
        if over.worth_sampling:
            stated.checks.append(Sampling(predicate, samples))
        if templates := over.templates():
            stated.checks.append(Symbolic(predicate, templates))
        return stated

    return declare


def in_logic(claim: Claim, *over: Model[Any], lemma: str = "") -> Callable[[Statement], Statement]:
    """Restates a claim as a formula, for Z3 to settle on all the cases of each model at once.

    If the formula is only a part of the claim, `lemma` says which.
    """

    def add(statement: Statement) -> Statement:
        if claim.predicate is None:
            raise TypeError(f"{claim.id} has no predicate to replay a counterexample on")
        claim.checks.extend(Smt(claim.predicate, statement, model, lemma) for model in over)
        return statement

    return add


def in_algebra(claim: Claim, scope: str, *, lemma: str = "") -> Callable[[Derivation], Derivation]:
    """Restates a claim, or the part `lemma`, as identities or recurrences for SymPy."""

    def add(derivation: Derivation) -> Derivation:
        claim.checks.append(
            Algebra(derivation, f"only {lemma}: {scope}" if lemma else scope, bool(lemma))
        )
        return derivation

    return add


def proved_by(claim: Claim, *lemmas: Lemma, lemma: str = "") -> None:
    """Names the lemmas that are meant to say what the claim says, or the part in words `lemma`.

    They are checked, but nothing checks that they say it, so a user's claim keeps its status. A
    built-in theorem has witnesses, neighbours and `definitions.*` to guard that step.
    """
    require("claim", claim, Claim, "a function marked @claim")
    if isinstance(lemma, Lemma):
        raise InputError(f"leave out `lemma=`, and write proved_by(the_claim, {lemma.name})")
    require("lemma", lemma, str, "words for the part of the claim that is proved")
    if not lemmas:
        raise InputError(f"proved_by names no lemma for {claim.id}: proved_by(the_claim, a_lemma)")
    for each in lemmas:
        require("lemmas", each, Lemma, "functions marked @lemma")
    ours = is_built_in(claim.module) and is_built_in(running_module()["__name__"])
    claim.checks.append(KernelProof(lemmas, lemma) if ours else CitedProof(lemmas, lemma))
