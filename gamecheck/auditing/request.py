"""What an audit is asked, and what it answers."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from ..checking.evidence import Counterexample, ExitStatus, Record, Status
from ..checking.settings import Effort


class TaskName(StrEnum):
    BACKWARD_INDUCTION = "backward-induction"
    ALL_OUTCOMES = "all-outcomes"
    MINIMAX = "minimax"
    NIM_OUTCOME = "nim-outcome"
    NIM_MOVE = "nim-move"


@dataclass(frozen=True)
class Request:
    """`time_limit` is in seconds for one call, and `memory_limit` in megabytes."""

    task: TaskName
    chance: bool = False
    players: int | None = None
    max_heap: int | None = None
    effort: Effort = Effort.STANDARD
    seed: int = 0
    time_limit: float = 5
    memory_limit: int = 1024


Kind = Literal[
    "wrong-answer",
    "wrong-type",
    "changed-argument",
    "crash",
    "exit",
    "time",
    "memory",
    "load",
    "print",
    "state",
]


@dataclass(frozen=True)
class Observation:
    """Something that the function did. All but `print` keep it from passing."""

    kind: Kind
    message: str
    answer: str | None = None


@dataclass(frozen=True)
class Audit:
    """`call` is the failing input as the function got it, and `right_answers` what would pass."""

    task: TaskName
    subject: str
    record: Record
    findings: list[Observation] = field(default_factory=list)
    call: str | None = None
    right_answers: list[str] = field(default_factory=list)
    mistake: str | None = None

    @property
    def status(self) -> Status:
        return self.record.status

    @property
    def counterexample(self) -> Counterexample | None:
        return self.record.counterexample

    @property
    def exit_status(self) -> ExitStatus:
        return self.record.exit_status

    @property
    def passed(self) -> bool:
        return self.exit_status is ExitStatus.AS_EXPECTED

    @property
    def answer(self) -> str | None:
        return next((finding.answer for finding in self.findings if finding.answer), None)
