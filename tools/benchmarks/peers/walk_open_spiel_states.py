"""A memoised walk over one of OpenSpiel's games. It prints the number of states, and an outcome."""

import sys

import pyspiel

known = {}


def value(state):
    if (board := str(state)) not in known:
        if state.is_terminal():
            known[board] = state.returns()
        else:
            player, after = state.current_player(), map(state.child, state.legal_actions())
            known[board] = max(map(value, after), key=lambda payoffs: payoffs[player])
    return known[board]


outcome = value(pyspiel.load_game(sys.argv[1]).new_initial_state())
print(len(known), *outcome)
