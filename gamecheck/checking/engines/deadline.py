"""A time limit on Python code that may never return."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTime(BaseException):
    """Not an Exception, so that neither a predicate nor Hypothesis mistakes it for a failure."""


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Raises OutOfTime inside the block once the time is up.

    A signal would do this only in the main thread, and not on Windows.
    """
    target = ctypes.c_ulong(threading.get_ident())
    finished = threading.Event()

    def interrupt() -> None:
        wait = min(seconds, threading.TIMEOUT_MAX)
        while not finished.wait(wait):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(target, ctypes.py_object(OutOfTime))
            wait = 1  # and again, in case a finaliser swallowed it

    watcher = threading.Thread(target=interrupt, daemon=True)
    try:
        watcher.start()
        yield
    finally:
        finished.set()
        watcher.join()
