"""The status that a cited theorem earns here, found by running its checks."""

from collections.abc import Sequence
from dataclasses import replace

from .. import theorems
from ..checking.claims import Claim
from ..checking.evidence import Record
from ..checking.loading import claims_in
from ..checking.runner import run_claims
from ..checking.settings import Effort, Settings


def check_cited(claim_id: str, topics: Sequence[str] = ()) -> Record:
    """Its proof if it has one, since no other check could add to that; else all its checks."""
    claim = _find_claim(claim_id, topics)
    proofs = [check for check in claim.checks if check.method == "proof" and not check.lemma]
    to_run = replace(claim, checks=proofs or claim.checks)
    (record,) = run_claims([to_run], Settings(Effort.QUICK)).records
    return record


def _find_claim(claim_id: str, topics: Sequence[str]) -> Claim:
    """Loads no more topics than it must: the whole catalogue costs more than most proofs."""
    modules = (f"{theorems.__name__}.{topic}.claims" for topic in topics or theorems.topics())
    claims = (claim for module in modules for claim in claims_in(module))
    return next(claim for claim in claims if claim.id == claim_id)
