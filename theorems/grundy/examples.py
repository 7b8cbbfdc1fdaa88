"""The worked examples and figures of this chapter."""

from gamecheck.games import Heaps, ImpartialGame, mex, nim_sum, subtraction
from gamecheck.games.words import listed
from gamecheck.reporting.drawing.diagrams import grid_svg

from ..illustrations import Illustration, example, shown
from ..positions.examples import TAKEN, labelled

AMOUNTS = 1, 3, 4
SUBTRACTION = ImpartialGame(subtraction(AMOUNTS))


def heap_values(game: ImpartialGame[Heaps], heaps: int) -> list[int]:
    return [game.grundy((n,)) for n in range(heaps)]


def strip_svg(values: list[int], marked: list[int]) -> str:
    heaps = range(len(values))
    return grid_svg("Grundy values by heap", [values], ["g"], heaps, [(0, n) for n in marked])


def p_heaps(game: ImpartialGame[Heaps], heaps: int) -> list[int]:
    return [n for n in range(heaps) if game.outcome((n,)) == "P"]


@example("grundy.p-iff-zero")
def p_iff_zero() -> Illustration:
    values, heap = heap_values(SUBTRACTION, 15), 6
    below = sorted({values[heap - k] for k in AMOUNTS})
    losing = p_heaps(SUBTRACTION, len(values))
    return shown(
        f"A move takes {listed(AMOUNTS, 'or')} counters. The options of a heap of {heap} have the"
        f" values {listed(below)}, so $g({heap}) = {mex(below)}$. The P/N rules, which know nothing"
        f" of $g$, label the heaps {listed(losing)} as P: they are shaded.",
        strip_svg(values, losing),
    )


@example("grundy.sum")
def sum_of_games() -> Illustration:
    a, b = 4, 5
    first, second = (SUBTRACTION.grundy((n,)) for n in (a, b))
    table = [[SUBTRACTION.grundy((r, c)) for c in range(8)] for r in range(8)]
    return shown(
        f"Take {listed(AMOUNTS, 'or')} from either of two heaps, of {a} and {b}. Alone they are"
        f" worth {first} and {second},"
        f" and ${first} ⊕ {second} = {nim_sum(first, second)}$. The table comes from searching both"
        f" heaps together, and gives {table[a][b]}.",
        grid_svg("Grundy values of two heaps", table, range(8), range(8), [(a, b)]),
    )


@example("grundy.misere-p-iff-zero")
def misere_values() -> Illustration:
    game = ImpartialGame(subtraction(AMOUNTS), misere=True)
    values = heap_values(game, 15)
    losing = p_heaps(game, len(values))
    return shown(
        f"Take {listed(AMOUNTS, 'or')} counters in misère play, with $g(0) = {values[0]}$."
        f" The P/N rules label the heaps {listed(losing)} as P: they are shaded.",
        strip_svg(values, losing),
    )


@example("pn.misere")
def misere_labels() -> Illustration:
    losing, svg = labelled(misere=True)
    return shown(
        f"Take {listed(TAKEN, 'or')} counters, but let whoever cannot move win. The empty heap"
        f" changes its label, and the P-positions become {losing}.",
        svg,
    )
