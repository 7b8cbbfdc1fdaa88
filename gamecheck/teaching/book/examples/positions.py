"""Examples for Chomp, and for P- and N-positions."""

from ....games import Board, CycleError, ImpartialGame, bite
from ....games.words import counted, listed
from ....reporting.drawing.bites import CHOMP, winning_bites, winning_bites_svg
from ....reporting.drawing.svg import chomp_svg, tree_svg
from ....reporting.pages.blocks import Block
from ..diagrams import grid_svg, moves_svg
from .registry import example, shown

_AMOUNTS = 1, 2


@example("chomp.first-player-wins")
def stealing() -> list[Block]:
    board = Board(3, 4)
    nibbled = bite(board.position, board.far_corner)
    return shown(
        f"On the {board.rows}×{board.columns} bar, try the far corner. The opponent then wins by"
        f" biting at {listed(winning_bites(nibbled), 'or')}, as (row, column). So steal that"
        f" reply: on the whole bar, the solver's winning bite is"
        f" {listed(winning_bites(board.position), 'or')}.",
        winning_bites_svg(nibbled),
        winning_bites_svg(board.position),
    )


@example("chomp.square")
def square() -> list[Block]:
    whole = Board(4, 4).position
    arms = bite(whole, (1, 1))
    uneven = bite(arms, (0, 2))
    return shown(
        f"The bite at (1, 1) leaves two equal arms, which are labelled {CHOMP.outcome(arms)}."
        " If the opponent bites at (0, 2), the winning reply is"
        f" {listed(winning_bites(uneven), 'or')}.",
        winning_bites_svg(whole),
        chomp_svg(arms, [(0, 2)]),
        winning_bites_svg(uneven),
    )


@example("chomp.two-rows")
def two_rows() -> list[Block]:
    longs, shorts = range(1, 8), range(7)
    cells = [
        [CHOMP.outcome((a, b) if b else (a,)) if a >= b else "" for a in longs] for b in shorts
    ]
    marked = [(r, c) for r, row in enumerate(cells) for c, cell in enumerate(row) if cell == "P"]
    return shown(
        f"From the rows (6, 3), the winner leaves {listed(CHOMP.winning_moves((6, 3)), 'or')}."
        " The table has the solver's label for each $a$, across, and $b$, down.",
        winning_bites_svg((6, 3)),
        grid_svg("P- and N-positions of two rows", cells, shorts, longs, marked),
    )


@example("chomp.far-corner")
def far_corner() -> list[Block]:
    board, later = Board(3, 4), (1, 2)
    nibbled = bite(board.position, board.far_corner)
    return shown(
        f"A bite at {later} leaves the rows {bite(board.position, later)} of the whole bar, and"
        f" {bite(nibbled, later)} of the bar without its corner.",
        chomp_svg(board.position, [later]),
        chomp_svg(nibbled, [later]),
    )


@example("tic-tac-toe.fifteen")
def fifteen() -> list[Block]:
    square = [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
    diagonals = [[square[n][n] for n in range(3)], [square[n][2 - n] for n in range(3)]]
    totals = {sum(line) for line in (*square, *zip(*square, strict=True), *diagonals)}
    return shown(
        f"Number the squares like this, and every line totals {listed(totals, 'or')}.",
        grid_svg("A magic square", square, marked=[(n, n) for n in range(3)]),
    )


def _take_away(misere: bool = False) -> ImpartialGame[int]:
    return ImpartialGame(lambda n: [n - k for k in _AMOUNTS if k <= n], misere=misere)


def _labelled(game: ImpartialGame[int], largest: int) -> tuple[str, str]:
    """The P-positions in words, and the picture."""
    labels: dict[int, str] = {n: game.outcome(n) for n in range(largest + 1)}
    svg = moves_svg({n: list(game.options(n)) for n in labels}, labels)
    return listed(n for n, label in labels.items() if label == "P"), svg


@example("pn.partition")
def partition() -> list[Block]:
    losing, svg = _labelled(_take_away(), 7)
    return shown(
        f"A move takes {listed(_AMOUNTS, 'or')} counters. Label the heaps from the left:"
        f" a heap is N if some arrow leads to a P. The P-positions are {losing}.",
        svg,
    )


@example("pn.misere")
def misere() -> list[Block]:
    losing, svg = _labelled(_take_away(misere=True), 7)
    return shown(
        f"Take {listed(_AMOUNTS, 'or')} counters, but let whoever cannot move win. The empty heap"
        f" changes its label, and the P-positions become {losing}.",
        svg,
    )


@example("search.cycles")
def cycles() -> list[Block]:
    options = {0: [], 1: [0, 3], 2: [1], 3: [2]}
    try:
        ending = f"labels it {ImpartialGame(options.__getitem__).outcome(3)}"
    except CycleError as error:
        ending = f"stops at the cycle {' → '.join(map(str, error.cycle))}"
    return shown(f"Asked about position 3, the solver {ending}.", moves_svg(options, {}))


@example("search.each-position-once")
def once() -> list[Block]:
    game, start = _take_away(), 7
    asked: list[int] = []

    def options(heap: int) -> list[int]:
        asked.append(heap)
        return list(game.options(heap))

    ImpartialGame(options).outcome(start)
    return shown(
        f"From a heap of {start}, the tree of all plays has {len(game.as_tree(start).nodes)} nodes."
        f" A search that remembers asks for options only {counted(len(asked), 'time')}.",
        _labelled(game, start)[1],
    )


@example("search.unfolding")
def unfolding() -> list[Block]:
    tree = _take_away().as_tree(3)
    return shown(
        f"Taking {listed(_AMOUNTS, 'or')} from a heap of 3 unfolds into a tree of"
        f" {counted(len(tree.leaves), 'play')}. Each move is named by the heap that it leaves.",
        tree_svg(tree, solved=True, values="none"),
    )
