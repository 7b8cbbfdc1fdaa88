"""The P/N rules, misremembered."""

from gamecheck.logic import And, Bool, Expr, Implies, Int, Not, Or, Script, define, lemma

from ..broken_proofs import BrokenProof, in_full

n = Int.variable("n")


@define(Int, returns=Bool, decreasing="n")
def is_n(n: Expr) -> Expr:
    """A move takes one or two counters, and a heap is N if some move leaves a heap that is not."""
    return Or(And(n >= 1, Not(is_n(n - 1))), And(n >= 2, Not(is_n(n - 2))))


@lemma(given=n >= 0, then=is_n(n) == (n % 3 == 1), induction_on=n)
def one_heap_in_three_is_won(proof: Script) -> None:
    """If a move takes one or two counters, the mover wins exactly from 1, 4, 7, …"""
    smaller = [proof.hypothesis().at(n=n - taken) for taken in (1, 2)]
    some_move_to_n = Or(And(n >= 1, is_n(n - 1)), And(n >= 2, is_n(n - 2)))
    proof.step("the empty heap is P", Implies(n == 0, Not(is_n(n))), by=is_n)
    proof.step(
        "a heap is N if it has moves, and every one leads to P",
        Implies(And(n >= 1, Not(some_move_to_n)), is_n(n)),
        by=is_n.at(n),
    )
    proof.step(
        "a heap is P if some move leads to N",
        Implies(some_move_to_n, Not(is_n(n))),
        by=in_full(is_n),
    )
    proof.step(
        "by the hypothesis, a heap has a move to N unless it is 0 or one of 1, 4, 7, …",
        some_move_to_n == And(n >= 1, n % 3 != 1),
        by=smaller,
    )


SWAPPED_QUANTIFIERS = BrokenProof(
    title="“Some” and “every”, swapped",
    story="A move takes one or two counters, and whoever takes the last wins. The empty heap is P."
    " Any other heap is N if every move leads to P, and P if some move leads to N. So 1 is N, 2 and"
    " 3 can move to 1 and are P, 4 is N, and so on: the mover wins exactly from 1, 4, 7, …",
    correction="The mover chooses, so one good move is enough, and a bad one does no harm. A heap"
    " is N if some move leads to P, and P if every move leads to N. The P-positions are then"
    " 0, 3, 6, …",
    claim_id="pn.partition",
    lemma=one_heap_in_three_is_won,
)
