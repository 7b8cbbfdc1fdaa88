"""Runs a command, and writes its seconds, peak bytes and exit status to a file.

A child's peak memory starts from the size of the process that started it. So the benchmarks start
each command from here, a fresh interpreter that imports next to nothing.

Usage: python -I -S launcher.py FILE PROGRAM [ARGUMENT…]
"""

import os
import sys
import time


def run(command):
    start = time.perf_counter()
    if not hasattr(os, "wait4"):
        import subprocess

        status = subprocess.call(command)
        return time.perf_counter() - start, 0, status
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * unit, os.waitstatus_to_exitcode(status)


if __name__ == "__main__":
    figures = run(sys.argv[2:])
    with open(sys.argv[1], "w", encoding="ascii") as file:  # noqa: PTH123
        print(*figures, file=file)
