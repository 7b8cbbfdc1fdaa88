"""The games that `solve` is timed on: full ternary trees, zero-sum, with alternating players."""

import random

LARGEST_PAYOFF = 999


def node_count(depth):
    return (3 ** (depth + 1) - 1) // 2


def write_game(path, depth, seed=0):
    """Writes the game as an .efg file, and returns its value to the first player."""
    payoffs = random.Random(seed)
    information_sets = [0, 0]
    leaves = 0

    def write_subgame(level):
        nonlocal leaves
        if level == depth:
            leaves += 1
            payoff = payoffs.randint(-LARGEST_PAYOFF, LARGEST_PAYOFF)
            file.write(f't "" {leaves} "" {{ {payoff}, {-payoff} }}\n')
            return payoff
        player = level % 2
        information_sets[player] += 1
        file.write(f'p "" {player + 1} {information_sets[player]} "" {{ "a" "b" "c" }} 0\n')
        values = [write_subgame(level + 1) for _ in range(3)]
        return min(values) if player else max(values)

    with path.open("w", encoding="ascii", newline="\n") as file:
        file.write(f'EFG 2 R "Ternary, depth {depth}" {{ "Max" "Min" }}\n""\n\n')
        return write_subgame(0)
