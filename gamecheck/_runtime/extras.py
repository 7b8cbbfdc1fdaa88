"""The optional dependencies, and how to install one that is missing."""

import sys
from importlib.util import find_spec
from typing import Literal

from ..errors import InputError
from .shell import command_line

Extra = Literal["fast", "cluster", "verify", "pdf"]

_MODULES: dict[Extra, str] = {
    "fast": "numba",
    "cluster": "distributed",
    "verify": "cvc5",
    "pdf": "typst",
}


def is_installed(extra: Extra) -> bool:
    return find_spec(_MODULES[extra]) is not None


def require(extra: Extra, purpose: str) -> None:
    if not is_installed(extra):
        raise InputError(f"{purpose} needs the `{extra}` extra. Run: {install_line(extra)}")


def install_line(extra: Extra) -> str:
    """Names the extra's own packages, as gamecheck is on no index and its source may be gone."""
    from importlib.metadata import requires

    marker = f'extra == "{extra}"'
    wanted = [line.split(";")[0].strip() for line in requires("gamecheck") or () if marker in line]
    return command_line(sys.executable, "-m", "pip", "install", *wanted)
