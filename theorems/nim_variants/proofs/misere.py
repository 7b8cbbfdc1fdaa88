"""Misère Nim: play as in normal play, until the move that leaves no heap above 1."""

from gamecheck.logic import (
    And,
    Bool,
    Example,
    Expr,
    If,
    Implies,
    Int,
    Neighbour,
    Not,
    Or,
    Reason,
    Script,
    define,
    lemma,
)

from ...bouton.definitions import (
    MISERE_NIM,
    are_heaps,
    counters,
    move,
    nim_sum,
    none_above_one,
    with_heap,
)
from ...bouton.proofs import (
    IS_A_CUT,
    a_move_changes_the_nim_sum,
    a_move_reaches_zero,
    balanced,
    down_the_list,
    labelled_rightly,
    nim_sum_is_natural,
    the_other_heaps_keep_their_sum,
)
from ...lists import Numbers, item, listing
from ...nimsum.proofs import cancellation, last_digit_and_rest, zero_only_if_equal
from ...positions.proofs import forcing

heaps, after = Numbers.variables("heaps after")
index, left = Int.variables("index left")
z, cut = nim_sum(heaps), with_heap(heaps, index, left)


def one_if_large(heap: Expr) -> Expr:
    return If(heap > 1, 1, 0)


@define(Numbers, returns=Int, decreasing="heaps")
def large(heaps: Expr) -> Expr:
    """How many heaps have more than one counter."""
    return If(heaps.is_nil, 0, one_if_large(heaps.head) + large(heaps.tail))


@define(Numbers, returns=Int, decreasing="heaps")
def first_large(heaps: Expr) -> Expr:
    return If(Or(heaps.is_nil, heaps.head > 1), 0, 1 + first_large(heaps.tail))


@define(Numbers, returns=Bool)
def is_p(heaps: Expr) -> Expr:
    """By the rule that is to be proved."""
    return nim_sum(heaps) == If(large(heaps) == 0, 1, 0)


@lemma(
    then=And(large(heaps) >= 0, none_above_one(heaps) == (large(heaps) == 0)), induction_on=heaps
)
def none_are_large(proof: Script) -> None:
    proof.qed(by=[large, none_above_one, proof.hypothesis()])


@lemma(
    then=And(
        first_large(heaps) >= 0, Implies(large(heaps) > 0, item(heaps, first_large(heaps)) > 1)
    ),
    induction_on=heaps,
)
def the_first_large_is_large(proof: Script) -> None:
    proof.qed(by=[large, first_large, item, proof.hypothesis().at(heaps=heaps.tail)])


@lemma(
    given=IS_A_CUT,
    then=large(cut) == large(heaps) - one_if_large(item(heaps, index)) + one_if_large(left),
    induction_on=heaps,
)
def large_after_a_cut(proof: Script) -> None:
    proof.qed(by=[*down_the_list(proof), large.at(heaps), large.at(cut)])


@lemma(
    given=[are_heaps(heaps), move(heaps, after)],
    then=And(large(after) >= 0, large(after) >= large(heaps) - 1, large(after) <= large(heaps)),
)
def a_move_loses_one_large_at_most(proof: Script) -> None:
    proof.qed(by=[move, large_after_a_cut, none_are_large])


