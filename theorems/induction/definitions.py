"""Game trees, profiles, backward induction and subgame perfection.

Players and moves are numbered from 0. A definition on trees comes with its companion on forests.
"""

from typing import NamedTuple

from gamecheck.logic import (
    And,
    Binder,
    Bool,
    Defined,
    Exists,
    Expr,
    ForAll,
    If,
    Implies,
    Int,
    Map,
    Or,
    Real,
    datatype,
    datatypes,
    define,
)

NAMESPACE = "trees"  # as in released certificates


CHANCE = -1
"""The mover at a chance node. Below any other mover, the probabilities mean nothing."""

Payoffs = datatype("Payoffs", nil={}, cons={"head": Real, "tail": "Payoffs"})
Tree, Forest = datatypes(
    Tree={"leaf": {"payoffs": Payoffs}, "node": {"mover": Int, "children": "Forest"}},
    Forest={"nil": {}, "cons": {"probability": Real, "first": "Tree", "rest": "Forest"}},
)
Profile, Profiles = datatypes(
    Profile={"choose": {"move": Int, "below": "Profiles"}},
    Profiles={"nil": {}, "cons": {"first": "Profile", "rest": "Profiles"}},
)
Scale = Map(Real, Real)


def within(number: Expr, count: Expr) -> Expr:
    return And(number >= 0, number < count)


def is_decision(tree: Expr) -> Expr:
    return And(tree.is_node, tree.mover != CHANCE)


# Games


@define(Payoffs, returns=Int, decreasing="payoffs")
def entries(payoffs: Expr) -> Expr:
    return If(payoffs.is_nil, 0, 1 + entries(payoffs.tail))


@define(Payoffs, Int, returns=Real, decreasing="payoffs")
def entry(payoffs: Expr, player: Expr) -> Expr:
    return If(payoffs.is_nil, 0, If(player == 0, payoffs.head, entry(payoffs.tail, player - 1)))


@define(Forest, returns=Int, decreasing="forest")
def width(forest: Expr) -> Expr:
    return If(forest.is_nil, 0, 1 + width(forest.rest))


@define(Forest, returns=Bool, decreasing="forest")
def none_negative(forest: Expr) -> Expr:
    return Or(forest.is_nil, And(forest.probability >= 0, none_negative(forest.rest)))


@define(Forest, returns=Real, decreasing="forest")
def total_probability(forest: Expr) -> Expr:
    return If(forest.is_nil, 0, forest.probability + total_probability(forest.rest))


@define(Tree, Int, returns=Bool, decreasing="tree")
def is_game(tree: Expr, players: Expr) -> Expr:
    lottery = And(none_negative(tree.children), total_probability(tree.children) == 1)
    lawful = If(tree.mover == CHANCE, lottery, within(tree.mover, players))
    return If(
        tree.is_leaf,
        entries(tree.payoffs) == players,
        And(tree.children.is_cons, lawful, are_games(tree.children, players)),
    )


@define(Forest, Int, returns=Bool, decreasing="forest")
def are_games(forest: Expr, players: Expr) -> Expr:
    return Or(forest.is_nil, And(is_game(forest.first, players), are_games(forest.rest, players)))


# Profiles, and what they pay


@define(Tree, Profile, returns=Bool, decreasing="tree")
def is_profile(tree: Expr, profile: Expr) -> Expr:
    """It has the tree's shape, a legal move at each decision, reached or not, and 0 elsewhere."""
    return And(
        If(is_decision(tree), within(profile.move, width(tree.children)), profile.move == 0),
        If(tree.is_leaf, profile.below.is_nil, are_profiles(tree.children, profile.below)),
    )


@define(Forest, Profiles, returns=Bool, decreasing="forest")
def are_profiles(forest: Expr, profiles: Expr) -> Expr:
    each = And(is_profile(forest.first, profiles.first), are_profiles(forest.rest, profiles.rest))
    return If(forest.is_nil, profiles.is_nil, And(profiles.is_cons, each))


@define(Tree, Profile, Int, returns=Real, decreasing="tree")
def payoff(tree: Expr, profile: Expr, player: Expr) -> Expr:
    by_chance = average(tree.children, profile.below, player)
    by_choice = payoff_after(tree.children, profile.below, profile.move, player)
    return If(
        tree.is_leaf, entry(tree.payoffs, player), If(tree.mover == CHANCE, by_chance, by_choice)
    )


