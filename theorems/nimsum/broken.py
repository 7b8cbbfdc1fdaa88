"""An induction that hides a false piece of arithmetic."""

from gamecheck.logic import Implies, Int, Script, lemma

from ..broken_proofs import BrokenProof
from .definitions import xor
from .proofs import by_digits

a, b = Int.variables("a b")


@lemma(given=[a >= 0, b >= 0], then=xor(a, b) == a + b, induction_on=a + b)
def the_nim_sum_is_the_sum(proof: Script) -> None:
    """a ⊕ b = a + b."""
    base = proof.step("it holds for 0 and 0", Implies(a + b == 0, xor(a, b) == 0), by=xor)
    halves = proof.step(
        "by the hypothesis, it holds without the last digits",
        xor(a // 2, b // 2) == a // 2 + b // 2,
        by=[base, proof.hypothesis().at(a=a // 2, b=b // 2)],
    )
    last = proof.step("the last digits add up too", (a + b) % 2 == a % 2 + b % 2)
    proof.step("put the digits back together", proof.goal, by=[halves, last, by_digits.at()])


FORGOTTEN_CARRY = BrokenProof(
    title="The forgotten carry",
    story="The nim-sum is the ordinary sum. That is so for 0 and 0. For larger numbers, strike off"
    " the last binary digit of each. What is left is smaller, so by induction its nim-sum is its"
    " sum. The last digits are added in both, so putting them back keeps the two equal.",
    correction="Two 1s add up to 2, and the nim-sum drops that carry. The same induction shows that"
    " it is addition without carrying, which is the ordinary sum just when no column has two 1s.",
    claim_id="nimsum.is-xor",
    lemma=the_nim_sum_is_the_sum,
)
