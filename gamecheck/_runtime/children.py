"""Ends a child process."""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def kill(child: subprocess.Popen[bytes]) -> None:
    """With the processes that it has started, where the system has process groups."""
    if sys.platform != "win32" and hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
