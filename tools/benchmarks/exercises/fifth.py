"""Exercises from a first course that are true at every size, model-labelled."""

from gamecheck import Games, HeapPositions, Profiles, WinDrawLossGames, claim, suppose
from gamecheck.games import (
    ImpartialGame,
    Leaf,
    backward_induction,
    nim,
    nim_sum,
    play,
    subtraction,
)

NIM = ImpartialGame(nim)
ONE_OR_TWO = ImpartialGame(subtraction([1, 2]))


# easy
@claim(over=HeapPositions(min_heaps=3, max_heaps=3))
def cancellation(heaps):
    """Two numbers have the same nim-sum with a third exactly when they are equal."""
    a, b, c = heaps
    return ((a ^ c) == (b ^ c)) == (a == b)


# easy
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def no_carries(heaps):
    """The nim-sum of two numbers is their sum exactly when they share no binary 1."""
    a, b = heaps
    return ((a ^ b) == a + b) == ((a & b) == 0)


# easy
@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def one_and_neighbours(heaps):
    """The Nim position 1, n, n + 1 is a P-position exactly when n is even."""
    n = heaps[0]
    return (NIM.outcome((1, n, n + 1)) == "P") == (n % 2 == 0)


# easy
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def two_heaps_one_or_two(heaps):
    """If a move takes 1 or 2 counters, two heaps are a P-position exactly when equal mod 3."""
    a, b = heaps
    return (ONE_OR_TWO.outcome(heaps) == "P") == (a % 3 == b % 3)


# medium
@claim(over=HeapPositions())
def copycat(heaps):
    """Two copies of a Nim position, side by side, are a P-position."""
    return NIM.outcome(heaps + heaps) == "P"


# medium
@claim(over=HeapPositions(min_heaps=2))
def merge_two_heaps(heaps):
    """Replacing two Nim heaps by one heap of their nim-sum keeps the outcome."""
    a, b, rest = heaps[0], heaps[1], heaps[2:]
    return NIM.outcome((a ^ b, *rest)) == NIM.outcome(heaps)


def odd_heaps(heaps):
    return heaps[0] % 2 + odd_heaps(heaps[1:]) if heaps else 0


# medium
@claim(over=HeapPositions())
def last_binary_digit(heaps):
    """The nim-sum is odd exactly when an odd number of the heaps are odd."""
    return nim_sum(*heaps) % 2 == odd_heaps(heaps) % 2


# hard
@claim(over=HeapPositions(min_heaps=1))
def below_twice_the_largest(heaps):
    """The Grundy value of a Nim position with a counter in it is under twice its largest heap."""
    suppose(max(heaps) > 0, "at least one counter")
    return NIM.grundy(heaps) < 2 * max(heaps)


# easy
@claim(over=WinDrawLossGames(draws=False))
def somebody_wins(game):
    """In a game without draws, backward induction gives one player more than the other."""
    white, black = backward_induction(game).payoffs
    return white != black


def count_leaves(game, at=0):
    if isinstance(game.nodes[at], Leaf):
        return 1
    return sum(count_leaves(game, child) for child in game.children[at])


# medium
@claim(over=Games())
def leaves_branch_by_branch(game):
    """The leaves can be counted one branch at a time."""
    return count_leaves(game) == len(game.leaves)


# medium
@claim(over=Games())
def more_leaves_than_choices(game):
    """A tree has more leaves than it has nodes with two moves or more."""
    return len(game.leaves) > sum(1 for node in game.nodes if len(node.moves) >= 2)


# medium
@claim(over=Profiles(Games(players=2)))
def ahead_at_every_leaf(game, profile):
    """If no leaf pays the first player less than the second, then no way of playing does."""
    suppose(all(a >= b for a, b in game.leaves.values()), "the first is never behind at a leaf")
    first, second = play(game, profile)
    return first >= second


def security_level(game, at=0):
    node = game.nodes[at]
    if isinstance(node, Leaf):
        return node.payoffs[1]
    levels = [security_level(game, child) for child in game.children[at]]
    return max(levels) if node.player == 1 else min(levels)


# hard
@claim(over=Games(players=2))
def at_least_the_security_level(game):
    """Backward induction pays the second player at least what she can guarantee herself."""
    return backward_induction(game).payoffs[1] >= security_level(game)


# hard
@claim(over=Games(players=2))
def common_interest(game):
    """If every leaf pays both players the same, backward induction pays what the best leaf does."""
    suppose(all(a == b for a, b in game.leaves.values()), "both are paid the same at every leaf")
    return backward_induction(game).payoffs == max(game.leaves.values())
