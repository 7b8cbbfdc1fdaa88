"""Runs the theorems on a copy of the product, in forked processes.

No check ever runs in this process, so no mutant meets a value that other code left in a memo table.
"""

import gc
import hashlib
import inspect
import os
import pickle
import py_compile
import resource
import shutil
import signal
import sys
import time
import traceback
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import CodeType

import coverage
from mutants import name_of

PACKAGES = ("games", "solving", "fast")
MEMORY_LIMIT = 3 * 2**30
IMPORT_SECONDS = 10


class TrialError(Exception):
    """The measurement cannot be trusted."""


@dataclass(frozen=True)
class Check:
    """One method of one claim, and what it did on the unmutated copy."""

    module: str
    claim: str
    kind: str
    place: int
    method: str
    seconds: float
    lines: frozenset[tuple[str, int]]

    @property
    def name(self):
        return f"{self.claim} by {self.method}"

    @property
    def time_limit(self):
        return 1 + 3 * self.seconds


def in_child(work):
    """All that the generator `work` yields in a forked process, and the signal that ended it."""
    reading, writing = os.pipe()
    sys.stdout.flush()
    if (child := os.fork()) == 0:
        status = 1
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as pipe:
                for message in work:
                    pickle.dump(message, pipe)
                    pipe.flush()
            status = 0
        except TrialError as error:
            print(error, file=sys.stderr)
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(status)
    os.close(writing)
    messages = []
    with os.fdopen(reading, "rb") as pipe:
        while pipe.peek(1):
            messages.append(pickle.load(pipe))
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status > 0 or -status not in (0, signal.SIGPROF):
        raise TrialError(f"a trial broke down, with status {status}")
    return messages, -status


class Copy:
    """The product as it is installed, in a folder of its own."""

    def __init__(self, checkout, folder, effort):
        self.package, self.effort = folder / "gamecheck", effort
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(checkout / "gamecheck", self.package, ignore=caches)
        shutil.copytree(checkout / "theorems", self.package / "theorems", ignore=caches)
        sys.path.insert(0, str(folder))
        sys.dont_write_bytecode = False

    def baseline(self):
        """The checks, which must all pass, and the solver's lines that run on import."""
        (on_import, *checks), _ = in_child(self._baseline())
        return checks, on_import

    def _baseline(self):
        with self._traced() as on_import:
            claims = import_module("gamecheck.catalogue").catalogue()
        import_module("gamecheck.checking.runner")
        self._confirm_origin()
        gc.freeze()
        yield on_import
        for claim in claims:
            for place, check in enumerate(claim.checks):
                if claim.expected == "holds" and check.subject == "solver":
                    # Forked again, or a memo table would hide the lines that later checks need.
                    yield from in_child(self._measure(claim, place))[0]

    def _measure(self, claim, place):
        check, start = claim.checks[place], time.process_time()
        with self._traced() as lines:
            evidence = self._run(check)
        if not (evidence.supports or evidence.finding.declined):
            raise TrialError(f"{claim.id} does not pass unmutated: {evidence.finding}")
        seconds = time.process_time() - start
        yield Check(
            claim.module, claim.id, claim.kind, place, check.method, seconds, frozenset(lines)
        )

    @contextmanager
    def _traced(self):
        mutated = [f"{self.package / name}/*" for name in PACKAGES]
        tracer, lines = coverage.Coverage(data_file=None, include=mutated), set()
        tracer.set_option("run:disable_warnings", ["no-data-collected", "already-imported"])
        with tracer.collect():
            yield lines
        data = tracer.get_data()
        lines.update((name_of(Path(f)), n) for f in data.measured_files() for n in data.lines(f))

    def load(self):
        """Imports the unmutated copy, once, for `by_swapping`. This rules out `by_importing`."""
        import_module("gamecheck.checking.runner")
        import_module("gamecheck.catalogue").catalogue()
        self._confirm_origin()
        gc.freeze()

    def by_importing(self, mutant, checks):
        """Writes the mutant into the copy, for a child to import afresh."""
        path, stamp = self.package / mutant.file, hashlib.sha256(mutant.source.encode()).hexdigest()
        original = path.read_text(encoding="utf-8")

        def prepare():
            module = _module_at(path)
            if getattr(module, "__stamp__", None) != stamp:
                raise TrialError(f"{module.__file__} is not the mutant")

        try:
            _install(path, f"{mutant.source}\n__stamp__ = {stamp!r}\n")
            return self._outcome(prepare, checks)
        finally:
            _install(path, original)

    def by_swapping(self, mutant, checks):
        """Replaces one function's code in a child. It must be a function that no import calls."""
        path = self.package / mutant.file
        code = compile(mutant.source, path, "exec")
        owner = _module_at(path)
        for name in mutant.function.split("."):
            owner = vars(owner)[name]
            (code,) = (c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)
        function = inspect.unwrap(getattr(owner, "fget", getattr(owner, "func", owner)))
        return self._outcome(lambda: setattr(function, "__code__", code), checks)

    def _outcome(self, prepare, checks):
        """One of "refuted", "crashed", "looped" and "survived", with the check that decided it."""
        if not checks:
            return "survived", ""
        messages, killed = in_child(self._trial(prepare, checks))
        result, check = messages[-1]
        return "looped" if killed else result, check

    def _trial(self, prepare, checks):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
        for check in checks:
            yield "started", check.name
            # Processor time, so that a busy machine does not pass for a loop.
            signal.setitimer(signal.ITIMER_PROF, IMPORT_SECONDS)
            try:
                prepare()
                claims = import_module("gamecheck.checking.loading").claims_in(check.module)
            except TrialError:
                raise
            except Exception:
                yield "crashed", "import"
                return
            (claim,) = (claim for claim in claims if claim.id == check.claim)
            signal.setitimer(signal.ITIMER_PROF, check.time_limit)
            result = self._run(claim.checks[check.place]).finding.result
            signal.setitimer(signal.ITIMER_PROF, 0)
            self._confirm_origin()
            if result in ("refuted", "error"):
                yield "refuted" if result == "refuted" else "crashed", check.name
                return
        yield "survived", ""

    def _run(self, check):
        settings = import_module("gamecheck.checking.settings")
        runner = import_module("gamecheck.checking.runner")
        return runner.run_check(check, settings.Settings(settings.Effort(self.effort)))

    def _confirm_origin(self):
        """An editable install would answer to the same names, with the unmutated code."""
        for name, module in list(sys.modules.items()):
            ours = name.partition(".")[0] == "gamecheck"
            if ours and not module.__file__.startswith(f"{self.package}{os.sep}"):
                raise TrialError(f"{name} came from {module.__file__}, not from the copy")


def _module_at(path):
    return import_module(f"gamecheck.{path.parent.name}.{path.stem}")


def _install(path, source):
    path.write_text(source, encoding="utf-8")
    # Python would trust the bytecode of a mutant of the same length from the same second.
    py_compile.compile(str(path), doraise=True)
