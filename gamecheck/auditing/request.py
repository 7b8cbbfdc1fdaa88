"""What an audit is asked, and what it answers."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from ..checking.evidence import Counterexample, ExitStatus, Record, Status
from ..checking.settings import Effort
from ..errors import InputError
from ..games.words import listed


class TaskName(StrEnum):
    BACKWARD_INDUCTION = "backward-induction"
    ALL_OUTCOMES = "all-outcomes"
    MINIMAX = "minimax"
    NIM_OUTCOME = "nim-outcome"
    NIM_MOVE = "nim-move"

    @property
    def is_nim(self) -> bool:
        return self in (TaskName.NIM_OUTCOME, TaskName.NIM_MOVE)


MOST_PLAYERS, LEAST_MEMORY = 9, 256


@dataclass(frozen=True)
class Convention:
    """How the homework was set."""

    nested_lists: bool = False
    best_move: bool = False
    heap_amount: bool = False
    any_move_when_lost: bool = False
    misere: bool = False

    @property
    def chosen(self) -> list[str]:
        return [name for name, is_on in vars(self).items() if is_on]

    @property
    def options(self) -> list[str]:
        return [f"--{name.replace('_', '-')}" for name in self.chosen]


CONVENTIONS = {
    TaskName.BACKWARD_INDUCTION: ("nested_lists", "best_move"),
    TaskName.ALL_OUTCOMES: ("nested_lists",),
    TaskName.MINIMAX: ("nested_lists", "best_move"),
    TaskName.NIM_OUTCOME: ("misere",),
    TaskName.NIM_MOVE: ("heap_amount", "any_move_when_lost", "misere"),
}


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
    convention: Convention = Convention()

    def __post_init__(self) -> None:
        for name, option in zip(self.convention.chosen, self.convention.options, strict=True):
            if name not in CONVENTIONS[self.task]:
                tasks = listed(task for task, own in CONVENTIONS.items() if name in own)
                raise InputError(f"{option} is for {tasks}, not for {self.task}")
        if self.chance and self.convention.nested_lists:
            raise InputError("nested lists cannot hold chance nodes")
        if self.task.is_nim and (self.chance or self.players is not None):
            raise InputError(f"{self.task} has no trees, so it takes neither chance nor players")
        if not self.task.is_nim and self.max_heap is not None:
            raise InputError(f"{self.task} has no heaps to limit")
        if self.task is TaskName.MINIMAX and self.players not in (None, 2):
            raise InputError("minimax is for two players")
        if self.players is not None and not 1 <= self.players <= MOST_PLAYERS:
            raise InputError(f"players must be from 1 to {MOST_PLAYERS}, not {self.players}")
        if self.memory_limit < LEAST_MEMORY:
            raise InputError(
                f"memory_limit must be {LEAST_MEMORY} or more, not {self.memory_limit}"
            )
        for name, value in (("max_heap", self.max_heap), ("time_limit", self.time_limit)):
            if value is not None and not value > 0:
                raise InputError(f"{name} must be more than 0, not {value}")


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
    "convention",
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
    observations: list[Observation] = field(default_factory=list)
    call: str | None = None
    right_answers: list[str] = field(default_factory=list)
    mistake: str | None = None
    memory_limit_enforced: bool = True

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
        return next((each.answer for each in self.observations if each.answer), None)
