"""A proof for every size, checked by the kernel."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.metadata import entry_points
from types import MappingProxyType
from typing import NamedTuple

from ..._runtime.user_code import blamed_on, describe_exception
from ...games.words import listed
from ...logic import FormulaError, Lemma, StepFailed
from ...logic.certificates import deductions
from ...logic.kernel import Refused
from ...logic.sanity import (
    NeighbourProved,
    Unwitnessed,
    confirm_witness,
    neighbour_of,
    reject_neighbour,
)
from ...logic.steps import STEP_SECONDS
from ...logic.vocabulary import KERNEL
from ..claims import Check, Claim
from ..deadline import OutOfTime
from ..evidence import NOT_ACCEPTED, NOT_RAISED, Finding, Status
from ..predicates import BrokenCheckError, Predicate
from ..settings import Settings

_LONGEST_STEP = 30
_SECONDS_TO_SEARCH = (2, 15, 120)
_USERS_PREFIX = re.compile(r"\buser\d+_\w*\.")


@dataclass
class KernelProof(Check):
    """The lemmas that together state the claim. If they state only a part, `part` says which."""

    method = "proof"
    subject = "model"

    lemmas: tuple[Lemma, ...]
    part: str = ""

    def __post_init__(self) -> None:
        self.lemma = bool(self.part)

    def plan(self, settings: Settings) -> str:
        assumed = any(lemma.assuming for lemma in self.lemmas)
        scope = f"every size{', under its stated assumptions' * assumed}, by the proof kernel"
        return (f"only {self.part}: " if self.part else "") + scope

    def run(self, settings: Settings) -> Finding:
        scope = self.plan(settings)
        limit = STEP_SECONDS.set(settings.time_limit or _LONGEST_STEP)
        try:
            for lemma in self.lemmas:
                with blamed_on(lemma.script):
                    _confirm(lemma)
        except StepFailed as failure:
            result = Status.UNKNOWN if failure.undecided else Status.ERROR
            return Finding(result, NOT_ACCEPTED, detail=str(failure))
        except Unwitnessed as cause:
            return Finding(Status.UNKNOWN, scope, detail=str(cause))
        except (FormulaError, Refused, NeighbourProved) as error:
            fault = _USERS_PREFIX.sub("", describe_exception(error))
            return Finding(Status.ERROR, NOT_ACCEPTED, detail=fault)
        finally:
            STEP_SECONDS.reset(limit)
        steps = len(deductions(*(lemma.proof for lemma in self.lemmas)))
        statements = "".join(f"\n  {lemma.statement_text}" for lemma in self.lemmas)
        return Finding(Status.PROVED, scope, steps, detail=f"formally:{statements}")


def _confirm(lemma: Lemma) -> None:
    if not KERNEL.owns(lemma.proof) or lemma.proof.formula is not lemma.formula:
        raise BrokenCheckError(f"{lemma.name} has no proof by the kernel")
    confirm_witness(lemma)
    if neighbour := neighbour_of(lemma):
        reject_neighbour(lemma, neighbour)


class CitedProof(KernelProof):
    """Lemmas that a user attaches to her claim. They earn it nothing by themselves."""

    def __post_init__(self) -> None:
        names = listed(lemma.name for lemma in self.lemmas)
        self.part = self.part or f"the lemma{'s' * (len(self.lemmas) > 1)} {names}"
        self.lemma = True

    def run(self, settings: Settings) -> Finding:
        found = super().run(settings)
        if found.result is not Status.PROVED:
            return found
        return replace(found, detail=f"{NOT_RAISED}; {found.detail}")


class Attempt(NamedTuple):
    """A lemma that says what a predicate says, or the `obstacle` to one.

    `rows` has the solver's functions that it gave a meaning, each with the self-check behind that.
    """

    lemma: Lemma | None
    obstacle: str = ""
    rows: Mapping[str, str] = MappingProxyType({})


@dataclass
class FoundProof(Check):
    """A proof of the user's predicate itself, searched for with the lemmas that she cites."""

    method = "proof"
    subject = "model"

    predicate: Predicate
    name: str
    cited: list[Lemma | Claim] = field(default_factory=list)

    def plan(self, settings: Settings) -> str:
        return "every size, by the proof kernel"

    def attempt(self, seconds: float) -> Attempt:
        """The prover lies in a higher layer, so an entry point plugs it in."""
        prove = entry_points(group="gamecheck.search")["prover"].load()
        found: Attempt = prove(self.predicate, self.name, self.cited, seconds)
        if found.lemma and not (
            KERNEL.owns(proof := found.lemma.proof)
            and proof.formula is found.lemma.formula
            and not proof.assumptions
        ):
            raise BrokenCheckError(f"{self.name} has no proof by the kernel")
        return found

    def run(self, settings: Settings) -> Finding:
        try:
            found = self.attempt(
                min(settings.effort.pick(_SECONDS_TO_SEARCH), settings.seconds_per_check)
            )
        except (Exception, OutOfTime) as failure:
            # The search is only a help, so its failure is no failure of the claim.
            return Finding.declining(f"it is not proved, as the search broke off: {failure!r:.300}")
        if found.lemma is None:
            return Finding.declining(f"it is not proved, as {found.obstacle}")
        detail = f"formally:\n  {found.lemma.statement_text}"
        if rows := [f"{name} ({check})" for name, check in found.rows.items()]:
            detail += f"\nthe solver was read by these rows, each with its check: {listed(rows)}"
        steps = len(deductions(found.lemma.proof))
        return Finding(
            Status.PROVED, self.plan(settings), steps, detail=detail, is_of_the_predicate=True
        )


def found_proof(claim: Claim, settings: Settings) -> Attempt | None:
    """Made again in this process, and with time to spare. None if the claim has no such check."""
    found = (check for check in claim.checks if isinstance(check, FoundProof))
    return next(
        (check.attempt(4 * settings.effort.pick(_SECONDS_TO_SEARCH)) for check in found), None
    )


def lemmas_of(claim: Claim) -> list[Lemma]:
    """The formal statements of the whole claim."""
    proofs = (check for check in claim.checks if isinstance(check, KernelProof))
    return [lemma for proof in proofs if not proof.lemma for lemma in proof.lemmas]


def lemmas_cited_by(claim: Claim) -> list[Lemma]:
    proofs = (check for check in claim.checks if isinstance(check, CitedProof))
    return [lemma for proof in proofs for lemma in proof.lemmas]
