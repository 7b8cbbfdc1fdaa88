"""Trees with owners, their pure and reduced strategies, and how many there are.

A strategy has the shape of its tree. For a forest it is `pair(for the first tree, for the rest)`,
ending in `blank`. For a tree it is that for its children, with the move paired in front if the
root is the player's own. Moves are counted from 0.
"""

from gamecheck.logic import And, Binder, Bool, Exists, Expr, If, Int, datatype, datatypes, define

# A leaf is a node without children. Its owner has nothing to decide.
Tree, Forest = datatypes(
    Tree={"node": {"owner": Int, "children": "Forest"}},
    Forest={"nil": {}, "cons": {"head": "Tree", "tail": "Forest"}},
)
Plan = datatype("Plan", blank={}, move={"index": Int}, pair={"first": "Plan", "rest": "Plan"})
Plans = datatype("Plans", nil={}, cons={"head": Plan, "tail": "Plans"})


@define(Forest, returns=Int, decreasing="forest")
def width(forest: Expr) -> Expr:
    return If(forest.is_nil, 0, 1 + width(forest.tail))


def owns(player: Expr, tree: Expr) -> Expr:
    return And(tree.owner == player, tree.children.is_cons)


def starts_legally(plan: Expr, tree: Expr) -> Expr:
    move = plan.first
    return And(plan.is_pair, move.is_move, move.index >= 0, move.index < width(tree.children))


@define(Plan, Tree, Int, returns=Bool, decreasing="tree")
def is_strategy(plan: Expr, tree: Expr, player: Expr) -> Expr:
    """One legal move at each of the player's nodes, and nothing else."""
    return If(
        owns(player, tree),
        And(starts_legally(plan, tree), is_strategy_in_each(plan.rest, tree.children, player)),
        is_strategy_in_each(plan, tree.children, player),
    )


@define(Plan, Forest, Int, returns=Bool, decreasing="forest")
def is_strategy_in_each(plan: Expr, forest: Expr, player: Expr) -> Expr:
    return If(
        forest.is_nil,
        plan.is_blank,
        And(
            plan.is_pair,
            is_strategy(plan.first, forest.head, player),
            is_strategy_in_each(plan.rest, forest.tail, player),
        ),
    )


@define(Plan, Tree, Int, returns=Plan, decreasing="tree")
def reduce(plan: Expr, tree: Expr, player: Expr) -> Expr:
    """Below her own node, only the plan for the child that she takes is kept."""
    return If(
        owns(player, tree),
        Plan.pair(plan.first, reduce_taken(plan.rest, tree.children, player, plan.first.index)),
        reduce_each(plan, tree.children, player),
    )


@define(Plan, Forest, Int, Int, returns=Plan, decreasing="forest")
def reduce_taken(plan: Expr, forest: Expr, player: Expr, index: Expr) -> Expr:
    later = reduce_taken(plan.rest, forest.tail, player, index - 1)
    here = reduce(plan.first, forest.head, player)
    return If(forest.is_nil, Plan.blank, If(index == 0, here, later))


@define(Plan, Forest, Int, returns=Plan, decreasing="forest")
def reduce_each(plan: Expr, forest: Expr, player: Expr) -> Expr:
    here = reduce(plan.first, forest.head, player)
    return If(
        forest.is_nil, Plan.blank, Plan.pair(here, reduce_each(plan.rest, forest.tail, player))
    )


@define(Plan, Tree, Int, returns=Bool)
def is_reduced_strategy(plan: Expr, tree: Expr, player: Expr) -> Binder:
    full = Plan.variable("full")
    return Exists(full, And(is_strategy(full, tree, player), reduce(full, tree, player) == plan))


# Counts


@define(Int, Int, returns=Int)
def times(a: Expr, b: Expr) -> Expr:
    """Under a name, a product stays out of the solvers' non-linear arithmetic."""
    return a * b


@define(Tree, Int, returns=Int, decreasing="tree")
def pure_count(tree: Expr, player: Expr) -> Expr:
    """The product of the move counts at the player's nodes."""
    below = pure_product(tree.children, player)
    return If(owns(player, tree), times(width(tree.children), below), below)


