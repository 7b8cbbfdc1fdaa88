"""The memory limit of an audit. Not every system can enforce it."""

import sys
from contextlib import suppress
from pathlib import Path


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
