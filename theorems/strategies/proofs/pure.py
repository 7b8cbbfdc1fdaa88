"""A player's pure strategies number the product of the move counts at her nodes.

To number n is to be the members of a list of size n in which each occurs once.
"""

from gamecheck.logic import And, Example, Expr, If, Int, Neighbour, Or, Script, Together, lemma

from ...lists import listing
from ..definitions.pure import (
    ONLY_BLANK,
    Forest,
    Plan,
    Plans,
    Tree,
    is_strategy,
    is_strategy_in_each,
    joined,
    moves,
    occurrences,
    paired,
    pairs,
    pure_count,
    pure_list,
    pure_list_for_each,
    pure_product,
    reduced_count,
    size,
    times,
    width,
)

a, b, player, start = Int.variables("a b player start")
plan, x = Plan.variables("plan x")
xs, ys = Plans.variables("xs ys")
tree, forest = Tree.variable("tree"), Forest.variable("forest")


def once_if(condition: Expr) -> Expr:
    return If(condition, 1, 0)


@lemma(then=times(a, b) == If(a == 0, 0, b + times(a - 1, b)))
def repeated_addition(proof: Script) -> None:
    proof.qed(by=times)


@lemma(then=size(xs) >= 0, induction_on=xs)
def size_is_natural(proof: Script) -> None:
    proof.qed(by=[size.at(xs), proof.hypothesis().at(xs=xs.tail)])


@lemma(then=width(forest) >= once_if(forest.is_cons), induction_on=forest)
def least_width(proof: Script) -> None:
    proof.qed(by=[width.at(forest), proof.hypothesis().at(forest=forest.tail)])


@lemma(then=size(joined(xs, ys)) == size(xs) + size(ys), induction_on=xs)
def size_of_joined(proof: Script) -> None:
    proof.qed(by=[joined, size, proof.hypothesis()])


@lemma(then=size(paired(x, ys)) == size(ys), induction_on=ys)
def size_of_paired(proof: Script) -> None:
    proof.qed(by=[paired, size, proof.hypothesis()])


@lemma(then=size(pairs(xs, ys)) == times(size(xs), size(ys)), induction_on=xs)
def size_of_pairs(proof: Script) -> None:
    proof.qed(
        by=[
            pairs,
            size,
            size_of_joined,
            size_of_paired,
            size_is_natural.at(xs=xs.tail),
            repeated_addition,
            proof.hypothesis(),
        ]
    )


@lemma(then=size(moves(forest, start)) == width(forest), induction_on=forest)
def size_of_moves(proof: Script) -> None:
    proof.qed(by=[moves, size, width, proof.hypothesis()])


@lemma(
    then=occurrences(plan, joined(xs, ys)) == occurrences(plan, xs) + occurrences(plan, ys),
    induction_on=xs,
)
def in_joined(proof: Script) -> None:
    proof.qed(by=[joined, occurrences, proof.hypothesis().at(xs=xs.tail)])


@lemma(
    then=occurrences(plan, paired(x, ys))
    == If(And(plan.is_pair, plan.first == x), occurrences(plan.rest, ys), 0),
    induction_on=ys,
)
def in_paired(proof: Script) -> None:
    proof.qed(by=[paired, occurrences, proof.hypothesis().at(ys=ys.tail)])


@lemma(
    given=Or(occurrences(plan.rest, ys) == 0, occurrences(plan.rest, ys) == 1),
    then=occurrences(plan, pairs(xs, ys))
    == If(And(plan.is_pair, occurrences(plan.rest, ys) == 1), occurrences(plan.first, xs), 0),
    induction_on=xs,
)
def in_pairs(proof: Script) -> None:
    row = [in_joined.at(xs=paired(xs.head, ys), ys=pairs(xs.tail, ys)), in_paired.at(x=xs.head)]
    proof.qed(by=[pairs, occurrences, *row, proof.hypothesis()])


