"""What a move in Nim does to the nim-sum, and from that Bouton's theorem."""

from gamecheck.logic import (
    And,
    Example,
    Expr,
    If,
    Implies,
    Int,
    Neighbour,
    Not,
    Reason,
    Script,
    define,
    lemma,
)

from ..lists import Numbers, item, length, listing
from ..nimsum.definitions import digit, has_top_bit_of, top_place, xor
from ..nimsum.proofs import (
    adding_twice_undoes,
    associative,
    cancellation,
    closure,
    commutative,
    digits_add_without_carry,
    digits_are_bits,
    digits_of_zero,
    has_its_own_top_bit,
    smaller_with_the_top_bit,
    top_bit_comes_from_one,
    zero_only_if_equal,
)
from ..positions.proofs import forcing
from .definitions import (
    NIM,
    are_heaps,
    column,
    counters,
    cut_of,
    is_boutons_move,
    move,
    nim_sum,
    number_of_winning_moves,
    play_ends,
    winning_cuts,
    winning_moves_among,
    with_heap,
)

heaps, after = Numbers.variables("heaps after")
index, left, place, below, first, y = Int.variables("index left place below first y")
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
        by=[kept, adding_twice_undoes, closure, zero_only_if_equal, commutative.at(a=heap, b=old)]
    )


