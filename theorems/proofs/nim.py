"""What a move in Nim does to the nim-sum, whoever is to win."""

from gamecheck.logic import And, Expr, If, Implies, Int, Reason, Script, define, lemma

from ..formal.binary import digit, has_top_bit_of, top_place, xor
from ..formal.lists import Numbers, item
from ..formal.nim import are_heaps, column, cut_of, move, nim_sum, play_ends, with_heap
from .binary import (
    adding_twice_undoes,
    digits_add_without_carry,
    digits_are_bits,
    digits_of_zero,
    has_its_own_top_bit,
    smaller_with_the_top_bit,
    top_bit_comes_from_one,
    zero_only_if_equal,
)
from .nimsum import associative, cancellation, closure, commutative

heaps, after = Numbers.variables("heaps after")
index, left, place, z = Int.variables("index left place z")
heap, cut = item(heaps, index), with_heap(heaps, index, left)
IS_A_CUT = [are_heaps(heaps), left >= 0, left < heap]


def down_the_list(proof: Script) -> list[Reason]:
    """For an induction on `heaps` about `cut`: either the first heap is cut, or a later one."""
    return [
        are_heaps.at(heaps),
        item.at(heaps, index),
        with_heap.at(heaps, index, left),
        proof.hypothesis().at(heaps=heaps.tail, index=index - 1),
    ]


@lemma(given=are_heaps(heaps), then=heap >= 0, induction_on=heaps)
def heaps_are_natural(proof: Script) -> None:
    proof.qed(by=[are_heaps, item, proof.hypothesis()])


@lemma(given=are_heaps(heaps), then=nim_sum(heaps) >= 0, induction_on=heaps)
def nim_sum_is_natural(proof: Script) -> None:
    proof.qed(by=[are_heaps, nim_sum, closure, proof.hypothesis()])


@lemma(given=IS_A_CUT, then=are_heaps(cut), induction_on=heaps)
def a_cut_leaves_heaps(proof: Script) -> None:
    proof.qed(by=[*down_the_list(proof), are_heaps.at(cut)])


@lemma(
    given=IS_A_CUT, then=xor(nim_sum(cut), left) == xor(nim_sum(heaps), heap), induction_on=heaps
)
def the_other_heaps_keep_their_sum(proof: Script) -> None:
    first, rest = heaps.head, nim_sum(heaps.tail)
    unfolded = [*down_the_list(proof), nim_sum.at(heaps), nim_sum.at(cut)]
    unfolded.append(nim_sum_is_natural.at(heaps=heaps.tail))
    with proof.case("the first heap is cut", index == 0):
        swapped = [commutative.at(a=size, b=rest) for size in (first, left)]
        undone = [adding_twice_undoes.at(a=rest, b=size) for size in (first, left)]
        proof.step("both are the sum of the rest", proof.goal, by=[*unfolded, *swapped, *undone])
    with proof.case("a later heap is cut", index != 0):
        proof.step(
            "the first heap is added to both sides",
            proof.goal,
            by=[
                *unfolded,
                a_cut_leaves_heaps.at(),
                are_heaps.at(cut),
                nim_sum_is_natural.at(heaps=cut.tail),
                associative.at(a=first, b=rest, c=heap),
                associative.at(a=first, b=nim_sum(cut.tail), c=left),
            ],
        )


@lemma(
    given=IS_A_CUT,
    then=And(
        nim_sum(cut) != nim_sum(heaps),
        (nim_sum(cut) == 0) == (left == xor(heap, nim_sum(heaps))),
    ),
)
def nim_sum_after_a_cut(proof: Script) -> None:
    """It changes, and becomes 0 exactly if h is cut to h ⊕ z."""
    old, new = nim_sum(heaps), nim_sum(cut)
    natural = proof.step(
        "both are natural", And(old >= 0, new >= 0), by=[a_cut_leaves_heaps, nim_sum_is_natural]
    )
    kept = the_other_heaps_keep_their_sum.at()
    proof.step(
        "they differ", new != old, by=[natural, kept, cancellation.at(a=old, b=left, c=heap)]
    )
    proof.qed(
        by=[
            kept,
            adding_twice_undoes.at(a=new, b=left),
            closure.at(a=new, b=left),
            zero_only_if_equal.at(a=xor(new, left), b=left),
            commutative.at(a=heap, b=old),
        ]
    )


