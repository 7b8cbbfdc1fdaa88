"""Times whole processes, compares their answers, and judges a row against its targets."""

import os
import reprlib
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

LAUNCHER = Path(__file__).with_name("launcher.py")
FAILING = ("differs", "failed", "missed")


class Skip(Exception):
    """The row cannot run on this machine."""


class Failure(Exception):
    """A process ended badly, or its answer could not be read."""


@dataclass(frozen=True)
class Finished:
    """`folder` was the process's working folder, and lasts while its answer is read."""

    output: str
    status: int
    folder: Path


@dataclass(frozen=True)
class Side:
    """`read` gives the answer as named facts. A long command warms up with a shorter one."""

    command: list[str]
    read: Callable[[Finished], dict] = lambda _: {}
    statuses: tuple[int, ...] = (0,)
    warm_up: "Side | None" = None


@dataclass(frozen=True)
class Comparison:
    """Our answer must hold every fact that is `known`, and every fact in the peer's answer."""

    ours: Side
    peer: Side | None = None
    known: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Row:
    """Targets are the greatest allowed ratios of ours to the peer's. A long row runs once."""

    name: str
    work: str
    beside: str
    prepare: Callable[[], Comparison]
    time_target: float | None = None
    memory_target: float | None = None
    long: bool = False


@dataclass
class Figures:
    seconds: list[float] = field(default_factory=list)
    peak_bytes: int | None = None

    @property
    def median(self):
        return statistics.median(self.seconds)


@dataclass(frozen=True)
class Result:
    row: Row
    verdict: str
    note: str = ""
    ours: Figures | None = None
    peer: Figures | None = None


def ratios(ours, peer):
    """Of time and of memory. None where one side has no figure."""
    if not (ours and peer):
        return None, None
    return ours.median / peer.median, ours.peak_bytes and ours.peak_bytes / peer.peak_bytes


def run_once(side, figures):
    """In an empty folder with an empty cache, so that no run gains from an earlier one."""
    with tempfile.TemporaryDirectory(prefix="gamecheck-run-") as name:
        folder = Path(name)
        output, errors, measured = folder / "output", folder / "errors", folder / "measured"
        with output.open("wb") as out, errors.open("wb") as err:
            subprocess.run(
                [sys.executable, "-I", "-S", LAUNCHER, measured, *side.command],
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                cwd=folder,
                env={**os.environ, "GAMECHECK_CACHE": str(folder / "cache")},
            )
        shown = shlex.join([Path(side.command[0]).name, *side.command[1:]])
        printed = output.read_text(encoding="utf-8", errors="replace")
        complaint = errors.read_text(encoding="utf-8", errors="replace").strip() or printed[-1000:]
        last_words = " ".join(complaint[-200:].split())
        if not measured.exists():
            raise Failure(f"`{shown}` did not run: {last_words}")
        seconds, peak, status = measured.read_text(encoding="ascii").split()
        if int(status) not in side.statuses:
            raise Failure(f"`{shown}` ended with status {status}: {last_words}")
        figures.seconds.append(float(seconds))
        figures.peak_bytes = max(figures.peak_bytes or 0, int(peak)) or None
        try:
            return side.read(Finished(printed, int(status), folder))
        except (LookupError, OSError, TypeError, ValueError) as error:
            raise Failure(f"the answer of `{shown}` could not be read: {error!r}") from error


def run_row(row, repeat, *, judged=True):
    """Alternates the two sides, and compares the answers of every round."""
    try:
        comparison = row.prepare()
        for side in (comparison.ours, comparison.peer):
            if side and (warm_up := side.warm_up or (not row.long and side)):
                run_once(warm_up, Figures())
        ours, peer = Figures(), comparison.peer and Figures()
        compared = bool(comparison.known)
        for _ in range(1 if row.long else repeat):
            answer = run_once(comparison.ours, ours)
            theirs = run_once(comparison.peer, peer) if comparison.peer else {}
            compared |= bool(theirs)
            for source, facts in (("the peer has", theirs), ("expected", comparison.known)):
                if found := difference({name: answer.get(name) for name in facts}, facts):
                    where, mine, other = found
                    note = f"{where}: we have {reprlib.repr(mine)}, {source} {reprlib.repr(other)}"
                    return Result(row, "differs", note, ours, peer)
    except Skip as reason:
        return Result(row, "skipped", str(reason))
    except Failure as reason:
        return Result(row, "failed", str(reason))
    if judged and (row.time_target or row.memory_target):
        return Result(row, *judge(row, ours, peer), ours, peer)
    return Result(row, "right" if compared else "timed", "", ours, peer)


def difference(mine, other, where=()):
    """The first place where two answers differ, with what each has there."""
    if mine == other:
        return None
    if isinstance(mine, dict) and isinstance(other, dict):
        for key in {**mine, **other}:
            if found := difference(mine.get(key), other.get(key), (*where, key)):
                return found
    if isinstance(mine, list) and isinstance(other, list) and len(mine) == len(other):
        index = next(i for i in range(len(mine)) if mine[i] != other[i])
        return difference(mine[index], other[index], (*where, index))
    return "/".join(map(str, where)), mine, other


def judge(row, ours, peer):
    time, memory = ratios(ours, peer)
    goals = (("time", time, row.time_target), ("memory", memory, row.memory_target))
    if missed := [name for name, ratio, target in goals if target and ratio and ratio > target]:
        return "missed", f"the target for {' and '.join(missed)} is missed"
    if row.memory_target and memory is None:
        return "undecided", "the time is met, but memory is not measured on this system"
    return "met", ""


def exit_status(results):
    verdicts = {result.verdict for result in results}
    if verdicts.intersection(FAILING):
        return 1
    return 3 if verdicts & {"skipped", "undecided"} else 0
