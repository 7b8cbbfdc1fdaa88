"""Audits one function."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from pickle import PicklingError
from threading import Event
from typing import Any, TypeVar

import cloudpickle

from .._runtime.arguments import checking
from .._runtime.progress import Progress
from .._runtime.user_code import split_reference
from ..checking.evidence import Counterexample, Evidence, Finding, Record, Status
from ..checking.settings import Effort
from ..errors import InputError, did_you_mean
from ..games import Game
from ..games.words import counted, listed
from ..reporting.snippets import literal_text
from .process import Transcript, run_child
from .request import Audit, Convention, Observation, Request, TaskName
from .tasks import task_for

# Up to this size, any method at all answers at once.
_TINY = 6

Choice = TypeVar("Choice", bound=StrEnum)


class MissingFunction(InputError):
    """Bad input for one file, but only a poor submission among many."""


@checking({})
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
    nested_lists: bool = False,
    best_move: bool = False,
    heap_amount: bool = False,
    any_move_when_lost: bool = False,
    misere: bool = False,
) -> Audit:
    """Checks a function, or the one that `"FILE.py:NAME"` names, in a child process.

    That protects the caller from accidents. It is no security sandbox.
    """
    request = Request(
        _chosen(TaskName, task, "task"),
        chance,
        players,
        max_heap,
        _chosen(Effort, effort, "effort"),
        seed,
        time_limit,
        memory_limit,
        Convention(nested_lists, best_move, heap_amount, any_move_when_lost, misere),
    )
    if isinstance(function, str):
        return audit_file(request, *split_reference(function))
    if not callable(function):
        raise InputError(f'give a function or "FILE.py:NAME" to audit, not {function!r}')
    name = getattr(function, "__name__", "function")
    try:
        pickled = cloudpickle.dumps(function)
    except (PicklingError, TypeError) as error:
        raise InputError(
            f'{name} cannot be sent to another process: {error}. Give it as "FILE.py:NAME"'
        ) from None
    return _audit(request, name, name, partial(run_child, request, pickled))


def _chosen(choices: type[Choice], word: str, noun: str) -> Choice:
    if word not in list(choices):
        hint = did_you_mean(str(word), map(str, choices)) or f" Choose {listed(choices, 'or')}."
        raise InputError(f"there is no {noun} {word!r}.{hint}")
    return choices(word)


def audit_file(
    request: Request,
    path: Path,
    name: str,
    *,
    stop: Event | None = None,
    progress: Progress | None = None,
) -> Audit:
    """With no `name`, the function is named after the task, as in `nim_move`."""
    if not path.is_file():
        raise InputError(
            f"{path}: there is no such file. Write FILE.py:FUNCTION, or FOLDER:FUNCTION"
        )
    function = name or request.task.replace("-", "_")
    run = partial(run_child, request, (path.resolve(), function), stop=stop, progress=progress)
    try:
        return _audit(request, f"{path}:{function}", function, run)
    except MissingFunction as error:
        hint = "" if name else " To name another, add :FUNCTION to the path."
        raise MissingFunction(f"{error}{hint}") from None


def _audit(request: Request, subject: str, name: str, run: Callable[..., Transcript]) -> Audit:
    transcript = run()
    for cause in transcript.sent["missing"]:
        raise MissingFunction(cause)
    result = _conclude(request, subject, name, transcript)
    result = replace(result, memory_limit_enforced=all(transcript.sent["memory limited"]))
    found = result.counterexample
    if found and result.observations[0].kind != "time" and any(run(found.case).sent["right"]):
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
        result, record=record, observations=[*result.observations, Observation("state", message)]
    )


def not_run(request: Request, subject: str, cause: Observation) -> Audit:
    evidence = Evidence("loading", "solver", Finding.broken(cause.message), 0)
    return Audit(request.task, subject, _record(request, [evidence]), [cause])


def _record(request: Request, evidence: list[Evidence]) -> Record:
    return Record(
        request.task, task_for(request.task, request.convention).statement, "holds", tuple(evidence)
    )


def _conclude(request: Request, subject: str, name: str, transcript: Transcript) -> Audit:
    ending, case = transcript.ending, transcript.last_case
    for cause in transcript.sent["unloadable"]:
        return not_run(request, subject, cause)
    if ending and case is None:
        return not_run(
            request, subject, Observation("load", f"It cannot be loaded. {ending.message}")
        )

    evidence, faults = transcript.sent["evidence"], dict(transcript.sent["fault"])
    notes = transcript.sent["note"]
    if ending and not faults:
        method, scope = transcript.sent["started"][-1]
        # On unknown payoffs there is no one input to blame, and `case` is an earlier one.
        if transcript.in_users_code and method != "symbolic":
            finding, faults[case] = _cut_short(ending, case, scope), ending
        else:
            finding = Finding(Status.UNKNOWN, scope, detail=ending.message)
            notes.insert(0, ending)
        evidence.append(Evidence(method, "solver", finding, 0))
    record = _record(request, evidence)
    result = Audit(request.task, subject, record, notes)
    if not faults:
        return result
    task = task_for(request.task, request.convention)
    case = record.counterexample.case if record.counterexample else case
    return replace(
        result,
        observations=[faults[case], *result.observations],
        call=f"{name}({literal_text(task.argument_for(case), len(name) + 1)})",
        right_answers=list(map(repr, task.right_answers(case))),
        mistake=next(iter(transcript.sent["mistake"]), None),
    )


def _cut_short(ending: Observation, case: Any, scope: str) -> Finding:
    """To run out of time or room on a tiny case is a fault; on a larger one it decides nothing."""
    if isinstance(case, Game):
        size_text = counted(size := len(case.leaves), "leaf", "leaves")
    else:
        size_text = counted(size := sum(case), "counter")
    if size > _TINY:
        return Finding(Status.UNKNOWN, scope, detail=f"{ending.message} The input had {size_text}.")
    found = Counterexample(case, ending.message, size, size_text, scope, minimal=False)
    return Finding(Status.REFUTED, scope, 1, counterexample=found)
