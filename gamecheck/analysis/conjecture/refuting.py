"""A counterexample, confirmed without Z3, with the rule that it breaks."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from ...games.heaps import Heaps
from ...games.impartial import Outcome
from ...logic import constant, run
from .clock import Clock, OutOfBudget
from .expressions import Formula
from .formal import is_move, is_terminal
from .known import Theorem, theorem_for
from .parsing import LETTERS, parse_formula
from .plain import Game, PlainSolver
from .proofs import prove
from .search import move_to_p
from .translation import Translation, translate

_LARGEST_REPLAYED = 100_000
_MOVES_FOR_A_REPLAY = 200_000
_SECONDS_TO_EXPLAIN = 10
_SECONDS_TO_PROVE = 20

Rule = Literal[1, 2, 3]
Confirmation = Literal["solver", "rule", "theorem", "proof"]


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
    if not game.keeps_its_heaps:
        return Refutation(position, says, True, "solver", None, move)
    options = tuple(game.options(position))
    rule: Rule = 1 if not options else 2 if says == "P" else 3
    return Refutation(position, says, True, "solver", rule, move, options if rule == 3 else ())


def confirmed(
    game: Game, formula: Formula, translation: Translation, position: Heaps, *, minimal: bool
) -> Refutation | None:
    """Checks a position that a search has found. None if nothing here can confirm it."""
    says, clock = _label(formula, position), Clock(_SECONDS_TO_EXPLAIN)
    options = game.listed_options(position)
    if options is not None:
        move = next(filter(formula.holds, options), None)
    else:
        move = _checked_move(game, formula, translation, position, clock) if says == "P" else None
    rule: Rule | None = None
    if run(is_terminal(game, list(map(constant, position)))):
        rule = 1 if (says == "P") == game.misere else None
    elif says == "P" and move is not None:
        rule = 2
    elif says == "N" and options is not None and move is None:
        rule = 3
    move, listed = move if rule == 2 else None, tuple(options or ()) if rule == 3 else ()

    by: Confirmation = "solver"
    truth, theorem = _solved(game, position, clock), None
    if truth is None and (theorem := theorem_for(game)):
        by, truth = "theorem", "P" if theorem.is_p(position) else "N"
    elif truth is None and rule is None and (right := _proved_formula(game)):
        by, truth = "proof", _label(right, position)
    if minimal and (truth == says or (options is not None and rule is None)):
        raise Disagreement(f"Z3 found an error at {formula.place(position)}, but there is none")
    if truth is None:
        return rule and Refutation(position, says, minimal, "rule", rule, move, listed)
    if truth == says:
        return None
    if minimal and rule is None:
        rule = 2 if says == "P" else 3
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


def _proved_formula(game: Game) -> Formula | None:
    """No theorem here covers misère Moore's Nim, but on j + 1 heaps the kernel can prove one."""
    if (game.rules.kind, game.misere, game.rules.numbers) != ("moore", True, (game.heaps - 1,)):
        return None
    heaps = LETTERS[: game.heaps]
    text = f"{' == '.join(heaps)} if max({', '.join(heaps)}) > 1 else {' + '.join(heaps)} == 1"
    formula = parse_formula(text)
    return formula if prove(game, translate(formula), Clock(_SECONDS_TO_PROVE)) else None


def _checked_move(
    game: Game, formula: Formula, translation: Translation, position: Heaps, clock: Clock
) -> Heaps | None:
    try:
        to = move_to_p(game, translation, position, clock)
    except OutOfBudget:
        return None
    if to is not None:
        is_legal = run(is_move(game, list(map(constant, position)), list(map(constant, to))))
        if not (is_legal and formula.holds(to)):
            raise Disagreement(f"Z3's move from {position} to {to} is no move to P")
    return to
