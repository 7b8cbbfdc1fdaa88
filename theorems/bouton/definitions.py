"""Nim, on a list of any number of heaps."""

from gamecheck.logic import And, Binder, Bool, Exists, Expr, If, Int, Or, Script, define, lemma

from ..lists import Numbers, item, length
from ..nimsum.definitions import digit, has_top_bit_of, xor
from ..positions.definitions import Impartial

NAMESPACE = "nim"  # as in released certificates


heaps, after = Numbers.variables("heaps after")
index, left = Int.variables("index left")


@define(Numbers, returns=Bool, decreasing="heaps")
def are_heaps(heaps: Expr) -> Expr:
    return Or(heaps.is_nil, And(heaps.head >= 0, are_heaps(heaps.tail)))


@define(Numbers, returns=Bool, decreasing="heaps")
def none_above_one(heaps: Expr) -> Expr:
    return Or(heaps.is_nil, And(heaps.head <= 1, none_above_one(heaps.tail)))


@define(Numbers, returns=Int, decreasing="heaps")
def nim_sum(heaps: Expr) -> Expr:
    return If(heaps.is_nil, 0, xor(heaps.head, nim_sum(heaps.tail)))


@define(Numbers, Int, returns=Int, decreasing="heaps")
def column(heaps: Expr, place: Expr) -> Expr:
    """The sum of the heaps' binary digits in one place."""
    return If(heaps.is_nil, 0, digit(heaps.head, place) + column(heaps.tail, place))


@define(Numbers, Int, Int, returns=Numbers, decreasing="heaps")
def with_heap(heaps: Expr, index: Expr, size: Expr) -> Expr:
    further = Numbers.cons(heaps.head, with_heap(heaps.tail, index - 1, size))
    return If(heaps.is_nil, heaps, If(index == 0, Numbers.cons(size, heaps.tail), further))


@define(Numbers, Numbers, returns=Bool)
def move(at: Expr, to: Expr) -> Binder:
    """One heap is cut down. An index beyond the list finds 0, and so nothing to take."""
    return Exists(
        [index, left], And(left >= 0, left < item(at, index), to == with_heap(at, index, left))
    )


def cut_of(at: Expr, to: Expr) -> dict[str, Expr]:
    """Which heap a move cuts, and what it leaves there."""
    return {name: move.witness(at, to, of=name) for name in ("index", "left")}


@define(Numbers, returns=Int, decreasing="heaps")
def counters(heaps: Expr) -> Expr:
    return If(heaps.is_nil, 0, If(heaps.head > 0, heaps.head, 0) + counters(heaps.tail))


@lemma(then=counters(heaps) >= 0, induction_on=heaps)
def counters_are_natural(proof: Script) -> None:
    proof.qed(by=[counters, proof.hypothesis()])


@lemma(
    given=[left >= 0, left < item(heaps, index)],
    then=counters(with_heap(heaps, index, left)) < counters(heaps),
    induction_on=heaps,
)
def a_cut_takes_counters(proof: Script) -> None:
    proof.qed(by=[item, with_heap, counters, proof.hypothesis()])


@lemma(given=move(heaps, after), then=And(counters(after) >= 0, counters(after) < counters(heaps)))
def play_ends(proof: Script) -> None:
    proof.qed(by=[move, a_cut_takes_counters, counters_are_natural])


NIM = Impartial("nim", Numbers, move, counters, ends=[play_ends])
MISERE_NIM = Impartial("misere_nim", Numbers, move, counters, ends=[play_ends], misere=True)


@define(Numbers, Numbers, returns=Bool)
def is_boutons_move(at: Expr, to: Expr) -> Binder:
    """It is h → h ⊕ z, on a heap h that has the top bit of the nim-sum z."""
    heap, z = item(at, index), nim_sum(at)
    return Exists(index, And(has_top_bit_of(heap, z), to == with_heap(at, index, xor(heap, z))))


@define(Numbers, Int, Int, returns=Int, decreasing="below")
def winning_cuts(heaps: Expr, index: Expr, below: Expr) -> Expr:
    """How many of the sizes 0, …, below - 1 for one heap leave the opponent unable to win."""
    wins = If(NIM.can_force_a_win(with_heap(heaps, index, below - 1)), 0, 1)
    return If(below <= 0, 0, winning_cuts(heaps, index, below - 1) + wins)


@define(Numbers, Int, returns=Int, decreasing="first")
def winning_moves_among(heaps: Expr, first: Expr) -> Expr:
    """How many moves win, of those on the first so many heaps."""
    on_the_last = winning_cuts(heaps, first - 1, item(heaps, first - 1))
    return If(first <= 0, 0, winning_moves_among(heaps, first - 1) + on_the_last)


@define(Numbers, returns=Int)
def number_of_winning_moves(heaps: Expr) -> Expr:
    return winning_moves_among(heaps, length(heaps))
