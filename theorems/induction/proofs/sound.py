"""Backward induction finds a profile, and each one that it finds is subgame-perfect."""

from gamecheck.logic import (
    And,
    Example,
    Expr,
    If,
    Implies,
    Int,
    Lemma,
    Neighbour,
    Operand,
    Or,
    Real,
    Script,
    Together,
    define,
    lemma,
)

from ..definitions import (
    CHANCE,
    INDUCTION,
    PERFECTION,
    Forest,
    InEverySubgame,
    Profile,
    Profiles,
    Tree,
    are_games,
    are_profiles,
    average,
    best_payoff,
    has_induction_profile,
    is_backward_induction,
    is_decision,
    is_game,
    is_nash,
    is_profile,
    is_subgame_perfect,
    none_negative,
    others_stay,
    others_stay_in_each,
    payoff,
    payoff_after,
    takes_a_best_child,
    weighted,
    width,
    within,
)
from .witnesses import BET, END, LEFT, RIGHT, WAGER, choose, decision, leaf, lottery

# A tree t has the profiles s and d, and a forest f the lists of profiles ss and ds. There are n
# players, i is one of them, and k is a move.
t, f = Tree.variable("t"), Forest.variable("f")
s, d = Profile.variables("s d")
ss, ds = Profiles.variables("ss ds")
n, i, k = Int.variables("n i k")
p, x, y = Real.variables("p x y")

A_PROFILE = [is_game(t, n), is_profile(t, s)]
SOME_PROFILES = [are_games(f, n), are_profiles(f, ss)]
WAGER_SOLVED: dict[str, Operand] = {"t": WAGER, "n": 2, "s": BET}


# Best moves


@lemma(then=And(width(f) >= 0, (width(f) == 0) == f.is_nil), induction_on=f)
def width_is_natural(proof: Script) -> None:
    proof.qed(by=[width.at(f), proof.hypothesis().at(f=f.rest)])


@lemma(
    given=within(k, width(f)),
    then=payoff_after(f, ss, k, i) <= best_payoff(f, ss, i),
    induction_on=f,
)
def no_move_beats_the_best(proof: Script) -> None:
    later = proof.hypothesis().at(f=f.rest, ss=ss.rest, k=k - 1)
    proof.qed(by=[payoff_after, best_payoff, width, later])


@define(Forest, Profiles, Int, returns=Int, decreasing="forest")
def best_move(forest: Expr, profiles: Expr, player: Expr) -> Expr:
    best = payoff(forest.first, profiles.first, player) == best_payoff(forest, profiles, player)
    return If(Or(forest.is_nil, best), 0, 1 + best_move(forest.rest, profiles.rest, player))


@lemma(
    given=f.is_cons,
    then=And(
        within(best_move(f, ss, i), width(f)),
        payoff_after(f, ss, best_move(f, ss, i), i) == best_payoff(f, ss, i),
    ),
    induction_on=f,
)
def some_move_is_best(proof: Script) -> None:
    proof.qed(
        by=[best_move, best_payoff, payoff_after, width, width_is_natural, proof.hypothesis()]
    )


# Existence


@define(Tree, returns=Profile, decreasing="tree")
def solved(tree: Expr) -> Expr:
    below = each_solved(tree.children)
    move = If(tree.mover == CHANCE, 0, best_move(tree.children, below, tree.mover))
    return If(tree.is_leaf, END, Profile.choose(move, below))


@define(Forest, returns=Profiles, decreasing="forest")
def each_solved(forest: Expr) -> Expr:
    solutions = Profiles.cons(solved(forest.first), each_solved(forest.rest))
    return If(forest.is_nil, Profiles.nil, solutions)


solving = Together()


@lemma(
    given=is_game(t, n),
    then=And(is_profile(t, solved(t)), is_backward_induction(t, solved(t))),
    induction_on=t,
    together=solving,
)
def solving_works(proof: Script) -> None:
    below = each_solved(t.children)
    best = some_move_is_best.at(f=t.children, ss=below, i=t.mover)
    proof.step(
        "the mover takes a best child",
        takes_a_best_child(t, solved(t)),
        by=[takes_a_best_child, payoff.at(t, solved(t), t.mover), solved.at(t), is_game, best],
    )
    children = proof.hypothesis(solving_works_in_each).at(f=t.children)
    proof.qed(by=[is_profile, is_backward_induction, solved.at(t), is_game, best, children])


@lemma(
    given=are_games(f, n),
    then=And(are_profiles(f, each_solved(f)), INDUCTION.in_forest(f, each_solved(f))),
    induction_on=f,
    together=solving,
)
def solving_works_in_each(proof: Script) -> None:
    proof.qed(
        by=[
            are_games.at(f, n),
            each_solved.at(f),
            are_profiles.at(f, each_solved(f)),
            INDUCTION.in_forest.at(f, each_solved(f)),
            proof.hypothesis(solving_works).at(t=f.first),
            proof.hypothesis().at(f=f.rest),
        ]
    )


@lemma(
    given=is_game(t, n),
    then=has_induction_profile(t),
    witness=Example({"t": WAGER, "n": 2}),
    neighbour=Neighbour(
        "a mover need not have any move",
        given=[],
        false_at=Example({"t": decision(0)}, by=[has_induction_profile, is_profile]),
    ),
)
def exists(proof: Script) -> None:
    proof.qed(by=[solving_works.at(), has_induction_profile.at(t, using=solved(t))])


# Soundness


