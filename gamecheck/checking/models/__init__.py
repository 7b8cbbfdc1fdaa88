"""Logical models of the games, for Z3."""

from .base import Formula, Instance, Model, Term, exists, for_all
from .bits import WordHeaps, Words, digit_sum, has_top_bit_of, is_word, word
from .groups import AnyGroup, GroupTables
from .impartial import AnyChomp, AnyGraph, AnyGraphs, Bars
from .trees import AnyGame, Shapes
from .win_draw_loss import AnyRounds, AnyWinDrawLoss, Labellings, Rounds

__all__ = [
    "AnyChomp",
    "AnyGame",
    "AnyGraph",
    "AnyGraphs",
    "AnyGroup",
    "AnyRounds",
    "AnyWinDrawLoss",
    "Bars",
    "Formula",
    "GroupTables",
    "Instance",
    "Labellings",
    "Model",
    "Rounds",
    "Shapes",
    "Term",
    "WordHeaps",
    "Words",
    "digit_sum",
    "exists",
    "for_all",
    "has_top_bit_of",
    "is_word",
    "word",
]
