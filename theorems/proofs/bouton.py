"""Bouton's theorem, the winning moves that it gives, and their number."""

from gamecheck.logic import And, Example, Expr, If, Int, Neighbour, Not, Script, define, lemma

from ..formal.binary import digit, has_top_bit_of, top_place, xor
from ..formal.lists import Numbers, item, length, listing
from ..formal.nim import (
    NIM,
    are_heaps,
    column,
    counters,
    cut_of,
    is_boutons_move,
    move,
    nim_sum,
    number_of_winning_moves,
    winning_cuts,
    winning_moves_among,
    with_heap,
)
from .binary import digits_are_bits, has_its_own_top_bit, smaller_with_the_top_bit
from .nim import (
    IS_A_CUT,
    a_cut_leaves_heaps,
    a_move_reaches_zero,
    balanced,
    digits_are_column_parities,
    heaps_are_natural,
    labelled_rightly,
    nim_sum_after_a_cut,
    nim_sum_is_natural,
)
from .nimsum import closure
from .positions import forcing

heaps, after = Numbers.variables("heaps after")
index, left, below, first, place = Int.variables("index left below first place")
z, heap = nim_sum(heaps), item(heaps, index)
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
        by=[
            winning_cuts.at(heaps, index, below),
            proof.hypothesis().at(below=below - 1),
            the_cut_that_wins.at(left=below - 1),
            that_cut_needs_the_top_bit.at(),
        ]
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
    last = item(heaps, first - 1)
    proof.qed(
        by=[
            winning_moves_among.at(heaps, first),
            ones_among.at(heaps, top_place(z), first),
            proof.hypothesis().at(first=first - 1),
            at_most_one_cut_wins.at(index=first - 1, below=last),
            that_cut_needs_the_top_bit.at(index=first - 1),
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
    proof.qed(
        by=[
            ones_among,
            ones_among.at(heaps, place, 0),
            item.at(heaps, first - 1),
            proof.hypothesis().at(first=first - 1),
        ]
    )


@lemma(
    then=And(length(heaps) >= 0, ones_among(heaps, place, length(heaps)) == column(heaps, place)),
    induction_on=heaps,
)
def all_the_ones(proof: Script) -> None:
    proof.qed(
        by=[
            length.at(heaps),
            column.at(heaps, place),
            ones_among.at(heaps, place, 0),
            ones_from_the_front.at(first=length(heaps)),
            proof.hypothesis().at(heaps=heaps.tail),
        ]
    )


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