@lemma(
    given=are_heaps(heaps),
    then=And(z >= 0, large(heaps) >= 0, Implies(large(heaps) <= 1, (z > 1) == (large(heaps) == 1))),
    induction_on=heaps,
)
def a_lone_large_heap_shows(proof: Script) -> None:
    """No other heap can cancel its higher digits."""
    first, rest = heaps.head, nim_sum(heaps.tail)
    with proof.case("there is a heap", heaps.is_cons):
        proof.step(
            "the higher digits cancel only if they are equal",
            (z <= 1) == (first // 2 == rest // 2),
            by=[are_heaps, nim_sum, nim_sum_is_natural, last_digit_and_rest, zero_only_if_equal],
        )
    proof.qed(by=[are_heaps, nim_sum, large, nim_sum_is_natural.at(), proof.hypothesis()])


def after_moving(to: Expr) -> list[Reason]:
    return [
        a_move_changes_the_nim_sum.at(after=to),
        a_move_loses_one_large_at_most.at(after=to),
        a_lone_large_heap_shows.at(),
        a_lone_large_heap_shows.at(heaps=to),
        is_p.at(heaps),
        is_p.at(to),
    ]


def cutting_the_first_large(size: int) -> tuple[Expr, list[Reason]]:
    to = with_heap(heaps, first_large(heaps), size)
    legal = move.at(heaps, to, using=[first_large(heaps), size])
    return to, [the_first_large_is_large.at(), legal]


@lemma(given=[are_heaps(heaps), is_p(heaps), move(heaps, after)], then=Not(is_p(after)))
def no_move_from_p_to_p(proof: Script) -> None:
    proof.qed(by=after_moving(after))


@lemma(given=[are_heaps(heaps), is_p(heaps)], then=MISERE_NIM.can_move(heaps))
def p_is_not_terminal(proof: Script) -> None:
    emptied, legal = cutting_the_first_large(0)
    tried = [MISERE_NIM.can_move.at(heaps, using=to) for to in (emptied, balanced(heaps))]
    proof.qed(by=[is_p, none_are_large.at(), a_move_reaches_zero.at(), *legal, *tried])


@define(Numbers, returns=Numbers)
def reply(heaps: Expr) -> Expr:
    """The move to make from a position that is not P."""
    emptied, one_left = (with_heap(heaps, first_large(heaps), size) for size in (0, 1))
    return If(
        large(heaps) == 0,
        MISERE_NIM.can_move.witness(heaps),
        If(large(heaps) == 1, If(is_p(emptied), emptied, one_left), balanced(heaps)),
    )


@lemma(
    given=[are_heaps(heaps), Not(is_p(heaps)), MISERE_NIM.can_move(heaps)],
    then=And(move(heaps, reply(heaps)), is_p(reply(heaps))),
)
def the_reply_reaches_p(proof: Script) -> None:
    with proof.case("no heap is large", large(heaps) == 0):
        proof.step(
            "any move turns the nim-sum from 0 to 1",
            proof.goal,
            by=[reply, MISERE_NIM.can_move.at(heaps), *after_moving(reply(heaps))],
        )
    with proof.case("one heap is large", large(heaps) == 1):
        lone, sums, cuts = proof.let("lone", first_large(heaps)), [], []
        for size in (0, 1):
            to, legal = cutting_the_first_large(size)
            small = proof.step(
                f"cutting it to {size} leaves a nim-sum of 0 or 1",
                And(move(heaps, to), large(to) == 0, nim_sum(to) >= 0, nim_sum(to) <= 1),
                by=[*legal, large_after_a_cut.at(index=lone, left=size), *after_moving(to)],
            )
            sums.append(nim_sum(to))
            cuts += [small, the_other_heaps_keep_their_sum.at(index=lone, left=size)]
        proof.step(
            "and the two differ",
            sums[0] != sums[1],
            by=[*cuts, the_first_large_is_large.at(), cancellation.at(a=sums[0], b=0, c=1)],
        )
    with proof.case("several are", large(heaps) > 1):
        proof.step(
            "Bouton's move leaves a large heap",
            proof.goal,
            by=[reply, a_move_reaches_zero.at(), *after_moving(reply(heaps))],
        )
    proof.qed(by=[none_are_large.at(), reply, is_p, is_p])


@lemma(
    given=are_heaps(heaps),
    then=MISERE_NIM.is_n(heaps) == Not(is_p(heaps)),
    induction_on=counters(heaps),
)
def the_rule_obeys_the_p_n_rules(proof: Script) -> None:
    is_n = MISERE_NIM.is_n

    with proof.case("the rule says P", is_p(heaps)):
        to = is_n.witness(heaps)
        proof.step(
            "she must move, and to N",
            Not(is_n(heaps)),
            by=[is_n, p_is_not_terminal.at(), no_move_from_p_to_p, *labelled_rightly(proof, to)],
        )
    with proof.case("the rule says N", Not(is_p(heaps))):
        to = reply(heaps)
        proof.step(
            "she has no move, or one to P",
            is_n(heaps),
            by=[is_n.at(heaps, using=to), the_reply_reaches_p.at(), *labelled_rightly(proof, to)],
        )


@lemma(
    given=are_heaps(heaps),
    then=Not(MISERE_NIM.can_force_a_win(heaps)) == (z == If(none_above_one(heaps), 1, 0)),
    witness=Example({"heaps": listing([1, 2, 3])}),
    neighbour=lambda theorem: Neighbour(
        "the mover loses exactly when the nim-sum is 0, as in normal play",
        then=Not(MISERE_NIM.can_force_a_win(heaps)) == (z == 0),
        false_at=Example({"heaps": listing([1, 1])}, by=[theorem]),
    ),
)
def theorem(proof: Script) -> None:
    proof.qed(by=[the_rule_obeys_the_p_n_rules.at(), is_p, none_are_large, forcing(MISERE_NIM)])
