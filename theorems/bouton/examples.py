"""The worked examples and figures of this chapter."""

from itertools import product

from gamecheck import heaps_svg
from gamecheck.games import nim, nim_sum
from gamecheck.games.words import counted, listed
from gamecheck.reporting.drawing.diagrams import binary_svg
from gamecheck.reporting.pages.blocks import Figure, Widget

from ..illustrations import Illustration, example, position_key, shown
from .claims import NIM

_NIM_STARTS = (3, 4, 5), (4, 6, 5), (3, 5, 7), (1, 2, 3)


@example("bouton.theorem")
def theorem() -> Illustration:
    positions = (3, 5, 6), (4, 6, 5)
    lines = (
        f"The heaps {heaps} have nim-sum {nim_sum(*heaps)}, and a search of every play labels them"
        f" {NIM.outcome(heaps)}."
        for heaps in positions
    )
    return shown(" ".join(lines), *(binary_svg(*heaps) for heaps in positions))


@example("bouton.winning-move")
def winning_move() -> Illustration:
    heaps = 4, 6, 5
    z, wins = nim_sum(*heaps), NIM.winning_moves(heaps)
    sums = listed(f"${h} ⊕ {z} = {nim_sum(h, z)}$" for h in heaps)
    return shown(
        f"For the heaps {heaps}, $z = {z}$. Compute {sums}. The search finds that the winning moves"
        f" lead to {listed(wins)}.",
        *(heaps_svg(heaps, after) for after in wins),
    )


@example("bouton.odd-moves")
def odd_moves() -> Illustration:
    positions = (1, 2, 4, 1), (4, 6, 5)
    counts = (f"{h} has {counted(len(NIM.winning_moves(h)), 'winning move')}" for h in positions)
    return shown(
        f"Count the ones in the column of the nim-sum's top bit. By search, {listed(counts)}.",
        *(binary_svg(*heaps) for heaps in positions),
    )


@example("try-nim")
def nim_widget() -> Illustration:
    """With no winning move, the solver plays for time: it leaves as many counters as it can."""
    positions = {}
    for heaps in product(*(range(max(sizes) + 1) for sizes in zip(*_NIM_STARTS, strict=True))):
        wins = NIM.winning_moves(heaps)
        reply = wins[0] if wins else max(nim(heaps), key=sum, default=None)
        positions[position_key(heaps)] = {
            "sum": nim_sum(*heaps),
            "wins": bool(wins),
            "reply": reply,
        }
    first = _NIM_STARTS[0]
    caption = f"From {first}, a winning move leaves {listed(NIM.winning_moves(first), 'or')}."
    widget = Widget(
        "nim",
        {"starts": _NIM_STARTS, "positions": positions},
        [Figure([heaps_svg(first), binary_svg(*first)], caption)],
    )
    return [widget]
