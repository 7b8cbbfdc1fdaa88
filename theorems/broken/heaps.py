"""Three ways to go wrong about heaps of counters."""

from gamecheck.logic import (
    And,
    Bool,
    Expr,
    If,
    Implies,
    Int,
    Not,
    Or,
    Script,
    computation,
    define,
    lemma,
)

from ..formal.binary import digit, has_top_bit_of, top_place, xor
from ..formal.lists import Numbers
from ..formal.nim import nim_sum
from ..proofs.binary import adding_twice_undoes, top_bit_by_halving, zero_only_if_equal
from ..proofs.nimsum import closure, commutative, inverse
from .argument import BrokenProof, in_full

a, b, n, z = Int.variables("a b n z")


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


@define(Int, Int, returns=Int, decreasing="z")
def set_digits(a: Expr, z: Expr) -> Expr:
    """Under the top digit of z, a's 1 becomes 0. Under each other 1 of z, a's digit becomes 1."""
    return If(z <= 1, a - 1, 2 * set_digits(a // 2, z // 2) + If(z % 2 == 1, 1, a % 2))


@lemma(
    given=[a >= 0, z > 0, has_top_bit_of(a, z)],
    then=And(set_digits(a, z) >= 0, set_digits(a, z) < a),
    induction_on=z,
)
def clearing_the_top_digit_lowers(proof: Script) -> None:
    halves = proof.hypothesis().at(a=a // 2, z=z // 2)
    proof.qed(by=[set_digits.at(a, z), top_bit_by_halving.at(), halves])


@lemma(
    given=[a >= 0, b >= 0, a != b, has_top_bit_of(a, xor(a, b))],
    then=And(set_digits(a, xor(a, b)) < a, xor(set_digits(a, xor(a, b)), b) == 0),
)
def setting_digits_wins(proof: Script) -> None:
    """Heap a has the top digit of the nim-sum, and b is the nim-sum of the other heaps."""
    total = proof.let("z", xor(a, b))
    left = proof.let("left", set_digits(a, total))
    positive = proof.step("the nim-sum is not 0", total > 0, by=[closure, zero_only_if_equal])
    proof.step(
        "the top digit is cleared, so the heap shrinks",
        And(left >= 0, left < a),
        by=[positive, clearing_the_top_digit_lowers.at(z=total)],
    )
    changed = proof.step(
        "the heap has changed in just the odd columns",
        left == xor(a, total),
        by=[has_top_bit_of, *in_full(xor, set_digits, top_place, digit)],
    )
    proof.step(
        "so every column is now even",
        xor(left, b) == 0,
        by=[
            changed,
            positive,
            commutative.at(),
            commutative.at(b=total),
            adding_twice_undoes.at(a=b, b=a),
            inverse.at(a=b),
        ],
    )


SETTING_DIGITS = BrokenProof(
    title="Setting the digits to 1",
    story="To win at Nim, write the heaps in binary and find the columns with an odd number of 1s."
    " Take a heap with a 1 in the leftmost of them, and make that digit 0, so the heap shrinks."
    " Each other odd column is one 1 short, so write a 1 there. Now every column is even.",
    correction="Writing a 1 changes nothing where the heap has a 1 already. Flip the heap's digit"
    " in each odd column: with nim-sum z, the heap h becomes h ⊕ z.",
    claim_id="bouton.winning-move",
    lemma=setting_digits_wins,
)


@define(Int, returns=Numbers, decreasing="n")
def singles(n: Expr) -> Expr:
    """So many heaps of one counter."""
    return If(n <= 0, Numbers.nil, Numbers.cons(1, singles(n - 1)))


@lemma(given=n >= 0, then=nim_sum(singles(n)) == (n + 1) % 2, induction_on=n)
def odd_rows_are_balanced(proof: Script) -> None:
    """The nim-sum of n heaps of one counter is 0 if n is odd, and 1 if n is even."""
    flips = proof.step(
        "adding 1 flips a nim-sum between 0 and 1",
        And(xor(1, 0) == 1, xor(1, 1) == 0),
        by=computation,
    )
    split = proof.step(
        "set one heap aside, which leaves n − 1 heaps",
        And(n - 1 >= 0, singles(n) == Numbers.cons(1, singles(n - 1))),
        by=in_full(singles),
    )
    rest = proof.step(
        "the hypothesis gives their nim-sum",
        nim_sum(singles(n - 1)) == n % 2,
        by=[split, proof.hypothesis().at(n=n - 1)],
    )
    proof.step(
        "putting the heap back flips it",
        proof.goal,
        by=[flips, split, rest, nim_sum.at(singles(n))],
    )


NO_BASE = BrokenProof(
    title="An induction with no base",
    story="A row of n single counters has nim-sum 0, and so is lost, exactly when n is odd. Suppose"
    " that this holds for n − 1. One more counter flips the nim-sum between 0 and 1, and it flips n"
    " between odd and even. So it holds for n, and by induction for every row.",
    correction="The step from n − 1 to n is sound, but nothing starts the induction. The empty row"
    " has nim-sum 0, and from that base the same step shows that the even rows are lost.",
    claim_id="bouton.theorem",
    lemma=odd_rows_are_balanced,
)
