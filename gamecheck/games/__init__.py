"""The reference solver: exact, plain, and independent of every engine that checks it."""

from inspect import isfunction

from .arguments import checked
from .builder import chance, decision, make_game
from .chomp import Board, bite, bites, chomp
from .equilibrium import (
    Deviation,
    deviation_in_some_subgame,
    is_nash,
    is_subgame_perfect,
    nash_equilibria,
    profitable_deviation,
    subgame_perfect_equilibria,
)
from .heaps import Heaps, moore, nim, nim_sum, octal, subtraction, wythoff
from .impartial import CycleError, ImpartialGame, LimitError, Parts, mex
from .induction import (
    Solution,
    backward_induction,
    count_equilibria,
    equilibria_by_outcome,
    induction_outcomes,
    induction_solutions,
)
from .plain import from_plain, to_plain
from .play import MixedStrategy, endings, play, play_mixed, strategic_form
from .strategies import (
    Profile,
    Strategy,
    count_profiles,
    count_reduced_strategies,
    count_strategies,
    pure_profiles,
    pure_strategies,
    reduced_strategies,
)
from .sums import game_sum
from .tictactoe import tic_tac_toe
from .tree import Chance, Decision, Game, InvalidGameError, Leaf, Node, Payoffs
from .zermelo import (
    AT_LEAST_A_DRAW,
    BLACK,
    WHITE,
    WIN,
    Result,
    Verdict,
    can_force,
    forces,
    is_win_draw_loss,
    zermelo,
)

__all__ = [
    "AT_LEAST_A_DRAW",
    "BLACK",
    "WHITE",
    "WIN",
    "Board",
    "Chance",
    "CycleError",
    "Decision",
    "Deviation",
    "Game",
    "Heaps",
    "ImpartialGame",
    "InvalidGameError",
    "Leaf",
    "LimitError",
    "MixedStrategy",
    "Node",
    "Parts",
    "Payoffs",
    "Profile",
    "Result",
    "Solution",
    "Strategy",
    "Verdict",
    "backward_induction",
    "bite",
    "bites",
    "can_force",
    "chance",
    "chomp",
    "count_equilibria",
    "count_profiles",
    "count_reduced_strategies",
    "count_strategies",
    "decision",
    "deviation_in_some_subgame",
    "endings",
    "equilibria_by_outcome",
    "forces",
    "from_plain",
    "game_sum",
    "induction_outcomes",
    "induction_solutions",
    "is_nash",
    "is_subgame_perfect",
    "is_win_draw_loss",
    "make_game",
    "mex",
    "moore",
    "nash_equilibria",
    "nim",
    "nim_sum",
    "octal",
    "play",
    "play_mixed",
    "profitable_deviation",
    "pure_profiles",
    "pure_strategies",
    "reduced_strategies",
    "strategic_form",
    "subgame_perfect_equilibria",
    "subtraction",
    "tic_tac_toe",
    "to_plain",
    "wythoff",
    "zermelo",
]

# Arguments are checked here, at the door, so that the solver's own loops and its text stay plain.
for _name in __all__:
    if isfunction(_function := globals()[_name]) and _function is not decision:
        globals()[_name] = checked(_function)
        globals()[_name].__module__ = __name__
