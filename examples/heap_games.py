"""Games on heaps, for `gamecheck conjecture` and `gamecheck analyse`."""

from gamecheck.games import Parts


def staircase(steps):
    """Move any number of coins one step down. From the lowest step they leave the game."""
    for step, coins in enumerate(steps):
        for moved in range(1, coins + 1):
            after = list(steps)
            after[step] -= moved
            if step > 0:
                after[step - 1] += moved
            yield tuple(after)


def up_to_half(n):
    """Take at least one counter, and leave at least half."""
    return range((n + 1) // 2, n)


def two_coins(squares):
    """Two coins lie on a strip, the first to the right of the second. Slide one to the left."""
    a, b = squares
    return [(left, b) for left in range(b + 1, a)] + [(a, left) for left in range(b)]


def fibonacci(position):
    """Take up to b of a counters. The next player may take up to twice as many as you did."""
    a, b = position
    return [(a - taken, 2 * taken) for taken in range(1, min(a, b) + 1)]


def unequal_halves(n):
    """Grundy's game: split a heap into two of different sizes."""
    return [Parts(small, n - small) for small in range(1, (n + 1) // 2)]


def take_or_split(n):
    """Lasker's Nim: take any number from a heap, or split it in two."""
    return [*range(n), *(Parts(small, n - small) for small in range(1, n // 2 + 1))]
