"""The definitions that a claim's calls to the solver are read as, run beside the solver."""

from itertools import product

from gamecheck import Games, HeapPositions, Profiles, WinDrawLossGames, claim, games
from gamecheck.checking.answers import Answer
from gamecheck.checking.domains import NATURALS
from gamecheck.games import Game, Heaps, ImpartialGame, Result
from gamecheck.logic import Real, run

from ...grundy.nim_values import NIM_GRUNDY
from ...induction import outcomes, solving
from ...induction.definitions import Payoffs, Profile, Tree
from ...induction.solving import profile_of, tree_of
from ...lists import items_of, linked, listing
from ...nimsum import bits
from ...nimsum.definitions import xor
from ...periodicity.definitions.subtraction import SUBTRACTION, g
from .nim import CUTS

tree, paid = Tree.variable("tree"), Payoffs.variable("paid")
FEW = (15, 30, 500)


@claim("definitions.bits", over={"a": NATURALS, "b": NATURALS}, samples=FEW)
def bits_are_pythons(a: int, b: int) -> Answer:
    """The proofs' operations on bits are Python's `^`, `&`, `|`, `bit_count` and `bit_length`."""
    defined = (
        xor(a, b),
        bits.bit_and(a, b),
        bits.bit_or(a, b),
        bits.bit_count(a),
        bits.bit_length(a),
    )
    return list(map(run, defined)) == [a ^ b, a & b, a | b, a.bit_count(), a.bit_length()]


@claim(
    "definitions.solving",
    over=Profiles(Games(chance=True, small=True, up_to=2, symbolic_up_to=1)),
    samples=FEW,
)
def solving_is_the_solvers(game: Game, profile: games.Profile) -> Answer:
    """The proofs' `outcome`, `solution`, `played`, `length` and `plans` are the solver's."""
    solved, values = (
        games.backward_induction(game),
        {"tree": tree_of(game), "profile": profile_of(game, profile)},
    )
    players = range(len(game.players))
    return bool(
        items_of(run(solving.outcome(tree), **values)) == solved.payoffs
        and run(solving.solution(tree), **values) == profile_of(game, solved.profile)
        and items_of(run(solving.played(tree, Profile.variable("profile")), **values))
        == games.play(game, profile)
        and run(solving.length(tree), **values) == game.length
        and all(
            run(solving.plans(tree, n), **values) == games.count_reduced_strategies(game, n)
            for n in players
        )
    )


@claim("definitions.outcomes", over=Games(small=True, up_to=2, symbolic_up_to=1), samples=FEW)
def outcomes_are_the_solvers(game: Game) -> Answer:
    """The leaves that the proofs take for outcomes of backward induction are the solver's."""
    leaves = {payoffs: linked([(x,) for x in payoffs]) for payoffs in game.leaves.values()}
    search = {outcomes.can_pay_at_most: lambda *_: leaves.values()}
    found = (
        x
        for x, value in leaves.items()
        if run(outcomes.is_outcome(tree, paid), search, tree=tree_of(game), paid=value)
    )
    return sorted(found) == games.induction_outcomes(game)


@claim("definitions.zermelo", over=WinDrawLossGames(up_to=(3, 3, 5)), samples=FEW)
def winners_are_the_solvers(game: Game) -> Answer:
    """A player `secures` 1 in the proofs exactly when `zermelo` says that she wins."""
    level, result = Real.variable("level"), games.zermelo(game).result
    wins = [
        run(solving.secures(tree, player, level), tree=tree_of(game), level=1) for player in (0, 1)
    ]
    is_a_game = run(solving.is_win_draw_loss(tree), tree=tree_of(game))
    return bool(is_a_game and wins == [result is Result.WHITE_WINS, result is Result.BLACK_WINS])


@claim(
    "definitions.heap-values",
    over=HeapPositions(max_heaps=3, max_size=3, up_to=(4, 5, 9)),
    samples=(5, 5, 64),
)
def heap_values_are_the_solvers(heaps: Heaps) -> Answer:
    """The proofs' Grundy values are the solver's, in Nim and when a move takes 1 or 3."""
    piles = {SUBTRACTION.has_option_worth: lambda at, _: [("pile", at[1], n) for n in range(at[2])]}
    values = [run(g(listing((1, 3)), heap), piles) for heap in heaps]
    smaller = {
        NIM_GRUNDY.has_option_worth: lambda at, _: map(
            listing, product(*(range(h + 1) for h in items_of(at)))
        )
    }
    return bool(
        games.nim_sum(*values) == ImpartialGame(games.subtraction([1, 3])).grundy(heaps)
        and run(NIM_GRUNDY.value(listing(heaps)), CUTS | smaller)
        == ImpartialGame(games.nim).grundy(heaps)
    )
