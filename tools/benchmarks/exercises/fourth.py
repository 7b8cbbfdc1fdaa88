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
ONE_TO_FOUR = ImpartialGame(subtraction([1, 2, 3, 4]))


# easy
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def nim_sum_at_least_difference(heaps):
    """The nim-sum of two numbers is at least their difference."""
    a, b = heaps
    return (a ^ b) >= abs(a - b)


# easy
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def doubling_both(heaps):
    """Doubling two numbers doubles their nim-sum."""
    a, b = heaps
    return nim_sum(2 * a, 2 * b) == 2 * nim_sum(a, b)


# easy
@claim(over=HeapPositions(min_heaps=3, max_heaps=3))
def two_of_three_equal(heaps):
    """Three non-empty Nim heaps, two of them equal, are an N-position."""
    a, b, c = heaps
    suppose(min(heaps) > 0 and (a in (b, c) or b == c), "non-empty heaps, two of them equal")
    return NIM.outcome(heaps) == "N"


# easy
@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def take_one_to_four(heaps):
    """If a move takes 1 to 4 counters, a heap is a P-position exactly when 5 divides it."""
    return (ONE_TO_FOUR.outcome(heaps) == "P") == (heaps[0] % 5 == 0)


# medium
@claim(over=HeapPositions())
def one_more_heap_balances(heaps):
    """Any Nim position becomes a P-position when a heap the size of its nim-sum is added."""
    return NIM.outcome((*heaps, nim_sum(*heaps))) == "P"


# medium
@claim(over=HeapPositions())
def single_counters(heaps):
    """With no heap above 1, the mover wins Nim exactly when the number of counters is odd."""
    suppose(all(heap <= 1 for heap in heaps), "no heap above 1")
    return (NIM.outcome(heaps) == "N") == (sum(heaps) % 2 == 1)


# medium
@claim(over=HeapPositions())
def empty_heaps_do_not_count(heaps):
    """Leaving out the empty heaps keeps the Grundy value of a Nim position."""
    return NIM.grundy(tuple(heap for heap in heaps if heap > 0)) == NIM.grundy(heaps)


# hard
@claim(over=HeapPositions())
def odd_number_of_good_heaps(heaps):
    """In an N-position of Nim, adding the nim-sum makes an odd number of the heaps smaller."""
    suppose(NIM.outcome(heaps) == "N", "an N-position")
    total = nim_sum(*heaps)
    return sum(1 for heap in heaps if (heap ^ total) < heap) % 2 == 1


# easy
@claim(over=Games(players=2))
def no_debts(game):
    """If no leaf pays the second player less than 0, neither does backward induction."""
    suppose(all(payoffs[1] >= 0 for payoffs in game.leaves.values()), "no leaf below 0 for her")
    return backward_induction(game).payoffs[1] >= 0


# medium
@claim(over=Games())
def nodes_from_moves(game):
    """A tree has one more node than it has moves."""
    return len(game.nodes) == 1 + sum(len(node.moves) for node in game.nodes)


# medium
@claim(over=Games(players=1))
def alone_gets_the_best(game):
    """In a game of one player, backward induction pays her the greatest leaf."""
    best = max(payoffs[0] for payoffs in game.leaves.values())
    return backward_induction(game).payoffs[0] == best


# medium
@claim(over=Profiles(Games()))
def total_at_most_best_leaf(game, profile):
    """Whatever the players do, together they get no more than the leaf with the greatest total."""
    return sum(play(game, profile)) <= max(sum(payoffs) for payoffs in game.leaves.values())


def white_wins(game, at=0):
    node = game.nodes[at]
    if isinstance(node, Leaf):
        return node.payoffs[0] > node.payoffs[1]
    wins = [white_wins(game, child) for child in game.children[at]]
    return any(wins) if node.player == 0 else all(wins)


# hard
@claim(over=WinDrawLossGames())
def some_move_every_reply(game):
    """White wins by backward induction exactly when some move wins against every reply."""
    white, black = backward_induction(game).payoffs
    return white_wins(game) == (white > black)


# hard
@claim(over=Games(players=2))
def worst_for_both_is_avoided(game):
    """If every inner node offers a choice, a leaf strictly worst for both is not reached."""
    suppose(game.nodes[0].moves != (), "at least one move")
    suppose(all(len(node.moves) != 1 for node in game.nodes), "a choice at every inner node")
    worst, *others = sorted(game.leaves.values())
    suppose(all(a > worst[0] and b > worst[1] for a, b in others), "a leaf that is worst for both")
    return backward_induction(game).payoffs != worst
