"""A solver with a classic mistake. Try: gamecheck audit backward-induction my_solver.py:solve"""


def solve(tree, turn=0):
    if isinstance(tree, tuple):
        return tree
    outcomes = [solve(child, 1 - turn) for child in tree["moves"].values()]
    return max(outcomes, key=lambda payoffs: payoffs[turn])
