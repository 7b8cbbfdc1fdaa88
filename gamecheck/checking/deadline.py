"""A time limit on Python code that may never return."""

import ctypes
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from ..errors import InputError

OUT_OF_TIME = "time ran out"
_TICK = 0.25


class OutOfTime(BaseException):
    """Not an Exception, so that neither a predicate nor Hypothesis mistakes it for a failure."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds
        self.may_interrupt = threading.Lock()

    @contextmanager
    def held_off(self) -> Iterator[None]:
        """For code that has its own time limit and must not be left half done, such as Z3's."""
        if time.monotonic() > self._end:
            raise OutOfTime
        with self.may_interrupt:
            yield


@contextmanager
def deadline(seconds: float) -> Iterator[Deadline]:
    """Raises OutOfTime inside the block once the time is up.

    A signal would do this only in the main thread, and not on Windows.
    """
    if seconds <= 0:
        raise OutOfTime
    target = ctypes.c_ulong(threading.get_ident())
    limit, finished, interrupted = Deadline(seconds), threading.Event(), threading.Event()

    def interrupt() -> None:
        wait = min(seconds, threading.TIMEOUT_MAX)
        while not finished.wait(wait):
            if limit.may_interrupt.acquire(blocking=False):
                interrupted.set()
                _raise_in(target, OutOfTime)
                limit.may_interrupt.release()
            wait = 0.5  # and again, in case a finaliser swallowed it

    report = sys.unraisablehook
    sys.unraisablehook = lambda lost: None if lost.exc_type is OutOfTime else report(lost)
    watcher = threading.Thread(target=interrupt, daemon=True)
    try:
        watcher.start()
        yield limit
    except Exception as error:
        # Code that is cut off midway, as Hypothesis may be, can fail while it clears up.
        if interrupted.is_set() and not isinstance(error, InputError):
            raise OutOfTime from None
        raise
    finally:
        finished.set()
        sys.unraisablehook = report
        if watcher.is_alive():
            watcher.join()


class CaseClock:
    """Ends a case that runs for longer than it was given, though the check has time left."""

    def __init__(self, limit: Deadline, error: type[BaseException]) -> None:
        self._lock, self._error = limit.may_interrupt, error
        self._target = ctypes.c_ulong(threading.get_ident())
        self._end, self._is_late = inf, False

    def start(self, seconds: float) -> None:
        self._end, self._is_late = time.monotonic() + seconds, False

    def stop(self) -> bool:
        """Whether the case was interrupted."""
        with self._lock:
            self._end = inf
        return self._is_late

    def watch(self, finished: threading.Event) -> None:
        while not finished.wait(_TICK):
            with self._lock:
                if time.monotonic() > self._end:
                    self._is_late = True
                    _raise_in(self._target, self._error)


@contextmanager
def case_clock(limit: Deadline, error: type[BaseException]) -> Iterator[CaseClock]:
    clock, finished = CaseClock(limit, error), threading.Event()
    watcher = threading.Thread(target=clock.watch, args=[finished], daemon=True)
    try:
        watcher.start()
        yield clock
    finally:
        finished.set()
        if watcher.is_alive():
            watcher.join()


def _raise_in(thread: ctypes.c_ulong, error: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(error))
