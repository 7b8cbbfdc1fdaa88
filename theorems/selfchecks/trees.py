"""Game trees.

A game lists its nodes parent first, each followed by its children's subtrees. Every node is the
root of a subgame, and the length of a game is the number of moves in its longest play.
"""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import accumulate, combinations, product
from typing import Any

from gamecheck import Fails, Games, Lists, claim
from gamecheck.checking.answers import Answer
from gamecheck.checking.refusals import accepted, numbers_in, refusal
from gamecheck.games import Chance, Decision, Game, Leaf, Node, count_equilibria, play, play_mixed
from gamecheck.games.induction import average
from gamecheck.games.words import listed

ONE_PLAYER = ("I",)
FEW = (15, 25, 500)


def moves(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(count)))


def paying(*payoffs: int) -> list[Node]:
    return [Leaf((Fraction(payoff),)) for payoff in payoffs]


@claim("trees.move-counts", over=Lists((0, 1, 2, 3), up_to=(5, 6, 9)))
def move_counts(counts: tuple[int, ...]) -> Answer:
    """Nodes with m₁, …, mₙ moves, listed parent first, make a tree exactly when the running total
    1 + Σ(mᵢ − 1) first reaches 0 at the last node.

    Proof. The total counts the places that wait for a node. At first there is one, for the root.
    Each node fills a place and opens one for each of its moves. The list is a tree exactly when
    every node finds a place and none is left over.

    A refusal must name the last node whose places are not all filled, or else the number of trees.
    """
    *before, last = accumulate((count - 1 for count in counts), initial=1)
    is_a_tree = last == 0 and all(waiting > 0 for waiting in before)
    nodes = tuple(Decision(0, moves(count)) if count else paying(0)[0] for count in counts)
    why = refusal(lambda: Game(ONE_PLAYER, nodes))
    if (why is None) != is_a_tree:
        return Fails(
            f"The running totals are {listed([*before, last])}, but the solver"
            f" {'refuses' if is_a_tree else 'accepts'} the nodes."
        )
    unfilled = [at for at, total in enumerate(before) if min([*before[at:], last]) >= total]
    fault = max(unfilled, default=1 - last)
    return is_a_tree or numbers_in(why)[:1] == [fault] or Fails(f"{why!r} does not name {fault}.")


@claim("trees.movers", over=Lists((-1, 0, 1, 2), sampled_length=6), samples=FEW)
def movers(players: tuple[int, ...]) -> Answer:
    """The decision nodes are shared out among players 0 and 1 exactly when every mover is one of
    them. So just these nodes can be in a game for two.

    Proof. A node has one mover, so the two sets are disjoint, and a node is in neither exactly when
    its mover is someone else.

    The solver is given a chain of such nodes. A refusal must name the first stray and its mover.
    """
    chain = [Decision(player, moves(1)) for player in players]
    nodes: tuple[Node, ...] = (*chain, Leaf((Fraction(0),) * 2))
    strays = [[at, player] for at, player in enumerate(players) if player not in (0, 1)]
    if strays:
        why = refusal(lambda: Game(("I", "II"), nodes))
        return numbers_in(why) == strays[0] or Fails(f"Node {strays[0][0]} is not refused as such.")
    game = Game(("I", "II"), nodes)
    return sorted(game.decisions(0) + game.decisions(1)) == list(range(len(players)))


def plays_so_far(game: Game) -> list[tuple[int, ...]]:
    """The moves that lead to each node, worked out from the move counts alone."""
    plays: list[tuple[int, ...]] = []
    waiting: list[tuple[int, ...]] = [()]
    for node in game.nodes:
        plays.append(waiting.pop())
        waiting += [(*plays[-1], move) for move in reversed(range(len(node.moves)))]
    return plays


