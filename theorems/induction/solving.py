"""The solver's own algorithms on trees, as definitions for claims that call them."""

from collections.abc import Sequence
from typing import Any

from gamecheck import games
from gamecheck.games import Decision, Game, Leaf, Node
from gamecheck.logic import (
    And,
    Bool,
    Expr,
    If,
    Implies,
    Int,
    Not,
    Or,
    Real,
    Script,
    Together,
    define,
    lemma,
)

from ..lists import linked
from .definitions import (
    CHANCE,
    Forest,
    Payoffs,
    Profile,
    Profiles,
    Tree,
    are_games,
    entries,
    entry,
    is_game,
    none_negative,
    weighted,
    within,
)

NAMESPACE = "solver"

Value = tuple[Any, ...]


def tree_of(game: Game, at: int = 0, nodes: Sequence[Node] = ()) -> Value:
    """The game as a value of sort Tree, with `nodes` in place of its own if they are given."""
    node = (nodes or game.nodes)[at]
    if isinstance(node, Leaf):
        return "leaf", linked([(payoff,) for payoff in node.payoffs])
    children = [tree_of(game, child, nodes) for child in game.children[at]]
    if isinstance(node, Decision):
        return "node", node.player, linked([(0, child) for child in children])
    return "node", CHANCE, linked(list(zip(node.probabilities, children, strict=True)))


def profile_of(game: Game, profile: games.Profile, at: int = 0) -> Value:
    below = [(profile_of(game, profile, child),) for child in game.children[at]]
    return "choose", profile.get(at, 0), linked(below)


@define(Payoffs, Real, Payoffs, returns=Payoffs, decreasing="payoffs")
def mixed_in(payoffs: Expr, probability: Expr, others: Expr) -> Expr:
    """Each payoff times the probability, plus the same player's among the others."""
    head = weighted(probability, payoffs.head) + entry(others, 0)
    tail = mixed_in(payoffs.tail, probability, If(others.is_nil, others, others.tail))
    return If(payoffs.is_nil, payoffs, Payoffs.cons(head, tail))


@define(Tree, returns=Payoffs, decreasing="tree")
def outcome(tree: Expr) -> Expr:
    """What backward induction pays, when each mover takes the first of her best moves."""
    inner = If(
        tree.mover == CHANCE, mean_outcome(tree.children), best_outcome(tree.children, tree.mover)
    )
    return If(tree.is_leaf, tree.payoffs, inner)


def _first_is_best(forest: Expr, mover: Expr) -> Expr:
    first, later = outcome(forest.first), best_outcome(forest.rest, mover)
    return Or(forest.rest.is_nil, entry(first, mover) >= entry(later, mover))


@define(Forest, Int, returns=Payoffs, decreasing="forest")
def best_outcome(forest: Expr, mover: Expr) -> Expr:
    best = If(
        _first_is_best(forest, mover), outcome(forest.first), best_outcome(forest.rest, mover)
    )
    return If(forest.is_nil, Payoffs.nil, best)


@define(Forest, returns=Payoffs, decreasing="forest")
def mean_outcome(forest: Expr) -> Expr:
    mean = mixed_in(outcome(forest.first), forest.probability, mean_outcome(forest.rest))
    return If(forest.is_nil, Payoffs.nil, mean)


@define(Forest, Int, returns=Int, decreasing="forest")
def best_move(forest: Expr, mover: Expr) -> Expr:
    return If(
        Or(forest.is_nil, _first_is_best(forest, mover)), 0, 1 + best_move(forest.rest, mover)
    )


@define(Tree, returns=Profile, decreasing="tree")
def solution(tree: Expr) -> Expr:
    """The profile that `outcome` follows."""
    move = If(tree.mover == CHANCE, 0, best_move(tree.children, tree.mover))
    return If(
        tree.is_leaf,
        Profile.choose(0, Profiles.nil),
        Profile.choose(move, solutions(tree.children)),
    )


@define(Forest, returns=Profiles, decreasing="forest")
def solutions(forest: Expr) -> Expr:
    return If(
        forest.is_nil, Profiles.nil, Profiles.cons(solution(forest.first), solutions(forest.rest))
    )


@define(Tree, Profile, returns=Payoffs, decreasing="tree")
def played(tree: Expr, profile: Expr) -> Expr:
    by_chance = mean_played(tree.children, profile.below)
    by_choice = played_after(tree.children, profile.below, profile.move)
    return If(tree.is_leaf, tree.payoffs, If(tree.mover == CHANCE, by_chance, by_choice))


@define(Forest, Profiles, Int, returns=Payoffs, decreasing="forest")
def played_after(forest: Expr, profiles: Expr, move: Expr) -> Expr:
    later = played_after(forest.rest, profiles.rest, move - 1)
    return If(
        forest.is_nil, Payoffs.nil, If(move == 0, played(forest.first, profiles.first), later)
    )


@define(Forest, Profiles, returns=Payoffs, decreasing="forest")
def mean_played(forest: Expr, profiles: Expr) -> Expr:
    first, others = played(forest.first, profiles.first), mean_played(forest.rest, profiles.rest)
    return If(forest.is_nil, Payoffs.nil, mixed_in(first, forest.probability, others))


@define(Tree, returns=Int, decreasing="tree")
def length(tree: Expr) -> Expr:
    """The number of moves in the longest play."""
    return If(tree.is_leaf, 0, 1 + greatest_length(tree.children))


