"""Reduced strategies number the sum at a player's own node, and the product at any other.

They are defined as what pure strategies reduce to. The proof first describes them directly: a plan
is lean if, below each of her moves, it covers only the child that she takes.
"""

from gamecheck.logic import (
    And,
    Bool,
    Example,
    Expr,
    If,
    Implies,
    Int,
    Neighbour,
    Script,
    Together,
    define,
    lemma,
)

from ..definitions.pure import (
    Forest,
    Plan,
    Plans,
    Tree,
    is_reduced_strategy,
    is_strategy,
    is_strategy_in_each,
    occurrences,
    owns,
    paired,
    pure_count,
    reduce,
    reduce_each,
    reduce_taken,
    reduced_count,
    reduced_list,
    reduced_list_for_each,
    reduced_list_for_one,
    reduced_product,
    reduced_sum,
    size,
    starts_legally,
    width,
)
from .pure import (
    LEAF,
    STOP_OR_CHOOSE,
    in_joined,
    in_paired,
    in_pairs,
    least_width,
    node,
    once_if,
    only_blank,
    size_of_joined,
    size_of_paired,
    size_of_pairs,
)

player, index, start = Int.variables("player index start")
plan, tree, forest = Plan.variable("plan"), Tree.variable("tree"), Forest.variable("forest")
children, head, tail = tree.children, forest.head, forest.tail


@define(Plan, Tree, Int, returns=Bool, decreasing="tree")
def is_lean(plan: Expr, tree: Expr, player: Expr) -> Expr:
    taken = is_lean_in_taken(plan.rest, tree.children, player, plan.first.index)
    return If(
        owns(player, tree),
        And(plan.is_pair, plan.first.is_move, taken),
        is_lean_in_each(plan, tree.children, player),
    )


@define(Plan, Forest, Int, Int, returns=Bool, decreasing="forest")
def is_lean_in_taken(plan: Expr, forest: Expr, player: Expr, index: Expr) -> Expr:
    later = is_lean_in_taken(plan, forest.tail, player, index - 1)
    return And(forest.is_cons, If(index == 0, is_lean(plan, forest.head, player), later))


@define(Plan, Forest, Int, returns=Bool, decreasing="forest")
def is_lean_in_each(plan: Expr, forest: Expr, player: Expr) -> Expr:
    here = is_lean(plan.first, forest.head, player)
    later = is_lean_in_each(plan.rest, forest.tail, player)
    return If(forest.is_nil, plan.is_blank, And(plan.is_pair, here, later))


IN_RANGE = And(index >= 0, index < width(forest))


@lemma(given=is_lean_in_taken(plan, forest, player, index), then=IN_RANGE, induction_on=forest)
def taken_child_exists(proof: Script) -> None:
    proof.qed(by=[is_lean_in_taken, width, least_width, proof.hypothesis()])


# What a strategy reduces to is lean.

reducing = Together()


@lemma(
    given=is_strategy(plan, tree, player),
    then=is_lean(reduce(plan, tree, player), tree, player),
    induction_on=tree,
    together=reducing,
)
def reduces_to_lean(proof: Script) -> None:
    proof.qed(
        by=[
            is_strategy,
            reduce,
            is_lean,
            proof.hypothesis(taken_reduces_to_lean),
            proof.hypothesis(each_reduces_to_lean),
        ]
    )


@lemma(
    given=[is_strategy_in_each(plan, forest, player), IN_RANGE],
    then=is_lean_in_taken(reduce_taken(plan, forest, player, index), forest, player, index),
    induction_on=forest,
    together=reducing,
)
def taken_reduces_to_lean(proof: Script) -> None:
    proof.qed(
        by=[
            is_strategy_in_each.at(plan, forest, player),
            width.at(forest),
            reduce_taken.at(plan, forest, player, index),
            is_lean_in_taken.at(reduce_taken(plan, forest, player, index), forest, player, index),
            proof.hypothesis(reduces_to_lean).at(plan=plan.first, tree=head),
            proof.hypothesis().at(plan=plan.rest, forest=tail, index=index - 1),
        ]
    )


@lemma(
    given=is_strategy_in_each(plan, forest, player),
    then=is_lean_in_each(reduce_each(plan, forest, player), forest, player),
    induction_on=forest,
    together=reducing,
)
def each_reduces_to_lean(proof: Script) -> None:
    proof.qed(
        by=[
            is_strategy_in_each.at(plan, forest, player),
            reduce_each.at(plan, forest, player),
            is_lean_in_each.at(reduce_each(plan, forest, player), forest, player),
            proof.hypothesis(reduces_to_lean).at(plan=plan.first, tree=head),
            proof.hypothesis().at(plan=plan.rest, forest=tail),
        ]
    )