@lemma(
    then=occurrences(plan, moves(forest, start))
    == once_if(And(plan.is_move, plan.index >= start, plan.index < start + width(forest))),
    induction_on=forest,
)
def in_moves(proof: Script) -> None:
    proof.qed(
        by=[
            moves.at(forest, start),
            occurrences.at(plan, moves(forest, start)),
            width.at(forest),
            least_width.at(forest=forest.tail),
            proof.hypothesis().at(forest=forest.tail, start=start + 1),
        ]
    )


@lemma(then=And(size(ONLY_BLANK) == 1, occurrences(plan, ONLY_BLANK) == once_if(plan.is_blank)))
def only_blank(proof: Script) -> None:
    proof.qed(by=[size, size, occurrences, occurrences])


def node(owner: int, *children: Expr) -> Expr:
    return Tree.node(owner, listing(children, Forest))


LEAF = node(0)
# Player 0 stops, or goes on to choose among three: six pure strategies, and four reduced ones.
STOP_OR_CHOOSE = node(0, LEAF, node(0, LEAF, LEAF, LEAF))
listing_once, counting = Together(), Together()


@lemma(
    then=occurrences(plan, pure_list(tree, player)) == once_if(is_strategy(plan, tree, player)),
    induction_on=tree,
    together=listing_once,
    neighbour=Neighbour(
        "a strategy may name a move that is not there",
        then=occurrences(Plan.pair(Plan.move(start), plan), pure_list(tree, player))
        == once_if(is_strategy(Plan.pair(Plan.move(0), plan), tree, player)),
        false_at=Example(
            {
                "tree": node(0, LEAF),
                "player": 0,
                "start": 1,
                "plan": Plan.pair(Plan.blank, Plan.blank),
            }
        ),
    ),
)
def each_strategy_is_listed_once(proof: Script) -> None:
    """The list holds every pure strategy once, and nothing else."""
    children, below = tree.children, proof.hypothesis(listed_once_in_a_forest)
    proof.qed(
        by=[
            pure_list,
            is_strategy,
            in_pairs.at(xs=moves(children, 0), ys=pure_list_for_each(children, player)),
            in_moves,
            below,
        ]
    )


@lemma(
    then=occurrences(plan, pure_list_for_each(forest, player))
    == once_if(is_strategy_in_each(plan, forest, player)),
    induction_on=forest,
    together=listing_once,
)
def listed_once_in_a_forest(proof: Script) -> None:
    head, tail = forest.head, forest.tail
    proof.qed(
        by=[
            pure_list_for_each.at(forest, player),
            is_strategy_in_each.at(plan, forest, player),
            only_blank.at(),
            in_pairs.at(xs=pure_list(head, player), ys=pure_list_for_each(tail, player)),
            proof.hypothesis(each_strategy_is_listed_once).at(plan=plan.first, tree=head),
            proof.hypothesis().at(plan=plan.rest, forest=tail),
        ]
    )


@lemma(
    then=size(pure_list(tree, player)) == pure_count(tree, player),
    induction_on=tree,
    together=counting,
    neighbour=Neighbour(
        "the nodes that she rules out herself do not count",
        then=size(pure_list(tree, player)) == reduced_count(tree, player),
        false_at=Example({"tree": STOP_OR_CHOOSE, "player": 0}),
    ),
)
def strategies_number_the_product(proof: Script) -> None:
    below = proof.hypothesis(product_in_a_forest).at(forest=tree.children)
    choices, rest = moves(tree.children, 0), pure_list_for_each(tree.children, player)
    sizes = [size_of_pairs.at(xs=choices, ys=rest), size_of_moves.at(forest=tree.children, start=0)]
    proof.qed(by=[pure_list, pure_count, *sizes, below])


@lemma(
    then=size(pure_list_for_each(forest, player)) == pure_product(forest, player),
    induction_on=forest,
    together=counting,
)
def product_in_a_forest(proof: Script) -> None:
    proof.qed(
        by=[
            pure_list_for_each,
            pure_product,
            only_blank.at(),
            size_of_pairs,
            proof.hypothesis(strategies_number_the_product),
            proof.hypothesis(),
        ]
    )
