"""The worked examples and figures of this chapter."""

from fractions import Fraction
from math import prod

from gamecheck import tree_svg
from gamecheck.checking.domains.uniform import alternating_tree
from gamecheck.games import (
    Game,
    count_reduced_strategies,
    count_strategies,
    play_mixed,
    reduced_strategies,
    strategic_form,
    tic_tac_toe,
)
from gamecheck.games.examples import strategic_form_example
from gamecheck.games.strategies import move_counts
from gamecheck.games.words import counted, listed, payoffs_text
from gamecheck.reporting.drawing.diagrams import grid_svg
from gamecheck.reporting.pages.blocks import Figure, Styled, Table, Text
from gamecheck.solving.table import Cell, marked_table

from ..illustrations import Illustration, example, shown, strategy_name, strategy_names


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


@example("strategies.product")
def product() -> Illustration:
    game = strategic_form_example()
    lines = []
    for player, name in enumerate(game.players):
        counts = [len(game.children[at]) for at in game.decisions(player)]
        lines.append(
            f"Player {name} has ${' · '.join(map(str, counts))} = {prod(counts)}$ strategies:"
            f" {listed(strategy_names(game)[player])}."
        )
    return shown(" ".join(lines), tree_svg(game, title=""))


@example("strategies.reduced")
def reduced() -> Illustration:
    game = strategic_form_example()
    plans = list(reduced_strategies(game, 0))
    names = [strategy_name(game, plan) for plan in plans]
    parts = [count_reduced_strategies(game.subgame(child), 0) for child in game.children[0]]
    return shown(
        "Player I owns the root, so she adds the counts for its two subgames:"
        f" ${' + '.join(map(str, parts))} = {count_reduced_strategies(game, 0)}$. Her reduced"
        f" strategies are {listed(names)}. The last, drawn here, needs no further plan.",
        tree_svg(game, profile=plans[-1], title=""),
    )


@example("strategies.uniform-tree")
def uniform() -> Illustration:
    moves, depth = 2, 3
    game = alternating_tree(moves, depth, [(Fraction(0), Fraction(0))] * moves**depth)
    return shown(
        f"With $b = {moves}$ and $d = {depth}$, the first player owns"
        f" {counted(len(game.decisions(0)), 'node')}. She has {count_strategies(game, 0)} pure"
        f" strategies and {count_reduced_strategies(game, 0)} reduced ones; the second player has"
        f" {count_strategies(game, 1)} and {count_reduced_strategies(game, 1)}.",
        tree_svg(game, key=False),
    )


@example("strategies.tic-tac-toe")
def three_moves() -> Illustration:
    game = tic_tac_toe(stop_after=3)
    owned = listed(
        f"{counted(nodes, 'node')} with {moves} moves"
        for moves, nodes in move_counts(game, 0).items()
    )
    return shown(
        f"The first player owns {owned}. The number of her pure strategies has"
        f" {len(str(count_strategies(game, 0)))} digits, while the reduced ones number"
        f" {count_reduced_strategies(game, 0):,}.",
        tree_svg(game, max_depth=1, title="", key=False),
    )


@example("strategies.mixed")
def mixed() -> Illustration:
    game = strategic_form_example()
    form, (rows, columns) = strategic_form(game), strategy_names(game)
    pays = [form[r, 0][0] for r in range(len(rows))]
    evenly = [Fraction(1, len(rows))] * len(rows)
    first_column = [Fraction(c == 0) for c in range(len(columns))]
    best = [(0, r) for r, pay in enumerate(pays) if pay == max(pays)]
    return shown(
        f"Let II play {columns[0]} in this chapter's game. If player I mixes her strategies evenly,"
        f" she gets the average of these payoffs,"
        f" {play_mixed(game, [evenly, first_column])[0]}. Her best pure reply pays"
        f" {max(pays)}.",
        grid_svg("What each pure strategy pays", [pays], ["payoff to I"], rows, best),
    )


@example("equilibrium.best-replies")
def best_replies() -> Illustration:
    game = strategic_form_example()
    words = "In a shaded cell, I's payoff is the greatest in its column and II's in its row."
    return [*shown(words, tree_svg(game, solved=True, title="")), form_table(game)]


@example("the-form")
def the_form() -> Illustration:
    game = strategic_form_example()
    sizes = " by ".join(str(count_strategies(game, player)) for player in (0, 1))
    return [Figure([tree_svg(game, title="")], f"Its table is {sizes}."), form_table(game)]
