"""The tree with the same number of moves at every node, and the exponents of its counts."""

from gamecheck.logic import Expr, If, Int, define

from .pure import Forest, Tree, owns, times

NAMESPACE = "strategies_uniform"  # as in released certificates


@define(Int, Tree, returns=Forest, decreasing="n")
def copies(n: Expr, tree: Expr) -> Expr:
    return If(n <= 0, Forest.nil, Forest.cons(tree, copies(n - 1, tree)))


@define(Int, Int, Int, returns=Tree, decreasing="depth")
def uniform(b: Expr, depth: Expr, mover: Expr) -> Expr:
    """Players 0 and 1 move in turn, with b moves at each node."""
    return Tree.node(mover, If(depth <= 0, Forest.nil, copies(b, uniform(b, depth - 1, 1 - mover))))


@define(Tree, Int, returns=Int, decreasing="tree")
def turns(tree: Expr, player: Expr) -> Expr:
    """The most moves that the player makes in one play."""
    return If(owns(player, tree), 1, 0) + most_turns(tree.children, player)


@define(Forest, Int, returns=Int, decreasing="forest")
def most_turns(forest: Expr, player: Expr) -> Expr:
    here, later = turns(forest.head, player), most_turns(forest.tail, player)
    return If(forest.is_nil, 0, If(here >= later, here, later))


@define(Int, Int, returns=Int, decreasing="n")
def power(b: Expr, n: Expr) -> Expr:
    return If(n <= 0, 1, times(b, power(b, n - 1)))


@define(Int, Int, returns=Int)
def pure_exponent(b: Expr, k: Expr) -> Expr:
    return (power(b, 2 * k) - 1) // (b * b - 1)


@define(Int, Int, returns=Int)
def reduced_exponent(b: Expr, k: Expr) -> Expr:
    return (power(b, k) - 1) // (b - 1)