@define(Forest, Profiles, Int, Int, returns=Real, decreasing="forest")
def payoff_after(forest: Expr, profiles: Expr, move: Expr, player: Expr) -> Expr:
    later = payoff_after(forest.rest, profiles.rest, move - 1, player)
    return If(forest.is_nil, 0, If(move == 0, payoff(forest.first, profiles.first, player), later))


@define(Real, Real, returns=Real)
def weighted(probability: Expr, amount: Expr) -> Expr:
    return probability * amount


@define(Forest, Profiles, Int, returns=Real, decreasing="forest")
def average(forest: Expr, profiles: Expr, player: Expr) -> Expr:
    first = weighted(forest.probability, payoff(forest.first, profiles.first, player))
    return If(forest.is_nil, 0, first + average(forest.rest, profiles.rest, player))


@define(Tree, Profile, Profile, Int, returns=Bool, decreasing="tree")
def others_stay(tree: Expr, old: Expr, new: Expr, player: Expr) -> Expr:
    """The two profiles differ at most in this player's strategy."""
    here = Or(tree.mover == player, old.move == new.move)
    return Or(
        tree.is_leaf, And(here, others_stay_in_each(tree.children, old.below, new.below, player))
    )


@define(Forest, Profiles, Profiles, Int, returns=Bool, decreasing="forest")
def others_stay_in_each(forest: Expr, old: Expr, new: Expr, player: Expr) -> Expr:
    first = others_stay(forest.first, old.first, new.first, player)
    return Or(
        forest.is_nil, And(first, others_stay_in_each(forest.rest, old.rest, new.rest, player))
    )


# Three things to ask of a profile, each in every subgame


@define(Forest, Profiles, Int, returns=Real, decreasing="forest")
def best_payoff(forest: Expr, profiles: Expr, player: Expr) -> Expr:
    first = payoff(forest.first, profiles.first, player)
    later = best_payoff(forest.rest, profiles.rest, player)
    return If(forest.is_nil, 0, If(Or(forest.rest.is_nil, first >= later), first, later))


@define(Tree, Profile, returns=Bool)
def takes_a_best_child(tree: Expr, profile: Expr) -> Expr:
    best = best_payoff(tree.children, profile.below, tree.mover)
    return Implies(is_decision(tree), payoff(tree, profile, tree.mover) == best)


@define(Tree, Profile, returns=Bool)
def is_nash(tree: Expr, profile: Expr) -> Binder:
    """No player gains by changing her whole strategy."""
    player, new = Int.variable("player"), Profile.variable("new")
    deviates = And(is_profile(tree, new), others_stay(tree, profile, new, player))
    no_gain = payoff(tree, new, player) <= payoff(tree, profile, player)
    return ForAll([player, new], Implies(deviates, no_gain))


@define(Tree, Profile, returns=Bool)
def no_first_move_gains(tree: Expr, profile: Expr) -> Binder:
    """The mover at the root does not gain by changing that move alone."""
    move = Int.variable("move")
    legal = And(is_decision(tree), within(move, width(tree.children)))
    changed = payoff(tree, Profile.choose(move, profile.below), tree.mover)
    return ForAll(move, Implies(legal, changed <= payoff(tree, profile, tree.mover)))


class InEverySubgame(NamedTuple):
    at_root: Defined
    in_tree: Defined
    in_forest: Defined


def in_every_subgame(at_root: Defined, name: str) -> InEverySubgame:
    @define(Tree, Profile, returns=Bool, decreasing="tree", name=name)
    def in_tree(tree: Expr, profile: Expr) -> Expr:
        below = Or(tree.is_leaf, in_forest(tree.children, profile.below))
        return And(at_root(tree, profile), below)

    @define(Forest, Profiles, returns=Bool, decreasing="forest", name=f"{name}_in_each")
    def in_forest(forest: Expr, profiles: Expr) -> Expr:
        each = And(in_tree(forest.first, profiles.first), in_forest(forest.rest, profiles.rest))
        return Or(forest.is_nil, each)

    return InEverySubgame(at_root, in_tree, in_forest)


INDUCTION = in_every_subgame(takes_a_best_child, "is_backward_induction")
PERFECTION = in_every_subgame(is_nash, "is_subgame_perfect")
SINGLE_MOVES = in_every_subgame(no_first_move_gains, "no_single_move_gains")
is_backward_induction = INDUCTION.in_tree
is_subgame_perfect = PERFECTION.in_tree
no_single_move_gains = SINGLE_MOVES.in_tree


