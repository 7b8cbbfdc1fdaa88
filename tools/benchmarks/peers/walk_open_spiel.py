"""Loads an .efg file with OpenSpiel, and prints the payoffs of one backward-induction outcome.

One state is moved and moved back, which is faster than a copy for each child.
"""

import sys

import pyspiel


def value(state):
    if state.is_terminal():
        return state.returns()
    player, best = state.current_player(), None
    for action in state.legal_actions():
        state.apply_action(action)
        payoffs = value(state)
        state.undo_action(player, action)
        if best is None or payoffs[player] > best[player]:
            best = payoffs
    return best


game = pyspiel.load_game("efg_game", {"filename": sys.argv[1]})
print(*value(game.new_initial_state()))
