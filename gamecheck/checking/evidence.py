"""What a check found, and the status that follows from it. No one types a status in."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import Literal

from ..games.display import markup
from .settings import Effort, Settings


class Status(StrEnum):
    """The six things that can be known of a claim."""

    PROVED = "proved"
    BOUNDED = "bounded"
    SAMPLED = "sampled"
    REFUTED = "refuted"
    UNKNOWN = "unknown"
    ERROR = "error"


SUPPORTING = (Status.PROVED, Status.BOUNDED, Status.SAMPLED)
"""The statuses that speak for a claim, strongest first."""

Subject = Literal["solver", "model"]
"""Whether evidence is about the Python solver or about a logical model of the games."""

SUBJECTS: tuple[Subject, ...] = ("solver", "model")

Expectation = Literal["holds", "fails"]

Kind = Literal["theorem", "false", "self-check"]
"""A self-check is about gamecheck's own code, and not about games."""

PLAIN_SOLVER = "the plain solver"
NOT_ACCEPTED = "the proof is not accepted"
NOT_RAISED = "the claim's status is not raised unless the kernel derives its predicate"


class ExitStatus(IntEnum):
    AS_EXPECTED = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130


@dataclass(frozen=True)
class Counterexample:
    """A case on which the claim failed when it was run on the solver.

    It is `minimal` only if every smaller case within `scope` was ruled out. One from an earlier run
    was `found_with` that run's effort and seed. It is `confirmed_by` a fast path only if the plain
    solver cannot reach it.
    """

    case: object
    reason: str
    size: int
    size_text: str
    scope: str
    minimal: bool
    found_with: tuple[Effort, int] | None = None
    confirmed_by: str = PLAIN_SOLVER
    has_named_parts: bool = True


@dataclass(frozen=True)
class Finding:
    """One engine's answer. `cases` counts those that were run and met the hypotheses.

    `costly` cases were set aside unfinished. A sweep that chose its own end `reached` that size.
    """

    result: Status
    scope: str
    cases: int = 0
    unmet: int = 0
    detail: str = ""
    counterexample: Counterexample | None = None
    declined: bool = False
    costly: int = 0
    reached: int | None = None
    is_of_the_predicate: bool = False
    """Whether a proof is of what the predicate itself was read to say."""

    @classmethod
    def declining(cls, why: str) -> "Finding":
        """The method does not apply, which leaves the claim to the others."""
        return cls(Status.UNKNOWN, "not applicable", detail=why, declined=True)

    @classmethod
    def broken(cls, cause: str) -> "Finding":
        return cls(Status.ERROR, "nothing was shown", detail=cause)

    @property
    def scarce(self) -> bool:
        """Whether it supports the claim though under 5% of its cases met the hypotheses."""
        return self.result in SUPPORTING and self.unmet > 19 * self.cases


@dataclass(frozen=True)
class Evidence:
    """A finding and how it was reached. Evidence for a `lemma` never raises the claim's status."""

    method: str
    subject: Subject
    finding: Finding
    seconds: float
    seed: int | None = None
    lemma: bool = False

    @property
    def supports(self) -> bool:
        return self.finding.result in SUPPORTING


def claim_name(file: str, claim_id: str, *, with_folders: bool) -> str:
    """A built-in claim's id, or `FILE.py:ID`. What is sent to others leaves out the folders."""
    if not file:
        return claim_id
    return f"{file if with_folders else Path(file).name}:{claim_id}"


@dataclass(frozen=True)
class Record:
    """Everything that is known about one claim, as plain values.

    For a user's claim, `file` is where it is stated and `function` is its name there.
    """

    id: str
    statement: str
    expected: Expectation
    evidence: tuple[Evidence, ...]
    correction: str = ""
    corrected_by: str = ""
    file: str = ""
    function: str = ""
    kind: Kind = "theorem"

    @property
    def target(self) -> str:
        """What names this claim on the command line."""
        return claim_name(self.file, self.id, with_folders=True)

    @property
    def has_kernel_proof(self) -> bool:
        whole = [e for e in self.evidence if e.method == "proof" and not e.lemma]
        return bool(whole) and all(e.finding.result is Status.PROVED for e in whole)

    def _results(self) -> set[Status]:
        return {e.finding.result for e in self.evidence if not e.finding.declined}

    @property
    def contradiction(self) -> bool:
        """A proof and a counterexample about the same subject cannot both be right."""
        both = {Status.PROVED, Status.REFUTED}
        whole = [e for e in self.evidence if not e.lemma]
        if any(e.finding.is_of_the_predicate for e in whole):
            return Status.REFUTED in self._results()
        return any(
            both <= {e.finding.result for e in whole if e.subject == subject}
            for subject in SUBJECTS
        )

    @property
    def status(self) -> Status:
        if self.contradiction:
            return Status.ERROR
        for status in (Status.ERROR, Status.REFUTED):
            if status in self._results():
                return status
        best = self.strongest()
        return best.finding.result if best else Status.UNKNOWN

    def strongest(self, subject: Subject | None = None) -> Evidence | None:
        """The evidence that speaks best for the whole claim; among equals, one that covers all
        payoffs or heaps, or else the first.
        """
        support = (
            e for e in self.evidence if e.supports and not e.lemma and subject in (None, e.subject)
        )
        return min(
            support,
            key=lambda e: (SUPPORTING.index(e.finding.result), e.method != "symbolic"),
            default=None,
        )

    @property
    def counterexample(self) -> Counterexample | None:
        """The smallest of those known to be minimal, or else the smallest found."""
        found = [e.finding.counterexample for e in self.evidence if e.finding.counterexample]
        return min(found, key=lambda c: (not c.minimal, c.size), default=None)

    @property
    def exit_status(self) -> ExitStatus:
        """A check that was left undecided keeps a theorem from passing, whatever its status."""
        if self.status is Status.ERROR:
            return ExitStatus.FAILED
        if self.status is Status.REFUTED:
            return ExitStatus.AS_EXPECTED if self.expected == "fails" else ExitStatus.FAILED
        if Status.UNKNOWN in {self.status, *self._results()}:
            return ExitStatus.UNDECIDED
        return ExitStatus.AS_EXPECTED if self.expected == "holds" else ExitStatus.FAILED

    def _repr_html_(self) -> str:
        return markup(self)


@dataclass(frozen=True)
class Skip:
    """A claim that does not apply to a game file."""

    id: str
    file: str
    reason: str


@dataclass(frozen=True)
class Run:
    """`reused_shards` were not run again, but kept from an earlier run of the same code.

    A `brief` run was not asked for any claim by name, so it only counts the self-checks that pass.
    """

    settings: Settings
    records: list[Record]
    skipped: list[Skip]
    reused_shards: int = 0
    interrupted: bool = False
    brief: bool = False

    @property
    def shown(self) -> list[Record]:
        return [
            record
            for record in self.records
            if not self.brief
            or record.kind != "self-check"
            or record.exit_status is not ExitStatus.AS_EXPECTED
        ]

    @property
    def exit_status(self) -> ExitStatus:
        if self.interrupted:
            return ExitStatus.INTERRUPTED
        return worst_exit_status(record.exit_status for record in self.records)


def worst_exit_status(statuses: Iterable[ExitStatus]) -> ExitStatus:
    """A failure outranks an undecided check, and to check nothing is to decide nothing."""
    found = set(statuses) or {ExitStatus.UNDECIDED}
    worst = (status for status in (ExitStatus.FAILED, ExitStatus.UNDECIDED) if status in found)
    return next(worst, ExitStatus.AS_EXPECTED)
