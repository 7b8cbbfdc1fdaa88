"""A proof for every size, checked by the kernel."""

from dataclasses import dataclass

from ...logic import FormulaError, Lemma, StepFailed
from ...logic.certificates import deductions
from ...logic.formulas import KERNEL
from ...logic.kernel import Refused
from ...logic.sanity import (
    NeighbourProved,
    Unwitnessed,
    confirm_witness,
    neighbour_of,
    reject_neighbour,
)
from ...logic.steps import STEP_SECONDS
from ...user_code import describe_exception
from ..claims import Check, Claim
from ..evidence import Finding, Status
from ..predicates import BrokenCheckError
from ..settings import Settings

_LONGEST_STEP = 30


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
                if not KERNEL.owns(lemma.proof) or lemma.proof.formula is not lemma.formula:
                    raise BrokenCheckError(f"{lemma.name} has no proof by the kernel")
                confirm_witness(lemma)
                if neighbour := neighbour_of(lemma):
                    reject_neighbour(lemma, neighbour)
        except StepFailed as failure:
            result = Status.UNKNOWN if failure.undecided else Status.ERROR
            return Finding(result, "the proof is not accepted", detail=str(failure))
        except Unwitnessed as cause:
            return Finding(Status.UNKNOWN, scope, detail=str(cause))
        except (FormulaError, Refused, NeighbourProved) as error:
            return Finding(
                Status.ERROR, "the proof is not accepted", detail=describe_exception(error)
            )
        finally:
            STEP_SECONDS.reset(limit)
        steps = len(deductions(*(lemma.proof for lemma in self.lemmas)))
        statements = "".join(f"\n  {lemma.statement_text}" for lemma in self.lemmas)
        return Finding(Status.PROVED, scope, steps, detail=f"formally:{statements}")


def lemmas_of(claim: Claim, *, parts: bool = False) -> list[Lemma]:
    """The formal statements of the whole claim, and if asked, those of its `parts` as well."""
    proofs = (check for check in claim.checks if isinstance(check, KernelProof))
    return [lemma for proof in proofs if parts or not proof.part for lemma in proof.lemmas]
