"""Child processes: how one starts, exchanges messages with its parent, and ends.

They are subprocesses because Dask's workers are daemons, to which `multiprocessing` denies
children, and because `multiprocessing` would run the user's main script again.
"""

import gc
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import IO, Any, NoReturn

_START = f"import sys; sys.path[:0] = sys.argv[1:-2]; from {__name__} import _serve; _serve()"
_GREETING = b"gamecheck is listening\n"


class Link:
    """One end of the line between a parent and its child. Both may use the folder `scratch`."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes], scratch: Path) -> None:
        self.scratch, self._outgoing = scratch, outgoing
        self._inbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._write(_GREETING)
        threading.Thread(target=self._listen, args=(incoming,), daemon=True).start()

    def send(self, message: object, /) -> None:
        """If the other end has gone, `receive` will say so."""
        # Twice, so that a message that cannot be read does not garble the next.
        self._write(pickle.dumps(pickle.dumps(message)))

    def receive(self, seconds: float | None = None) -> Any:
        """Raises queue.Empty after `seconds`, and EOFError after the other end's last message."""
        if (data := self._inbox.get(timeout=seconds)) is None:
            self._inbox.put(None)
            raise EOFError
        return pickle.loads(data)

    def _write(self, data: bytes) -> None:
        with suppress(OSError, ValueError):
            self._outgoing.write(data)
            self._outgoing.flush()

    def _listen(self, incoming: IO[bytes]) -> None:
        try:
            with incoming, suppress(EOFError, OSError, pickle.UnpicklingError):
                # Whatever comes first was printed as Python started.
                any(line.endswith(_GREETING) for line in incoming)
                while True:
                    self._inbox.put(pickle.load(incoming))
        finally:
            self._hang_up()

    def _hang_up(self) -> None:
        self._inbox.put(None)


class Child(Link):
    """Runs `main(parent)` of the named module, with this process's `sys.path`.

    It prints to our standard error. One that is `discreet` prints nothing, writes no bytecode, and
    works in an empty folder. It never hears Ctrl-C: the parent answers that by closing it.
    """

    def __init__(self, module: str, *, discreet: bool = False) -> None:
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        (empty := Path(self._folder.name, "work")).mkdir()
        python = [sys.executable, *["-B"] * discreet, "-P", "-c", _START]
        self._process = subprocess.Popen(
            [*python, *map(os.path.abspath, sys.path), module, self._folder.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if discreet else None,
            cwd=empty if discreet else None,
            env=os.environ | {"PYTHONHASHSEED": "0"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdout is not None
        assert self._process.stdin is not None
        super().__init__(self._process.stdout, self._process.stdin, Path(self._folder.name))

    def kill(self) -> int:
        """Ends it and its descendants, and gives its exit status. Its messages stay readable."""
        if self._process.returncode is None:
            _kill_group(self._process.pid)
            self._process.kill()
        return self._process.wait()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self._outgoing.close()
        self._folder.cleanup()


class _Parent(Link):
    def _hang_up(self) -> NoReturn:
        """However busy this process is. A parent that was killed cannot tidy up."""
        shutil.rmtree(self.scratch, ignore_errors=True)
        _kill_group(os.getpid())
        os._exit(1)


def _kill_group(leader: int) -> None:
    if sys.platform != "win32" and hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _serve() -> NoReturn:
    """The pipes move aside, so that the user's code finds no input and can print freely."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing, nothing = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    if sys.platform != "win32":
        # A fork that held the pipe open would hide this process's death from the parent.
        os.register_at_fork(after_in_child=lambda: os.dup2(nothing, outgoing))
    # Cases are many and short-lived, and each collection would walk through the loaded libraries.
    gc.set_threshold(50_000)
    *_, module, scratch = sys.argv
    del sys.argv[1:]
    parent = _Parent(os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb"), Path(scratch))
    try:
        import_module(module).main(parent)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    parent._hang_up()


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
