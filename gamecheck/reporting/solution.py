"""The figures that sum up a solved game, as plain data."""

from collections import Counter
from typing import Any

from ..games import Game, Payoffs
from ..games.numbers import number_text
from ..games.outcomes import Survey
from ..games.words import count_text, strategy_count_text


def solution_data(game: Game, equilibria: Survey | Counter[Payoffs] | None) -> dict[str, Any]:
    """With no `equilibria`, the outcomes and their count are null: a part would pass for all."""
    outcomes, count = None, None
    if isinstance(equilibria, Survey):
        outcomes, count = [each.payoffs for each in equilibria.outcomes], str(equilibria.equilibria)
    elif equilibria is not None:
        outcomes, count = sorted(equilibria), count_text(equilibria.total())
    return {
        "title": game.title,
        "players": list(game.players),
        "nodes": len(game.nodes),
        "outcomes": outcomes and [list(map(number_text, outcome)) for outcome in outcomes],
        "equilibria": count,
        "strategies": [strategy_count_text(game, player) for player in range(len(game.players))],
    }
