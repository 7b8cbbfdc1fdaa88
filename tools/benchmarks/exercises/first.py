"""Exercises from a first course. Each claim is true at every size, so each should be `proved`."""

from gamecheck import Games, HeapPositions, Profiles, claim, suppose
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
ONE_TO_THREE = ImpartialGame(subtraction([1, 2, 3]))


# easy
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def nim_sum_at_most_sum(heaps):
    """The nim-sum of two numbers is at most their sum."""
    a, b = heaps
    return (a ^ b) <= a + b


# easy
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def same_parity(heaps):
    """The sum and the nim-sum of two numbers differ by an even number."""
    a, b = heaps
    return (a + b - (a ^ b)) % 2 == 0


# easy
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def two_heaps(heaps):
    """Two Nim heaps are a P-position exactly when they are equal."""
    a, b = heaps
    return (NIM.outcome(heaps) == "P") == (a == b)


# easy
@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def take_one_to_three(heaps):
    """If a move takes 1, 2 or 3 counters, a heap of n has the Grundy value n mod 4."""
    return ONE_TO_THREE.grundy(heaps) == heaps[0] % 4


# medium
@claim(over=HeapPositions(min_heaps=1))
def equal_heaps_cancel(heaps):
    """Adding two equal heaps to a Nim position keeps its outcome."""
    extra, rest = heaps[0], heaps[1:]
    return NIM.outcome((*rest, extra, extra)) == NIM.outcome(rest)


# medium
@claim(over=HeapPositions())
def even_total(heaps):
    """A P-position of Nim has an even number of counters."""
    suppose(NIM.outcome(heaps) == "P", "a P-position")
    return sum(heaps) % 2 == 0


def xor_all(heaps):
    return heaps[0] ^ xor_all(heaps[1:]) if heaps else 0


# medium
@claim(over=HeapPositions())
def heap_by_heap(heaps):
    """The nim-sum can be worked out one heap at a time."""
    return xor_all(heaps) == nim_sum(*heaps)


# hard
@claim(over=HeapPositions())
def no_heap_dominates(heaps):
    """In a P-position of Nim, no heap has more counters than all the others together."""
    suppose(NIM.outcome(heaps) == "P", "a P-position")
    return all(heap <= sum(heaps) - heap for heap in heaps)


# easy
@claim(over=Games())
def outcome_is_a_leaf(game):
    """Without chance, backward induction gives the payoffs of one of the leaves."""
    return backward_induction(game).payoffs in game.leaves.values()


# medium
@claim(over=Games(zero_sum=True))
def value_between_leaves(game):
    """The value of a zero-sum game lies between its least leaf and its greatest."""
    paid = [payoffs[0] for payoffs in game.leaves.values()]
    return min(paid) <= backward_induction(game).payoffs[0] <= max(paid)


# medium
@claim(over=Games())
def leaves_from_moves(game):
    """The leaves number 1, plus one fewer than the moves at each inner node."""
    return len(game.leaves) == 1 + sum(len(node.moves) - 1 for node in game.nodes if node.moves)


# medium
@claim(over=Profiles(Games(zero_sum=True)))
def play_is_zero_sum(game, profile):
    """In a zero-sum game, whatever the players do, one gains what the other loses."""
    first, second = play(game, profile)
    return first == -second


def minimax(game, at=0):
    node = game.nodes[at]
    if isinstance(node, Leaf):
        return node.payoffs[0]
    values = [minimax(game, child) for child in game.children[at]]
    return max(values) if node.player == 0 else min(values)


# hard
@claim(over=Games(zero_sum=True))
def minimax_is_the_value(game):
    """In a zero-sum game, minimax finds what backward induction pays the first player."""
    return minimax(game) == backward_induction(game).payoffs[0]


# hard
@claim(over=Games(players=2))
def best_for_both_is_reached(game):
    """If one leaf is strictly best for both players, backward induction reaches it."""
    best, *others = sorted(game.leaves.values(), reverse=True)
    suppose(all(a < best[0] and b < best[1] for a, b in others), "a leaf that is best for both")
    return backward_induction(game).payoffs == best
