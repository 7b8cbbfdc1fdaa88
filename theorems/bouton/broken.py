"""Two ways to go wrong about Nim."""

from gamecheck.logic import And, Expr, If, Int, Script, computation, define, lemma

from ..broken_proofs import BrokenProof, in_full
from ..lists import Numbers
from ..nimsum.definitions import digit, has_top_bit_of, top_place, xor
from ..nimsum.proofs import (
    adding_twice_undoes,
    closure,
    commutative,
    inverse,
    top_bit_by_halving,
    zero_only_if_equal,
)
from .definitions import nim_sum

a, b, n, z = Int.variables("a b n z")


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