@claim(
    "trees.subgames",
    over=Games(chance=True, small=True, enumerated_payoffs=(0,), up_to=(3, 4, 6), symbolic_up_to=3),
)
def subgames(game: Game) -> Answer:
    """The nodes of a subgame are consecutive in the list, and the length of the subgame is the most
    by which one of them is deeper than its root.

    Proof. The list is in the dictionary order of the moves that lead to each node, and the words
    that start with a given word are consecutive in that order. A play of the subgame is the rest of
    such a word.
    """
    plays = plays_so_far(game)
    for root, start in enumerate(plays):
        below = [at for at, moves in enumerate(plays) if moves[: len(start)] == start]
        nodes, subgame = tuple(game.nodes[at] for at in below), game.subgame(root)
        if list(game.subtree(root)) != below or subgame != Game(game.players, nodes, game.title):
            return Fails(f"The subgame at node {root} should have the nodes {listed(below)}.")
        if subgame.length != (length := max(len(plays[at]) for at in below) - len(start)):
            return Fails(f"The subgame at node {root} has length {length}, not {subgame.length}.")
    return True


@claim(
    "trees.ties",
    over=Games(small=True, sampled_leaves=6, enumerated_payoffs=(0, 1), up_to=3, symbolic_up_to=3),
)
def ties(game: Game) -> Answer:
    """A game has no ties exactly when, for each player and each two of its leaves, the game in
    which she just chooses between them has one equilibrium.

    Proof. That game has two equilibria if the leaves pay her the same, and otherwise one.
    """
    leaves = [node for node in game.nodes if isinstance(node, Leaf)]
    decided = all(
        count_equilibria(Game(game.players, (Decision(player, moves(2)), *pair))) == 1
        for player in range(len(game.players))
        for pair in combinations(leaves, 2)
    )
    return decided != game.has_ties or Fails(f"The solver sees {'a' if decided else 'no'} tie.")


@claim("trees.lotteries", over=Lists(tuple(Fraction(n, 2) for n in range(-1, 4)), sampled_length=5))
def lotteries(weights: tuple[Fraction, ...]) -> Answer:
    """Weights keep every weighted sum of payoffs between the least payoff and the greatest exactly
    when none is negative and they total 1. So just these can be a chance node's probabilities, or
    a mixed strategy.

    Proof. Payoffs that are all 1 show that the total is 1, and a single 1 among zeros that its
    weight is not negative. Conversely, such weights give Σ wᵢ(M − uᵢ) ≥ 0 for the greatest payoff
    M, and likewise for the least.

    The solver is judged by all payoffs of 0 and 1, which the proof shows to be enough. It must
    also refuse weights that are not one for each payoff, and lots that are not one for each player.
    """
    sums = {
        payoffs: sum(w * u for w, u in zip(weights, payoffs, strict=True))
        for payoffs in product((0, 1), repeat=len(weights))
    }
    between = bool(weights) and all(min(u) <= total <= max(u) for u, total in sums.items())
    labels = moves(len(weights))

    def by_chance(payoffs: tuple[int, ...]) -> Fraction:
        return play(Game(ONE_PLAYER, (Chance(labels, weights), *paying(*payoffs))), {})[0]

    def by_mixing(payoffs: tuple[int, ...]) -> Fraction:
        return play_mixed(Game(ONE_PLAYER, (Decision(0, labels), *paying(*payoffs))), [weights])[0]

    for name, pays in (("a chance node", by_chance), ("a mixed strategy", by_mixing)):
        if accepted(partial(pays, (0,) * len(weights))) != between:
            return Fails(f"The solver {'refuses' if between else 'accepts'} them for {name}.")
        if between and any(pays(payoffs) != total for payoffs, total in sums.items()):
            return Fails(f"With them, {name} does not pay the weighted sum.")
    return not between or mismatches_are_refused(weights)


def mismatches_are_refused(weights: tuple[Fraction, ...]) -> Answer:
    n, one = len(weights), (Fraction(1),)
    wider = Game(ONE_PLAYER, (Decision(0, moves(n + 1)), *paying(*range(n + 1))))
    for lots, needed in (([weights], n + 1), ([weights, weights], 1)):
        if needed not in numbers_in(refusal(partial(play_mixed, wider, lots))):
            return Fails(f"The solver does not say that it needs {needed}.")
    for values in ([one] * (n + 1), [one] * (n - 1) + [one * 2]):
        if len(values) > 1:
            with suppress(ValueError):
                return Fails(
                    f"The solver averages payoffs that do not fit: {average(weights, values)}"
                )
    whole: list[Any] = [1]
    exact = isinstance(average(whole, [tuple(whole)])[0], Fraction)
    return exact or Fails(
        "An average of whole numbers is not a fraction, so would divide inexactly."
    )
