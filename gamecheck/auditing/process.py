"""Starts the child process, and ends it if one call of the function takes too long."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from .._runtime.children import kill
from .._runtime.progress import Progress
from .channel import Channel
from .request import Observation, Request

_POLL_SECONDS = 0.02
_EXTRA_SECONDS_TO_LOAD = 5


@dataclass(frozen=True)
class Transcript:
    """`ending` says how the child was cut short, if it was, and `last_case` on which input."""

    messages: list[tuple[str, Any]]
    ending: Observation | None
    last_case: Any
    in_users_code: bool

    def all(self, kind: str) -> list[Any]:
        return [content for sent, content in self.messages if sent == kind]


def run_child(
    request: Request,
    subject: tuple[Path, str] | bytes,
    only: object = None,
    *,
    stop: Event | None = None,
    progress: Progress | None = None,
) -> Transcript:
    """The whole audit, or a call on `only` one case."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        paths = [str(Path(path).absolute()) for path in sys.path]
        (folder / "request").write_bytes(pickle.dumps((request, subject, only, paths)))
        (folder / "work").mkdir()
        with closing(Channel(folder)) as channel:
            watch = partial(_report, channel, progress) if progress else lambda: None
            ending: Observation | None
            ending = _supervise(folder, channel, request.time_limit, stop or Event(), watch)
            messages = channel.received()
            if ("finished", None) in messages:
                ending = next((sent for kind, sent in messages if kind == "exhausted"), None)
            in_users_code = channel.running_call is not None or ("finished", None) in messages
            return Transcript(messages, ending, channel.announced, in_users_code)


def _report(channel: Channel, progress: Progress) -> None:
    received = channel.received()
    started = [content for kind, content in received if kind == "started"]
    if started:
        progress(len(started) - 1, dict(received)["planned"], started[-1][0])


def _supervise(
    folder: Path, channel: Channel, seconds: float, stop: Event, watch: Callable[[], None]
) -> Observation:
    with subprocess.Popen(
        [sys.executable, "-B", "-m", f"{__package__}.child", str(folder)],
        cwd=folder / "work",
        env={**os.environ, "PYTHONHASHSEED": "0"},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as child:
        try:
            call, since = None, time.monotonic()
            while child.poll() is None and not stop.wait(_POLL_SECONDS):
                if (current := channel.running_call) != call or current is None:
                    call, since = current, time.monotonic()
                watch()
                allowed = seconds + _EXTRA_SECONDS_TO_LOAD * (call == 1)
                if time.monotonic() - since > allowed:
                    return Observation("time", f"It was still running after {allowed:g} s.")
            return Observation("crash", f"It ended the process, with status {child.returncode}.")
        finally:
            kill(child)
