"""Checks the theorems of finite games. The solver is in `gamecheck.games`.

Names load on first use, so that the command and the pytest plugin start without the engines.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis.conjecture import check_conjecture
    from .analysis.questions import analyse, period
    from .auditing.audit import audit
    from .checking.answers import Fails, suppose
    from .checking.claims import Claim
    from .checking.declare import claim, proved_by
    from .checking.domains import ChompBoards, Games, HeapPositions, Profiles, WinDrawLossGames
    from .checking.evidence import Counterexample, Evidence, Finding, Record, Status
    from .checking.runner import check
    from .errors import InputError
    from .formats.profiles import parse_profile
    from .formats.reading import parse_game, read_game
    from .formats.writing import game_text, write_game
    from .games.words import outcomes_text, profile_text
    from .reporting.drawing.svg import chomp_svg, heaps_svg, tree_svg
    from .reporting.drawing.tikz import tree_tikz
    from .reporting.solved import solve_game

    __version__: str

__all__ = [
    "ChompBoards",
    "Claim",
    "Counterexample",
    "Evidence",
    "Fails",
    "Finding",
    "Games",
    "HeapPositions",
    "InputError",
    "Profiles",
    "Record",
    "Status",
    "WinDrawLossGames",
    "analyse",
    "audit",
    "check",
    "check_conjecture",
    "chomp_svg",
    "claim",
    "game_text",
    "heaps_svg",
    "outcomes_text",
    "parse_game",
    "parse_profile",
    "period",
    "profile_text",
    "proved_by",
    "read_game",
    "solve_game",
    "suppose",
    "tree_svg",
    "tree_tikz",
    "write_game",
]

_HOMES = {
    "analysis.conjecture": ["check_conjecture"],
    "analysis.questions": ["analyse", "period"],
    "auditing.audit": ["audit"],
    "checking.answers": ["Fails", "suppose"],
    "checking.claims": ["Claim"],
    "checking.declare": ["claim", "proved_by"],
    "checking.domains": ["ChompBoards", "Games", "HeapPositions", "Profiles", "WinDrawLossGames"],
    "checking.evidence": ["Counterexample", "Evidence", "Finding", "Record", "Status"],
    "checking.runner": ["check"],
    "errors": ["InputError"],
    "formats.profiles": ["parse_profile"],
    "formats.reading": ["parse_game", "read_game"],
    "formats.writing": ["game_text", "write_game"],
    "games.words": ["outcomes_text", "profile_text"],
    "reporting.drawing.svg": ["chomp_svg", "heaps_svg", "tree_svg"],
    "reporting.drawing.tikz": ["tree_tikz"],
    "reporting.solved": ["solve_game"],
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f".{home}", __name__), name)
    raise AttributeError(f"module 'gamecheck' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
