"""Claims whose checks a test can hold up, crash or watch, through files in the folder GATES."""

import os
import time
from pathlib import Path

from gamecheck import claim
from gamecheck.checking.domains import NATURALS, Several

GATES = os.environ["GATES"]


class Numbers(Several):
    """0 to 39, in shards of ten."""

    places_per_shard = 10
    worth_sampling = False

    def __init__(self):
        super().__init__({"n": NATURALS}, up_to=39)
        self.grows = False

    def at(self, effort):
        return self

    def layouts(self, longest):
        return None


# The log lies where gamecheck keeps its own files, so it does not count as one that a claim reads.
LOG = os.open(Path(GATES, ".gamecheck", "log"), os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def passes_the_gates(n):
    os.write(LOG, f"{n} {os.getpid()} {os.getppid()}\n".encode())
    if n == 25:
        while Path(GATES, "hold").exists():
            time.sleep(0.02)
        if Path(GATES, "crash-once").exists():
            Path(GATES, "crash-once").unlink()
            os._exit(1)
        if Path(GATES, "crash").exists():
            os._exit(1)
    return True


@claim(over=Numbers())
def holds(n):
    """No number fails."""
    return passes_the_gates(n)


@claim(over=Numbers(), expected="fails")
def fails_late(n):
    """No number is above 32."""
    return n <= 32
