"""Runs an audit in a child process, and ends it if one call of the function takes too long."""

from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty
from threading import Event
from typing import Any

from .._runtime.children import Child
from .._runtime.limits import Calls
from .._runtime.progress import Progress
from .request import Observation, Request

_POLL_SECONDS = 0.02
_EXTRA_SECONDS_TO_LOAD = 5


@dataclass(frozen=True)
class Transcript:
    """What the child `sent`, by kind. `ending` says how it was cut short, if it was."""

    sent: defaultdict[str, list[Any]]
    ending: Observation | None
    last_case: Any
    in_users_code: bool


def run_child(
    request: Request,
    subject: tuple[Path, str] | bytes,
    only: object = None,
    *,
    stop: Event | None = None,
    progress: Progress | None = None,
) -> Transcript:
    """The whole audit, or a call on `only` one case."""
    sent: defaultdict[str, list[Any]] = defaultdict(list)
    overdue = None
    with (
        closing(Child(f"{__package__}.child", discreet=True)) as child,
        closing(Calls(child.scratch)) as calls,
    ):
        child.send((request, subject, only))
        with suppress(EOFError):
            while not sent["finished"] and not (stop and stop.is_set()):
                with suppress(Empty):
                    kind, content = child.receive(_POLL_SECONDS)
                    sent[kind].append(content)
                if progress and (started := sent["started"]):
                    progress(len(started) - 1, sent["planned"][0], started[-1][0])
                allowed = request.time_limit + _EXTRA_SECONDS_TO_LOAD * calls.in_the_first
                if not overdue and calls.seconds_running() > allowed:
                    overdue = Observation("time", f"It was still running after {allowed:g} s.")
                    child.kill()
        died = Observation("crash", f"It ended the process, with status {child.kill()}.")
        if sent["finished"]:
            return Transcript(sent, next(iter(sent["exhausted"]), None), calls.announced, True)
        return Transcript(sent, overdue or died, calls.announced, calls.running)
