"""Arguments with one false step. Each step has its words, and a formula that says the same."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ....games.words import listed

Step = tuple[str, str]


class Argument(NamedTuple):
    """The steps speak of all natural numbers, called `names`, that meet `given`."""

    claim: str
    names: str
    given: str
    given_words: str
    steps: tuple[Step, ...]
    conclusion: str


def random_argument(random: Random) -> Argument:
    families = [_multiples, _multiples, _setting_digits, _taking_the_nim_sum, _squaring]
    return random.choice(families)(random)


def _shuffled(random: Random, *runs: Sequence[Step]) -> tuple[Step, ...]:
    """The runs do not depend on each other, so the false step can stand anywhere."""
    return tuple(step for run in random.sample(runs, len(runs)) for step in run)


def _multiples(random: Random) -> Argument:
    """The proof for the amounts 1 to m − 1, with no base, with a gap, or with an extra amount."""
    m = random.randint(4, 7)
    amounts, residue, odd_one = list(range(1, m)), 0, random.randint(2, m - 1)
    match random.randrange(3):
        case 0:
            residue = odd_one
        case 1:
            amounts = sorted({*amounts, odd_one + m} - {odd_one})
        case _:
            amounts.append(m * random.randint(2, 4))
    good = f"n % {m} == {residue}"
    to_good = " or ".join(f"(n >= {a} and (n - {a}) % {m} == {residue})" for a in amounts)
    fits = " or ".join(f"(n - {a}) % {m} == {residue}" for a in amounts)
    in_a_row = " + ".join(f"((n + {i}) % {m} == {residue})" for i in range(m))
    beyond = f"$n − {residue}$" if residue else "$n$"
    steps = _shuffled(
        random,
        [(f"Exactly one of the heaps from $n$ to $n + {m - 1}$ is good.", f"{in_a_row} == 1")],
        [("If $n$ is good, no move leaves a good heap.", f"not ({good} and ({to_good}))")],
        [
            (
                f"If $n$ is not good, one of the amounts has the same remainder as {beyond}.",
                f"{good} or {fits}",
            ),
            ("So if $n$ is not good, some move leaves a good heap.", f"{good} or {to_good}"),
        ],
    )
    return Argument(
        f"A move takes {listed(amounts, 'or')} counters from one heap, and whoever cannot move"
        f" loses. Call a heap good if its remainder on division by {m} is {residue}. Then the"
        " P-positions are exactly the good heaps.",
        "n",
        "n >= 0",
        "Let $n$ be any heap, perhaps empty",
        steps,
        "So the good heaps obey the rule for P, and the others the rule for N.",
    )


def _nim_sum_and_top(random: Random) -> tuple[int, int]:
    top = random.choice([8, 16])
    return top + random.choice([low for low in range(top) if low.bit_count() == 2]), top


def _flipping_wins(z: int) -> Step:
    return (
        f"Changing the heap from $n$ to $n ⊕ {z}$ makes the nim-sum 0.",
        f"{z} ^ n ^ (n ^ {z}) == 0",
    )


def _setting_digits(random: Random) -> Argument:
    z, top = _nim_sum_and_top(random)
    columns = listed(1 << place for place in range(5)[::-1] if (z - top) >> place & 1)
    new = f"((n - {top}) | {z - top})"
    legal = [
        (f"Making that digit 0 leaves $n − {top}$.", f"n ^ {top} == n - {top}"),
        (
            f"Writing the 1s adds at most {z - top}, so the new heap is smaller than $n$.",
            f"{new} <= n - {top} + {z - top} and {new} < n",
        ),
    ]
    flipped = (
        f"The new heap differs from $n$ in just the columns where {z} has a 1, so it is $n ⊕ {z}$.",
        f"{new} == n ^ {z}",
    )
    return Argument(
        f"A Nim position has nim-sum {z}. To win, take a heap with a 1 in the binary column of"
        f" {top}. Make that digit 0, and write a 1 in the columns of {columns}.",
        "n",
        f"n & {top} != 0",
        f"Let $n$ be a heap with a 1 in the column of {top}",
        _shuffled(random, legal, [flipped], [_flipping_wins(z)]),
        "So the move is legal, and leaves a P-position.",
    )


def _taking_the_nim_sum(random: Random) -> Argument:
    z, top = _nim_sum_and_top(random)
    smaller = (
        f"The highest digit in which $n ⊕ {z}$ differs from $n$ is a 1 in $n$, so $n ⊕ {z} < n$.",
        f"n ^ {z} < n",
    )
    at_most = (
        f"Flipping a digit takes away no more than its column's value, so $n ⊕ {z} ≥ n − {z}$.",
        f"n ^ {z} >= n - {z}",
    )
    at_least = (
        f"The flipped columns add up to {z}, so $n ⊕ {z} ≤ n − {z}$.",
        f"n ^ {z} <= n - {z}",
    )
    return Argument(
        f"A Nim position has nim-sum {z}. To win, take {z} counters from any heap that has so many"
        f" and has a 1 in the binary column of {top}.",
        "n",
        f"n >= {z} and n & {top} != 0",
        f"Let $n$ be a heap of at least {z} with a 1 in the column of {top}",
        _shuffled(random, [smaller], [at_most], [at_least], [_flipping_wins(z)]),
        f"So taking {z} counters leaves $n ⊕ {z}$, and with it a P-position.",
    )


def _squaring(random: Random) -> Argument:
    whole = random.choice([5, 7])
    p = random.randint(2, whole - 2)
    q = whole - p
    total, typed = f"{p}a + {q}b", f"({p} * a + {q} * b)"
    order = [
        (f"The sure payoff is better, so ${total} < {whole}c$.", f"{typed} < {whole} * c"),
        (
            f"Squaring keeps the order, so $({total})^2 < {whole**2}c^2$.",
            f"{typed} ** 2 < {whole**2} * c * c",
        ),
    ]
    average = (
        f"The average of the squares is at most the square of the average: ${whole}({p}a^2 +"
        f" {q}b^2) ≤ ({total})^2$.",
        f"{whole} * ({p} * a * a + {q} * b * b) <= {typed} ** 2",
    )
    prize = (
        "The smaller prize is less than $c$, so its square is less than $c^2$.",
        "min(a, b) < c and min(a, b) ** 2 < c * c",
    )
    return Argument(
        f"A lottery pays $a$ with probability ${p}/{whole}$, and otherwise $b$. If a sure payoff"
        " $c$ is better than the lottery, it is still better once every payoff is squared.",
        "abc",
        f"{typed} < {whole} * c",
        "Let $a$, $b$ and $c$ be natural numbers for which the sure payoff is better",
        _shuffled(random, order, [average], [prize]),
        f"So ${p}a^2 + {q}b^2 < {whole}c^2$, as was claimed.",
    )
