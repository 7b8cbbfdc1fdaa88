from gamecheck import HeapPositions, claim, suppose
from gamecheck.games import ImpartialGame, nim

NIM = ImpartialGame(nim)


@claim(over=HeapPositions())
def even_total(heaps):
    """A lost position of Nim has an even number of counters."""
    suppose(NIM.outcome(heaps) == "P", "a lost position")
    return sum(heaps) % 2 == 0
