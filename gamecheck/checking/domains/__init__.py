"""What claims can be about."""

from .base import Domain
from .graphs import Graphs, MoveGraph
from .groups import Groups, Table
from .lists import Lists
from .numbers import (
    NATURALS,
    Integers,
    InvertibleMatrices,
    LongIntegers,
    Matrix,
    NonZeroFractions,
    Only,
)
from .on_games import Extensions, MixedProfiles, Profiles, Rescalings, profiles
from .positions import ChompBoards, HeapPositions, TwoRowPositions
from .products import Several
from .trees import Games, WinDrawLossGames
from .uniform import RoundGames, UniformTrees, alternating_tree

__all__ = [
    "NATURALS",
    "ChompBoards",
    "Domain",
    "Extensions",
    "Games",
    "Graphs",
    "Groups",
    "HeapPositions",
    "Integers",
    "InvertibleMatrices",
    "Lists",
    "LongIntegers",
    "Matrix",
    "MixedProfiles",
    "MoveGraph",
    "NonZeroFractions",
    "Only",
    "Profiles",
    "Rescalings",
    "RoundGames",
    "Several",
    "Table",
    "TwoRowPositions",
    "UniformTrees",
    "WinDrawLossGames",
    "alternating_tree",
    "profiles",
]
