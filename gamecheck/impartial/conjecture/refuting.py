"""A counterexample, confirmed without Z3, with the rule that it breaks."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from ...games.heaps import Heaps
from ...games.impartial import Outcome
from ...logic import constant, run
from ..formulas.clock import Clock, OutOfBudget
from ..formulas.expressions import Formula
from ..formulas.theorem import Theorem
from ..formulas.translation import Translation
from .game import Game, PlainSolver
from .search import move_to_p

_LARGEST_REPLAYED = 100_000
_MOVES_FOR_A_REPLAY = 200_000
_SECONDS_TO_EXPLAIN = 10

Rule = Literal[1, 2, 3]
Confirmation = Literal["solver", "rule", "theorem"]


class Disagreement(Exception):
    """Z3's answer did not survive being checked: a fault in gamecheck, not in the formula."""


@dataclass(frozen=True)
class Refutation:
    """The formula `says` P or N of the position.

    `move` leads to a position that shows the error, if one does. `options` are those that were
    evaluated to confirm that the third rule breaks.
    """

    position: Heaps
    says: Outcome
    minimal: bool
    confirmed_by: Confirmation
    rule: Rule | None
    move: Any = None
    options: tuple[Heaps, ...] = ()
    theorem: Theorem | None = None


def refuted_by_the_solver(solver: PlainSolver, formula: Formula, position: Heaps) -> Refutation:
    """For the first position, in order of size, at which the solver and the formula differ."""
    game, says = solver.game, _label(formula, position)
    solver.allow(_MOVES_FOR_A_REPLAY, Clock(_SECONDS_TO_EXPLAIN))
    move = solver.winning_move(position)
    if not game.rules.has_formal_rule:
        return Refutation(position, says, True, "solver", None, move)
    options = tuple(game.rules.options_in_conjectures(position))
    rule: Rule = 1 if not options else 2 if says == "P" else 3
    return Refutation(position, says, True, "solver", rule, move, options if rule == 3 else ())


def confirmed(
    game: Game,
    formula: Formula,
    translation: Translation,
    theorem: Theorem | None,
    position: Heaps,
    *,
    minimal: bool,
) -> Refutation | None:
    """Checks a position that a search has found. None if nothing here can confirm it."""
    says, clock = _label(formula, position), Clock(_SECONDS_TO_EXPLAIN)
    options = game.listed_options(position)
    if options is not None:
        move = next(filter(formula.holds, options), None)
    else:
        move = _checked_move(game, formula, translation, position, clock) if says == "P" else None
    rule: Rule | None = None
    if run(game.rules.is_terminal(list(map(constant, position)))):
        rule = 1 if (says == "P") == game.misere else None
    elif says == "P" and move is not None:
        rule = 2
    elif says == "N" and options is not None and move is None:
        rule = 3
    move, listed = move if rule == 2 else None, tuple(options or ()) if rule == 3 else ()

    if truth := _solved(game, position, clock):
        theorem = None
    elif theorem:
        truth = "P" if theorem.is_p(position) else "N"
    if minimal and (truth == says or (options is not None and rule is None)):
        raise Disagreement(f"Z3 found an error at {formula.place(position)}, but there is none")
    if truth is None:
        return rule and Refutation(position, says, minimal, "rule", rule, move, listed)
    if truth == says:
        return None
    if minimal and rule is None:
        rule = 2 if says == "P" else 3
    by: Confirmation = "theorem" if theorem else "solver"
    return Refutation(position, says, minimal, by, rule, move, listed, theorem)


def _label(formula: Formula, position: Heaps) -> Outcome:
    return "P" if formula.holds(position) else "N"


def _solved(game: Game, position: Heaps, clock: Clock) -> Outcome | None:
    if sum(position) <= _LARGEST_REPLAYED:
        solver = PlainSolver(game)
        solver.allow(_MOVES_FOR_A_REPLAY, clock)
        with suppress(OutOfBudget):
            return solver.outcome(position)
    return None


def _checked_move(
    game: Game, formula: Formula, translation: Translation, position: Heaps, clock: Clock
) -> Heaps | None:
    try:
        to = move_to_p(game, translation, position, clock)
    except OutOfBudget:
        return None
    if to is not None:
        is_legal = run(game.rules.is_move(list(map(constant, position)), list(map(constant, to))))
        if not (is_legal and formula.holds(to)):
            raise Disagreement(f"Z3's move from {position} to {to} is no move to P")
    return to
