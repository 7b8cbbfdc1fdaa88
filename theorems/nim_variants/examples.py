"""The worked examples and figures of this chapter."""

from gamecheck import heaps_svg
from gamecheck.games import ImpartialGame, moore, nim
from gamecheck.games.words import listed
from gamecheck.reporting.drawing.diagrams import digits, grid_svg

from ..bouton.claims import NIM
from ..illustrations import Illustration, example, shown


@example("misere-nim.theorem")
def misere_nim() -> Illustration:
    heaps = 1, 1, 4
    normal, misere = NIM.winning_moves(heaps), ImpartialGame(nim, misere=True).winning_moves(heaps)
    return shown(
        f"The two games part when one large heap is left. From {heaps}, normal play moves to"
        f" {listed(normal, 'or')}, and misère play to {listed(misere, 'or')}.",
        *(heaps_svg(heaps, after) for after in (*normal, *misere)),
    )


@example("moore.theorem")
def moores_nim() -> Illustration:
    heaps, most = (3, 5, 6, 7), 2
    rows = [digits(heap, 3) for heap in heaps]
    sums = [sum(column) for column in zip(*rows, strict=True)]
    return shown(
        f"With $j = {most}$, the columns of {heaps} sum to {listed(sums)}. A search labels the"
        f" position {ImpartialGame(moore(most)).outcome(heaps)}. In ordinary Nim it is"
        f" {NIM.outcome(heaps)}.",
        grid_svg("Column sums", [*rows, sums], [*heaps, "sum"], [4, 2, 1], total=True),
    )
