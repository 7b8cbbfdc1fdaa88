"""Loads the Python files that users name, and describes what goes wrong in them."""

import atexit
import gc
import hashlib
import importlib.machinery
import importlib.util
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from difflib import get_close_matches
from pathlib import Path
from types import ModuleType
from typing import Any

from .errors import InputError

_NOT_THE_USERS = (
    str(Path(__file__).parent),
    "<",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)


def load_module(path: Path) -> ModuleType:
    """Runs the file once. It may import its neighbours; what it prints goes to standard error."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file")
    location = path.resolve()
    # Its own name could shadow an installed module, or another folder's file of that name.
    digest = hashlib.sha256(bytes(location)).hexdigest()[:12]
    name = f"_user_{digest}.{path.stem.replace('.', '_')}"
    if name not in sys.modules:
        # The command skips the last collection, but a user's objects may need finalising.
        atexit.unregister(gc.freeze)
        loader = _FreshLoader(name, str(location))
        spec = importlib.machinery.ModuleSpec(name, loader, origin=str(location))
        spec.has_location = True
        if str(location.parent) not in sys.path:
            sys.path.append(str(location.parent))
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        try:
            with redirect_stdout(sys.stderr):
                loader.exec_module(module)
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            raise InputError(f"{path} cannot be loaded: {describe_exception(error)}") from error
    return sys.modules[name]


class _FreshLoader(importlib.machinery.SourceFileLoader):
    """No bytecode cache: it misses an edit within the same second, and litters the folder."""

    def get_code(self, fullname: str) -> Any:
        return self.source_to_code(self.get_data(self.path), self.path)


def split_reference(reference: str) -> tuple[Path, str]:
    """`FILE.py:NAME`. The name is empty if there is none. A drive letter's colon is kept."""
    file, colon, name = reference.rpartition(":")
    return (Path(file), name) if colon and name.isidentifier() else (Path(reference), "")


def load_function(path: Path, name: str) -> Callable[..., Any]:
    module = load_module(path)
    function = getattr(module, name, None)
    if not callable(function):
        known = [key for key, value in vars(module).items() if callable(value)]
        close = get_close_matches(name, known, n=1)
        hint = f" It has {close[0]!r}: is one of the two misspelt?" if close else ""
        raise InputError(f"{path} has no function {name!r}.{hint}")
    return function  # type: ignore[no-any-return]


def describe_exception(error: BaseException) -> str:
    """The error, at the last line of the user's own code that led to it."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{type(error).__name__}: {error.msg} ({_place(error.filename, error.lineno)})"
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if is_users(frame.filename)]
    if not own and not isinstance(
        error, TypeError
    ):  # a TypeError there is a wrong call by the user
        own = frames
    place = f" ({_place(own[-1].filename, own[-1].lineno)})" if own else ""
    message = "".join(traceback.format_exception_only(error)).strip()
    return message.replace(f"{type(error).__module__}.", "", 1) + place


def _place(file: str, line: int | None) -> str:
    return f"{Path(file).name}, line {line}"


def place_in_users_code() -> str:
    """Where the user's own code now is, in brackets; empty if none is running."""
    own = (frame for frame, _ in traceback.walk_stack(None) if is_users(frame.f_code.co_filename))
    return next((f" ({_place(frame.f_code.co_filename, frame.f_lineno)})" for frame in own), "")


def is_users(file: str) -> bool:
    return not file.startswith(_NOT_THE_USERS)
