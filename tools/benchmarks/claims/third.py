"""Plausible false claims, model-labelled, and written without sight of the search."""

from ctypes import c_int64
from fractions import Fraction
from math import isqrt, log2

from gamecheck import ChompBoards, Games, HeapPositions, Profiles, WinDrawLossGames, claim, suppose
from gamecheck.games import (
    WHITE,
    ImpartialGame,
    Leaf,
    Result,
    backward_induction,
    chomp,
    count_equilibria,
    count_reduced_strategies,
    count_strategies,
    is_subgame_perfect,
    mex,
    nim,
    nim_sum,
    play,
    subtraction,
    wythoff,
    zermelo,
)


@claim(over=HeapPositions())
def four_amounts_to_take(heaps):
    """The winning moves of a Nim position take at most four different numbers of counters."""
    z = nim_sum(*heaps)
    return len({heap - (heap ^ z) for heap in heaps if heap ^ z < heap}) <= 4


@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def padded_binary_columns(heaps):
    """Writing two heaps in binary, to 24 places, and marking unequal columns nim-adds them."""
    top, bottom = (format(heap, "024b") for heap in heaps)
    marks = "".join("0" if x == y else "1" for x, y in zip(top, bottom, strict=False))
    return int(marks, 2) == nim_sum(*heaps)


@claim(over=HeapPositions(min_heaps=3, max_heaps=3))
def a_thousand_counters_in_three(heaps):
    """However 1000 counters are dealt into three heaps, none empty, the mover wins at Nim."""
    return sum(heaps) != 1000 or 0 in heaps or nim_sum(*heaps) != 0


@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def carries_in_a_machine_word(heaps):
    """In 64-bit integers, half of the sum less the nim-sum of two heaps is their common bits."""
    a, b = (c_int64(heap).value for heap in heaps)
    return c_int64(a + b - (a ^ b)).value // 2 == a & b


