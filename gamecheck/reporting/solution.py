"""What `solve` says about a game."""

from collections import Counter
from typing import Any

from ..games import Game, Payoffs, backward_induction
from ..games.numbers import number_text
from ..games.plain import distinct_names
from ..games.words import count_text, counted, payoffs_text, profile_text, strategy_count_text
from .pictures import printable

_LONGEST_PROFILE = 60


def solution_data(game: Game, equilibria: Counter[Payoffs]) -> dict[str, Any]:
    return {
        "title": game.title,
        "players": list(game.players),
        "nodes": len(game.nodes),
        "outcomes": [list(map(number_text, outcome)) for outcome in sorted(equilibria)],
        "equilibria": count_text(equilibria.total()),
        "strategies": [strategy_count_text(game, player) for player in range(len(game.players))],
    }


def solution_text(game: Game, equilibria: Counter[Payoffs]) -> str:
    players = distinct_names(game.players)
    strategies = (f"{name} {strategy_count_text(game, p)}" for p, name in enumerate(players))
    lines = [game.title] * bool(game.title) + [
        f"{counted(len(game.nodes), 'node')}, length {game.length:,}",
        f"Pure strategies: {'; '.join(strategies)}",
        f"Subgame-perfect equilibria in pure strategies: {count_text(equilibria.total())}",
        "",
        f"Backward-induction outcomes, as payoffs to ({', '.join(players)}):",
    ]
    for outcome, count in sorted(equilibria.items()):
        noun = "equilibrium" if count == 1 else "equilibria"
        lines.append(f"  {payoffs_text(outcome)}  from {count_text(count)} {noun}")
    if 0 < len(game.decisions()) <= _LONGEST_PROFILE:
        profile, payoffs = backward_induction(game)
        lines += [
            "",
            f"One equilibrium, paying {payoffs_text(payoffs)}: {profile_text(game, profile)}",
        ]
    return "\n".join(map(printable, lines))
