"""The worked examples and figures of this chapter."""

from gamecheck.games import ImpartialGame
from gamecheck.games.words import listed
from gamecheck.reporting.drawing.diagrams import moves_svg

from ..illustrations import Illustration, example, shown

TAKEN = 1, 2


def labelled(*, misere: bool) -> tuple[str, str]:
    """The P-positions in words, and the picture."""
    game = ImpartialGame[int](lambda n: [n - k for k in TAKEN if k <= n], misere=misere)
    labels: dict[int, str] = {n: game.outcome(n) for n in range(8)}
    svg = moves_svg({n: list(game.options(n)) for n in labels}, labels)
    return listed(n for n, label in labels.items() if label == "P"), svg


@example("pn.partition")
def partition() -> Illustration:
    losing, svg = labelled(misere=False)
    return shown(
        f"A move takes {listed(TAKEN, 'or')} counters. Label the heaps from the left:"
        f" a heap is N if some arrow leads to a P. The P-positions are {losing}.",
        svg,
    )
