"""Every outcome of backward induction in a game without chance, however ties are broken."""

from gamecheck.logic import (
    And,
    Binder,
    Bool,
    Exists,
    Expr,
    If,
    Int,
    Or,
    Real,
    abstract_function,
    define,
)

from .definitions import Forest, Payoffs, Tree, entry
from .solving import a_tree_has_a_node, size, sizes_are_natural, total_size

_SHRINKING = [size, total_size, total_size, a_tree_has_a_node, sizes_are_natural]


@define(Tree, Payoffs, returns=Bool, decreasing=lambda tree, paid: 3 * size(tree), by=_SHRINKING)
def is_outcome(tree: Expr, paid: Expr) -> Expr:
    """It is an outcome of some child, and ties can fall so that no child pays the mover more."""
    level = entry(paid, tree.mover)
    is_chosen = And(
        is_outcome_of_one(tree.children, paid),
        each_can_pay_at_most(tree.children, tree.mover, level),
    )
    return If(tree.is_leaf, paid == tree.payoffs, is_chosen)


@define(Forest, Payoffs, returns=Bool, decreasing=lambda forest, paid: 3 * total_size(forest) + 2)
def is_outcome_of_one(forest: Expr, paid: Expr) -> Expr:
    return And(
        forest.is_cons, Or(is_outcome(forest.first, paid), is_outcome_of_one(forest.rest, paid))
    )


@define(Tree, Int, Real, returns=Bool, decreasing=lambda tree, *_: 3 * size(tree) + 1)
def can_pay_at_most(tree: Expr, player: Expr, level: Expr) -> Binder:
    paid = Payoffs.variable("paid")
    return Exists(paid, And(is_outcome(tree, paid), entry(paid, player) <= level))


@define(Forest, Int, Real, returns=Bool, decreasing=lambda forest, *_: 3 * total_size(forest) + 2)
def each_can_pay_at_most(forest: Expr, player: Expr, level: Expr) -> Expr:
    first = can_pay_at_most(forest.first, player, level)
    return Or(forest.is_nil, And(first, each_can_pay_at_most(forest.rest, player, level)))


# A claim that counts several outcomes, or takes the first, is proved whatever these may be.
further_outcomes = abstract_function("further_outcomes", Tree, returns=Int)
least_outcome = abstract_function("least_outcome", Tree, returns=Payoffs)
