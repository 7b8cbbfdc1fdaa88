"""Audits one function."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

import cloudpickle

from ..checking.evidence import Counterexample, Evidence, Finding, Record, Status
from ..checking.settings import Effort
from ..errors import InputError, did_you_mean
from ..games import Game
from ..games.words import counted
from ..reporting.snippets import literal_text
from ..user_code import split_reference
from .process import Transcript, run_child
from .request import Audit, Observation, Request, TaskName
from .tasks import TASKS

# Up to this size, any method at all answers at once.
_TINY = 6


class MissingFunction(InputError):
    pass


def audit(
    task: str,
    function: Callable[..., Any] | str,
    *,
    chance: bool = False,
    players: int | None = None,
    max_heap: int | None = None,
    effort: str = "standard",
    seed: int = 0,
    time_limit: float = 5,
    memory_limit: int = 1024,
) -> Audit:
    """Checks a function, or the one that `"FILE.py:NAME"` names, in a child process.

    That protects the caller from accidents. It is no security sandbox.
    """
    if task not in list(TaskName):
        raise InputError(f"there is no task {task!r}.{did_you_mean(task, map(str, TaskName))}")
    request = Request(
        TaskName(task), chance, players, max_heap, Effort(effort), seed, time_limit, memory_limit
    )
    validate(request)
    if isinstance(function, str):
        return audit_file(request, *split_reference(function))
    name = getattr(function, "__name__", "function")
    return _audit(
        request, name, name, partial(run_child, request, cloudpickle.dumps(function), Event())
    )


def validate(request: Request) -> None:
    on_trees = not request.task.startswith("nim")
    if not on_trees and (request.chance or request.players):
        raise InputError(f"{request.task} has no trees, so it takes neither chance nor players")
    if on_trees and request.max_heap is not None:
        raise InputError(f"{request.task} has no heaps to limit")
    if request.task is TaskName.MINIMAX and request.players not in (None, 2):
        raise InputError("minimax is for two players")
    for name in ("players", "max_heap", "time_limit", "memory_limit"):
        if (value := getattr(request, name)) is not None and not value > 0:
            raise InputError(f"{name.replace('_', ' ')} must be more than 0, not {value}")


def function_name(request: Request, name: str) -> str:
    """By default the task's own, such as `nim_move`."""
    return name or request.task.replace("-", "_")


def audit_file(request: Request, path: Path, name: str, stop: Event | None = None) -> Audit:
    if not path.is_file():
        raise InputError(
            f"{path}: there is no such file. Write FILE.py:FUNCTION, or FOLDER:FUNCTION"
        )
    name = function_name(request, name)
    run = partial(run_child, request, (path.resolve(), name), stop or Event())
    return _audit(request, f"{path}:{name}", name, run)


def _audit(request: Request, subject: str, name: str, run: Callable[..., Transcript]) -> Audit:
    transcript = run()
    for cause in transcript.all("missing"):
        raise MissingFunction(cause)
    result = _conclude(request, subject, name, transcript)
    found = result.counterexample
    if found and result.findings[0].kind != "time" and run(found.case).all("right") == [True]:
        return _only_after_other_calls(result)
    return result


def _only_after_other_calls(result: Audit) -> Audit:
    """The wrong answer was given, but the input alone does not explain it, so it is not minimal."""

    def not_minimal(evidence: Evidence) -> Evidence:
        found = evidence.finding.counterexample
        finding = replace(evidence.finding, counterexample=found and replace(found, minimal=False))
        return replace(evidence, finding=finding)

    message = (
        "Called on this input alone, it is right. So its answers depend on chance or on earlier"
        " calls: look for a global variable, a cache or a mutable default argument."
    )
    shown = (
        e
        for e in result.record.evidence
        if e.finding.counterexample in (None, result.counterexample)
    )
    record = replace(result.record, evidence=tuple(map(not_minimal, shown)))
    return replace(
        result, record=record, findings=[*result.findings, Observation("state", message)]
    )


def not_run(request: Request, subject: str, cause: Observation) -> Audit:
    evidence = Evidence(
        "loading", "solver", Finding(Status.ERROR, "nothing was shown", detail=cause.message), 0
    )
    return Audit(request.task, subject, _record(request, [evidence]), [cause])


def _record(request: Request, evidence: list[Evidence]) -> Record:
    return Record(request.task, TASKS[request.task].statement, "holds", tuple(evidence))


def _conclude(request: Request, subject: str, name: str, transcript: Transcript) -> Audit:
    ending, case = transcript.ending, transcript.last_case
    for cause in transcript.all("unloadable"):
        return not_run(request, subject, cause)
    if ending and case is None:
        return not_run(
            request, subject, Observation("load", f"It cannot be loaded. {ending.message}")
        )

    evidence, faults = transcript.all("evidence"), dict(transcript.all("fault"))
    if ending and not faults:
        method, scope = transcript.all("started")[-1]
        finding = _cut_short(
            ending, case, scope, blamed=transcript.in_users_code and method != "symbolic"
        )
        evidence.append(Evidence(method, "solver", finding, 0))
        faults[case] = ending
    record = _record(request, evidence)
    result = Audit(request.task, subject, record, transcript.all("note"))
    if not faults:
        return result
    case = record.counterexample.case if record.counterexample else case
    task = TASKS[request.task]
    return replace(
        result,
        findings=[faults[case], *result.findings],
        call=f"{name}({literal_text(task.argument(case), len(name) + 1)})",
        right_answers=list(map(repr, task.right_answers(case))),
        mistake=next(iter(transcript.all("mistake")), None),
    )


def _cut_short(ending: Observation, case: Any, scope: str, *, blamed: bool) -> Finding:
    """To run out of time or room on a tiny case is a fault; on a larger one it decides nothing."""
    size = len(case.leaves) if isinstance(case, Game) else sum(case)
    size_text = (
        counted(size, "leaf", "leaves") if isinstance(case, Game) else counted(size, "counter")
    )
    if not blamed or size > _TINY:
        return Finding(Status.UNKNOWN, scope, detail=f"{ending.message} The input had {size_text}.")
    found = Counterexample(case, ending.message, size, size_text, scope, minimal=False)
    return Finding(Status.REFUTED, scope, 1, counterexample=found)