@define(Forest, returns=Int, decreasing="forest")
def greatest_length(forest: Expr) -> Expr:
    first, later = length(forest.first), greatest_length(forest.rest)
    return If(forest.is_nil, 0, If(first < later, later, first))


@define(Tree, Int, returns=Int, decreasing="tree")
def plans(tree: Expr, player: Expr) -> Expr:
    """The number of her reduced strategies."""
    return If(tree.is_leaf, 1, plans_in(tree.children, player, tree.mover == player))


@define(Forest, Int, Bool, returns=Int, decreasing="forest")
def plans_in(forest: Expr, player: Expr, is_hers: Expr) -> Expr:
    first, later = plans(forest.first, player), plans_in(forest.rest, player, is_hers)
    return If(forest.is_nil, If(is_hers, 0, 1), If(is_hers, first + later, first * later))


@define(Tree, returns=Bool, decreasing="tree")
def is_win_draw_loss(tree: Expr) -> Expr:
    """Each leaf pays 1 and −1, 0 and 0, or −1 and 1."""
    white, black = entry(tree.payoffs, 0), entry(tree.payoffs, 1)
    fits = And(white + black == 0, Or(white == 1, white == 0, white == -1))
    return If(tree.is_leaf, fits, are_win_draw_loss(tree.children))


@define(Forest, returns=Bool, decreasing="forest")
def are_win_draw_loss(forest: Expr) -> Expr:
    return Or(forest.is_nil, And(is_win_draw_loss(forest.first), are_win_draw_loss(forest.rest)))


@define(Tree, Int, Real, returns=Bool, decreasing="tree")
def secures(tree: Expr, player: Expr, level: Expr) -> Expr:
    """She can force at least this payoff."""
    below = secures_in(tree.children, player, level, tree.mover == player)
    return If(tree.is_leaf, entry(tree.payoffs, player) >= level, below)


@define(Forest, Int, Real, Bool, returns=Bool, decreasing="forest")
def secures_in(forest: Expr, player: Expr, level: Expr, is_hers: Expr) -> Expr:
    first, later = (
        secures(forest.first, player, level),
        secures_in(forest.rest, player, level, is_hers),
    )
    return If(forest.is_nil, Not(is_hers), If(is_hers, Or(first, later), And(first, later)))


@define(Tree, returns=Int, decreasing="tree")
def size(tree: Expr) -> Expr:
    return If(tree.is_leaf, 1, 1 + total_size(tree.children))


@define(Forest, returns=Int, decreasing="forest")
def total_size(forest: Expr) -> Expr:
    return If(forest.is_nil, 0, size(forest.first) + total_size(forest.rest))


tree, forest, SIZES = Tree.variable("tree"), Forest.variable("forest"), Together()


@lemma(then=size(tree) >= 1, induction_on=tree, together=SIZES)
def a_tree_has_a_node(proof: Script) -> None:
    proof.qed(by=[size, proof.hypothesis(sizes_are_natural)])


@lemma(then=total_size(forest) >= 0, induction_on=forest, together=SIZES)
def sizes_are_natural(proof: Script) -> None:
    proof.qed(by=[total_size, proof.hypothesis(), proof.hypothesis(a_tree_has_a_node)])


payoffs, others = Payoffs.variables("payoffs others")
probability, player = Real.variable("probability"), Int.variable("player")


@lemma(
    then=And(
        entries(mixed_in(payoffs, probability, others)) == entries(payoffs),
        entries(payoffs) >= 0,
        Implies(
            And(player >= 0, player < entries(payoffs)),
            entry(mixed_in(payoffs, probability, others), player)
            == weighted(probability, entry(payoffs, player)) + entry(others, player),
        ),
    ),
    induction_on=payoffs,
)
def payoffs_mix_one_by_one(proof: Script) -> None:
    rest = If(others.is_nil, others, others.tail)
    later = proof.hypothesis().at(payoffs=payoffs.tail, others=rest, player=player - 1)
    proof.qed(
        by=[
            mixed_in.at(payoffs, probability, others),
            entry,
            entries,
            later,
            entry.at(rest, player - 1),
        ]
    )


@define(Tree, Int, returns=Bool, decreasing="tree")
def is_well_formed(tree: Expr, players: Expr) -> Expr:
    """A game, but that its probabilities need not total 1. So it stays one if a move is dropped."""
    lawful = If(tree.mover == CHANCE, none_negative(tree.children), within(tree.mover, players))
    inner = And(tree.children.is_cons, lawful, are_well_formed(tree.children, players))
    return If(tree.is_leaf, entries(tree.payoffs) == players, inner)


@define(Forest, Int, returns=Bool, decreasing="forest")
def are_well_formed(forest: Expr, players: Expr) -> Expr:
    each = And(is_well_formed(forest.first, players), are_well_formed(forest.rest, players))
    return Or(forest.is_nil, each)


players, FORMS = Int.variable("players"), Together()


@lemma(
    given=is_game(tree, players),
    then=is_well_formed(tree, players),
    induction_on=tree,
    together=FORMS,
)
def a_game_is_well_formed(proof: Script) -> None:
    proof.qed(by=[is_game, is_well_formed, proof.hypothesis(games_are_well_formed)])


@lemma(
    given=are_games(forest, players),
    then=are_well_formed(forest, players),
    induction_on=forest,
    together=FORMS,
)
def games_are_well_formed(proof: Script) -> None:
    proof.qed(
        by=[are_games, are_well_formed, proof.hypothesis(), proof.hypothesis(a_game_is_well_formed)]
    )
