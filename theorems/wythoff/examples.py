"""The worked examples and figures of this chapter."""

from gamecheck.games import ImpartialGame, wythoff
from gamecheck.games.words import listed
from gamecheck.reporting.drawing.diagrams import grid_svg

from ..illustrations import Illustration, example, shown


@example("wythoff.theorem")
def wythoffs_game() -> Illustration:
    game, sizes = ImpartialGame(wythoff), range(11)
    losing = [(a, b) for a in sizes for b in sizes if game.outcome((a, b)) == "P"]
    cells = [["P" * ((a, b) in losing) for b in sizes] for a in sizes]
    return shown(
        "A move takes any number from one heap, or the same number from both: up, left or"
        " diagonally in this table, like a queen. The search finds the P-positions"
        f" {listed((a, b) for a, b in losing if a <= b)}, and their mirror images.",
        grid_svg("The P-positions of Wythoff's game", cells, sizes, sizes, losing),
    )
