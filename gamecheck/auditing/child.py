"""The process in which the audited function runs."""

import ast
import inspect
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from .._runtime.user_code import describe_exception, function_in, load_module
from ..checking.evidence import Status
from ..checking.runner import run_check
from ..checking.settings import Settings
from ..errors import InputError
from .channel import Channel
from .examiner import Examiner, OutOfResources, Printed
from .inputs import checks_for, small_cases
from .limits import limit_memory
from .mistakes import matching_mistake
from .request import Observation, Request
from .tasks import TASKS

_MOST_CONSTANTS = 12


def main(folder: Path) -> None:
    _end_with_the_parent()
    request, subject, only, paths = pickle.loads((folder / "request").read_bytes())
    sys.path += [path for path in paths if path not in sys.path]
    channel, printed = Channel(folder), Printed()
    channel.send("memory limited", limit_memory(request.memory_limit))
    if function := _load(subject, channel, printed):
        try:
            examiner = Examiner(TASKS[request.task], function, channel, printed)
            if only is None:
                _audit(request, examiner, _constants_near(function), channel)
            else:
                channel.send("right", examiner.judge(only) is True)
        except OutOfResources as exhausted:
            channel.send("exhausted", exhausted.observation)
    if printed.start.strip():
        message = f"It prints, but only what it returns is judged: {printed.start.strip()!r}"
        channel.send("note", Observation("print", message))
    channel.send("finished", None)
    os._exit(0)  # whatever threads the function has left running


def _load(
    subject: tuple[Path, str] | bytes, channel: Channel, printed: Printed
) -> Callable[..., Any] | None:
    with channel.in_users_code(), redirect_stdout(printed), redirect_stderr(printed):
        try:
            if isinstance(subject, bytes):
                function: Callable[..., Any] = pickle.loads(subject)
                return function
            module = load_module(subject[0])
        except BaseException as error:
            cause = describe_exception(error.__cause__ or error)
            if isinstance(error.__cause__, EOFError):
                cause += '. Put code that asks for input under `if __name__ == "__main__":`'
            channel.send("unloadable", Observation("load", f"It cannot be loaded: {cause}."))
            return None
    try:
        return function_in(module, *subject)
    except InputError as error:
        channel.send("missing", str(error).replace(str(subject[0]), subject[0].name))
        return None


def _audit(request: Request, examiner: Examiner, constants: list[int], channel: Channel) -> None:
    settings = Settings(request.effort, request.seed)
    checks = checks_for(request, examiner.judge, constants)
    channel.send("planned", len(checks))
    failed = False
    for check in checks:
        # Once it has failed, only the exhaustive searches can still find a smaller case.
        if failed and check.method not in ("enumeration", "symbolic"):
            break
        channel.send("started", (check.method, check.plan(settings)))
        evidence = run_check(check, settings)
        if found := evidence.finding.counterexample:
            channel.send("fault", (found.case, examiner.faults[found.case]))
            failed = True
        channel.send("evidence", evidence)
        if evidence.finding.result is Status.ERROR:
            return
    if any(fault.kind == "wrong-answer" for fault in examiner.faults.values()):
        answers = [(case, examiner.ask(case)) for case in small_cases(request)]
        usable = [pair for pair in answers if not isinstance(pair[1], Observation)]
        channel.send("mistake", matching_mistake(request.task, usable))


def _constants_near(function: Callable[..., Any]) -> list[int]:
    """A fault that needs one exact number usually has that number in its source."""
    with suppress(OSError, TypeError, SyntaxError, ValueError):
        source = ast.parse(Path(inspect.getfile(inspect.unwrap(function))).read_bytes())
        written = (node.value for node in ast.walk(source) if isinstance(node, ast.Constant))
        numbers = (int(n) for n in written if isinstance(n, int | float) and 2 < n < 1e100)
        return list(dict.fromkeys(numbers))[:_MOST_CONSTANTS]
    return []


def _end_with_the_parent() -> None:
    """The parent holds our standard input open. The function gets an empty one instead."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(lifeline, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
