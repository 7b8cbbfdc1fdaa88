"""Examples for Nim and the games beyond it."""

from ....games import Heaps, ImpartialGame, mex, moore, nim, nim_sum, octal, subtraction, wythoff
from ....games.words import counted, listed
from ....reporting.drawing.svg import heaps_svg
from ....reporting.pages.blocks import Block
from ..diagrams import binary_svg, digits, grid_svg
from .registry import example, shown

NIM = ImpartialGame(nim)
_AMOUNTS = 1, 3, 4
_SUBTRACTION = ImpartialGame(subtraction(_AMOUNTS))


def _values(game: ImpartialGame[Heaps], heaps: int) -> list[int]:
    return [game.grundy((n,)) for n in range(heaps)]


def _strip_svg(values: list[int], marked: list[int]) -> str:
    heaps = range(len(values))
    return grid_svg("Grundy values by heap", [values], ["g"], heaps, [(0, n) for n in marked])


def _p_heaps(game: ImpartialGame[Heaps], heaps: int) -> list[int]:
    return [n for n in range(heaps) if game.outcome((n,)) == "P"]


@example("bouton.theorem")
def theorem() -> list[Block]:
    positions = (3, 5, 6), (4, 6, 5)
    lines = (
        f"The heaps {heaps} have nim-sum {nim_sum(*heaps)}, and a search of every play labels them"
        f" {NIM.outcome(heaps)}."
        for heaps in positions
    )
    return shown(" ".join(lines), *(binary_svg(*heaps) for heaps in positions))


@example("bouton.winning-move")
def winning_move() -> list[Block]:
    heaps = 4, 6, 5
    z, wins = nim_sum(*heaps), NIM.winning_moves(heaps)
    sums = listed(f"${h} ⊕ {z} = {nim_sum(h, z)}$" for h in heaps)
    return shown(
        f"For the heaps {heaps}, $z = {z}$. Compute {sums}. The search finds that the winning moves"
        f" lead to {listed(wins)}.",
        *(heaps_svg(heaps, after) for after in wins),
    )


@example("bouton.odd-moves")
def odd_moves() -> list[Block]:
    positions = (1, 2, 4, 1), (4, 6, 5)
    counts = (f"{h} has {counted(len(NIM.winning_moves(h)), 'winning move')}" for h in positions)
    return shown(
        f"Count the ones in the column of the nim-sum's top bit. By search, {listed(counts)}.",
        *(binary_svg(*heaps) for heaps in positions),
    )


@example("grundy.p-iff-zero")
def p_iff_zero() -> list[Block]:
    values, heap = _values(_SUBTRACTION, 15), 6
    below = sorted({values[heap - k] for k in _AMOUNTS})
    losing = _p_heaps(_SUBTRACTION, len(values))
    return shown(
        f"A move takes {listed(_AMOUNTS, 'or')} counters. The options of a heap of {heap} have the"
        f" values {listed(below)}, so $g({heap}) = {mex(below)}$. The P/N rules, which know nothing"
        f" of $g$, label the heaps {listed(losing)} as P: they are shaded.",
        _strip_svg(values, losing),
    )


@example("grundy.sum")
def sum_of_games() -> list[Block]:
    a, b = 4, 5
    first, second = (_SUBTRACTION.grundy((n,)) for n in (a, b))
    table = [[_SUBTRACTION.grundy((r, c)) for c in range(8)] for r in range(8)]
    return shown(
        f"Take {listed(_AMOUNTS, 'or')} from either of two heaps, of {a} and {b}. Alone they are"
        f" worth {first} and {second},"
        f" and ${first} ⊕ {second} = {nim_sum(first, second)}$. The table comes from searching both"
        f" heaps together, and gives {table[a][b]}.",
        grid_svg("Grundy values of two heaps", table, range(8), range(8), [(a, b)]),
    )


