"""Refuses work that the memory cannot hold, before it starts."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..games.impartial import LimitError

_TOO_LITTLE_TO_ASK = 100_000_000
_MEMBERSHIP, _GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")

# By the controller's name: the limit, the use, and the part of that which is only cached files.
# See the Linux kernel's admin guide, cgroup-v2.rst and cgroup-v1/memory.rst.
_ACCOUNTS = {
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}


def require_memory(needed: int, purpose: str) -> None:
    if needed >= _TOO_LITTLE_TO_ASK and needed > (free := free_memory()):
        raise LimitError(
            f"{purpose} needs {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free"
        )


def free_memory() -> int:
    """psutil sees the whole machine, even from inside a container."""
    from psutil import virtual_memory

    return max(0, min([int(virtual_memory().available), *_room_in_control_groups()]))


def _room_in_control_groups() -> Iterator[int]:
    with suppress(OSError, ValueError):
        for line in _MEMBERSHIP.read_text(encoding="utf-8").splitlines():
            _, controller, path = line.split(":", 2)
            if controller in _ACCOUNTS:
                own = PurePosixPath(path.lstrip("/"))
                for group in (own, *own.parents):
                    with suppress(OSError, ValueError, KeyError):  # no such group, or no limit
                        yield _room_in(_GROUPS / controller / group, *_ACCOUNTS[controller])


def _room_in(group: Path, limit: str, use: str, cached: str) -> int:
    counts = dict(map(bytes.split, (group / "memory.stat").read_bytes().splitlines()))
    held = int((group / use).read_bytes()) - int(counts[cached.encode()])
    return int((group / limit).read_bytes()) - held
