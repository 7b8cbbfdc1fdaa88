"""Limits on a child process: its memory, and the time of each call of a user's function."""

import mmap
import pickle
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

_COUNT = struct.Struct("<Q")
_SIZE = 1 << 20


def limit_memory(megabytes: int) -> bool:
    """Limits this process, on top of what it has already mapped. Says whether that is enforced.

    Windows has no such limit, and macOS cannot be relied on to enforce it.
    """
    if sys.platform == "linux":
        with suppress(ImportError, OSError, ValueError, OverflowError):
            import resource

            pages = int(Path("/proc/self/statm").read_bytes().split()[0])
            wanted = pages * resource.getpagesize() + megabytes * 2**20
            present = resource.getrlimit(resource.RLIMIT_AS)
            limit = min([wanted, *(each for each in present if each != resource.RLIM_INFINITY)])
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
            return True
    return False


class Calls:
    """Which call a child is in, and on what, in a file that outlives a crash or a kill.

    A message for each call would cost more than the call. The parent opens it first.
    """

    def __init__(self, scratch: Path) -> None:
        path = scratch / "calls"
        if not path.exists():  # Windows cannot resize a file that the parent has mapped
            path.write_bytes(bytes(_SIZE))
        with path.open("r+b") as file:
            self._shared = mmap.mmap(file.fileno(), _SIZE)
        self._seen, self._since = 0, time.monotonic()

    def close(self) -> None:
        self._shared.close()

    def announce(self, case: object) -> None:
        data = pickle.dumps(case)
        self._shared[_COUNT.size : _COUNT.size + len(data)] = data

    @property
    def announced(self) -> Any:
        """None before the first, or if the child was killed in the middle of writing it."""
        with suppress(Exception):
            return pickle.loads(self._shared[_COUNT.size :])
        return None

    @property
    def _entries_and_exits(self) -> int:
        return int(_COUNT.unpack_from(self._shared)[0])

    @contextmanager
    def timed(self) -> Iterator[None]:
        _COUNT.pack_into(self._shared, 0, self._entries_and_exits + 1)
        try:
            yield
        finally:
            _COUNT.pack_into(self._shared, 0, self._entries_and_exits + 1)

    @property
    def running(self) -> bool:
        return self._entries_and_exits % 2 == 1

    @property
    def in_the_first(self) -> bool:
        return self._entries_and_exits == 1

    def seconds_running(self) -> float:
        """Since this method first saw the present call, so ask often."""
        count = self._entries_and_exits
        if count != self._seen or count % 2 == 0:
            self._seen, self._since = count, time.monotonic()
            return 0
        return time.monotonic() - self._since
