"""The worked examples and figures of this chapter."""

from gamecheck.games import ImpartialGame, octal, subtraction
from gamecheck.games.words import listed

from ..grundy.examples import AMOUNTS, SUBTRACTION, heap_values, p_heaps, strip_svg
from ..illustrations import Illustration, example, shown


@example("subtraction.consecutive")
def consecutive() -> Illustration:
    most = 3
    game = ImpartialGame(subtraction(range(1, most + 1)))
    values = heap_values(game, 13)
    return shown(
        f"With $m = {most}$, a heap of 10 has the value {values[10]}, and the winning move leaves"
        f" {listed((left for (left,) in game.winning_moves((10,))), 'or')}.",
        strip_svg(values, p_heaps(game, len(values))),
    )


@example("subtraction.periodicity")
def periodicity() -> Illustration:
    values, window = heap_values(SUBTRACTION, 18), max(AMOUNTS)
    p = next(p for p in range(1, len(values)) if values[p : p + window] == values[:window])
    return shown(
        f"Taking {listed(AMOUNTS, 'or')}, each value depends on the {window} before it. The first"
        f" {window} values come again at heap {p}, so all that follows them does too.",
        strip_svg(values, [*range(window), *range(p, p + window)]),
    )


@example("octal.periodicity")
def guy_smith() -> Illustration:
    code, place, start = "0.51", 2, 1
    values = heap_values(ImpartialGame(octal(code)), 12)
    p, stop = next(
        (p, stop)
        for p in range(1, 4)
        if values[start : (stop := 2 * start + p + place)] == values[start + p : stop + p]
    )
    return shown(
        f"In the game {code}, a move takes a lone counter, or takes one and splits the rest in two,"
        f" or takes a whole heap of two. So $k = {place}$. With $n_0 = {start}$, the test passes"
        f" for $p = {p}$: it compares each shaded value with the one $p$ places on.",
        strip_svg(values, list(range(start, stop))),
    )
