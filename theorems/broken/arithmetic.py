"""Two arguments that hide a false piece of arithmetic."""

from gamecheck.logic import Expr, If, Implies, Int, Script, define, lemma

from ..formal.binary import xor
from ..proofs.nimsum import by_digits
from .argument import BrokenProof

a, b, heads, tails, sure = Int.variables("a b heads tails sure")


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


@define(Int, returns=Int)
def rescaled(payoff: Expr) -> Expr:
    """Losses count three times."""
    return If(payoff < 0, 3 * payoff, payoff)


@lemma(
    given=heads + tails > 2 * sure,
    then=rescaled(heads) + rescaled(tails) > 2 * rescaled(sure),
)
def the_coin_stays_better(proof: Script) -> None:
    """Who prefers a fair coin to a sure payoff still does so when losses count three times."""
    order = proof.step(
        "the change keeps the order of any two payoffs",
        rescaled(heads + tails) > rescaled(2 * sure),
        by=rescaled,
    )
    doubled = proof.step(
        "it turns twice the sure payoff into twice the new one",
        rescaled(2 * sure) == 2 * rescaled(sure),
        by=rescaled,
    )
    added = proof.step(
        "it turns the coin's total into the total of the new payoffs",
        rescaled(heads + tails) == rescaled(heads) + rescaled(tails),
        by=rescaled,
    )
    proof.step("so the coin is still better", proof.goal, by=[order, doubled, added])


ORDER_WITH_CHANCE = BrokenProof(
    title="Only the order matters",
    story="A player prefers the toss of a fair coin to a sure payoff. Now let losses count three"
    " times. That keeps the order of all her payoffs, and backward induction only ever compares"
    " payoffs. The coin was worth more before the change, so it is worth more after it.",
    correction="A chance node takes an average, and the average of the changed payoffs is not the"
    " changed average. Either leave out chance, or allow only changes x ↦ ax + b with a > 0.",
    claim_id="induction.ordinal",
    lemma=the_coin_stays_better,
)
