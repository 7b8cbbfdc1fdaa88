"""Textbook impartial games, each a function from a position to its options."""

# ruff: noqa: B905, RUF005  (they are written as students write)

import itertools
import math


def take_123(n):
    """Remove one, two or three chips."""
    return [n - k for k in (1, 2, 3) if k <= n]


def subtract_134(n):
    """Subtraction game with the set {1, 3, 4}."""
    moves = []
    for s in [1, 3, 4]:
        if n - s >= 0:
            moves.append(n - s)
    return moves


def misere_21(n):
    """Remove one to three chips; whoever takes the last loses."""
    return list(range(max(0, n - 3), n))


S = {2, 4, 7}


def subtract_247(n):
    """Subtraction game with the set {2, 4, 7}."""
    return {n - s for s in S if s <= n}


def powers_of_two(n):
    """Remove any power of two."""
    p = 1
    while p <= n:
        yield n - p
        p *= 2


def powers_of_three(n):
    """Remove any power of three."""
    result = []
    k = 0
    while 3**k <= n:
        result.append(n - 3**k)
        k += 1
    return result


def at_most_half(n):
    """Remove at least one chip and at most half of them."""
    return [n - k for k in range(1, n // 2 + 1)]


def at_least_half(n):
    """Remove at least half of the chips."""
    return [n - k for k in range(1, n + 1) if 2 * k >= n]


def even_or_all(n):
    """Remove an even number that is not the whole pile, or the whole pile if it is odd."""
    out = [n - k for k in range(2, n, 2)]
    if n % 2 == 1:
        out.append(0)
    return out


def divisors(n):
    return [d for d in range(1, n + 1) if n % d == 0]


def aliquot(n):
    """Remove a proper divisor of the pile."""
    return [n - d for d in divisors(n) if d != n]


def is_prime(k):
    return k > 1 and all(k % i for i in range(2, math.isqrt(k) + 1))


def prime_or_one(n):
    """Remove one chip or a prime number of chips."""
    return [n - k for k in range(1, n + 1) if k == 1 or is_prime(k)]


def halve_or_decrement(n):
    """Mark: subtract one, or halve and round down."""
    if n == 0:
        return []
    return [n - 1, n // 2]


def all_but_23(n):
    """Remove any number of chips other than two or three."""
    return sorted(set(range(n)) - {n - 2, n - 3})


def subtract_digit(n):
    """Subtract any nonzero decimal digit of the number."""
    return [n - int(ch) for ch in str(n) if ch != "0"]


def nim2(pos):
    """Nim on two heaps."""
    a, b = pos
    return [(x, b) for x in range(a)] + [(a, y) for y in range(b)]


def nim3(pos):
    """Nim on three heaps."""
    for i, h in enumerate(pos):
        for new in range(h):
            yield pos[:i] + (new,) + pos[i + 1 :]


def misere_nim3(heaps):
    """Three-heap Nim; whoever takes the last chip loses."""
    options = []
    for i in range(len(heaps)):
        for take in range(1, heaps[i] + 1):
            copy = list(heaps)
            copy[i] -= take
            options.append(tuple(copy))
    return options


def replace(t, i, v):
    return tuple(v if j == i else x for j, x in enumerate(t))


def nim4(pos):
    """Nim on four heaps."""
    return {replace(pos, i, v) for i in range(4) for v in range(pos[i])}


def wythoff(pos):
    """Remove from one heap, or equally from both."""
    a, b = pos
    for k in range(1, a + 1):
        yield (a - k, b)
    for k in range(1, b + 1):
        yield (a, b - k)
    for k in range(1, min(a, b) + 1):
        yield (a - k, b - k)


def king(pos):
    """A king moves one step left, down or diagonally towards the corner."""
    x, y = pos
    steps = [(-1, 0), (0, -1), (-1, -1)]
    return [(x + dx, y + dy) for dx, dy in steps if x + dx >= 0 and y + dy >= 0]


def white_knight(pos):
    """The White Knight of Winning Ways moves towards the corner."""
    x, y = pos
    jumps = [(x - 2, y + 1), (x - 2, y - 1), (x - 1, y - 2), (x + 1, y - 2)]
    return list(filter(lambda p: min(p) >= 0, jumps))


def empty_and_divide(pos):
    """Empty one box and divide the other between the two, at least one in each."""
    res = set()
    for box in pos:
        for i in range(1, box):
            res.add((i, box - i))
    return res


def euclid(pos):
    """Subtract a multiple of the smaller number from the larger, staying positive."""
    a, b = pos
    moves = []
    if a > b:
        a -= b
        while a > 0:
            moves.append((a, b))
            a -= b
    else:
        b -= a
        while b > 0:
            moves.append((a, b))
            b -= a
    return moves


def chomp2(pos):
    """Chomp on two rows, the poisoned square never being taken."""
    bottom, top = pos
    moves = [(bottom, t) for t in range(top)]
    moves += [(c, min(top, c)) for c in range(1, bottom)]
    return moves


def staircase4(pos):
    """Staircase Nim on four steps: move coins one step down."""
    for step in range(len(pos)):
        for k in range(1, pos[step] + 1):
            new = list(pos)
            new[step] -= k
            if step > 0:
                new[step - 1] += k
            yield tuple(new)


def silver_dollar3(pos):
    """Slide one of three coins left on a strip without jumping."""
    moves = []
    left = -1
    for i, coin in enumerate(pos):
        for square in range(left + 1, coin):
            moves.append((*pos[:i], square, *pos[i + 1 :]))
        left = coin
    return moves


def welter3(pos):
    """Move one of three coins to any lower empty square."""
    coins = set(pos)
    return [tuple(sorted(coins - {c} | {s})) for c in coins for s in range(c) if s not in coins]


def moore3(pos):
    """Moore's Nim on three heaps: reduce one or two heaps."""
    for new in itertools.product(*(range(h + 1) for h in pos)):
        changed = sum(x != y for x, y in zip(new, pos))
        if 1 <= changed <= 2:
            yield new


def bounded_nim3(pos):
    """Remove one to three chips from one of three heaps."""
    a, b, c = pos
    moves = []
    for k in range(1, 4):
        moves.extend([(a - k, b, c), (a, b - k, c), (a, b, c - k)])
    return [m for m in moves if all(h >= 0 for h in m)]


def greedy_nim3(pos):
    """Remove any number of chips from a largest heap."""
    *rest, big = sorted(pos)
    return [tuple(sorted(rest + [k])) for k in range(big)]


def fibonacci_nim(state):
    """Fibonacci Nim: take up to the limit; the next limit is twice what you took."""
    chips, limit = state
    return [(chips - k, 2 * k) for k in range(1, min(chips, limit) + 1)]


def no_more_than_last(state):
    """Take no more chips than the opponent just took."""
    n, last = state
    options = []
    take = 1
    while take <= last and take <= n:
        options.append((n - take, take))
        take += 1
    return options


def chocolate(bar):
    """Break a bar along a line and keep the larger part."""
    w, h = bar
    yield from ((x, h) for x in range(math.ceil(w / 2), w))
    yield from ((w, y) for y in range(math.ceil(h / 2), h))


def take_two_give_one(pos):
    """Take two chips from one pile and put one of them on the other."""
    a, b = pos
    moves = []
    if a >= 2:
        moves.append((a - 2, b + 1))
    if b >= 2:
        moves.append((a + 1, b - 2))
    return moves


def two_piles_one_each(pos):
    """Take one chip from each of two of the three piles."""
    for i, j in itertools.combinations(range(3), 2):
        if pos[i] and pos[j]:
            p = list(pos)
            p[i], p[j] = p[i] - 1, p[j] - 1
            yield tuple(p)


def circular_nim42(pos):
    """Circular Nim CN(4, 2): take from two neighbouring heaps of four."""
    seen = set()
    for i in range(4):
        j = (i + 1) % 4
        for x in range(pos[i] + 1):
            for y in range(pos[j] + 1):
                p = list(pos)
                p[i] = x
                p[j] = y
                seen.add(tuple(p))
    seen.discard(tuple(pos))
    return seen
