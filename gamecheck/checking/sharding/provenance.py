"""Which code produced a result, so that changed code never reuses it."""

import os
import platform
import sys
import sysconfig
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec, source_from_cache
from pathlib import Path
from typing import Any

from ...files import digest_of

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


class Reads:
    """The files that are opened from now on, each as it was then: a user's modules and data.

    They are `complete` unless one changed, or the code reached something that has no digest.
    """

    def __init__(self, scratch: Path) -> None:
        self.digests: dict[str, str] = {}
        self.complete = True
        self._stamps: dict[Path, int | None] = {}
        self._busy = False
        own = (scratch, *_own_folders().values())
        self._ignored = tuple(f"{folder}{os.sep}" for folder in own)
        self._standard = sysconfig.get_path("stdlib")
        sys.addaudithook(self._hear)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _REACHING_OUT:
            self.complete = False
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
        standard = str(path).startswith(self._standard) and "site-packages" not in path.parts
        cached = {".gamecheck", ".hypothesis"} & set(path.parts)
        if standard or cached or str(path).startswith(self._ignored):
            return
        try:
            stamp = path.stat().st_mtime_ns
        except (OSError, ValueError):
            stamp = None
        if path not in self._stamps:
            self._stamps[path], self.digests[str(path)] = stamp, digest_of(path)
        elif self._stamps[path] != stamp:
            self.complete = False
