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
ONE_OR_TWO = ImpartialGame(subtraction([1, 2]))
ODD_AMOUNTS = ImpartialGame(subtraction([1, 3, 5]))


# easy
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def no_carries(heaps):
    """The nim-sum of two numbers is their sum exactly when they have no bit in common."""
    a, b = heaps
    return ((a ^ b) == a + b) == ((a & b) == 0)


# easy
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def level_the_heaps(heaps):
    """With two unequal Nim heaps, the only winning move is to make them equal."""
    a, b = heaps
    suppose(a != b, "unequal heaps")
    return NIM.winning_moves(heaps) == [(min(a, b), min(a, b))]


# easy
@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def misere_twins(heaps):
    """In misère Nim, two heaps of n are a P-position exactly when n is at least 2."""
    n = heaps[0]
    return (MISERE_NIM.outcome((n, n)) == "P") == (n >= 2)


# medium
@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def take_an_odd_amount(heaps):
    """If a move takes 1, 3 or 5 counters, a heap of n has the Grundy value n mod 2."""
    return ODD_AMOUNTS.grundy(heaps) == heaps[0] % 2


# medium
@claim(over=HeapPositions(min_heaps=1))
def one_more_counter(heaps):
    """Adding a counter to the last heap of a P-position of Nim makes an N-position."""
    suppose(NIM.outcome(heaps) == "P", "a P-position")
    return NIM.outcome((*heaps[:-1], heaps[-1] + 1)) == "N"


def add_without_carry(a, b):
    if a == 0 and b == 0:
        return 0
    return 2 * add_without_carry(a // 2, b // 2) + (a + b) % 2


# medium
@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def digit_by_digit(heaps):
    """Adding in binary without carrying gives the nim-sum."""
    a, b = heaps
    return add_without_carry(a, b) == nim_sum(a, b)


# hard
@claim(over=HeapPositions(min_heaps=1))
def value_at_most_twice_the_largest(heaps):
    """The Grundy value of a Nim position is at most twice its largest heap."""
    return NIM.grundy(heaps) <= 2 * max(heaps)


# hard
@claim(over=HeapPositions())
def remainders_cancel(heaps):
    """If a move takes 1 or 2 from a heap, P means that the remainders mod 3 have nim-sum 0."""
    total = 0
    for heap in heaps:
        total ^= heap % 3
    return (ONE_OR_TWO.outcome(heaps) == "P") == (total == 0)


# easy
@claim(over=WinDrawLossGames(draws=False))
def someone_wins(game):
    """If no play ends in a draw, one of the players can force a win."""
    return zermelo(game).result in (Result.WHITE_WINS, Result.BLACK_WINS)


# easy
@claim(over=Games())
def no_more_outcomes_than_leaves(game):
    """Backward induction has at least one outcome, and no more than there are leaves."""
    return 1 <= len(induction_outcomes(game)) <= len(game.leaves)


# medium
@claim(over=Profiles(Games(players=1)))
def alone_nothing_beats_induction(game, profile):
    """With one player, no strategy earns more than backward induction."""
    return play(game, profile)[0] <= backward_induction(game).payoffs[0]


# medium
@claim(over=Profiles(Games()))
def play_is_no_longer_than_the_game(game, profile):
    """Following a profile reaches a leaf in at most as many moves as the game's length."""
    at, moves = 0, 0
    while not isinstance(game.nodes[at], Leaf):
        at = game.children[at][profile[at]]
        moves += 1
    return moves <= game.length


# medium
@claim(over=Games())
def long_games_have_many_leaves(game):
    """If every decision has two moves or more, the leaves outnumber the longest play's moves."""
    suppose(all(len(node.moves) != 1 for node in game.nodes), "no node with a single move")
    return len(game.leaves) > game.length


# hard
@claim(over=Games(players=2))
def a_profile_for_every_leaf(game):
    """A two-player game has at least as many pairs of strategies as leaves."""
    return count_strategies(game, 0) * count_strategies(game, 1) >= len(game.leaves)
