"""Plausible false claims, model-labelled, and written without sight of the search."""

from functools import cache
from itertools import combinations, pairwise
from math import isqrt

from gamecheck import ChompBoards, Games, HeapPositions, Profiles, WinDrawLossGames, claim, suppose
from gamecheck.games import (
    WHITE,
    Decision,
    ImpartialGame,
    Leaf,
    backward_induction,
    chomp,
    count_reduced_strategies,
    induction_outcomes,
    is_nash,
    mex,
    moore,
    nim_sum,
    play,
    subtraction,
)


@claim(over=HeapPositions())
def five_heaps_cancel(heaps):
    """In a P-position of Nim with counters left, some five or fewer heaps already cancel out."""
    heaps = [heap for heap in heaps if heap]
    suppose(bool(heaps) and nim_sum(*heaps) == 0, "a P-position with counters")
    return any(nim_sum(*some) == 0 for k in range(2, 6) for some in combinations(heaps, k))


@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def three_odd_columns_a_digit(heaps):
    """The nim-sum of two heaps has at most 3d + 1 ones, if the larger has d decimal digits."""
    return bin(nim_sum(*heaps)).count("1") <= 3 * len(str(max(heaps))) + 1


@claim(over=HeapPositions(min_heaps=3, max_heaps=3))
def three_big_heaps_win(heaps):
    """The mover wins Nim with three heaps of over 250 each."""
    return min(heaps) <= 250 or nim_sum(*heaps) != 0


@claim(over=HeapPositions(min_heaps=1))
def columns_by_halving(heaps):
    """Halving the heaps again and again, with an even total each time, detects the P-positions."""
    rest, balanced = list(heaps), True
    while any(rest):
        balanced = balanced and sum(rest) % 2 == 0
        rest = [int(heap / 2) for heap in rest]
    return balanced == (nim_sum(*heaps) == 0)


@cache
def is_prime(n):
    return n > 1 and all(n % d for d in range(2, isqrt(n) + 1))


PRIMES = ImpartialGame(lambda n: [n - p for p in range(2, n + 1) if is_prime(p)])


@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def prime_losses_turn_odd(heaps):
    """If a move takes a prime number of counters, every P-position above 100 is odd."""
    (n,) = heaps
    return n <= 100 or n % 2 == 1 or PRIMES.outcome(n) == "N"


TAKE = ImpartialGame(subtraction([1, 10, 17, 18]))


@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def four_values_suffice(heaps):
    """If a move takes 1, 10, 17 or 18 counters, a heap's Grundy value is at most 3."""
    return TAKE.grundy(heaps) <= 3


SIXTEEN = [0, 1, 0]


def octal_sixteen(n):
    """Remove a heap of one, or take two counters and leave one or two heaps."""
    while len(SIXTEEN) <= n:
        left = len(SIXTEEN) - 2
        SIXTEEN.append(mex(SIXTEEN[a] ^ SIXTEEN[left - a] for a in range(left // 2 + 1)))
    return SIXTEEN[n]


@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def six_losses_in_sixteen(heaps):
    """In the octal game 0.16, the only losing heaps are 0, 2, 3, 9, 15 and 23."""
    (n,) = heaps
    return (octal_sixteen(n) == 0) == (n in (0, 2, 3, 9, 15, 23))


def wythoff_pair(gap):
    """The P-position whose heaps differ by `gap`: each pair starts with the least unused number."""
    used, low = set(), 0
    for k in range(gap):
        used |= {low, low + k}
        while low in used:
            low += 1
    return low, low + gap


@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def three_decimals_of_phi(heaps):
    """A Wythoff position is P exactly if the smaller heap is 1.618 times the gap, rounded down."""
    low, high = sorted(heaps)
    return (wythoff_pair(high - low) == (low, high)) == (low == (high - low) * 1618 // 1000)


MOORE = ImpartialGame(moore(2))


@claim(over=HeapPositions(min_heaps=2))
def moore_needs_twins(heaps):
    """If a move takes from one or two heaps, every P-position has two equal heaps."""
    return len(set(heaps)) < len(heaps) or MOORE.outcome(heaps) == "N"


CHOMP = ImpartialGame(chomp)


@claim(over=ChompBoards())
def bottom_row_never_twice(board):
    """With three rows, a bite in the last row alone never wins at two widths in succession."""
    if board.rows != 3:
        return True

    def last_row_wins(n):
        return any(len(to) == 3 and to[1] == n for to in CHOMP.winning_moves((n, n, n)))

    return not (last_row_wins(board.columns) and last_row_wins(board.columns + 1))


def movers_on_path(game):
    profile, at, movers = backward_induction(game).profile, 0, []
    while game.children[at]:
        movers.append(game.nodes[at].player)
        at = game.children[at][profile[at]]
    return movers


@claim(over=Games(players=2, ties=False))
def turn_passes_six_times(game):
    """Without ties, the turn passes at most six times in the backward-induction play."""
    movers = movers_on_path(game)
    return sum(a != b for a, b in pairwise(movers)) <= 6


@claim(over=Games(players=2))
def ties_by_move_name(game):
    """If the moves are named m0, m1, ..., giving ties to the least name gives them to the first."""

    def solve(at):
        node = game.nodes[at]
        if isinstance(node, Leaf):
            return node.payoffs
        named = {f"m{k}": solve(child) for k, child in enumerate(game.children[at])}
        return named[max(sorted(named), key=lambda name: named[name][node.player])]

    return solve(0) == backward_induction(game).payoffs


@claim(over=Games(players=2, ties=False))
def best_branch_is_not_tiny(game):
    """Without ties, no first move leads to over 20 times as many leaves as the best one."""
    if not game.children[0]:
        return True
    sizes = [len(game.subgame(child).leaves) for child in game.children[0]]
    return max(sizes) <= 20 * sizes[backward_induction(game).profile[0]]


@claim(over=Games(players=6, ties=False))
def one_of_six_only_watches(game):
    """With six players and no ties, someone never moves in the backward-induction play."""
    return len(set(movers_on_path(game))) < 6


@claim(over=Games(players=2))
def strict_endgames_settle_it(game):
    """If the mover has one best move in each subgame of length up to 4, the outcome is unique."""
    profile = backward_induction(game).profile
    for at in game.decisions():
        if game.subgame(at).length <= 4:
            worth = [play(game, profile, to)[game.nodes[at].player] for to in game.children[at]]
            suppose(worth.count(max(worth)) == 1, "no indifference near the end")
    return len(induction_outcomes(game)) == 1


@claim(over=WinDrawLossGames(draws=False, chance=True, fair=True))
def denominator_within_a_cube(game):
    """With fair chance and n leaves, White's chance of winning has a denominator of at most n³."""
    winning = (backward_induction(game).payoffs[WHITE] + 1) / 2
    return any(winning * d == int(winning * d) for d in range(1, len(game.leaves) ** 3 + 1))


@claim(over=Profiles(Games(players=2, small=True)))
def four_empty_threats(game, profile):
    """In a Nash equilibrium, at most four nodes have a move that is not best for the mover."""
    suppose(is_nash(game, profile), "a Nash equilibrium")
    threats = 0
    for at, node in enumerate(game.nodes):
        if isinstance(node, Decision):
            worth = [play(game, profile, child)[node.player] for child in game.children[at]]
            threats += worth[profile[at]] < max(worth)
    return threats <= 4


@claim(over=Games(players=2))
def reduced_strategies_are_quadratic(game):
    """With n leaves, a player has at most n² reduced strategies."""
    return all(count_reduced_strategies(game, p) <= len(game.leaves) ** 2 for p in (0, 1))
