"""The process in which the audited function runs."""

import ast
import inspect
import pickle
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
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
from .request import Observation, Request
from .tasks import TASKS

_MOST_CONSTANTS = 12
Send = Callable[[str, object], None]


def main(parent: Link) -> None:
    def send(kind: str, content: object) -> None:
        parent.send((kind, content))

    request, subject, only = parent.receive()
    calls, printed = Calls(parent.scratch), Printed()
    send("memory limited", limit_memory(request.memory_limit))
    if function := _load(subject, calls, printed, send):
        try:
            examiner = Examiner(TASKS[request.task], function, calls, printed)
            if only is None:
                _audit(request, examiner, _constants_near(function), send)
            else:
                send("right", examiner.judge(only) is True)
        except OutOfResources as exhausted:
            send("exhausted", exhausted.args[0])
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


def _audit(request: Request, examiner: Examiner, constants: list[int], send: Send) -> None:
    settings = Settings(request.effort, request.seed)
    checks = checks_for(request, examiner.judge, constants)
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
    if any(fault.kind == "wrong-answer" for fault in examiner.faults.values()):
        answers = [(case, examiner.ask(case)) for case in small_cases(request)]
        usable = [pair for pair in answers if not isinstance(pair[1], Observation)]
        send("mistake", matching_mistake(request.task, usable))


def _constants_near(function: Callable[..., Any]) -> list[int]:
    """A fault that needs one exact number usually has that number in its source."""
    with suppress(OSError, TypeError, SyntaxError, ValueError):
        source = ast.parse(Path(inspect.getfile(inspect.unwrap(function))).read_bytes())
        written = (node.value for node in ast.walk(source) if isinstance(node, ast.Constant))
        numbers = (int(n) for n in written if isinstance(n, int | float) and 2 < n < 1e100)
        return list(dict.fromkeys(numbers))[:_MOST_CONSTANTS]
    return []
