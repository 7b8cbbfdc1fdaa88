"""The definitions of pure, reduced and mixed strategies, run beside the solver."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product, repeat
from math import prod
from typing import Any

from gamecheck import Games, claim
from gamecheck.checking.answers import Answer
from gamecheck.checking.domains import MixedProfiles, UniformTrees, alternating_tree
from gamecheck.games import (
    Decision,
    Game,
    MixedStrategy,
    Result,
    Strategy,
    count_reduced_strategies,
    count_strategies,
    play_mixed,
    pure_strategies,
    reduced_strategies,
    strategic_form,
)
from gamecheck.logic import Expr, run

from ...lists import items_of, listing
from ...strategies.definitions.mixtures import (
    Table,
    Vector,
    blend,
    greatest,
    in_simplex,
    payoff,
    pure,
    pure_payoffs,
)
from ...strategies.definitions.pure import (
    Forest,
    Plan,
    Tree,
    is_reduced_strategy,
    is_strategy,
    occurrences,
    pure_count,
    pure_list,
    reduce,
    reduced_count,
    reduced_list,
    size,
)
from ...strategies.definitions.uniform import power, pure_exponent, reduced_exponent, turns, uniform

SMALL_TREES = Games(chance=True, small=True, sampled_leaves=3, payoffs=(0,), up_to=(3, 3, 4))
CHANCE = -1


def tree_of(game: Game, at: int = 0) -> Expr:
    """Leaves are given to player 0, who must not be asked to move there."""
    node, children = game.nodes[at], game.children[at]
    owner = node.player if isinstance(node, Decision) else CHANCE if children else 0
    return Tree.node(owner, listing([tree_of(game, child) for child in children], Forest))


def plan_of(game: Game, strategy: Strategy, at: int = 0, *, reduced: bool = False) -> Expr:
    below = [plan_of(game, strategy, child, reduced=reduced) for child in game.children[at]]
    each = Plan.blank
    for plan in reversed(below):
        each = Plan.pair(plan, each)
    if at not in strategy:
        return each
    return Plan.pair(Plan.move(strategy[at]), below[strategy[at]] if reduced else each)


def near_misses(game: Game, strategy: Strategy) -> Iterator[Strategy]:
    """With one move that is not there, one move missing, or a move at a node that is not hers."""
    for at, children in enumerate(game.children):
        if at in strategy:
            yield from (strategy | {at: move} for move in (-1, len(children)))
            yield {node: move for node, move in strategy.items() if node != at}
        else:
            yield strategy | {at: 0}


def lists_once(listed: Expr, plans: list[Expr]) -> bool:
    return (
        sorted(items_of(run(listed))) == sorted(map(run, plans))
        and run(size(listed)) == len(plans)
        and run(occurrences(plans[-1], listed)) == 1
        and run(occurrences(Plan.move(0), listed)) == 0
    )


@claim("definitions.pure-strategies", over=SMALL_TREES)
def pure_strategies_are_the_solvers(game: Game) -> Answer:
    """The proofs' pure strategies, and their count, are the solver's."""
    tree = tree_of(game)
    for player in range(len(game.players)):
        strategies = list(pure_strategies(game, player))
        plans = [plan_of(game, strategy) for strategy in strategies]
        misses = (plan_of(game, miss) for miss in near_misses(game, strategies[-1]))
        if not (
            all(run(is_strategy(plan, tree, player)) for plan in plans)
            and not any(run(is_strategy(miss, tree, player)) for miss in misses)
            and lists_once(pure_list(tree, player), plans)
            and run(pure_count(tree, player)) == count_strategies(game, player)
        ):
            return False
    return True


def reduces_as_the_solver(game: Game, player: int) -> bool:
    tree, full = tree_of(game), list(pure_strategies(game, player))
    plans = [plan_of(game, strategy) for strategy in full]
    reduced = [plan_of(game, each, reduced=True) for each in reduced_strategies(game, player)]
    search = {is_reduced_strategy: lambda *_: plans}
    return (
        all(
            run(reduce(plan, tree, player) == plan_of(game, strategy, reduced=True))
            for strategy, plan in zip(full, plans, strict=True)
        )
        and all(
            run(is_reduced_strategy(plan, tree, player), search) == (run(plan) in map(run, reduced))
            for plan in (plans[-1], reduced[-1])
        )
        and lists_once(reduced_list(tree, player), reduced)
        and run(reduced_count(tree, player)) == count_reduced_strategies(game, player)
    )


@claim("definitions.reduced-strategies", over=SMALL_TREES)
def reduced_strategies_are_the_solvers(game: Game) -> Answer:
    """The proofs' reduced strategies, and their count, are the solver's."""
    return all(reduces_as_the_solver(game, player) for player in range(len(game.players)))


def decisions_of(tree: Any) -> list[tuple[int, int]]:
    """The owner and the number of moves at each decision, parent first."""
    _, owner, forest = tree
    children = items_of(forest)
    below = [decision for child in children for decision in decisions_of(child)]
    return [(owner, len(children)), *below] if children else []


@claim("definitions.uniform-tree", over=UniformTrees())
def uniform_tree_is_the_solvers(moves: int, depth: int) -> Answer:
    """The proofs' uniform tree is the solver's, and their powers are Python's."""
    game, tree = (
        alternating_tree(moves, depth, repeat(Result.DRAW.payoffs)),
        uniform(moves, depth, 0),
    )
    decisions = [
        (node.player, len(node.moves)) for node in game.nodes if isinstance(node, Decision)
    ]
    return (
        decisions_of(run(tree)) == decisions
        and all(run(turns(tree, player)) == len(range(player, depth, 2)) for player in (0, 1))
        and run(power(moves, depth)) == moves**depth
        and run(pure_exponent(moves, depth)) == sum(moves ** (2 * k) for k in range(depth))
        and run(reduced_exponent(moves, depth)) == sum(moves**k for k in range(depth))
    )


