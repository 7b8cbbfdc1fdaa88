from .auditing.audit import audit as audit
from .checking.answers import Fails as Fails, suppose as suppose
from .checking.claims import Claim as Claim
from .checking.declare import claim as claim, proved_by as proved_by
from .checking.domains import (
    ChompBoards as ChompBoards,
    Games as Games,
    Graphs as Graphs,
    HeapPositions as HeapPositions,
    Integers as Integers,
    Lists as Lists,
    Profiles as Profiles,
    WinDrawLossGames as WinDrawLossGames,
)
from .checking.evidence import (
    Counterexample as Counterexample,
    Evidence as Evidence,
    Finding as Finding,
    Record as Record,
    Status as Status,
)
from .checking.runner import check as check
from .errors import InputError as InputError
from .formats.profiles import parse_profile as parse_profile
from .formats.reading import (
    parse_game as parse_game,
    read_game as read_game,
    read_parametric_game as read_parametric_game,
)
from .formats.writing import game_text as game_text, write_game as write_game
from .games.words import outcomes_text as outcomes_text, profile_text as profile_text
from .impartial.conjecture import check_conjecture as check_conjecture
from .impartial.questions import analyse as analyse, period as period
from .reporting.drawing.svg import (
    chomp_svg as chomp_svg,
    heaps_svg as heaps_svg,
    tree_svg as tree_svg,
)
from .reporting.drawing.tikz import tree_tikz as tree_tikz
from .solving.cases.solved import solve_cases as solve_cases
from .solving.questions import nash_outcomes as nash_outcomes
from .solving.solved import solve_game as solve_game
from .solving.solved_rules import solve_rules as solve_rules, unfold as unfold

__version__: str
