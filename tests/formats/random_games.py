"""Seeded games with the labels and numbers that trouble file formats."""

from fractions import Fraction
from random import Random

from gamecheck.games import Chance, Decision, Game, Leaf

LABELS = [
    *["", "", "x", "x", "x#2", "#1", "#2", " x", "x ", "a  b", "a, b", "a: b", "a #b", "- a"],
    *["1", "2", "01", "1.0", "1/3", "1e3", "-1", "yes", "No", "null", "~", "true", "2026-01-02"],
    *["<<", "*a", "&a", "!a", "|", ">", "%", "@", "?", "[", "}", "---", "=1+1", "%22", "a&b=c"],
    *["p", "then", "chance", "player", "moves", "labels", "Chance", "{", "gamecheck labels: x=y"],
    *[
        '"',
        "'",
        'say "hi"',
        "\\",
        "a\\",
        "\\neg",
        "\t",
        "a\nb",
        "\r",
        "\r\n",
        '\nt "',
        "\0",
        "\x1b",
    ],
    *["Zoë", "Zoe\u0308", "Zoe", "−1", "甲", "🎲", "\x85", "\xa0", "\u2028", "\ufeff", "é" * 1100],
]
SMALL_NUMBERS = [Fraction(n) for n in ("0", "1", "-1", "7", "0.1", "-1/3", "0.3333333333333333")]
NUMBERS = [*SMALL_NUMBERS, *map(Fraction, ("1e1000", "-1230e1000", "1e-1000", f"1/{3**99}"))]


def random_game(seed, labels=LABELS, numbers=NUMBERS, inner_nodes=6):
    random = Random(seed)
    few = random.choices(labels, k=5)
    players = tuple(random.choices(few, k=random.randint(1, 3)))
    nodes, awaited, budget = [], 1, random.randint(0, inner_nodes)
    while awaited:
        if budget and (awaited == 1 or random.random() < 0.5):
            budget -= 1
            moves = tuple(random.choices(few, k=random.randint(1, 3)))
            weights = [1, *(random.randint(0, 3) for _ in moves[1:])]
            odds = tuple(Fraction(weight, sum(weights)) for weight in weights)
            mover = random.randrange(len(players))
            nodes.append(Chance(moves, odds) if random.random() < 0.3 else Decision(mover, moves))
        else:
            nodes.append(Leaf(tuple(random.choices(numbers, k=len(players)))))
        awaited += len(nodes[-1].moves) - 1
    return Game(players, tuple(nodes), random.choice(few))
