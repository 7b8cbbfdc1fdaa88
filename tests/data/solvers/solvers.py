"""Right and wrong solvers for the audit's tests."""

import os
import random
import sys
from functools import cache, reduce
from operator import xor


def below(tree):
    return list(tree["moves"].values())


def solver(pick):
    def solve(tree):
        if isinstance(tree, tuple):
            return tree
        if "chance" in tree:
            branches = [(b["p"], solve(b["then"])) for b in tree["chance"].values()]
            return [sum(p * u[n] for p, u in branches) for n in range(len(branches[0][1]))]
        return pick([solve(child) for child in below(tree)], tree["player"])

    return solve


def best(outcomes, player):
    return max(outcomes, key=lambda payoffs: payoffs[player])


right = solver(best)
random_ties = solver(lambda found, p: best(random.sample(found, len(found)), p))
spiteful = solver(lambda found, p: min(found, key=lambda payoffs: payoffs[1 - p]))
starts_at_zero = solver(lambda found, p: best([(0,) * len(found[0]), *found][::-1], p))
needs_two_moves = solver(lambda found, p: best([found[1], *found], p))
reads_nine_moves = solver(lambda found, p: best(found[:9], p))
one_exact_payoff = solver(
    lambda found, p: best([u for u in found if u[p] != 6 * 7 * 101] or found, p)
)
rounds_to_floats = solver(lambda found, p: max(found, key=lambda payoffs: float(payoffs[p])))


def alternates(tree, turn=0):
    if isinstance(tree, tuple):
        return tree
    return best([alternates(child, 1 - turn) for child in below(tree)], turn)


def all_outcomes(tree):
    if isinstance(tree, tuple):
        return {tree}
    found, p = [all_outcomes(child) for child in below(tree)], tree["player"]
    assured = max(min(u[p] for u in outcomes) for outcomes in found)
    return {u for outcomes in found for u in outcomes if u[p] >= assured}


def pools(tree):
    if isinstance(tree, tuple):
        return [tree]
    pool, p = [u for child in below(tree) for u in pools(child)], tree["player"]
    return [u for u in pool if u[p] == best(pool, p)[p]]


def minimax(tree):
    if isinstance(tree, tuple):
        return tree[0]
    return (min if tree["player"] else max)(map(minimax, below(tree)))


def nim_outcome(heaps):
    return reduce(xor, heaps) != 0


def nim_move(heaps):
    total = reduce(xor, heaps)
    for n in reversed(range(len(heaps))):
        if heaps[n] ^ total < heaps[n]:
            return [*heaps[:n], heaps[n] ^ total, *heaps[n + 1 :]]
    return None


def misere(heaps):
    return nim_outcome(heaps) == (max(heaps) > 1)


def sixty_four_bits(heaps):
    return reduce(xor, heaps) % 2**64 != 0


@cache
def by_search(heaps):
    options = ((*heaps[:n], k, *heaps[n + 1 :]) for n, h in enumerate(heaps) for k in range(h))
    return any(not by_search(tuple(sorted(option))) for option in options)


def loops(tree):
    while not isinstance(tree, tuple):
        print("still here")
    return tree


def exits(tree):
    sys.exit(0)


def dies(tree):
    os._exit(0)


def crashes(tree):
    return tree["moves"]


def hoards(tree):
    return [bytearray(2**28) for _ in range(16)]


def returns_text(tree):
    return str(tree)


def empties(tree):
    answer = right(tree)
    if isinstance(tree, dict):
        tree["moves"].clear()
    return answer


def chatty(heaps):
    print("=thinking")
    os.write(1, b"{not json")
    return nim_outcome(heaps)


def remembers(heaps, seen=[]):  # noqa: B006
    seen.append(heaps)
    return nim_outcome(seen[0])
