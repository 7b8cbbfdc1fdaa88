"""A solver with a classic mistake, for `gamecheck audit backward-induction` to find.

A tree is a tuple of payoffs, or {"player": 0, "moves": {"a": TREE, "b": TREE}}.
"""


def solve(tree, turn=0):
    if isinstance(tree, tuple):
        return tree
    outcomes = [solve(child, 1 - turn) for child in tree["moves"].values()]
    return max(outcomes, key=lambda payoffs: payoffs[turn])
