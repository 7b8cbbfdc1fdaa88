"""Loads the Python files that users name, and describes what goes wrong in them."""

import atexit
import gc
import hashlib
import importlib.machinery
import importlib.util
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from difflib import get_close_matches
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import InputError
from .user_imports import FreshLoader, fresh_neighbours, is_users
from .z3_calls import one_thread_at_a_time


@one_thread_at_a_time()
def load_module(path: Path) -> ModuleType:
    """Runs the file as it is now, with the neighbours that it imports. It prints to stderr."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file")
    location = path.resolve()
    # Its own name could shadow an installed module, or another folder's file of that name.
    digest = hashlib.sha256(bytes(location)).hexdigest()[:12]
    name = f"_user_{digest}.{path.stem.replace('.', '_')}"
    # The command skips the last collection, but a user's objects may need finalising.
    atexit.unregister(gc.freeze)
    loader = FreshLoader(name, str(location))
    spec = importlib.machinery.ModuleSpec(name, loader, origin=str(location))
    spec.has_location = True
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    try:
        with fresh_neighbours(location.parent), redirect_stdout(sys.stderr):
            loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise InputError(f"{path} cannot be loaded: {describe_exception(error)}") from error
    return module


def split_reference(reference: str) -> tuple[Path, str]:
    """`FILE.py:NAME`. The name is empty if there is none. A drive letter's colon is kept."""
    file, colon, name = reference.rpartition(":")
    return (Path(file), name) if colon and name.isidentifier() else (Path(reference), "")


def function_in(module: ModuleType, path: Path, name: str) -> Callable[..., Any]:
    function = getattr(module, name, None)
    if not callable(function):
        known = [key for key, value in vars(module).items() if callable(value)]
        close = get_close_matches(name, known, n=1)
        hint = f" It has {close[0]!r}: is one of the two misspelt?" if close else ""
        raise InputError(f"{path} has no function {name!r}.{hint}")
    return function  # type: ignore[no-any-return]


_BLAMED = "gamecheck_place"


@contextmanager
def blamed_on(function: Callable[..., object]) -> Iterator[None]:
    """An error that is found only after the user's function has returned is placed there."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        placed = hasattr(error, _BLAMED) or any(is_users(frame.filename) for frame in frames)
        if not placed and (code := getattr(function, "__code__", None)):
            setattr(error, _BLAMED, f" ({_place(code.co_filename, code.co_firstlineno)})")
        raise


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
    place = getattr(error, _BLAMED, place)
    message = "".join(traceback.format_exception_only(error)).strip()
    return message.replace(f"{type(error).__module__}.", "", 1) + place


def _place(file: str, line: int | None) -> str:
    return f"{Path(file).name}, line {line}"


def place_in_users_code() -> str:
    """Where the user's own code now is, in brackets; empty if none is running."""
    own = (frame for frame, _ in traceback.walk_stack(None) if is_users(frame.f_code.co_filename))
    return next((f" ({_place(frame.f_code.co_filename, frame.f_lineno)})" for frame in own), "")
