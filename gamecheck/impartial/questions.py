"""The commands `analyse` and `period`, as functions whose results display in a notebook."""

from .._runtime.arguments import checking
from .analyst import Analyst
from .games import parse_rules
from .period_report import PeriodReport, report_period
from .position_report import PositionReport, report_position


@checking({})
def analyse(
    rules: str,
    position: str,
    *,
    misere: bool = False,
    where: str | None = None,
    max_moves: int = 1000,
) -> PositionReport:
    """Who wins one position, and with which moves. Both are typed as for the command."""
    game = parse_rules(rules)
    return report_position(
        Analyst(game, misere=misere, where=where), game.parse_position(position), max_moves
    )


@checking({})
def period(rules: str, *, max_heap: int | None = None) -> PeriodReport:
    """The least preperiod and period of a subtraction or octal game's Grundy values."""
    return report_period(parse_rules(rules), max_heap)
