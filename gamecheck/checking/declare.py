"""The decorators that state a claim and add checks to it."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from ..logic import Lemma
from .answers import Answer
from .claims import Claim
from .domains import Domain
from .engines.algebra import Algebra, Fact
from .engines.enumeration import Enumeration
from .engines.proofs import KernelProof
from .engines.sampling import Sampling
from .engines.smt import Smt
from .evidence import Expectation
from .models import Formula, Model
from .predicates import Predicate

Statement = TypeVar("Statement", bound=Callable[..., Formula])
Derivation = TypeVar("Derivation", bound=Callable[..., list[Fact]])


def claim(
    id: str, *, over: Domain[Any], expected: Expectation = "holds", corrected_by: str = ""
) -> Callable[[Callable[..., Answer]], Claim]:
    """States that the predicate is true of every case in a domain."""

    def declare(function: Callable[..., Answer]) -> Claim:
        predicate = Predicate(function, over)
        text = inspect.getdoc(function) or id
        stated = Claim(id, text, function.__module__, predicate, expected, corrected_by)
        stated.checks.append(Enumeration(predicate))
        if over.worth_sampling:
            stated.checks.append(Sampling(predicate))
        return stated

    return declare


def in_logic(claim: Claim, *over: Model, lemma: str = "") -> Callable[[Statement], Statement]:
    """Restates a claim as a formula, for Z3 to settle on all the cases of each model at once.

    If the formula is only a part of the claim, `lemma` says which.
    """

    def add(statement: Statement) -> Statement:
        if claim.predicate is None:
            raise TypeError(f"{claim.id} has no predicate to replay a counterexample on")
        claim.checks.extend(Smt(claim.predicate, statement, model, lemma) for model in over)
        return statement

    return add


def in_algebra(claim: Claim, scope: str) -> Callable[[Derivation], Derivation]:
    """Restates a claim as identities or recurrences, for SymPy."""

    def add(derivation: Derivation) -> Derivation:
        claim.checks.append(Algebra(derivation, scope))
        return derivation

    return add


def proved_by(claim: Claim, *lemmas: Lemma, lemma: str = "") -> None:
    """Names the formal statements that together say what the claim says, or the part `lemma`."""
    claim.checks.append(KernelProof(lemmas, lemma))
