"""Loads an .efg file with pygambit, and prints the payoffs of one backward-induction outcome."""

import sys
from operator import itemgetter

import pygambit


def value(node):
    if node.is_terminal:
        outcome = node.outcome
        return [outcome[player] for player in players]
    return max(map(value, node.children), key=itemgetter(node.player.number))


game = pygambit.read_efg(sys.argv[1])
players = list(game.players)
print(*value(game.root))
