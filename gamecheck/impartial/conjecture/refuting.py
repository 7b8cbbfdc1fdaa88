"""A counterexample, confirmed apart from the search that found it, with the rule that it breaks."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from ...games.heaps import Heaps
from ...games.impartial import mex
from ...proving.clock import Clock, OutOfBudget
from ..formulas.expressions import Formula
from ..formulas.theorem import Theorem
from .by_rules import Argument
from .game import Disagreement, Game, PlainSolver

_LARGEST_REPLAYED = 100_000
_MOVES_FOR_A_REPLAY = 200_000
_SECONDS_TO_EXPLAIN = 10

Rule = Literal[1, 2, 3]
Confirmation = Literal["solver", "rule", "theorem"]


@dataclass(frozen=True)
class Refutation:
    """The formula `says` P or N of the position, or gives it a value other than `value`.

    `move` leads to a position that shows the error, if one does. `options` are those that were
    evaluated to confirm that the third rule breaks.
    """

    position: Heaps
    says: Literal["P", "N"] | int
    minimal: bool
    confirmed_by: Confirmation
    rule: Rule | None = None
    move: Any = None
    options: tuple[Heaps, ...] = ()
    theorem: Theorem | None = None
    value: int | None = None


def refuted_by_the_solver(solver: PlainSolver, formula: Formula, position: Heaps) -> Refutation:
    """For the first position, in order of size, at which the solver and the formula differ."""
    game = solver.game
    solver.allow(_MOVES_FOR_A_REPLAY, Clock(_SECONDS_TO_EXPLAIN))
    if game.grundy:
        return Refutation(
            position, formula.value(position), True, "solver", value=solver.label(position)
        )
    says, move = _label(formula, position), solver.winning_move(position)
    options = [game.as_heaps(each) for each in solver.options(position)]
    listed = [each for each in options if each and sum(each) < sum(position) and min(each) >= 0]
    if game.rules.obstacle_to_proof or listed != options:
        return Refutation(position, says, True, "solver", None, move)
    rule: Rule = 1 if not options else 2 if says == "P" else 3
    return Refutation(
        position, says, True, "solver", rule, move, tuple(listed) if rule == 3 else ()
    )


def confirmed(
    game: Game,
    formula: Formula,
    argument: Argument | None,
    theorem: Theorem | None,
    position: Heaps,
    *,
    minimal: bool,
) -> Refutation | None:
    """Checks a position that a search has found. None if nothing here can confirm it."""
    clock = Clock(_SECONDS_TO_EXPLAIN)
    options = argument.formal.list.options(position) if argument else None
    truth, said = _solved(game, position, clock), game.label_by(formula, position)
    if truth is not None:
        theorem = None
    elif theorem:
        truth = theorem.is_p(position)
    by: Confirmation = "rule" if truth is None else "theorem" if theorem else "solver"
    if game.grundy:
        value = mex(map(formula.value, options)) if truth is None and options is not None else truth
        found = None if value is None else Refutation(position, said, minimal, by, value=value)
        is_right = value == said
    else:
        rule, move = _broken_rule(game, formula, argument, position, options, clock)
        if (
            minimal
            and not rule
            and truth is not None
            and argument
            and argument.formal.lowers_the_total
        ):
            rule = 2 if said else 3
        listed = tuple(options or ()) if rule == 3 else ()
        found = Refutation(
            position, _label(formula, position), minimal, by, rule, move, listed, theorem
        )
        found = found if rule or truth is not None else None
        is_right = truth == said or (truth is None and options is not None and not rule)
    if is_right and minimal:
        raise Disagreement(f"a search found an error at {game.place(position)}, but there is none")
    return None if is_right else found


def _broken_rule(
    game: Game,
    formula: Formula,
    argument: Argument | None,
    position: Heaps,
    options: list[Heaps] | None,
    clock: Clock,
) -> tuple[Rule | None, Heaps | None]:
    says_p = formula.holds(position)
    if options == []:
        return 1 if says_p == game.misere else None, None
    move = next(filter(formula.holds, options or ()), None)
    if options is None and says_p and argument:
        argument.formal.settler.allow(clock)
        with suppress(OutOfBudget):
            move = next(filter(formula.holds, argument.options.reached_from(position)), None)
    if says_p:
        return 2 if move else None, move
    return 3 if options and not move else None, None


def _label(formula: Formula, position: Heaps) -> Literal["P", "N"]:
    return "P" if formula.holds(position) else "N"


def _solved(game: Game, position: Heaps, clock: Clock) -> int | None:
    if sum(position) <= _LARGEST_REPLAYED:
        solver = PlainSolver(game)
        solver.allow(_MOVES_FOR_A_REPLAY, clock)
        with suppress(OutOfBudget):
            return solver.label(position)
    return None