@define(Tree, returns=Bool)
def has_induction_profile(tree: Expr) -> Binder:
    profile = Profile.variable("profile")
    return Exists(profile, And(is_profile(tree, profile), is_backward_induction(tree, profile)))


# Games without chance, and without ties


@define(Tree, returns=Bool, decreasing="tree")
def has_no_chance(tree: Expr) -> Expr:
    return Or(tree.is_leaf, And(tree.mover != CHANCE, have_no_chance(tree.children)))


@define(Forest, returns=Bool, decreasing="forest")
def have_no_chance(forest: Expr) -> Expr:
    return Or(forest.is_nil, And(has_no_chance(forest.first), have_no_chance(forest.rest)))


@define(Tree, Int, Real, returns=Int, decreasing="tree")
def leaves_paying(tree: Expr, player: Expr, amount: Expr) -> Expr:
    here = If(entry(tree.payoffs, player) == amount, 1, 0)
    return If(tree.is_leaf, here, leaves_paying_in_all(tree.children, player, amount))


@define(Forest, Int, Real, returns=Int, decreasing="forest")
def leaves_paying_in_all(forest: Expr, player: Expr, amount: Expr) -> Expr:
    first = leaves_paying(forest.first, player, amount)
    return If(forest.is_nil, 0, first + leaves_paying_in_all(forest.rest, player, amount))


@define(Tree, Int, returns=Bool)
def has_no_ties(tree: Expr, players: Expr) -> Binder:
    player, amount = Int.variable("player"), Real.variable("amount")
    once = leaves_paying(tree, player, amount) <= 1
    return ForAll([player, amount], Implies(within(player, players), once))


# Zero-sum games of two players


@define(Tree, returns=Bool, decreasing="tree")
def is_zero_sum(tree: Expr) -> Expr:
    cancel = entry(tree.payoffs, 0) + entry(tree.payoffs, 1) == 0
    return If(tree.is_leaf, cancel, are_zero_sum(tree.children))


@define(Forest, returns=Bool, decreasing="forest")
def are_zero_sum(forest: Expr) -> Expr:
    return Or(forest.is_nil, And(is_zero_sum(forest.first), are_zero_sum(forest.rest)))


@define(Tree, Profile, Profile, returns=Profile, decreasing="tree")
def against(tree: Expr, row: Expr, column: Expr) -> Expr:
    """Player 0 follows her strategy in `row`, and player 1 hers in `column`."""
    move = If(tree.mover == 0, row.move, column.move)
    below = against_in_each(tree.children, row.below, column.below)
    return If(tree.is_leaf, row, Profile.choose(move, below))


@define(Forest, Profiles, Profiles, returns=Profiles, decreasing="forest")
def against_in_each(forest: Expr, rows: Expr, columns: Expr) -> Expr:
    first = against(forest.first, rows.first, columns.first)
    rest = against_in_each(forest.rest, rows.rest, columns.rest)
    return If(forest.is_nil, Profiles.nil, Profiles.cons(first, rest))


# A change of one player's payoffs


@define(Scale, returns=Bool)
def is_strictly_increasing(scale: Expr) -> Binder:
    low, high = Real.variables("low high")
    return ForAll([low, high], Implies(low < high, scale[low] < scale[high]))


@define(Payoffs, Int, Scale, returns=Payoffs, decreasing="payoffs")
def entry_rescaled(payoffs: Expr, player: Expr, scale: Expr) -> Expr:
    head = If(player == 0, scale[payoffs.head], payoffs.head)
    tail = entry_rescaled(payoffs.tail, player - 1, scale)
    return If(payoffs.is_nil, payoffs, Payoffs.cons(head, tail))


@define(Tree, Int, Scale, returns=Tree, decreasing="tree")
def rescaled(tree: Expr, player: Expr, scale: Expr) -> Expr:
    return If(
        tree.is_leaf,
        Tree.leaf(entry_rescaled(tree.payoffs, player, scale)),
        Tree.node(tree.mover, each_rescaled(tree.children, player, scale)),
    )


@define(Forest, Int, Scale, returns=Forest, decreasing="forest")
def each_rescaled(forest: Expr, player: Expr, scale: Expr) -> Expr:
    first, rest = rescaled(forest.first, player, scale), each_rescaled(forest.rest, player, scale)
    return If(forest.is_nil, forest, Forest.cons(forest.probability, first, rest))
