"""A theorem that gives a game's P-positions, and what a proof of a conjecture concludes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ...games.heaps import Heaps
from ...logic import And, Expr, Lemma, Not, Script, lemma
from ...proving.clock import Clock
from ...theorems.positions.definitions import Impartial
from .translation import Translation


@dataclass(frozen=True)
class Theorem:
    """`in_logic` says what `is_p` does, for heaps of up to so many bits.

    `id` names its claim, and is empty for a formula that was proved on the spot.
    `probes` lists positions at which a near miss is likeliest to show.
    `derive` proves a formula from the theorem, given that its heaps are a position; None leaves
    it to the three rules. `summary` and `winning_move` put such a proof into words.
    """

    id: str
    name: str
    is_p: Callable[[Heaps], bool]
    in_logic: Callable[[Sequence[Expr], int], Expr]
    is_linear: bool = False
    probes: Callable[[], Iterable[Heaps]] = tuple
    derive: Callable[[Translation, Expr, Clock], Lemma | None] = lambda *_: None
    summary: str = ""
    winning_move: str = ""


def conjectured(
    formula: Translation, given: Expr, play: Impartial, at: Expr
) -> Callable[[Callable[[Script], None]], Lemma]:
    """The formula has a value everywhere, and is true just where the mover cannot force a win."""
    is_right = formula.holds == Not(play.can_force_a_win(at))
    return lemma(
        given=given,
        then=And(Not(formula.fault), is_right) if formula.can_fault else is_right,
        name="the_conjecture",
    )
