"""The status that a cited theorem earns here, found by running its checks."""

from dataclasses import replace

from ..catalogue import select
from ..checking.evidence import Record
from ..checking.runner import run_claims
from ..checking.settings import Effort, Settings


def check_cited(claim_id: str) -> Record:
    """Its proof if it has one, since no other check could add to that; else all its checks."""
    (claim,) = (claim for claim in select([claim_id]) if claim.id == claim_id)
    proofs = [check for check in claim.checks if check.method == "proof" and not check.lemma]
    to_run = replace(claim, checks=proofs or claim.checks)
    (record,) = run_claims([to_run], Settings(Effort.QUICK)).records
    return record
