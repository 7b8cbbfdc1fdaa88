"""A bare memoised walk over FILE NAME. It prints the number of states, and one outcome."""

import runpy
import sys
from functools import cache

game = runpy.run_path(sys.argv[1])[sys.argv[2]]
sys.setrecursionlimit(10_000)


@cache
def value(state):
    if not (moves := game.moves(state)):
        return game.payoffs(state)
    mover = game.mover(state)
    return max([value(after) for after in moves.values()], key=lambda payoffs: payoffs[mover])


outcome = value(game.start)
print(value.cache_info().currsize, *outcome)
