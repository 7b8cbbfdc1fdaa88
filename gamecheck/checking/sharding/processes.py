"""The worker processes behind an executor's threads, here or on a Dask worker.

Z3 is not thread-safe, a long-lived Dask worker would hold a user's old modules, and a crash should
cost one shard. So every task runs in a process that belongs to its run.
"""

import threading
from collections import defaultdict

from ..._runtime.children import Child

_ATTEMPTS = 2

_lock = threading.Lock()
_is_idle: defaultdict[str, dict[Child, bool]] = defaultdict(dict)
"""The processes of each run."""
_ended: set[str] = set()


def run_task(run: str, briefing: bytes, task: bytes) -> bytes | None:
    """The pickled outcome. None if the run has ended, or if a fresh process died of it too."""
    for attempt in range(_ATTEMPTS):
        with _lock:
            if run in _ended:
                return None
            is_idle = _is_idle[run]
            briefed = None if attempt else next(filter(is_idle.get, is_idle), None)
            child = briefed or Child(f"{__package__}.child")
            is_idle[child] = False
        if not briefed:
            child.send(briefing)
        child.send(task)
        try:
            reply: bytes = child.receive()
        except EOFError:
            with _lock:
                del is_idle[child]
                child.close()
        else:
            is_idle[child] = True
            return reply
    return None


def end_run(run: str) -> None:
    with _lock:
        _ended.add(run)
        for child in _is_idle.pop(run, {}):
            child.close()
