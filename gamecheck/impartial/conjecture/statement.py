"""What every proof of a conjecture concludes, and how its steps are kept to the time limit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...logic import And, Expr, Lemma, Not, Script, lemma
from ...logic.steps import STEP_SECONDS
from ...theorems.positions.definitions import Impartial
from ..formulas.clock import Clock
from ..formulas.translation import Translation
from .formal import is_position
from .plain import Game


@contextmanager
def within(clock: Clock) -> Iterator[None]:
    clock.check()
    token = STEP_SECONDS.set(clock.left)
    try:
        yield
    finally:
        STEP_SECONDS.reset(token)


def check_in_turn(clock: Clock, *lemmas: Lemma) -> None:
    for each in lemmas:
        with within(clock):
            _ = each.proof


def stated(
    game: Game, formula: Translation, play: Impartial, at: Expr
) -> Callable[[Callable[[Script], None]], Lemma]:
    """The formula has a value everywhere, and is true just where the mover cannot force a win."""
    is_right = formula.holds == Not(play.can_force_a_win(at))
    return lemma(
        given=is_position(game, formula.heaps),
        then=And(Not(formula.fault), is_right) if formula.can_fault else is_right,
        name="the_conjecture",
    )
