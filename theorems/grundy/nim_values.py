"""The Grundy value of a position of Nim is its nim-sum."""

from gamecheck.logic import And, Expr, If, Int, Reason, Script, define, lemma

from ..bouton.definitions import NIM, are_heaps, counters, move, nim_sum, play_ends, with_heap
from ..bouton.proofs import a_move_changes_the_nim_sum, nim_sum_is_natural
from ..lists import Numbers, item
from ..nimsum.definitions import xor
from ..nimsum.proofs import adding_twice_undoes, closure, commutative, smaller_sums_are_reached
from .definitions import Grundy
from .proofs import differs, natural, option_worth

NIM_GRUNDY = Grundy(NIM)
heaps, wanted = Numbers.variable("heaps"), Int.variable("wanted")


def _first_can_give(heaps: Expr, wanted: Expr) -> Expr:
    return xor(wanted, nim_sum(heaps.tail)) < heaps.head


@define(Numbers, Int, returns=Int, decreasing="heaps")
def heap_to_cut(heaps: Expr, wanted: Expr) -> Expr:
    """To reach a smaller nim-sum."""
    later = 1 + heap_to_cut(heaps.tail, xor(wanted, heaps.head))
    return If(heaps.is_nil, 0, If(_first_can_give(heaps, wanted), 0, later))


@define(Numbers, Int, returns=Int, decreasing="heaps")
def size_to_leave(heaps: Expr, wanted: Expr) -> Expr:
    here, later = (
        xor(wanted, nim_sum(heaps.tail)),
        size_to_leave(heaps.tail, xor(wanted, heaps.head)),
    )
    return If(heaps.is_nil, 0, If(_first_can_give(heaps, wanted), here, later))


index, left = heap_to_cut(heaps, wanted), size_to_leave(heaps, wanted)


@lemma(
    given=[are_heaps(heaps), wanted >= 0, wanted < nim_sum(heaps)],
    then=And(
        index >= 0,
        left >= 0,
        left < item(heaps, index),
        nim_sum(with_heap(heaps, index, left)) == wanted,
    ),
    induction_on=heaps,
)
def a_cut_reaches_each_smaller_nim_sum(proof: Script) -> None:
    head, rest, cut = heaps.head, nim_sum(heaps.tail), with_heap(heaps, index, left)
    proof.qed(
        by=[
            are_heaps.at(heaps),
            nim_sum.at(heaps),
            nim_sum.at(cut),
            with_heap.at(heaps, index, left),
            item.at(heaps, index),
            heap_to_cut.at(heaps, wanted),
            size_to_leave.at(heaps, wanted),
            nim_sum_is_natural.at(heaps=heaps.tail),
            smaller_sums_are_reached.at(a=head, b=rest, c=wanted),
            closure.at(a=wanted, b=rest),
            closure.at(a=wanted, b=head),
            adding_twice_undoes.at(a=wanted, b=rest),
            adding_twice_undoes.at(a=wanted, b=head),
            commutative.at(a=head, b=xor(wanted, head)),
            proof.hypothesis().at(heaps=heaps.tail, wanted=xor(wanted, head)),
        ]
    )


value = NIM_GRUNDY.value(heaps)


@lemma(given=are_heaps(heaps), then=value == nim_sum(heaps), induction_on=counters(heaps))
def the_value_is_the_nim_sum(proof: Script) -> None:
    """The Grundy value of a position of Nim is its nim-sum."""

    def by_induction(to: Expr) -> list[Reason]:
        return [each.at(after=to) for each in (play_ends, a_move_changes_the_nim_sum)] + [
            proof.hypothesis().at(heaps=to)
        ]

    to, why = option_worth(NIM_GRUNDY, heaps, nim_sum(heaps))
    proof.step(
        "no option has the same nim-sum",
        value <= nim_sum(heaps),
        by=[*why, *by_induction(to), nim_sum_is_natural.at()],
    )
    cut = heap_to_cut(heaps, value), size_to_leave(heaps, value)
    to = with_heap(heaps, *cut)
    proof.step(
        "every smaller nim-sum is some option's",
        value >= nim_sum(heaps),
        by=[
            natural(NIM_GRUNDY, heaps),
            a_cut_reaches_each_smaller_nim_sum.at(wanted=value),
            move.at(heaps, to, using=cut),
            differs(NIM_GRUNDY, heaps, to),
            *by_induction(to),
        ],
    )
