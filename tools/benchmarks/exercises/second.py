"""Exercises from a first course that are true at every size, model-labelled."""

from gamecheck import Games, HeapPositions, Profiles, WinDrawLossGames, claim, suppose
from gamecheck.games import (
    ImpartialGame,
    Leaf,
    Result,
    backward_induction,
    count_strategies,
    induction_outcomes,
    nim,
    nim_sum,
    play,
    subtraction,
    zermelo,
)

NIM = ImpartialGame(nim)
MISERE_NIM = ImpartialGame(nim, misere=True)
ONE_TO_FOUR = ImpartialGame(subtraction([1, 2, 3, 4]))
ONE_THREE_FOUR = ImpartialGame(subtraction([1, 3, 4]))


# easy
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def nim_sum_at_least_difference(heaps):
    """The nim-sum of two numbers is at least their difference."""
    a, b = heaps
    return nim_sum(a, b) >= abs(a - b)


# easy
@claim(over=HeapPositions(min_heaps=3, max_heaps=3))
def third_heap_is_determined(heaps):
    """Three Nim heaps are a P-position exactly when the third is the nim-sum of the others."""
    a, b, c = heaps
    return (NIM.outcome(heaps) == "P") == (c == a ^ b)


# easy
@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def leave_a_multiple_of_five(heaps):
    """If a move takes 1 to 4 counters, leaving a multiple of 5 wins."""
    n = heaps[0]
    suppose(n % 5 != 0, "not a multiple of 5")
    return (n - n % 5,) in ONE_TO_FOUR.winning_moves(heaps)


# medium
@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def take_one_three_or_four(heaps):
    """If a move takes 1, 3 or 4 counters, the P-positions are 0 and 2 modulo 7."""
    return (ONE_THREE_FOUR.outcome(heaps) == "P") == (heaps[0] % 7 in (0, 2))


# medium
@claim(over=HeapPositions())
def doubling_doubles_the_value(heaps):
    """Doubling every Nim heap doubles the Grundy value."""
    doubled = tuple(2 * heap for heap in heaps)
    return NIM.grundy(doubled) == 2 * NIM.grundy(heaps)


# medium
@claim(over=HeapPositions())
def odd_heaps_give_the_last_bit(heaps):
    """The nim-sum is odd exactly when the number of odd heaps is odd."""
    odd = 0
    for heap in heaps:
        if heap % 2 == 1:
            odd += 1
    return nim_sum(*heaps) % 2 == odd % 2


# hard
@claim(over=HeapPositions())
def odd_number_of_winning_moves(heaps):
    """An N-position of Nim has an odd number of winning moves."""
    suppose(NIM.outcome(heaps) == "N", "an N-position")
    return len(NIM.winning_moves(heaps)) % 2 == 1


# hard
@claim(over=HeapPositions())
def misere_agrees_with_a_big_heap(heaps):
    """While some heap has two counters or more, misère Nim has the same winner as Nim."""
    suppose(any(heap >= 2 for heap in heaps), "a heap of two or more")
    return MISERE_NIM.outcome(heaps) == NIM.outcome(heaps)


# easy
@claim(over=Games())
def shorter_than_its_nodes(game):
    """The longest play has fewer moves than the tree has nodes."""
    return game.length < len(game.nodes)


# easy
@claim(over=Games(zero_sum=True))
def outcomes_sum_to_zero(game):
    """In a zero-sum game, the payoffs of every backward-induction outcome add up to zero."""
    return all(first + second == 0 for first, second in induction_outcomes(game))


def count_leaves(game, at=0):
    if isinstance(game.nodes[at], Leaf):
        return 1
    return sum(count_leaves(game, child) for child in game.children[at])


# medium
@claim(over=Games())
def leaves_by_recursion(game):
    """Adding up the leaves below each move counts the leaves of the tree."""
    return count_leaves(game) == len(game.leaves)


# medium
@claim(over=WinDrawLossGames())
def white_wins_at_value_one(game):
    """White can force a win exactly when backward induction pays her 1."""
    wins = zermelo(game).result == Result.WHITE_WINS
    return wins == (backward_induction(game).payoffs[0] == 1)


# medium
@claim(over=Games())
def strategies_multiply(game):
    """The first player's strategies number the product of her choices at each of her nodes."""
    product = 1
    for node in game.nodes:
        if not isinstance(node, Leaf) and node.player == 0:
            product *= len(node.moves)
    return count_strategies(game, 0) == product


# hard
@claim(over=Profiles(Games(zero_sum=True)))
def induction_guarantees_the_value(game, profile):
    """In a zero-sum game, the first player's induction strategy earns at least the value."""
    solution = backward_induction(game)
    mixed = dict(profile)
    for at in game.decisions(0):
        mixed[at] = solution.profile[at]
    return play(game, mixed)[0] >= solution.payoffs[0]