# Each lean plan is what some strategy reduces to.


@define(Plan, Tree, Int, returns=Plan, decreasing="tree")
def fill(plan: Expr, tree: Expr, player: Expr) -> Expr:
    """A strategy that follows the plan where it can, and otherwise takes the first move."""
    move = If(starts_legally(plan, tree), plan.first, Plan.move(0))
    return If(
        owns(player, tree),
        Plan.pair(move, fill_alike(plan.rest, tree.children, player)),
        fill_each(plan, tree.children, player),
    )


@define(Plan, Forest, Int, returns=Plan, decreasing="forest")
def fill_alike(plan: Expr, forest: Expr, player: Expr) -> Expr:
    """One plan serves for every child, since all but one are ruled out."""
    later = fill_alike(plan, forest.tail, player)
    return If(forest.is_nil, Plan.blank, Plan.pair(fill(plan, forest.head, player), later))


@define(Plan, Forest, Int, returns=Plan, decreasing="forest")
def fill_each(plan: Expr, forest: Expr, player: Expr) -> Expr:
    later = fill_each(plan.rest, forest.tail, player)
    return If(forest.is_nil, Plan.blank, Plan.pair(fill(plan.first, forest.head, player), later))


FILLED = fill(plan, tree, player)
FILLED_ALIKE, FILLED_EACH = fill_alike(plan, forest, player), fill_each(plan, forest, player)
filling = Together()


@lemma(
    then=And(
        is_strategy(FILLED, tree, player),
        Implies(is_lean(plan, tree, player), reduce(FILLED, tree, player) == plan),
    ),
    induction_on=tree,
    together=filling,
)
def filling_is_undone(proof: Script) -> None:
    proof.qed(
        by=[
            fill,
            is_strategy,
            is_lean,
            reduce,
            least_width,
            taken_child_exists,
            proof.hypothesis(filling_alike_is_undone),
            proof.hypothesis(filling_each_is_undone),
        ]
    )


@lemma(
    then=And(
        is_strategy_in_each(FILLED_ALIKE, forest, player),
        Implies(
            is_lean_in_taken(plan, forest, player, index),
            reduce_taken(FILLED_ALIKE, forest, player, index) == plan,
        ),
    ),
    induction_on=forest,
    together=filling,
)
def filling_alike_is_undone(proof: Script) -> None:
    proof.qed(
        by=[
            fill_alike.at(plan, forest, player),
            is_strategy_in_each.at(FILLED_ALIKE, forest, player),
            is_lean_in_taken.at(plan, forest, player, index),
            reduce_taken.at(FILLED_ALIKE, forest, player, index),
            proof.hypothesis(filling_is_undone).at(tree=head),
            proof.hypothesis().at(forest=tail, index=index - 1),
        ]
    )


@lemma(
    then=And(
        is_strategy_in_each(FILLED_EACH, forest, player),
        Implies(
            is_lean_in_each(plan, forest, player), reduce_each(FILLED_EACH, forest, player) == plan
        ),
    ),
    induction_on=forest,
    together=filling,
)
def filling_each_is_undone(proof: Script) -> None:
    proof.qed(
        by=[
            fill_each.at(plan, forest, player),
            is_strategy_in_each.at(FILLED_EACH, forest, player),
            is_lean_in_each.at(plan, forest, player),
            reduce_each.at(FILLED_EACH, forest, player),
            proof.hypothesis(filling_is_undone).at(plan=plan.first, tree=head),
            proof.hypothesis().at(plan=plan.rest, forest=tail),
        ]
    )


@lemma(then=is_reduced_strategy(plan, tree, player) == is_lean(plan, tree, player))
def reduced_is_lean(proof: Script) -> None:
    proof.qed(
        by=[
            is_reduced_strategy.at(plan, tree, player),
            reduces_to_lean.at(plan=is_reduced_strategy.witness(plan, tree, player)),
            is_reduced_strategy.at(plan, tree, player, using=FILLED),
            filling_is_undone.at(),
        ]
    )


# The list holds each lean plan once.

listing_once, counting = Together(), Together()


@lemma(
    then=occurrences(plan, reduced_list(tree, player)) == once_if(is_lean(plan, tree, player)),
    induction_on=tree,
    together=listing_once,
)
def lean_is_listed(proof: Script) -> None:
    proof.qed(
        by=[
            reduced_list.at(tree, player),
            is_lean.at(plan, tree, player),
            proof.hypothesis(lean_in_taken_is_listed).at(forest=children, start=0),
            proof.hypothesis(lean_in_each_is_listed).at(forest=children),
        ]
    )


