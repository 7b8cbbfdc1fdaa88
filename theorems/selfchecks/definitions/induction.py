"""The definitions on game trees, run on small games and compared with the solver."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from operator import neg
from typing import Any

from gamecheck import Fails, Games, Profiles, claim, games, profile_text
from gamecheck.checking.answers import Answer
from gamecheck.checking.domains.small import ChosenGames
from gamecheck.games import Chance, Decision, Game, Leaf, Node, examples
from gamecheck.games.tree import node_fault
from gamecheck.logic import Expr, run

from ...induction import definitions as trees
from ...induction.solving import profile_of, tree_of
from . import LONG_SEARCH, Search

Value = tuple[Any, ...]

tree, scale = trees.Tree.variable("tree"), trees.Scale.variable("scale")
one, other = trees.Profile.variables("one other")


def _leaves(*payoffs: tuple[int, ...]) -> list[Leaf]:
    return [Leaf(tuple(map(Fraction, each))) for each in payoffs]


_UNEVEN_ODDS: tuple[Node, ...] = (
    Chance(("a", "b", "c"), (Fraction(1, 3), Fraction(0), Fraction(2, 3))),
    Decision(2, ("a",)),
    *_leaves((1, 2, 3)),
    Decision(1, ("a", "b")),
    *_leaves((0, 1, 0), (5, -1, 2)),
    Decision(0, ("a", "b", "c")),
    *_leaves((-2, 0, 1), (-1, 4, 0), (-3, 1, 1)),
)
# If Ann stays out and would then take 0, she gains only by changing both of her moves.
_TWO_CHANGES: tuple[Node, ...] = (
    Decision(0, ("out", "in")),
    *_leaves((1, 5)),
    Decision(0, ("a", "b")),
    *_leaves((0, 3), (2, 4)),
)
GAMES = (
    examples.coin_game(),
    examples.tie_that_matters(),
    Game(("Ann", "Bob", "Cat"), _UNEVEN_ODDS, "Uneven odds"),
    Game(("Ann", "Bob"), _TWO_CHANGES, "Two changes"),
)

# These tell the definitions from their neighbours.
SMALL_GAMES = ChosenGames(
    GAMES,
    "four small games, with and without chance and ties",
    sampled=Games(chance=True, sampled_leaves=5),
)
SAMPLES = (15, 40, 500)


def _run(formula: Expr, game: Game, **values: Any) -> Any:
    """Each quantifier tries every player, move, payoff or profile that the game has."""
    players = range(len(game.players))
    subgames = {tree_of(game, at): game.subgame(at) for at in range(len(game.nodes))}
    amounts = {amount for payoffs in game.leaves.values() for amount in payoffs}

    def profiles(root: Value) -> list[Value]:
        return [profile_of(subgames[root], each) for each in games.pure_profiles(subgames[root])]

    search: Search = {
        trees.is_nash: lambda root, _: product(players, profiles(root)),
        trees.no_first_move_gains: lambda *_: range(-1, len(game.nodes)),
        trees.has_induction_profile: profiles,
        trees.has_no_ties: lambda *_: product(range(-1, len(players) + 1), amounts | {0}),
        trees.is_strictly_increasing: lambda _: product(amounts | {0, 1}, repeat=2),
    }
    return run(formula, search, tree=tree_of(game), **values)


def _variants(node: Node, players: int) -> Iterator[Node]:
    yield node
    match node:
        case Leaf(payoffs):
            yield from (Leaf(payoffs[1:]), Leaf(payoffs * 2))
        case Decision():
            yield from (replace(node, player=mover) for mover in (-2, players - 1, players))
        case Chance(_, (first, *rest)):
            yield replace(node, probabilities=(first / 2, *rest))
            if rest:
                yield replace(node, probabilities=(first + 2, rest[0] - 2, *rest[1:]))


@claim("definitions.game-trees", over=SMALL_GAMES, samples=SAMPLES)
def games_are_the_solvers(game: Game) -> Answer:
    """The proofs accept the trees and profiles that the solver does, and agree with it on which
    games have chance, have ties, or are zero-sum.
    """
    players, is_game = len(game.players), trees.is_game(tree, len(game.players))
    for at, node in enumerate(game.nodes):
        for variant in _variants(node, players):
            nodes = (*game.nodes[:at], variant, *game.nodes[at + 1 :])
            accepted = run(is_game, tree=tree_of(game, nodes=nodes))
            if accepted != (node_fault(variant, players) is None):
                return Fails(f"`is_game` misjudges {variant} at node {at}.")
    first, value = next(games.pure_profiles(game)), tree_of(game)
    for at, children in enumerate(game.children):
        for move in range(-1, len(children) + 1):
            fits = run(
                trees.is_profile(tree, one), tree=value, one=profile_of(game, first | {at: move})
            )
            if fits != (move in range(len(children) if at in first else 1)):
                return Fails(f"`is_profile` misjudges move {move} at node {at}.")
    kinds = {
        trees.has_no_chance(tree): not game.has_chance,
        trees.has_no_ties(tree, players): not game.has_ties,
        trees.is_zero_sum(tree): all(sum(payoffs[:2]) == 0 for payoffs in game.leaves.values()),
    }
    wrong = [formula for formula, holds in kinds.items() if _run(formula, game) != holds]
    return not wrong or Fails(f"The solver disagrees on {wrong[0]}.")


@claim("definitions.equilibria", over=SMALL_GAMES, samples=SAMPLES)
def equilibria_are_the_solvers(game: Game) -> Answer:
    """The proofs agree with the solver on what each profile pays, and on which profiles are Nash,
    are subgame-perfect, or come from backward induction.
    """
    solutions = [solution.profile for solution in games.induction_solutions(game)]
    for profile in games.pure_profiles(game):
        paid = enumerate(games.play(game, profile))
        expected = [
            *((trees.payoff(tree, one, who), amount) for who, amount in paid),
            (trees.is_nash(tree, one), games.is_nash(game, profile)),
            (trees.is_subgame_perfect(tree, one), games.is_subgame_perfect(game, profile)),
            (trees.is_backward_induction(tree, one), profile in solutions),
            (trees.no_single_move_gains(tree, one), profile in solutions),
        ]
        for formula, answer in expected:
            if _run(formula, game, one=profile_of(game, profile)) != answer:
                return Fails(f"The solver disagrees on {formula} at {profile_text(game, profile)}.")
    return bool(_run(trees.has_induction_profile(tree), game))


ONE_PROFILE = Profiles(Games(chance=True, small=True, up_to=1, symbolic_up_to=1))


@claim("definitions.one-solution", over=ONE_PROFILE, samples=SAMPLES, steps=LONG_SEARCH)
def a_solution_is_the_solvers(game: Game, profile: games.Profile) -> Answer:
    """The proofs and the solver agree on what a profile pays, and on whether it comes from
    backward induction.
    """
    values = {"tree": tree_of(game), "one": profile_of(game, profile)}
    paid = tuple(run(trees.payoff(tree, one, who), **values) for who in range(len(game.players)))
    is_solution = any(each.profile == profile for each in games.induction_solutions(game))
    by_definition = run(trees.is_backward_induction(tree, one), **values)
    values["one"] = profile_of(game, games.backward_induction(game).profile)
    its_own_is_one = run(trees.is_backward_induction(tree, one), **values)
    return bool(
        paid == games.play(game, profile) and by_definition == is_solution and its_own_is_one
    )


@claim("definitions.one-equilibrium", over=ONE_PROFILE, samples=SAMPLES, steps=LONG_SEARCH)
def an_equilibrium_is_the_solvers(game: Game, profile: games.Profile) -> Answer:
    """The proofs and the solver agree on whether a profile is a Nash equilibrium."""
    by_definition = _run(trees.is_nash(tree, one), game, one=profile_of(game, profile))
    return bool(by_definition == games.is_nash(game, profile))


@claim("definitions.against", over=SMALL_GAMES, samples=SAMPLES)
def against_joins_two_strategies(game: Game) -> Answer:
    """The proofs' `against` takes the first player's moves from one profile, and the others from
    another.
    """
    for row, column in product(games.pure_profiles(game), repeat=2):
        joined = column | {at: row[at] for at in game.decisions(0)}
        given = {"one": profile_of(game, row), "other": profile_of(game, column)}
        found = run(trees.against(tree, one, other), None, tree=tree_of(game), **given)
        if found != profile_of(game, joined):
            return Fails(f"It does not give {profile_text(game, joined)}.")
    return True


def _cube(amount: Fraction) -> Fraction:
    return amount**3


def _cube_one(who: int, payoffs: games.Payoffs) -> games.Payoffs:
    return *payoffs[:who], _cube(payoffs[who]), *payoffs[who + 1 :]


@claim("definitions.rescaled", over=SMALL_GAMES, samples=SAMPLES)
def rescaling_is_the_solvers(game: Game) -> Answer:
    """The proofs' `rescaled` changes one player's payoffs and nothing else. Cubing is strictly
    increasing, and neither negating nor flattening is.
    """
    for who in range(len(game.players)):
        cubed = game.with_payoffs(partial(_cube_one, who))
        if _run(trees.rescaled(tree, who, scale), game, scale=_cube) != tree_of(cubed):
            return Fails(f"It does not cube the payoffs of {game.players[who]} alone.")
    increasing = trees.is_strictly_increasing(scale)
    found = [_run(increasing, game, scale=each) for each in (_cube, neg, lambda _: 0)]
    return found == [True, False, False] or Fails("It misjudges which changes are increasing.")