def most_decisions(game: Game, player: int) -> int:
    own = game.decisions(player)
    return max(sum(leaf in game.subtree(at) for at in own) for leaf in game.leaves)


@claim("definitions.turns", over=SMALL_TREES)
def turns_are_the_most_in_a_play(game: Game) -> Answer:
    """The proofs' `turns` is the greatest number of a player's nodes above any one leaf."""
    tree, players = tree_of(game), range(len(game.players))
    return all(run(turns(tree, player)) == most_decisions(game, player) for player in players)


def pays_as_the_solver(game: Game, mixtures: Sequence[MixedStrategy], player: int) -> bool:
    before, hers, after = mixtures[:player], mixtures[player], mixtures[player + 1 :]
    others, form = [*before, *after], strategic_form(game)
    theirs = list(product(*(range(len(mixture)) for mixture in others)))
    (p, q), table, n, m = Vector.variables("p q"), Table.variable("table"), len(hers), len(theirs)
    values: dict[str, Any] = {
        "p": hers.__getitem__,
        "q": lambda j: prod(mixture[s] for mixture, s in zip(others, theirs[j], strict=True)),
        "table": lambda j: lambda i: form[*theirs[j][:player], i, *theirs[j][player:]][player],
    }

    def paid(mixture: MixedStrategy) -> Fraction:
        return play_mixed(game, [*before, mixture, *after])[player]

    corners = [[Fraction(i == chosen) for i in range(n)] for chosen in range(n)]
    third = Fraction(1, 3)
    blended = [third * x + (1 - third) * y for x, y in zip(hers, corners[0], strict=True)]
    expected = [
        (payoff(p, q, table, n, m), paid(hers)),
        (payoff(blend(third, p, pure(0)), q, table, n, m), paid(blended)),
        (greatest(pure_payoffs(q, table, n, m), n), max(map(paid, corners))),
        (in_simplex(p, n), True),
        (in_simplex(pure(n), n), False),
        (in_simplex(blend(2, pure(0), pure(n - 1)), n), n == 1),
    ]
    return all(run(term, **values) == value for term, value in expected)


@claim(
    "definitions.mixed-strategies",
    over=MixedProfiles(
        Games(chance=True, small=True, sampled_leaves=3, payoffs=(0, 1), up_to=(2, 2, 3))
    ),
)
def mixed_strategies_are_the_solvers(game: Game, mixtures: tuple[MixedStrategy, ...]) -> Answer:
    """The proofs' mixed strategies pay what the solver's do, blended or not, and so does the best
    pure reply.
    """
    return all(pays_as_the_solver(game, mixtures, player) for player in range(len(game.players)))
