"""The process in which the audited function runs."""

import pickle
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

from .._runtime.children import Link
from .._runtime.limits import Calls, limit_memory
from .._runtime.user_code import describe_exception, function_in, load_module
from ..checking.evidence import Status
from ..checking.runner import run_check
from ..checking.settings import Settings
from ..errors import InputError
from .examiner import Examiner, OutOfResources, Printed
from .inputs import checks_for, small_cases
from .mistakes import matching_mistake
from .request import CONVENTIONS, Convention, Observation, Request
from .tasks import task_for

Send = Callable[[str, object], None]


def main(parent: Link) -> None:
    def send(kind: str, content: object) -> None:
        parent.send((kind, content))

    request, subject, only = parent.receive()
    calls, printed = Calls(parent.scratch), Printed()
    send("memory limited", limit_memory(request.memory_limit))
    if function := _load(subject, calls, printed, send):
        is_exhausted = False
        try:
            examiner = Examiner(
                task_for(request.task, request.convention), function, calls, printed
            )
            if only is None:
                _audit(request, examiner, function, send)
            else:
                send("right", examiner.judge(only) is True)
        except OutOfResources as exhausted:
            send("exhausted", exhausted.args[0])
            is_exhausted = True
        if only is None and (is_exhausted or examiner.faults):
            _suggest_a_convention(request, function, calls, send)
    if printed.start.strip():
        message = f"It prints, but only what it returns is judged: {printed.start.strip()!r}"
        send("note", Observation("print", message))
    send("finished", None)


def _load(
    subject: tuple[Path, str] | bytes, calls: Calls, printed: Printed, send: Send
) -> Callable[..., Any] | None:
    with calls.timed(), redirect_stdout(printed), redirect_stderr(printed):
        try:
            if isinstance(subject, bytes):
                function: Callable[..., Any] = pickle.loads(subject)
                return function
            module = load_module(subject[0])
        except BaseException as error:
            cause = describe_exception(error.__cause__ or error)
            if isinstance(error.__cause__, EOFError):
                cause += '. Put code that asks for input under `if __name__ == "__main__":`'
            send("unloadable", Observation("load", f"It cannot be loaded: {cause}."))
            return None
    try:
        return function_in(module, *subject)
    except InputError as error:
        send("missing", str(error).replace(str(subject[0]), subject[0].name))
        return None


def _audit(request: Request, examiner: Examiner, function: Callable[..., Any], send: Send) -> None:
    settings = Settings(request.effort, request.seed)
    checks = checks_for(request, examiner.judge, function)
    send("planned", len(checks))
    failed = False
    for check in checks:
        # Once it has failed, only the exhaustive searches can still find a smaller case.
        if failed and check.method not in ("enumeration", "symbolic"):
            break
        send("started", (check.method, check.plan(settings)))
        evidence = run_check(check, settings)
        if found := evidence.finding.counterexample:
            send("fault", (found.case, examiner.faults[found.case]))
            failed = True
        send("evidence", evidence)
        if evidence.finding.result is Status.ERROR:
            return
    is_wrong = any(fault.kind == "wrong-answer" for fault in examiner.faults.values())
    if is_wrong and set(request.convention.chosen) <= {"nested_lists"}:
        answers = [(case, examiner.ask(case)) for case in small_cases(request)]
        usable = [pair for pair in answers if not isinstance(pair[1], Observation)]
        send("mistake", matching_mistake(request.task, usable))


def _suggest_a_convention(
    request: Request, function: Callable[..., Any], calls: Calls, send: Send
) -> None:
    """If it fails on small cases, but is right on them all as other homework is set."""

    def passes(convention: Convention) -> bool:
        examiner = Examiner(task_for(request.task, convention), function, calls, Printed())
        with suppress(OutOfResources):
            return examiner.passes(
                small_cases(replace(request, chance=False, convention=convention))
            )
        return False

    names, given = CONVENTIONS[request.task], request.convention
    others = (
        replace(given, **{name: not getattr(given, name) for name in changed})
        for changes in range(len(names) + 1)
        for changed in combinations(names, changes)
    )
    if (found := next(filter(passes, others), given)) != given:
        added = [option for option in found.options if option not in given.options]
        dropped = [option for option in given.options if option not in found.options]
        steps = (
            f"{verb} {' '.join(each)}"
            for verb, each in (("add", added), ("leave out", dropped))
            if each
        )
        message = (
            "It is right on all small cases under another convention. If the task was set"
            f" that way, {' and '.join(steps)}."
        )
        send("note", Observation("convention", message))
