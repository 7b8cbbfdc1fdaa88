"""A formula that fits the outcomes of small single heaps. It is only a guess."""

from contextlib import suppress

from ...errors import InputError
from ..formulas.clock import Clock, OutOfBudget
from ..periods import outcome_pattern
from .game import Game, PlainSolver

_MOST_HEAPS = 20_000
_MOST_MOVES = 400_000
_FEWEST_HEAPS = 16
_MOST_SHOWN = 12


def guess_formula(game: Game, clock: Clock) -> str:
    """The later half of the outcomes must go at least twice through one period."""
    if not game.rules.formula_can_be_guessed or game.heaps != 1:
        raise InputError(
            'give a FORMULA, such as "a == b". One can be guessed only for a single heap of a'
            " subtraction game or of your own game"
        )
    solver, outcomes = PlainSolver(game), ""
    solver.allow(_MOST_MOVES, clock)
    with suppress(OutOfBudget):
        for heap in range(_MOST_HEAPS):
            outcomes += solver.outcome((heap,))
    if len(outcomes) < _FEWEST_HEAPS:
        raise InputError(
            f"no formula can be guessed, as the heap {len(outcomes)} could not be solved. Raise"
            " --time-limit, or see whether play can go on for ever, perhaps below 0"
        )
    start = len(outcomes) // 2
    later = outcomes[start:]
    period = later.find(later[: len(later) // 2], 1)
    if period < 0 or "P" not in later or not later.startswith(later[period:]):
        lost = [str(heap) for heap, outcome in enumerate(outcomes) if outcome == "P"]
        raise InputError(
            f"no period shows in the first {len(outcomes):,} heaps, so give a FORMULA. The"
            f" P-positions begin: {', '.join(lost[:_MOST_SHOWN]) or 'none'}"
        )
    values = [int(outcome == "N") for outcome in outcomes]
    return outcome_pattern(values, start, period).formula