@lemma(
    given=[are_heaps(heaps), move(heaps, after)],
    then=And(are_heaps(after), nim_sum(after) != nim_sum(heaps)),
)
def a_move_changes_the_nim_sum(proof: Script) -> None:
    made = cut_of(heaps, after)
    proof.qed(by=[move, a_cut_leaves_heaps.at(**made), nim_sum_after_a_cut.at(**made)])


def labelled_rightly(proof: Script, to: Expr) -> list[Reason]:
    """For an induction on the counters: the hypothesis holds after a move from `heaps`."""
    return [
        a_move_changes_the_nim_sum.at(after=to),
        play_ends.at(after=to),
        proof.hypothesis().at(heaps=to),
    ]


@lemma(
    given=are_heaps(heaps),
    then=column(heaps, place) % 2 == digit(nim_sum(heaps), place),
    induction_on=heaps,
)
def digits_are_column_parities(proof: Script) -> None:
    proof.qed(
        by=[
            are_heaps.at(heaps),
            column.at(heaps, place),
            nim_sum.at(heaps),
            proof.hypothesis().at(heaps=heaps.tail),
            nim_sum_is_natural.at(heaps=heaps.tail),
            digits_add_without_carry.at(a=heaps.head, b=nim_sum(heaps.tail)),
            digits_are_bits,
            digits_of_zero.at(),
        ]
    )


@define(Numbers, Int, returns=Int, decreasing="heaps")
def first_with_top_bit(heaps: Expr, z: Expr) -> Expr:
    later = 1 + first_with_top_bit(heaps.tail, z)
    return If(heaps.is_nil, 0, If(has_top_bit_of(heaps.head, z), 0, later))


@lemma(
    given=are_heaps(heaps),
    then=And(
        first_with_top_bit(heaps, z) >= 0,
        Implies(
            has_top_bit_of(nim_sum(heaps), z),
            has_top_bit_of(item(heaps, first_with_top_bit(heaps, z)), z),
        ),
    ),
    induction_on=heaps,
)
def some_heap_has_the_top_bit(proof: Script) -> None:
    proof.qed(
        by=[
            are_heaps.at(heaps),
            nim_sum.at(heaps),
            first_with_top_bit.at(heaps, z),
            item.at(heaps, first_with_top_bit(heaps, z)),
            proof.hypothesis().at(heaps=heaps.tail),
            nim_sum_is_natural.at(heaps=heaps.tail),
            top_bit_comes_from_one.at(a=heaps.head, b=nim_sum(heaps.tail)),
            has_top_bit_of.at(0, z),
            digits_of_zero.at(place=top_place(z)),
        ]
    )


@define(Numbers, returns=Numbers)
def balanced(heaps: Expr) -> Expr:
    """After Bouton's move on the first heap that allows it."""
    chosen = first_with_top_bit(heaps, nim_sum(heaps))
    return with_heap(heaps, chosen, xor(item(heaps, chosen), nim_sum(heaps)))


@lemma(
    given=[are_heaps(heaps), nim_sum(heaps) != 0],
    then=And(move(heaps, balanced(heaps)), nim_sum(balanced(heaps)) == 0),
)
def a_move_reaches_zero(proof: Script) -> None:
    total = nim_sum(heaps)
    chosen = proof.let("chosen", first_with_top_bit(heaps, total))
    size = item(heaps, chosen)
    proof.step(
        "the chosen heap h has the top bit, so h ⊕ z is smaller",
        And(xor(size, total) >= 0, xor(size, total) < size),
        by=[
            nim_sum_is_natural.at(),
            heaps_are_natural.at(index=chosen),
            has_its_own_top_bit.at(z=total),
            some_heap_has_the_top_bit.at(z=total),
            smaller_with_the_top_bit.at(a=size, z=total),
            closure.at(a=size, b=total),
        ],
    )
    proof.qed(
        by=[
            balanced.at(heaps),
            move.at(heaps, balanced(heaps), using=[chosen, xor(size, total)]),
            nim_sum_after_a_cut.at(index=chosen, left=xor(size, total)),
        ]
    )
