"""Calls the audited function on one case, and says what it did."""

import io
import reprlib
from collections.abc import Callable, Iterable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from .._runtime.limits import Calls
from .._runtime.user_code import describe_exception
from ..checking.answers import Answer, Fails, suppose
from ..checking.deadline import OutOfTime
from ..checking.symbolic.unknowns import Unknown
from ..checking.watching.meter import TooCostly
from ..games import Game
from .request import Observation
from .tasks import Task, WrongType

_SHORT = reprlib.Repr()
_SHORT.maxtuple = _SHORT.maxlist = _SHORT.maxset = 40
_SHORT.maxother = _SHORT.maxstring = _SHORT.maxlong = 100


class OutOfResources(BaseException):
    """The function ran out of memory or stack, which on a large case is no wrong answer.

    Its argument is the Observation.
    """


class Printed(io.TextIOBase):
    """Keeps only the start of what is printed, however much that is."""

    start = ""

    def write(self, text: str) -> int:
        self.start += text[: max(0, 80 - len(self.start))]
        return len(text)


class Examiner:
    def __init__(
        self, task: Task, function: Callable[..., Any], calls: Calls, printed: Printed
    ) -> None:
        self._task, self._function, self._calls, self._printed = task, function, calls, printed
        # A function that is wrong only sometimes must not get a second chance at the replay.
        self.faults: dict[object, Observation] = {}

    def judge(self, case: Any) -> Answer:
        suppose(self._task.has_an_answer(case), "a move to make")
        if isinstance(case, Game) and type(next(iter(case.leaves.values()))[0]) is Unknown:
            try:
                return self._fault(case) is None
            except OutOfResources:
                return False
        fault = self.faults.get(case) if self.faults else None
        if fault is None:
            self._calls.announce(case)
            if (fault := self._fault(case)) is None:
                return True
            self.faults[case] = fault
        return Fails(fault.message)

    def passes(self, cases: Iterable[Any]) -> bool:
        return not any(map(self._fault, filter(self._task.has_an_answer, cases)))

    def _fault(self, case: Any) -> Observation | None:
        answer = self.ask(case)
        if isinstance(answer, Observation):
            return answer
        if self._task.accepts(answer, case):
            return None
        return Observation("wrong-answer", "The answer is wrong.", _shown(answer))

    def ask(self, case: Any) -> Any:
        """The answer in its standard form, or an Observation if there is none to judge."""
        argument = self._task.argument_for(case)
        with (
            self._calls.timed(),
            redirect_stdout(self._printed),
            redirect_stderr(self._printed),
        ):
            try:
                returned = self._function(argument)
                answer = self._task.read(returned)
                unchanged = argument == self._task.argument_for(case)
            except WrongType:
                return self._wrong_type(returned)
            except (OutOfTime, TooCostly):
                raise
            except SystemExit as error:
                return Observation(
                    "exit", f"It tried to end the program: {describe_exception(error)}."
                )
            except MemoryError:
                raise OutOfResources(Observation("memory", "It ran out of memory.")) from None
            except RecursionError as error:
                raise OutOfResources(
                    Observation("crash", f"It raised {describe_exception(error)}.")
                ) from None
            except BaseException as error:
                return Observation("crash", f"It raised {describe_exception(error)[:400]}.")
        if unchanged:
            return answer
        message = "It changed the tree that it was given. Work on a copy."
        return Observation("changed-argument", message, _shown(answer))

    def _wrong_type(self, returned: object) -> Observation:
        message = f"It must return {self._task.returns}, not this {type(returned).__name__}."
        if returned is None:
            message = (
                f"It gave None, not {self._task.returns}. Is a `return` missing, or is a starting"
                " value never replaced?"
            )
        return Observation("wrong-type", message, _shown(returned))


def _shown(answer: object) -> str:
    try:
        return _SHORT.repr(answer)
    except ValueError:
        return "(too long to print)"
