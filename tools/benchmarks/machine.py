"""The hardware and the versions that the figures belong to."""

import os
import platform
import re
import subprocess
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from supplies import CHECKOUT

PACKAGES = ("gamecheck", "numba", "numpy", "z3-solver", "sympy", "hypothesis")
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def _found_in(path, pattern):
    with suppress(OSError):
        if found := re.search(pattern, Path(path).read_text(encoding="utf-8")):
            return found[1]
    return None


def _output(*command):
    with suppress(OSError, subprocess.CalledProcessError):
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
    return None


def total_memory():
    if not hasattr(os, "sysconf"):
        return None
    limits = [int(limit) for path in CONTAINER_LIMITS if (limit := _found_in(path, r"(\d+)"))]
    return min([os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), *limits])


def free_memory():
    """Taken to be half of all memory where the system does not say."""
    total = total_memory()
    available = _found_in("/proc/meminfo", r"MemAvailable:\s*(\d+) kB")
    return total and (min(total, int(available) * 1024) if available else total // 2)


def hardware():
    processor = (
        _found_in("/proc/cpuinfo", r"model name\s*: (.*)")
        or _output("sysctl", "-n", "machdep.cpu.brand_string")
        or platform.machine()
    )
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = total_memory()
    return {
        "processor": processor,
        "cores": cores,
        "memory": f"{memory / 1e9:.1f} GB" if memory else "unknown",
        "system": f"{platform.system()} {platform.machine()}",
        "load at the start": f"{os.getloadavg()[0]:.2f}"
        if hasattr(os, "getloadavg")
        else "unknown",
    }


def versions():
    found = {"Python": platform.python_version()}
    for package in PACKAGES:
        try:
            found[package] = version(package)
        except PackageNotFoundError:
            found[package] = "not installed"
    if commit := _output("git", "-C", CHECKOUT, "describe", "--always", "--dirty"):
        found["commit"] = commit
    return found
