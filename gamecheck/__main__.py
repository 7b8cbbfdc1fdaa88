"""Starts the command, for `gamecheck` and for `python -m gamecheck`."""

import atexit
import gc
import signal
import sys


def main() -> None:
    # Imports make many objects and no garbage. Collecting would take a quarter of a short run.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        from .cli import run

        run()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


if __name__ == "__main__":
    main()
