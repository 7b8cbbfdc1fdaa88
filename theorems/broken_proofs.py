"""Plausible proofs of false statements. The kernel rejects one step of each, and says why."""

from dataclasses import dataclass

from gamecheck.logic import Lemma, Reason, StepFailed

from . import load_all


@dataclass(frozen=True)
class BrokenProof:
    """`story` is the plausible argument, and `claim_id` names the true theorem that it imitates."""

    title: str
    story: str
    correction: str
    claim_id: str
    lemma: Lemma

    def rejection(self) -> StepFailed:
        """Runs the proof, and returns the kernel's refusal."""
        try:
            _ = self.lemma.proof
        except StepFailed as failure:
            return failure
        raise ValueError(f"the kernel accepts the broken proof {self.lemma.name}")


def broken_proofs() -> list[BrokenProof]:
    """Those in each topic's `broken.py`, in teaching order."""
    values = (value for module in load_all("broken") for value in vars(module).values())
    return [value for value in values if isinstance(value, BrokenProof)]


def in_full(*definitions: Reason) -> list[Reason]:
    """Unfolded deeply enough to fix every value in a small countermodel, so that it is real."""
    return list(definitions) * 3