@lemma(
    given=[are_heaps(heaps), move(heaps, after)],
    then=And(are_heaps(after), nim_sum(after) != nim_sum(heaps)),
)
def a_move_changes_the_nim_sum(proof: Script) -> None:
    proof.qed(by=[move, a_cut_leaves_heaps, nim_sum_after_a_cut])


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
        first_with_top_bit(heaps, y) >= 0,
        Implies(
            has_top_bit_of(nim_sum(heaps), y),
            has_top_bit_of(item(heaps, first_with_top_bit(heaps, y)), y),
        ),
    ),
    induction_on=heaps,
)
def some_heap_has_the_top_bit(proof: Script) -> None:
    proof.qed(
        by=[
            are_heaps.at(heaps),
            nim_sum.at(heaps),
            first_with_top_bit.at(heaps, y),
            item.at(heaps, first_with_top_bit(heaps, y)),
            proof.hypothesis().at(heaps=heaps.tail),
            nim_sum_is_natural.at(heaps=heaps.tail),
            top_bit_comes_from_one.at(a=heaps.head, b=nim_sum(heaps.tail), z=y),
            has_top_bit_of.at(0, y),
            digits_of_zero.at(place=top_place(y)),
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
            some_heap_has_the_top_bit.at(y=total),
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


# Bouton's theorem, the winning moves that it gives, and their number

z = nim_sum(heaps)
UNBALANCED = [are_heaps(heaps), z != 0]


@lemma(given=are_heaps(heaps), then=NIM.is_n(heaps) == (z != 0), induction_on=counters(heaps))
def n_unless_zero(proof: Script) -> None:
    with proof.case("the nim-sum is 0", z == 0):
        proof.step(
            "every move leaves an N-position",
            Not(NIM.is_n(heaps)),
            by=[NIM.is_n.at(heaps), *labelled_rightly(proof, NIM.is_n.witness(heaps))],
        )
    with proof.case("it is not", z != 0):
        to = balanced(heaps)
        proof.step(
            "the move to 0 leaves a P-position",
            NIM.is_n(heaps),
            by=[
                NIM.is_n.at(heaps, using=to),
                a_move_reaches_zero.at(),
                *labelled_rightly(proof, to),
            ],
        )


@lemma(
    given=are_heaps(heaps),
    then=Not(NIM.can_force_a_win(heaps)) == (z == 0),
    witness=Example({"heaps": listing([3, 5, 7])}),
    neighbour=lambda theorem: Neighbour(
        "the mover loses exactly when the total is even",
        then=Not(NIM.can_force_a_win(heaps)) == (counters(heaps) % 2 == 0),
        false_at=Example({"heaps": listing([2])}, by=[theorem]),
    ),
)
def theorem(proof: Script) -> None:
    proof.qed(by=[n_unless_zero.at(), forcing(NIM)])


@lemma(
    given=IS_A_CUT,
    then=Not(NIM.can_force_a_win(with_heap(heaps, index, left))) == (left == xor(heap, z)),
)
def the_cut_that_wins(proof: Script) -> None:
    proof.qed(by=[theorem, a_cut_leaves_heaps.at(), nim_sum_after_a_cut.at()])


@lemma(
    given=UNBALANCED,
    then=And(heap >= 0, xor(heap, z) >= 0, (xor(heap, z) < heap) == has_top_bit_of(heap, z)),
)
def that_cut_needs_the_top_bit(proof: Script) -> None:
    proof.qed(by=[nim_sum_is_natural, heaps_are_natural, closure, smaller_with_the_top_bit])


@lemma(
    given=UNBALANCED,
    then=And(move(heaps, after), Not(NIM.can_force_a_win(after))) == is_boutons_move(heaps, after),
    witness=Example({"heaps": listing([3, 5, 7])}),
    neighbour=lambda winning_move: Neighbour(
        "every move is one of Bouton's",
        then=move(heaps, after) == is_boutons_move(heaps, after),
        false_at=Example(
            {"heaps": listing([2]), "after": listing([1])},
            by=[move.at(listing([2]), listing([1]), using=[0, 1]), winning_move, theorem],
        ),
    ),
)
def winning_move(proof: Script) -> None:
    wins = And(move(heaps, after), Not(NIM.can_force_a_win(after)))
    with proof.case("the move wins", wins):
        made = cut_of(heaps, after)
        proof.step(
            "it is Bouton's",
            is_boutons_move(heaps, after),
            by=[
                move.at(heaps, after),
                the_cut_that_wins.at(**made),
                that_cut_needs_the_top_bit.at(index=made["index"]),
                is_boutons_move.at(heaps, after, using=made["index"]),
            ],
        )
    with proof.case("the move is Bouton's", is_boutons_move(heaps, after)):
        chosen = is_boutons_move.witness(heaps, after)
        size = xor(item(heaps, chosen), z)
        proof.step(
            "it is legal, and wins",
            wins,
            by=[
                is_boutons_move.at(heaps, after),
                that_cut_needs_the_top_bit.at(index=chosen),
                move.at(heaps, after, using=[chosen, size]),
                the_cut_that_wins.at(index=chosen, left=size),
            ],
        )


@lemma(
    given=[*UNBALANCED, below <= heap],
    then=winning_cuts(heaps, index, below) == If(xor(heap, z) < below, 1, 0),
    induction_on=below,
)
def at_most_one_cut_wins(proof: Script) -> None:
    proof.qed(
        by=[winning_cuts, proof.hypothesis(), the_cut_that_wins, that_cut_needs_the_top_bit.at()]
    )


@define(Numbers, Int, Int, returns=Int, decreasing="first")
def ones_among(heaps: Expr, place: Expr, first: Expr) -> Expr:
    """The part of a column that the first so many heaps make up."""
    last = digit(item(heaps, first - 1), place)
    return If(first <= 0, 0, ones_among(heaps, place, first - 1) + last)


@lemma(
    given=UNBALANCED,
    then=winning_moves_among(heaps, first) == ones_among(heaps, top_place(z), first),
    induction_on=first,
)
def one_for_each_top_bit(proof: Script) -> None:
    proof.qed(
        by=[
            winning_moves_among,
            ones_among,
            proof.hypothesis(),
            at_most_one_cut_wins,
            that_cut_needs_the_top_bit,
            has_top_bit_of,
            digits_are_bits,
        ]
    )


@lemma(
    given=[heaps.is_cons, first >= 1],
    then=ones_among(heaps, place, first)
    == digit(heaps.head, place) + ones_among(heaps.tail, place, first - 1),
    induction_on=first,
)
def ones_from_the_front(proof: Script) -> None:
    proof.qed(by=[ones_among, item, proof.hypothesis().at(first=first - 1)])


@lemma(
    then=And(length(heaps) >= 0, ones_among(heaps, place, length(heaps)) == column(heaps, place)),
    induction_on=heaps,
)
def all_the_ones(proof: Script) -> None:
    proof.qed(by=[length, column, ones_among, ones_from_the_front, proof.hypothesis()])


@lemma(given=UNBALANCED, then=number_of_winning_moves(heaps) == column(heaps, top_place(z)))
def as_many_as_the_top_column(proof: Script) -> None:
    proof.qed(by=[number_of_winning_moves, one_for_each_top_bit, all_the_ones])


@lemma(
    given=[are_heaps(heaps), NIM.can_force_a_win(heaps)],
    then=number_of_winning_moves(heaps) % 2 == 1,
    witness=Example({"heaps": listing([3, 5, 7])}, by=[theorem]),
    neighbour=Neighbour(
        "there is exactly one winning move",
        then=number_of_winning_moves(heaps) == 1,
        false_at=Example({"heaps": listing([1, 1, 1])}, by=[theorem, as_many_as_the_top_column]),
    ),
)
def odd_moves(proof: Script) -> None:
    positive = proof.step("the nim-sum is positive", z > 0, by=[theorem.at(), nim_sum_is_natural])
    proof.step(
        "its top column is odd",
        column(heaps, top_place(z)) % 2 == 1,
        by=[positive, digits_are_column_parities, has_its_own_top_bit.at(z=z), has_top_bit_of],
    )
    proof.qed(by=as_many_as_the_top_column.at())
