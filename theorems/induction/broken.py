"""An argument that takes an average for a comparison."""

from gamecheck.logic import Expr, If, Int, Script, define, lemma

from ..broken_proofs import BrokenProof

heads, tails, sure = Int.variables("heads tails sure")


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