TAKEN = plan.first.index - start


@lemma(
    then=occurrences(plan, reduced_list_for_one(forest, player, start))
    == once_if(
        And(plan.is_pair, plan.first.is_move, is_lean_in_taken(plan.rest, forest, player, TAKEN))
    ),
    induction_on=forest,
    together=listing_once,
)
def lean_in_taken_is_listed(proof: Script) -> None:
    move, plans = Plan.move(start), reduced_list(head, player)
    proof.qed(
        by=[
            reduced_list_for_one.at(forest, player, start),
            is_lean_in_taken.at(plan.rest, forest, player, TAKEN),
            occurrences.at(plan, Plans.nil),
            in_joined.at(xs=paired(move, plans), ys=reduced_list_for_one(tail, player, start + 1)),
            in_paired.at(x=move, ys=plans),
            taken_child_exists.at(plan=plan.rest, forest=tail, index=TAKEN - 1),
            proof.hypothesis(lean_is_listed).at(plan=plan.rest, tree=head),
            proof.hypothesis().at(forest=tail, start=start + 1),
        ]
    )


@lemma(
    then=occurrences(plan, reduced_list_for_each(forest, player))
    == once_if(is_lean_in_each(plan, forest, player)),
    induction_on=forest,
    together=listing_once,
)
def lean_in_each_is_listed(proof: Script) -> None:
    proof.qed(
        by=[
            reduced_list_for_each.at(forest, player),
            is_lean_in_each.at(plan, forest, player),
            only_blank.at(),
            in_pairs.at(xs=reduced_list(head, player), ys=reduced_list_for_each(tail, player)),
            proof.hypothesis(lean_is_listed).at(plan=plan.first, tree=head),
            proof.hypothesis().at(plan=plan.rest, forest=tail),
        ]
    )


@lemma(
    then=occurrences(plan, reduced_list(tree, player))
    == once_if(is_reduced_strategy(plan, tree, player)),
    neighbour=Neighbour(
        "reducing leaves nothing out",
        then=occurrences(plan, reduced_list(tree, player))
        == once_if(is_strategy(plan, tree, player)),
        false_at=Example(
            {
                "tree": node(0, LEAF, LEAF),
                "player": 0,
                "plan": Plan.pair(Plan.move(0), Plan.blank),
            }
        ),
    ),
)
def each_reduced_strategy_is_listed_once(proof: Script) -> None:
    """The list holds every reduced strategy once, and nothing else."""
    proof.qed(by=[lean_is_listed.at(), reduced_is_lean.at()])


@lemma(
    then=size(reduced_list(tree, player)) == reduced_count(tree, player),
    induction_on=tree,
    together=counting,
    neighbour=Neighbour(
        "there are as many reduced strategies as pure ones",
        then=size(reduced_list(tree, player)) == pure_count(tree, player),
        false_at=Example({"tree": STOP_OR_CHOOSE, "player": 0}),
    ),
)
def reduced_strategies_number_sums_and_products(proof: Script) -> None:
    proof.qed(
        by=[
            reduced_list.at(tree, player),
            reduced_count.at(tree, player),
            proof.hypothesis(sum_at_her_own).at(forest=children, start=0),
            proof.hypothesis(product_elsewhere).at(forest=children),
        ]
    )


@lemma(
    then=size(reduced_list_for_one(forest, player, start)) == reduced_sum(forest, player),
    induction_on=forest,
    together=counting,
)
def sum_at_her_own(proof: Script) -> None:
    proof.qed(
        by=[
            reduced_list_for_one,
            reduced_sum,
            size,
            size_of_joined,
            size_of_paired,
            proof.hypothesis(reduced_strategies_number_sums_and_products),
            proof.hypothesis(),
        ]
    )


@lemma(
    then=size(reduced_list_for_each(forest, player)) == reduced_product(forest, player),
    induction_on=forest,
    together=counting,
)
def product_elsewhere(proof: Script) -> None:
    proof.qed(
        by=[
            reduced_list_for_each.at(forest, player),
            reduced_product.at(forest, player),
            only_blank.at(),
            size_of_pairs.at(xs=reduced_list(head, player), ys=reduced_list_for_each(tail, player)),
            proof.hypothesis(reduced_strategies_number_sums_and_products).at(tree=head),
            proof.hypothesis().at(forest=tail),
        ]
    )