@example("grundy.misere-p-iff-zero")
def misere_values() -> list[Block]:
    game = ImpartialGame(subtraction(_AMOUNTS), misere=True)
    values = _values(game, 15)
    losing = _p_heaps(game, len(values))
    return shown(
        f"Take {listed(_AMOUNTS, 'or')} counters in misère play, with $g(0) = {values[0]}$."
        f" The P/N rules label the heaps {listed(losing)} as P: they are shaded.",
        _strip_svg(values, losing),
    )


@example("subtraction.consecutive")
def consecutive() -> list[Block]:
    most = 3
    game = ImpartialGame(subtraction(range(1, most + 1)))
    values = _values(game, 13)
    return shown(
        f"With $m = {most}$, a heap of 10 has the value {values[10]}, and the winning move leaves"
        f" {listed((left for (left,) in game.winning_moves((10,))), 'or')}.",
        _strip_svg(values, _p_heaps(game, len(values))),
    )


@example("subtraction.periodicity")
def periodicity() -> list[Block]:
    values, window = _values(_SUBTRACTION, 18), max(_AMOUNTS)
    p = next(p for p in range(1, len(values)) if values[p : p + window] == values[:window])
    return shown(
        f"Taking {listed(_AMOUNTS, 'or')}, each value depends on the {window} before it. The first"
        f" {window} values come again at heap {p}, so all that follows them does too.",
        _strip_svg(values, [*range(window), *range(p, p + window)]),
    )


@example("octal.periodicity")
def guy_smith() -> list[Block]:
    code, place, start = "0.51", 2, 1
    values = _values(ImpartialGame(octal(code)), 12)
    p, stop = next(
        (p, stop)
        for p in range(1, 4)
        if values[start : (stop := 2 * start + p + place)] == values[start + p : stop + p]
    )
    return shown(
        f"In the game {code}, a move takes a lone counter, or takes one and splits the rest in two,"
        f" or takes a whole heap of two. So $k = {place}$. With $n_0 = {start}$, the test passes"
        f" for $p = {p}$: it compares each shaded value with the one $p$ places on.",
        _strip_svg(values, list(range(start, stop))),
    )


@example("wythoff.theorem")
def wythoffs_game() -> list[Block]:
    game, sizes = ImpartialGame(wythoff), range(11)
    losing = [(a, b) for a in sizes for b in sizes if game.outcome((a, b)) == "P"]
    cells = [["P" * ((a, b) in losing) for b in sizes] for a in sizes]
    return shown(
        "A move takes any number from one heap, or the same number from both: up, left or"
        " diagonally in this table, like a queen. The search finds the P-positions"
        f" {listed((a, b) for a, b in losing if a <= b)}, and their mirror images.",
        grid_svg("The P-positions of Wythoff's game", cells, sizes, sizes, losing),
    )


@example("misere-nim.theorem")
def misere_nim() -> list[Block]:
    heaps = 1, 1, 4
    normal, misere = NIM.winning_moves(heaps), ImpartialGame(nim, misere=True).winning_moves(heaps)
    return shown(
        f"The two games part when one large heap is left. From {heaps}, normal play moves to"
        f" {listed(normal, 'or')}, and misère play to {listed(misere, 'or')}.",
        *(heaps_svg(heaps, after) for after in (*normal, *misere)),
    )


@example("moore.theorem")
def moores_nim() -> list[Block]:
    heaps, most = (3, 5, 6, 7), 2
    rows = [digits(heap, 3) for heap in heaps]
    sums = [sum(column) for column in zip(*rows, strict=True)]
    return shown(
        f"With $j = {most}$, the columns of {heaps} sum to {listed(sums)}. A search labels the"
        f" position {ImpartialGame(moore(most)).outcome(heaps)}. In ordinary Nim it is"
        f" {NIM.outcome(heaps)}.",
        grid_svg("Column sums", [*rows, sums], [*heaps, "sum"], [4, 2, 1], total=True),
    )
