"""The strategic form of a two-player game, for a page."""

from ..games import Game, is_nash, is_subgame_perfect, pure_strategies, strategic_form
from ..games.words import payoffs_text
from ..reporting.pages.blocks import Styled, Table, Text


def strategy_names(game: Game) -> list[list[str]]:
    """A strategy is named by its moves, run together."""
    return [
        [
            "".join(game.nodes[at].moves[move] for at, move in strategy.items())
            for strategy in pure_strategies(game, player)
        ]
        for player in range(len(game.players))
    ]


def form_table(game: Game) -> Table:
    form, (row_names, column_names) = strategic_form(game), strategy_names(game)
    rows: list[list[Text]] = []
    nash = perfect = 0
    for r, mine in enumerate(pure_strategies(game, 0)):
        rows.append([row_names[r]])
        for c, theirs in enumerate(pure_strategies(game, 1)):
            cell, profile = payoffs_text(form[r, c]), mine | theirs
            stable, starred = is_nash(game, profile), is_subgame_perfect(game, profile)
            nash, perfect = nash + stable, perfect + starred
            rows[-1].append(Styled("mark", cell + "*" * starred) if stable else cell)
    caption = (
        f"Player {game.players[0]} picks a row, and {game.players[1]} a column."
        f" The {nash} Nash equilibria"
        f" are shaded, and the {perfect} that are subgame-perfect have a star."
    )
    return Table(["", *column_names], rows, caption, grid=True)
