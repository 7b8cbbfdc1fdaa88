"""What claims can be about."""

from .base import Domain, Several
from .groups import Groups, Table
from .numbers import Integers, InvertibleMatrices, Matrix, Naturals, NonZeroFractions, Only
from .on_games import Extensions, MixedProfiles, Profiles, Rescalings, profiles
from .positions import ChompBoards, HeapPositions, MoveGraph, MoveGraphs, TwoRowPositions
from .trees import Games, WinDrawLossGames
from .uniform import RoundGames, UniformTrees, alternating_tree

__all__ = [
    "ChompBoards",
    "Domain",
    "Extensions",
    "Games",
    "Groups",
    "HeapPositions",
    "Integers",
    "InvertibleMatrices",
    "Matrix",
    "MixedProfiles",
    "MoveGraph",
    "MoveGraphs",
    "Naturals",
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
