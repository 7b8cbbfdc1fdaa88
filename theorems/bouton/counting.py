"""The winning moves of Nim, counted heap by heap."""

from gamecheck.logic import And, Expr, If, Implies, Int, Script, define, lemma

from ..lists import Numbers, item, length
from ..nimsum.definitions import has_top_bit_of, top_place, xor
from ..nimsum.proofs import digits_are_bits, identity, smaller_with_the_top_bit
from .definitions import (
    are_heaps,
    column,
    nim_sum,
    number_of_winning_moves,
    winning_cuts,
    winning_moves_among,
)
from .proofs import (
    as_many_as_the_top_column,
    nim_sum_is_natural,
    the_cut_that_wins,
)

heaps = Numbers.variable("heaps")
z, index, below, first = Int.variables("z index below first")
BALANCED = [are_heaps(heaps), nim_sum(heaps) == 0]


@define(Numbers, Int, returns=Int, decreasing="heaps")
def heaps_lowered_by(heaps: Expr, z: Expr) -> Expr:
    own = If(xor(heaps.head, z) < heaps.head, 1, 0)
    return If(heaps.is_nil, 0, own + heaps_lowered_by(heaps.tail, z))


@lemma(
    given=[are_heaps(heaps), z >= 0],
    then=And(
        heaps_lowered_by(heaps, z) == If(z == 0, 0, column(heaps, top_place(z))),
        heaps_lowered_by(heaps, z) >= 0,
        heaps_lowered_by(heaps, z) <= length(heaps),
    ),
    induction_on=heaps,
)
def those_with_the_top_bit_are_lowered(proof: Script) -> None:
    head = heaps.head
    proof.qed(
        by=[
            *(are_heaps.at(heaps), heaps_lowered_by.at(heaps, z), length.at(heaps)),
            *(column.at(heaps, top_place(z)), has_top_bit_of.at(head, z), identity.at(a=head)),
            smaller_with_the_top_bit.at(a=head),
            digits_are_bits.at(a=head, place=top_place(z)),
            proof.hypothesis().at(heaps=heaps.tail),
        ]
    )


@lemma(
    given=[*BALANCED, below <= item(heaps, index)],
    then=winning_cuts(heaps, index, below) == 0,
    induction_on=below,
)
def no_cut_wins_when_balanced(proof: Script) -> None:
    proof.qed(
        by=[
            winning_cuts.at(heaps, index, below),
            the_cut_that_wins.at(left=below - 1),
            identity.at(a=item(heaps, index)),
            proof.hypothesis().at(below=below - 1),
        ]
    )


@lemma(given=BALANCED, then=winning_moves_among(heaps, first) == 0, induction_on=first)
def no_move_wins_when_balanced(proof: Script) -> None:
    last = no_cut_wins_when_balanced.at(index=first - 1, below=item(heaps, first - 1))
    proof.qed(
        by=[winning_moves_among.at(heaps, first), last, proof.hypothesis().at(first=first - 1)]
    )


moves = number_of_winning_moves(heaps)


@lemma(
    given=are_heaps(heaps),
    then=And(
        moves == heaps_lowered_by(heaps, nim_sum(heaps)),
        moves >= 0,
        moves <= length(heaps),
        Implies(nim_sum(heaps) == 0, moves == 0),
    ),
)
def the_heaps_that_can_be_cut(proof: Script) -> None:
    """There is one winning move for each heap that adding the nim-sum lowers."""
    proof.qed(
        by=[
            *(
                nim_sum_is_natural.at(),
                as_many_as_the_top_column.at(),
                number_of_winning_moves.at(heaps),
            ),
            those_with_the_top_bit_are_lowered.at(z=nim_sum(heaps)),
            no_move_wins_when_balanced.at(first=length(heaps)),
        ]
    )
