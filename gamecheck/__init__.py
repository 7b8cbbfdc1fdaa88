"""Checks the theorems of finite games. The solver is in `gamecheck.games`.

Names load on first use, so that the command and the pytest plugin start without the engines.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .auditing.audit import audit
    from .checking.answers import Fails, suppose
    from .checking.claims import Claim
    from .checking.declare import claim, proved_by
    from .checking.domains import ChompBoards, Games, HeapPositions, Profiles, WinDrawLossGames
    from .checking.runner import check
    from .errors import InputError

__all__ = [
    "ChompBoards",
    "Claim",
    "Fails",
    "Games",
    "HeapPositions",
    "InputError",
    "Profiles",
    "WinDrawLossGames",
    "audit",
    "check",
    "claim",
    "proved_by",
    "suppose",
]

_HOMES = {
    "audit": "auditing.audit",
    "Fails": "checking.answers",
    "suppose": "checking.answers",
    "Claim": "checking.claims",
    "claim": "checking.declare",
    "proved_by": "checking.declare",
    "check": "checking.runner",
    "InputError": "errors",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'gamecheck' has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES.get(name, 'checking.domains')}", __name__), name)


def __dir__() -> list[str]:
    return __all__