TRIANGLES = ImpartialGame(
    lambda n: [n - k * (k + 1) // 2 for k in range(1, (isqrt(8 * n + 1) - 1) // 2 + 1)]
)


@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def a_loss_in_every_hundred(heaps):
    """If a move takes a triangular number, any 100 heap sizes in a row include a P-position."""
    (n,) = heaps
    return any(TRIANGLES.outcome(size) == "P" for size in range(n, n + 100))


TAKE = ImpartialGame(subtraction([3, 5, 15, 18]))


@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def one_short_of_sevens(heaps):
    """If a move takes 3, 5, 15 or 18, the mover wins from one less than a multiple of 7."""
    return heaps[0] % 7 != 6 or TAKE.outcome(heaps) == "N"


FOURTEEN = [0, 1]


def octal_fourteen(n):
    """Remove a heap of one, or take two counters and leave two heaps."""
    while len(FOURTEEN) <= n:
        left = len(FOURTEEN) - 2
        FOURTEEN.append(mex(FOURTEEN[a] ^ FOURTEEN[left - a] for a in range(1, left // 2 + 1)))
    return FOURTEEN[n]


@claim(over=HeapPositions(min_heaps=1, max_heaps=1))
def fourteen_loses_on_one_three_five(heaps):
    """In the octal game 0.14, every losing heap above 2 ends in the digit 1, 3 or 5."""
    (n,) = heaps
    return n <= 2 or n % 10 in (1, 3, 5) or octal_fourteen(n) != 0


WYTHOFF = ImpartialGame(wythoff)


@claim(over=HeapPositions(min_heaps=2, max_heaps=2))
def wythoff_hugs_eight_fifths(heaps):
    """In a Wythoff P-position, the larger heap is within 2 of 8/5 of the smaller."""
    low, high = sorted(heaps)
    return abs(high - Fraction(8, 5) * low) <= 2 or WYTHOFF.outcome(heaps) == "N"


NORMAL, MISERE = ImpartialGame(nim), ImpartialGame(nim, misere=True)


@claim(over=HeapPositions())
def misere_matters_only_at_the_end(heaps):
    """With more than ten counters on the table, misère Nim has the same winner as Nim."""
    return sum(heaps) <= 10 or MISERE.outcome(heaps) == NORMAL.outcome(heaps)


CHOMP = ImpartialGame(chomp)


@claim(over=ChompBoards())
def no_nibbling_on_big_bars(board):
    """If both sides of a bar are at least 4, a winning first bite eats at least three squares."""
    if min(board.rows, board.columns) < 4:
        return True
    area = board.rows * board.columns
    return all(area - sum(left) >= 3 for left in CHOMP.winning_moves(board.position))


def depths(game):
    depth = {0: 0}
    for at, children in enumerate(game.children):
        depth.update(dict.fromkeys(children, depth[at] + 1))
    return depth


@claim(over=Games(players=2))
def a_better_deal_is_near(game):
    """If both prefer some leaf to backward induction, such a leaf is within nine moves."""
    x, y = backward_induction(game).payoffs
    depth = depths(game)
    better = [depth[at] for at, (a, b) in game.leaves.items() if a > x and b > y]
    return not better or min(better) <= 9


@claim(over=WinDrawLossGames())
def a_guess_keeps_the_win(game):
    """If White can force a win, at least one first move in 15 keeps it."""
    suppose(zermelo(game).result == Result.WHITE_WINS, "a win for White")
    after = [zermelo(game.subgame(child)).result for child in game.children[0]]
    return 15 * after.count(Result.WHITE_WINS) >= len(after)


@claim(over=Games(players=2))
def leaves_are_logarithmically_deep(game):
    """If each decision is a real choice, n leaves lie on average at most log2(n) + 4 moves deep."""
    suppose(all(len(children) != 1 for children in game.children), "no forced moves")
    depth, n = depths(game), len(game.leaves)
    return sum(depth[at] for at in game.leaves) / n <= log2(n) + 4


@claim(over=Games(players=5, ties=False))
def one_of_five_need_not_think(game):
    """Of five players without ties, one can always take her first move and keep the result."""
    profile, outcome = backward_induction(game)
    lazy = [profile | dict.fromkeys(game.decisions(player), 0) for player in range(5)]
    return any(play(game, changed) == outcome for changed in lazy)


def nearest_leaf(game, at):
    if isinstance(game.nodes[at], Leaf):
        return 0
    return 1 + min(nearest_leaf(game, child) for child in game.children[at])


@claim(over=Games(players=2))
def ties_show_near_a_leaf(game):
    """With several subgame-perfect equilibria, a mover within three moves of a leaf has a tie."""
    suppose(count_equilibria(game) > 1, "several equilibria")
    profile = backward_induction(game).profile
    for at in game.decisions():
        worth = [play(game, profile, child)[game.nodes[at].player] for child in game.children[at]]
        if nearest_leaf(game, at) <= 3 and worth.count(max(worth)) > 1:
            return True
    return False


@claim(over=WinDrawLossGames(draws=False, chance=True, fair=True))
def no_razor_thin_edge(game):
    """With fair chance moves and best play, a White who is the favourite wins at least 51%."""
    winning = (backward_induction(game).payoffs[WHITE] + 1) / 2
    return winning <= Fraction(1, 2) or winning >= Fraction(51, 100)


@claim(over=Profiles(Games(players=2, small=True)))
def five_rounds_of_second_thoughts(game, profile):
    """If all nodes at once switch to any better move, five rounds reach subgame perfection."""
    for _ in range(5):
        revised = dict(profile)
        for at in game.decisions():
            worth = [play(game, profile, to)[game.nodes[at].player] for to in game.children[at]]
            if worth[profile[at]] < max(worth):
                revised[at] = worth.index(max(worth))
        profile = revised
    return is_subgame_perfect(game, profile)


@claim(over=Games(players=2))
def reduction_saves_a_hundredfold(game):
    """A player has at most 100 times as many strategies as reduced strategies."""
    return all(count_strategies(game, p) <= 100 * count_reduced_strategies(game, p) for p in (0, 1))
