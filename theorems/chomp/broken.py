"""Strategy stealing, on a bar that has nothing to steal."""

from gamecheck.logic import Int, Script, lemma

from ..broken_proofs import BrokenProof, in_full
from ..lists import item
from .definitions import CHOMP, bar, bite, can_bite
from .proofs import NIBBLING_IS_HARMLESS, nibbles, rows_of_a_bar
from .stealing import strategy_stealing

m, n = Int.variables("m n")


@lemma(given=[m >= 1, n >= 1], then=CHOMP.can_force_a_win(bar(m, n)))
def every_bar_is_won(proof: Script) -> None:
    """The first player wins Chomp on every m×n bar."""
    whole = bar(m, n)
    there = proof.step(
        "the last row is whole, so the far corner is there",
        item(whole, m - 1) == n,
        by=rows_of_a_bar.at(i=m - 1),
    )
    legal = proof.step(
        "the first player may bite the far corner",
        can_bite(whole, m - 1, n - 1),
        by=[there, can_bite, *in_full(bar)],
    )
    nibbled = bite(whole, m - 1, n - 1)
    harmless = proof.step(
        "that bite takes one square, which any reply would have taken too",
        nibbles(whole, nibbled),
        by=[legal, can_bite, nibbles.at(whole, nibbled, using=[m, n])],
    )
    proof.step(
        "so either it wins, or she steals the winning reply",
        proof.goal,
        by=[harmless, strategy_stealing.under(NIBBLING_IS_HARMLESS).at(x=whole, y=nibbled)],
    )


STEALING_THE_POISON = BrokenProof(
    title="Stealing on every bar",
    story="The first player wins Chomp on every rectangle. Let her bite the far corner, which takes"
    " one square. If that wins, she is done. If not, the second player has a winning reply. That"
    " reply would have taken the far corner anyway, so she could have made it herself at once.",
    correction="The argument needs a harmless first move, and the far corner is one only if it is"
    " not the poison. Leave out the 1×1 bar, and every step holds.",
    claim_id="chomp.first-player-wins",
    lemma=every_bar_is_won,
)
