"""Where tasks run: on this machine, or on a Dask cluster."""

import logging
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from ..._runtime.children import usable_cores
from ..._runtime.extras import require
from ...errors import InputError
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
    if scheduler is None:
        return _on_this_machine(jobs or usable_cores())
    if not scheduler.strip():
        raise InputError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    return _on_cluster(scheduler, jobs)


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
    client, run = _connect(address), uuid4().hex
    try:
        _require_same_pythons(client)
        _require_gamecheck_on_workers(client)
        yield Workers(client.get_executor(pure=False), _slot_counter(client, jobs), run, True)
    finally:
        with suppress(Exception):
            if _is_connected(client):
                client.run(end_run, run, on_error="ignore", callback_timeout=_CONNECT_SECONDS)
        with suppress(Exception):
            client.close(timeout=2)


def _connect(address: str) -> Any:
    require("cluster", "--scheduler")
    from distributed import Client
    from distributed.versions import VersionMismatchWarning

    warnings.simplefilter("ignore", VersionMismatchWarning)  # what matters is refused

    # Dask logs tracebacks for a lost worker or scheduler. The report says what that cost.
    for name in ("distributed", "tornado", "asyncio", "concurrent.futures"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    # In two steps, as a client that fails to start and is not closed hangs when Python exits.
    client: Any = Client.__new__(Client)
    try:
        client.__init__(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        with suppress(Exception):
            client.close(timeout=2)
        raise InputError(f"--scheduler {address}: no Dask scheduler answers: {error}") from None
    return client


def _is_connected(client: Any) -> bool:
    """While it looks for a lost scheduler, every request waits for its time-out."""
    return bool(client.status == "running")


def require_same_python(who: str, version: str) -> None:
    """Pickled code runs only on the minor version that pickled it."""
    theirs, ours = ".".join(version.split(".")[:2]), "{}.{}".format(*sys.version_info)
    if theirs != ours:
        raise InputError(
            f"{who} of the cluster runs Python {theirs}, and this is Python {ours}."
            " Use the same version everywhere."
        )


def _require_same_pythons(client: Any) -> None:
    """Asked without pickling anything."""
    machines = {}
    with suppress(Exception):
        versions = client.get_versions()
        machines = {f"the worker at {at}": each for at, each in versions["workers"].items()}
        machines["the scheduler"] = versions["scheduler"]
    for who, found in machines.items():
        require_same_python(who, found["host"]["python"])


def _require_gamecheck_on_workers(client: Any) -> None:
    """Dask shuts down a worker that cannot unpickle a task, so first end a run that never was."""
    answers = {}
    with suppress(Exception):
        answers = client.run(end_run, "", on_error="return", callback_timeout=_CONNECT_SECONDS)
    for worker, answer in answers.items():
        # An ImportError arrives as a bare Exception. An OSError means only that the worker left.
        if isinstance(answer, Exception) and not isinstance(answer, OSError):
            raise InputError(f"the cluster's worker at {worker} cannot import gamecheck: {answer}")


def _slot_counter(client: Any, most: int | None) -> Callable[[], int]:
    """Workers come and go during a run."""
    slots, counted = 0, -float("inf")

    def count() -> int:
        nonlocal slots, counted
        if time.monotonic() - counted > _SECONDS_BETWEEN_COUNTS:
            slots, counted = 0, time.monotonic()
            with suppress(Exception):
                if _is_connected(client):
                    slots = sum(client.nthreads(callback_timeout=_CONNECT_SECONDS).values())
        return min(slots, most or slots)

    return count
