"""The worker processes behind an executor's threads, here or on a Dask worker.

Z3 is not thread-safe, a long-lived Dask worker would hold a user's old modules, and a crash should
cost one shard. So every task runs in a process that belongs to its run. They are subprocesses
because Dask's workers are daemons, to which `multiprocessing` denies children.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import defaultdict
from contextlib import suppress
from tempfile import TemporaryDirectory

from ..._runtime.children import kill

_ATTEMPTS = 2


class _Process:
    def __init__(self, briefing: bytes) -> None:
        self.busy = True
        self._unsent = [briefing]
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        environment = {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        # A group of its own keeps Ctrl-C for the parent, which answers it by ending this one.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.child", self._scratch.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | environment,
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def ask(self, task: bytes) -> bytes | None:
        """None if the process died."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        try:
            for message in (*self._unsent, task):
                pickle.dump(message, requests)
            self._unsent.clear()
            requests.flush()
            reply: bytes = pickle.load(replies)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            return None
        return reply

    def end(self) -> None:
        kill(self._process)
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
        self._scratch.cleanup()


_lock = threading.Lock()
_processes: defaultdict[str, list[_Process]] = defaultdict(list)
_ended: set[str] = set()


def run_task(run: str, briefing: bytes, task: bytes) -> bytes | None:
    """The pickled outcome. None if the run has ended, or if a fresh process died of it too."""
    for attempt in range(_ATTEMPTS):
        with _lock:
            if run in _ended:
                return None
            process = next((each for each in _processes[run] if not each.busy), None)
            if process is None or attempt:
                _processes[run].append(process := _Process(briefing))
            process.busy = True
        if (reply := process.ask(task)) is not None:
            process.busy = False
            return reply
        with _lock:
            if run not in _ended:
                _processes[run].remove(process)
                process.end()
    return None


def end_run(run: str) -> None:
    with _lock:
        _ended.add(run)
        for process in _processes.pop(run, []):
            process.end()
