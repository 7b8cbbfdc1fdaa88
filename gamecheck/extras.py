"""The optional dependencies, and how to install one that is missing."""

import json
import sys
from importlib.util import find_spec
from typing import Literal

from .errors import InputError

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
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install {' '.join(map(json.dumps, wanted))}"
