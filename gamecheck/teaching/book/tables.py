"""The strategic form of a two-player game, for a page."""

from ...games import Game, Strategy, pure_strategies
from ...games.words import payoffs_text
from ...reporting.pages.blocks import Styled, Table, Text
from ...solving.table import Cell, marked_table


def strategy_name(game: Game, strategy: Strategy) -> str:
    """Its moves, run together."""
    return "".join(game.nodes[at].moves[move] for at, move in sorted(strategy.items()))


def strategy_names(game: Game) -> list[list[str]]:
    players = range(len(game.players))
    return [[strategy_name(game, each) for each in pure_strategies(game, p)] for p in players]


def form_table(game: Game) -> Table:
    cells, (row_names, column_names) = marked_table(game).cells, strategy_names(game)
    rows: list[list[Text]] = [
        [name, *(_cell_text(cells[r, c]) for c in range(len(column_names)))]
        for r, name in enumerate(row_names)
    ]
    nash = [cell for cell in cells.values() if cell.nash]
    caption = (
        f"Player {game.players[0]} picks a row, and {game.players[1]} a column. The {len(nash)}"
        f" Nash equilibria are shaded, and the {sum(cell.subgame_perfect for cell in nash)} that"
        " are subgame-perfect have a star."
    )
    return Table(["", *column_names], rows, caption, grid=True)


def _cell_text(cell: Cell) -> Text:
    payoffs = payoffs_text(cell.payoffs)
    return Styled("mark", payoffs + "*" * cell.subgame_perfect) if cell.nash else payoffs
