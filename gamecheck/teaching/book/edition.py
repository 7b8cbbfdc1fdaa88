"""What one edition of the book is made from."""

from collections.abc import Sequence

from ...checking.claims import Claim
from ...checking.engines.proofs import lemmas_of
from ...checking.evidence import ExitStatus, Record, Run, worst_exit_status
from ...logic import Lemma
from ...reporting.pages.blocks import Block, Link, code
from ...reporting.pages.records import surprise, warning


class Edition:
    """`faults` gathers what went wrong while the pages were made, beyond the run itself.
    `printed_lemmas` has the anchor of each lemma so far, by its name and statement.
    """

    def __init__(self, claims: Sequence[Claim], run: Run) -> None:
        self.run = run
        self.claims = {claim.id: claim for claim in claims}
        found = {record.id: record for record in run.records}
        self.records: dict[str, Record] = {c.id: found.get(c.id) or c.record([]) for c in claims}
        self.faults: list[str] = []
        self.printed_lemmas: dict[tuple[str, ...], str] = {}

    def proof_of(self, claim_id: str) -> list[Lemma]:
        """Empty unless the kernel accepted the proof in this run."""
        return lemmas_of(self.claims[claim_id]) if self.records[claim_id].has_kernel_proof else []

    def corrected_by(self, claim_id: str) -> list[Record]:
        return [record for record in self.records.values() if record.corrected_by == claim_id]

    def fault(self, text: str) -> list[Block]:
        self.faults.append(text)
        return warning(text)

    @property
    def surprises(self) -> list[Record]:
        return [record for record in self.records.values() if surprise(record)]

    @property
    def exit_status(self) -> ExitStatus:
        statuses = [record.exit_status for record in self.records.values()]
        return worst_exit_status(statuses + [ExitStatus.FAILED] * len(self.faults))


def claim_link(claim_id: str) -> Link:
    return Link(code(claim_id), claim_id)