@lemma(given=[p >= 0, x <= y], then=weighted(p, x) <= weighted(p, y))
def weighting_keeps_order(proof: Script) -> None:
    proof.qed(by=weighted)


def no_gain_in(forest: Expr, old: Expr, new: Expr, move: Expr) -> Expr:
    return And(
        payoff_after(forest, new, move, i) <= payoff_after(forest, old, move, i),
        Implies(none_negative(forest), average(forest, new, i) <= average(forest, old, i)),
    )


deviating = Together()


@lemma(
    given=[is_game(t, n), is_backward_induction(t, s), is_profile(t, d), others_stay(t, s, d, i)],
    then=payoff(t, d, i) <= payoff(t, s, i),
    induction_on=t,
    together=deviating,
)
def no_deviation_gains(proof: Script) -> None:
    below = proof.step(
        "she gains in no child's subgame",
        Implies(t.is_node, no_gain_in(t.children, s.below, d.below, d.move)),
        by=[
            is_game,
            is_backward_induction,
            is_profile,
            others_stay,
            proof.hypothesis(no_deviation_gains_in_any),
        ],
    )
    with proof.case("chance moves", And(t.is_node, t.mover == CHANCE)):
        proof.step("so not on average", proof.goal, by=[below, payoff, is_game])
    with proof.case("another player moves", And(is_decision(t), t.mover != i)):
        proof.step("play goes to the same child", proof.goal, by=[below, payoff, others_stay])
    with proof.case("she moves", And(is_decision(t), t.mover == i)):
        (
            proof.chain("the profile took a best child", payoff(t, d, i))
            .at_most(payoff_after(t.children, s.below, d.move, i), by=[below, payoff])
            .at_most(best_payoff(t.children, s.below, i), by=[no_move_beats_the_best, is_profile])
            .equals(payoff(t, s, i), by=[is_backward_induction, takes_a_best_child])
        )
    proof.qed(by=payoff)


@lemma(
    given=[
        are_games(f, n),
        INDUCTION.in_forest(f, ss),
        are_profiles(f, ds),
        others_stay_in_each(f, ss, ds, i),
    ],
    then=no_gain_in(f, ss, ds, k),
    induction_on=f,
    together=deviating,
)
def no_deviation_gains_in_any(proof: Script) -> None:
    old, new = payoff(f.first, ss.first, i), payoff(f.first, ds.first, i)
    proof.step(
        "not in the first tree, nor in the rest",
        Implies(f.is_cons, And(new <= old, no_gain_in(f.rest, ss.rest, ds.rest, k - 1))),
        by=[
            are_games.at(f, n),
            INDUCTION.in_forest.at(f, ss),
            are_profiles.at(f, ds),
            others_stay_in_each.at(f, ss, ds, i),
            proof.hypothesis(no_deviation_gains).at(t=f.first, s=ss.first, d=ds.first),
            proof.hypothesis().at(f=f.rest, ss=ss.rest, ds=ds.rest, k=k - 1),
        ],
    )
    proof.qed(by=[payoff_after, average, none_negative, weighting_keeps_order])


@lemma(given=[is_game(t, n), is_backward_induction(t, s)], then=is_nash(t, s))
def induction_gives_nash(proof: Script) -> None:
    proof.qed(by=[is_nash, no_deviation_gains])


def throughout(one: InEverySubgame, other: InEverySubgame, at_root: Lemma) -> Lemma:
    """If `one` gives `other` at the root of any game, it does so in every subgame."""
    both = Together()

    @lemma(
        given=[*A_PROFILE, one.in_tree(t, s)],
        then=other.in_tree(t, s),
        induction_on=t,
        together=both,
        name=f"{at_root.name}_throughout",
    )
    def in_tree(proof: Script) -> None:
        definitions = is_profile, one.in_tree, other.in_tree
        children = proof.hypothesis(in_forest).at(f=t.children, ss=s.below)
        proof.qed(by=[at_root.at(), is_game, *definitions, children])

    @lemma(
        given=[*SOME_PROFILES, one.in_forest(f, ss)],
        then=other.in_forest(f, ss),
        induction_on=f,
        together=both,
        name=f"{at_root.name}_throughout_each",
    )
    def in_forest(proof: Script) -> None:
        proof.qed(
            by=[
                are_games.at(f, n),
                *(each.at(f, ss) for each in (are_profiles, one.in_forest, other.in_forest)),
                proof.hypothesis(in_tree).at(t=f.first, s=ss.first),
                proof.hypothesis().at(f=f.rest, ss=ss.rest),
            ]
        )

    return in_tree


induction_gives_perfection = throughout(INDUCTION, PERFECTION, induction_gives_nash)

NO_LOTTERY = lottery((2, leaf(0)), (-1, decision(0, leaf(0), leaf(1))))
TAKE_MORE, TAKE_LESS = choose(0, END, RIGHT), choose(0, END, LEFT)


@lemma(
    given=[*A_PROFILE, is_backward_induction(t, s)],
    then=is_subgame_perfect(t, s),
    witness=Example(WAGER_SOLVED),
    neighbour=Neighbour(
        "a probability may be negative",
        given=[is_profile(t, s), is_backward_induction(t, s)],
        false_at=Example(
            {"t": NO_LOTTERY, "s": TAKE_MORE},
            by=[is_subgame_perfect, is_nash.at(NO_LOTTERY, TAKE_MORE, using=(0, TAKE_LESS))],
        ),
    ),
)
def sound(proof: Script) -> None:
    proof.qed(by=induction_gives_perfection.at())
