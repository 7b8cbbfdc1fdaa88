"""Which code produced a result, so that changed code never reuses it."""

import os
import platform
import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec, source_from_cache
from pathlib import Path
from traceback import walk_stack
from typing import Any

from .files import digest_of
from .user_imports import is_standard, is_users

PYTHON = "Python"
_LIBRARIES = ("hypothesis", "llvmlite", "mpmath", "numba", "numpy", "sympy", "z3-solver")
_REACHING_OUT = frozenset(
    {
        "ctypes.dlopen",
        "os.exec",
        "os.fork",
        "os.posix_spawn",
        "os.spawn",
        "os.system",
        "socket.connect",
        "sqlite3.connect",
        "subprocess.Popen",
    }
)


def _own_folders() -> dict[str, Path]:
    """An editable install has the theorems apart from the rest."""
    specs = filter(None, map(find_spec, ("gamecheck", "gamecheck.theorems")))
    return {spec.name: Path(spec.origin).parent for spec in specs if spec.origin}


def _own_files() -> dict[str, Path]:
    return {
        ".".join([package, *path.relative_to(folder).parts]): path
        for package, folder in _own_folders().items()
        for path in folder.rglob("*.py")
    }


def running_code() -> dict[str, str]:
    """The same for the same source and libraries, wherever and however they are installed."""
    source = sha256()
    for name, path in sorted(_own_files().items()):
        source.update(name.encode() + b"\0" + path.read_bytes().replace(b"\r\n", b"\n") + b"\0")
    code = {"gamecheck": source.hexdigest()[:20], PYTHON: platform.python_version()}
    for library in _LIBRARIES:
        try:
            code[library] = version(library)
        except PackageNotFoundError:
            code[library] = "not installed"
    return code


class OwnCode:
    """Modules load late, so an edit during a run can reach a process that has already started."""

    def __init__(self) -> None:
        self._files = list(_own_files().values())
        self._stamps = self._current_stamps()
        self.at_start = running_code()
        self._unchanged = True
        self._modules = 0

    def _current_stamps(self) -> list[int] | None:
        with suppress(OSError):
            return [path.stat().st_mtime_ns for path in self._files]
        return None

    def is_unchanged(self) -> bool:
        if self._modules != len(sys.modules):
            self._modules = len(sys.modules)
            self._unchanged &= self._current_stamps() == self._stamps
        return self._unchanged


def digest_of_input(name: str) -> str:
    """Of a file, or of the environment variable `$NAME`."""
    if name.startswith("$"):
        return sha256(ascii(os.getenv(name[1:])).encode()).hexdigest()
    return digest_of(Path(name))


class Reads:
    """The files that are opened from now on, each as it was then: a user's modules and data.
    Also the environment variables that her code asks for.

    They are `complete` unless one changed, or the code reached something that has no digest.
    """

    def __init__(self, scratch: Path) -> None:
        self.digests: dict[str, str] = {}
        self.complete = True
        self._stamps: dict[Path, int | None] = {}
        self._busy = False
        own = (scratch, *_own_folders().values())
        self._ignored = tuple(f"{folder}{os.sep}" for folder in own)
        sys.addaudithook(self._hear)
        self._watch_the_environment()

    def _watch_the_environment(self) -> None:
        reads = self

        class Watched(os._Environ[str]):
            def __getitem__(self, name: str) -> str:
                if reads._is_asked_by_the_user():
                    reads.digests.setdefault(f"${name}", digest_of_input(f"${name}"))
                return super().__getitem__(name)

            def __iter__(self) -> Iterator[str]:
                reads.complete &= not reads._is_asked_by_the_user()
                return super().__iter__()

        os.environ.__class__ = Watched

    def _is_asked_by_the_user(self) -> bool:
        """Directly or through the standard library, but not by an import or by another library."""
        files = (frame.f_code.co_filename for frame, _ in walk_stack(sys._getframe(2)))
        askers = (f for f in files if "importlib" in f or not (f[0] == "<" or is_standard(f)))
        return is_users(asker := next(askers, "<")) and not asker.startswith(self._ignored[1:])

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _REACHING_OUT:
            self.complete = False
        elif event in ("os.listdir", "os.scandir"):
            self.complete &= not self._is_asked_by_the_user()
        elif event in ("open", "import") and not self._busy:
            name = arguments[event == "import"]
            if isinstance(name, str | bytes | os.PathLike):
                self._busy = True
                try:
                    self._note(Path(os.fsdecode(name)).absolute())
                finally:
                    self._busy = False

    def _note(self, path: Path) -> None:
        if path.parent.name == "__pycache__":
            try:
                path = Path(source_from_cache(str(path)))
            except ValueError:
                return
        cached = {".gamecheck", ".hypothesis"} & set(path.parts)
        if is_standard(str(path)) or cached or str(path).startswith(self._ignored):
            return
        try:
            stamp = path.stat().st_mtime_ns
        except (OSError, ValueError):
            stamp = None
        if path not in self._stamps:
            self._stamps[path], self.digests[str(path)] = stamp, digest_of(path)
        elif self._stamps[path] != stamp:
            self.complete = False
