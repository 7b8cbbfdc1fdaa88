"""Where tasks run: on this machine, or on a Dask cluster."""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from ...errors import InputError
from ...extras import require
from .processes import end_run

_CONNECT_SECONDS = 10
_SECONDS_BETWEEN_COUNTS = 2


@dataclass(frozen=True)
class Workers:
    """`slots` says how many tasks can run at once just now. `run` names their processes."""

    executor: Executor
    slots: Callable[[], int]
    run: str
    remote: bool = False


def workers_for(jobs: int | None, scheduler: str | None = None) -> AbstractContextManager[Workers]:
    return _on_cluster(scheduler, jobs) if scheduler else _on_this_machine(jobs or usable_cores())


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _on_this_machine(jobs: int) -> Iterator[Workers]:
    run = uuid4().hex
    with ThreadPoolExecutor(jobs) as executor:
        try:
            yield Workers(executor, lambda: jobs, run)
        finally:
            end_run(run)


@contextmanager
def _on_cluster(address: str, jobs: int | None) -> Iterator[Workers]:
    require("cluster", "--scheduler")
    from distributed import Client

    # Dask logs tracebacks for a lost worker or scheduler. The report says what that cost.
    for name in ("distributed", "tornado", "asyncio", "concurrent.futures"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    connect: Any = Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"--scheduler {address}: no Dask scheduler answers: {error}") from None
    run = uuid4().hex
    try:
        yield Workers(client.get_executor(pure=False), _slot_counter(client, jobs), run, True)
    finally:
        with suppress(Exception):
            client.run(end_run, run, on_error="ignore", callback_timeout=_CONNECT_SECONDS)
        with suppress(Exception):
            client.close(timeout=2)


def _slot_counter(client: Any, most: int | None) -> Callable[[], int]:
    """Workers come and go during a run."""
    slots, counted = 0, -float("inf")

    def count() -> int:
        nonlocal slots, counted
        if time.monotonic() - counted > _SECONDS_BETWEEN_COUNTS:
            slots, counted = 0, time.monotonic()
            with suppress(Exception):
                slots = sum(client.nthreads(callback_timeout=_CONNECT_SECONDS).values())
        return min(slots, most or slots)

    return count
