"""Runs an inner loop in chunks: as it is written, or compiled by numba where that repays.

A kernel is one self-contained function of integers and `array`s. Its first argument is how many
steps it may take before it returns, and its first result is how many it took.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import cast

from .._runtime.extras import install_line, is_installed

Kernel = Callable[..., tuple[int, ...]]

_PLAIN_CHUNK, _COMPILED_CHUNK = 500_000, 50_000_000
# Uncompiled, this many steps take about as long as loading numba does.
_STEPS_THAT_REPAY = 4_000_000
_STEPS_OF_A_LONG_JOB = 30_000_000


@dataclass(frozen=True)
class Pace:
    """How a kernel is run. What is None follows from the size of the job."""

    compiled: bool | None = None
    chunk: int | None = None


AUTOMATIC = Pace()


class Runner:
    """One job's calls of a kernel. A job of unknown size is compiled once it has proved long."""

    def __init__(self, kernel: Kernel, pace: Pace, expected_steps: int = 0) -> None:
        self.steps = 0
        self.is_compiled = False
        self._kernel = kernel
        self._pace = pace
        self._expected_steps = expected_steps

    def run_chunk(self, *arguments: object) -> list[int]:
        kernel = self._chosen_kernel()
        self.is_compiled = kernel is not self._kernel
        chunk = self._pace.chunk or (_COMPILED_CHUNK if self.is_compiled else _PLAIN_CHUNK)
        steps, *results = kernel(chunk, *arguments)
        self.steps += steps
        return results

    def _chosen_kernel(self) -> Kernel:
        if self._pace.compiled is not None:
            return compiled(self._kernel) if self._pace.compiled else self._kernel
        steps = max(self.steps, self._expected_steps)
        if steps < _STEPS_THAT_REPAY:
            return self._kernel
        if can_compile():
            return compiled(self._kernel)
        if steps >= _STEPS_OF_A_LONG_JOB:
            _recommend_the_extra()
        return self._kernel


@cache
def can_compile() -> bool:
    """Imports numba, because one that is installed may refuse this NumPy, or be turned off."""
    if not is_installed("fast"):
        return False
    try:
        from numba import config
    except ImportError as cause:
        print(f"numba does not load, so nothing is compiled: {cause}", file=sys.stderr)
        return False
    return not vars(config)["DISABLE_JIT"]


@cache
def compiled(kernel: Kernel) -> Kernel:
    """Never the kernel itself, so that a check of compiled code cannot pass on the source."""
    if not can_compile():
        raise RuntimeError("numba is missing, broken or turned off, so nothing can be compiled")
    from numba import njit

    try:
        return cast(Kernel, njit(cache=True)(kernel))
    except RuntimeError:  # neither the install folder nor the user's cache can be written
        return cast(Kernel, njit(kernel))


@cache
def _recommend_the_extra() -> None:
    print(
        f"This is a long job, and far faster with the `fast` extra. Run: {install_line('fast')}",
        file=sys.stderr,
        flush=True,
    )