@define(Forest, Int, returns=Int, decreasing="forest")
def pure_product(forest: Expr, player: Expr) -> Expr:
    rest = pure_product(forest.tail, player)
    return If(forest.is_nil, 1, times(pure_count(forest.head, player), rest))


@define(Tree, Int, returns=Int, decreasing="tree")
def reduced_count(tree: Expr, player: Expr) -> Expr:
    children = tree.children
    return If(owns(player, tree), reduced_sum(children, player), reduced_product(children, player))


@define(Forest, Int, returns=Int, decreasing="forest")
def reduced_sum(forest: Expr, player: Expr) -> Expr:
    rest = reduced_sum(forest.tail, player)
    return If(forest.is_nil, 0, reduced_count(forest.head, player) + rest)


@define(Forest, Int, returns=Int, decreasing="forest")
def reduced_product(forest: Expr, player: Expr) -> Expr:
    rest = reduced_product(forest.tail, player)
    return If(forest.is_nil, 1, times(reduced_count(forest.head, player), rest))


@define(Plans, returns=Int, decreasing="plans")
def size(plans: Expr) -> Expr:
    return If(plans.is_nil, 0, 1 + size(plans.tail))


@define(Plan, Plans, returns=Int, decreasing="plans")
def occurrences(plan: Expr, plans: Expr) -> Expr:
    return If(plans.is_nil, 0, If(plans.head == plan, 1, 0) + occurrences(plan, plans.tail))


# The lists need no trust: the theorems say what is in them.

ONLY_BLANK = Plans.cons(Plan.blank, Plans.nil)


@define(Plans, Plans, returns=Plans, decreasing="xs")
def joined(xs: Expr, ys: Expr) -> Expr:
    return If(xs.is_nil, ys, Plans.cons(xs.head, joined(xs.tail, ys)))


@define(Plan, Plans, returns=Plans, decreasing="ys")
def paired(x: Expr, ys: Expr) -> Expr:
    return If(ys.is_nil, Plans.nil, Plans.cons(Plan.pair(x, ys.head), paired(x, ys.tail)))


@define(Plans, Plans, returns=Plans, decreasing="xs")
def pairs(xs: Expr, ys: Expr) -> Expr:
    return If(xs.is_nil, Plans.nil, joined(paired(xs.head, ys), pairs(xs.tail, ys)))


@define(Forest, Int, returns=Plans, decreasing="forest")
def moves(forest: Expr, start: Expr) -> Expr:
    return If(forest.is_nil, Plans.nil, Plans.cons(Plan.move(start), moves(forest.tail, start + 1)))


@define(Tree, Int, returns=Plans, decreasing="tree")
def pure_list(tree: Expr, player: Expr) -> Expr:
    below = pure_list_for_each(tree.children, player)
    return If(owns(player, tree), pairs(moves(tree.children, 0), below), below)


@define(Forest, Int, returns=Plans, decreasing="forest")
def pure_list_for_each(forest: Expr, player: Expr) -> Expr:
    rest = pure_list_for_each(forest.tail, player)
    return If(forest.is_nil, ONLY_BLANK, pairs(pure_list(forest.head, player), rest))


@define(Tree, Int, returns=Plans, decreasing="tree")
def reduced_list(tree: Expr, player: Expr) -> Expr:
    return If(
        owns(player, tree),
        reduced_list_for_one(tree.children, player, 0),
        reduced_list_for_each(tree.children, player),
    )


@define(Forest, Int, Int, returns=Plans, decreasing="forest")
def reduced_list_for_one(forest: Expr, player: Expr, start: Expr) -> Expr:
    here = paired(Plan.move(start), reduced_list(forest.head, player))
    later = reduced_list_for_one(forest.tail, player, start + 1)
    return If(forest.is_nil, Plans.nil, joined(here, later))


@define(Forest, Int, returns=Plans, decreasing="forest")
def reduced_list_for_each(forest: Expr, player: Expr) -> Expr:
    rest = reduced_list_for_each(forest.tail, player)
    return If(forest.is_nil, ONLY_BLANK, pairs(reduced_list(forest.head, player), rest))
