"""From a conjecture to its result: small cases, then a proof, then a search among large ones."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from itertools import count, islice
from typing import Any

from ..._runtime.arguments import require, require_flags, require_integer
from ..._runtime.z3_calls import one_thread_at_a_time
from ...checking.deadline import OutOfTime, deadline
from ...errors import InputError
from ...games.heaps import Heaps
from ...logic.kernel import Term
from ...proving.clock import Clock, OutOfBudget
from ...proving.reading.terms import both
from ...proving.reading.values import Unreadable
from ...proving.stating import naturals
from ..formulas.encoding import is_impossible
from ..formulas.expressions import Formula
from ..formulas.parsing import LETTERS, heap_names, letters_in, parse_formula
from ..formulas.theorem import Theorem
from ..formulas.translation import Translation, translate
from ..games import parse_rules
from ..games.custom import Custom
from ..rules import Rules
from . import search
from .by_rules import argument_for
from .discovery import discover
from .formal import FormalGame
from .game import Disagreement, Game, Pattern, PlainSolver
from .proofs import Proved, prove
from .refuting import confirmed, refuted_by_the_solver
from .result import ConjectureResult

DEFAULT_SECONDS = 20.0
_MOVES_AT_FIRST = 10_000
_MOVES_AT_LAST = 2_000_000
_MOST_COMPARED, _LARGEST_COMPARED = 150, 40
_SECONDS_OF_GRACE = 30


@one_thread_at_a_time()
def check_conjecture(
    rules: Rules | str | Callable[[Any], Any],
    formula: str | None = None,
    *,
    misere: bool = False,
    heaps: int | None = None,
    where: str | None = None,
    grundy: bool = False,
    time_limit: float = DEFAULT_SECONDS,
) -> ConjectureResult:
    """Decides whether the formula gives the game's P-positions, or with `grundy` its values.

    Without a formula, one is looked for. `where` says which tuples of heaps are positions.
    """
    if not callable(rules):
        require(
            "rules", rules, Rules | str, 'a function, or text such as "nim" or "game.py:options"'
        )
    require("formula", formula, str | None, 'text such as "n % 3 == 0"')
    require("where", where, str | None, 'text such as "a >= b"')
    require_flags(misere=misere, grundy=grundy)
    if heaps is not None:
        require_integer("heaps", heaps, None)
    require("time_limit", time_limit, int | float, "a number of seconds")
    if not time_limit >= 0:
        raise InputError(f"the time limit must be 0 seconds or more, not {time_limit}")
    if misere and grundy:
        raise InputError(
            "Grundy values are for normal play, so give --misere or --grundy, not both"
        )
    # What a user's move rule prints must not end up in the JSON.
    with redirect_stdout(sys.stderr):
        rules = Custom.of_a_function(rules) if callable(rules) else rules
        rules = parse_rules(rules) if isinstance(rules, str) else rules
        if heaps is not None:
            rules.require_heaps(heaps)
        heaps = rules.heap_count or heaps
        used = letters_in(formula) | letters_in(where, "--where")
        if not heaps and (likely := rules.likely_heaps()) and used <= set(LETTERS[:likely]):
            heaps = likely
        names = heap_names(heaps, used)
        parsed = None if formula is None else parse_formula(formula, names)
        game = Game(
            rules, names, misere, None if where is None else parse_formula(where, names), grundy
        )
        result = ConjectureResult(game, parsed)
        try:
            # Only a call of the user's function that never returns lasts so long.
            with suppress(OutOfTime), deadline(2 * time_limit + _SECONDS_OF_GRACE):
                decide(result, Clock(time_limit))
        except Disagreement as error:
            result.error = str(error)
        except RecursionError:
            raise InputError(
                "the formula has too long a list in min, max, `and` or `or`; split it with brackets"
            ) from None
    return result


def decide(result: ConjectureResult, clock: Clock) -> None:
    game, solver = result.game, PlainSolver(result.game)
    if game.where:
        _refuse_faults(both(*naturals(game.variables)), game.where, clock.share(1 / 8))
        if is_impossible(game.is_position, clock.share(1 / 8)):
            raise InputError(f"no position meets --where `{game.where.text}`")
    _read(result, solver, clock.share(1 / 2))
    if result.formula:
        _check(result, result.formula, solver, clock)
        return
    found = result.discovery = discover(game, result.formal, solver, clock)
    result.pattern, result.argument, result.proved = found.pattern, found.argument, found.proved
    if result.proved:
        result.cases = found.solved
    elif result.pattern and (
        wrong := _play_out(result, result.pattern, solver, _MOVES_AT_LAST, Clock(clock.left + 1))
    ):
        found.failed[result.formula.text if result.formula else "an automaton"] = wrong
        result.pattern, result.bound, result.cases = None, -1, 0


def _read(result: ConjectureResult, solver: PlainSolver, clock: Clock) -> None:
    game = result.game
    result.obstacle = game.rules.obstacle_to_proof
    if not result.obstacle:
        try:
            result.formal = FormalGame(game, clock)
        except Unreadable as cause:
            result.obstacle = f"The function cannot go into a proof: {cause}."
    solver.allow(10 * _MOVES_AT_FIRST, clock)
    with suppress(OutOfBudget):
        smallest = (at for size in range(_LARGEST_COMPARED + 1) for at in _positions(solver, size))
        for position in islice(smallest, _MOST_COMPARED):
            solver.require_no_way_out(position)
            if result.formal:
                result.formal.list.compare_with(solver, position)
                result.compared += 1


def _positions(solver: PlainSolver, size: int) -> Iterator[Heaps]:
    game = solver.game
    for position in game.rules.positions(size, game.heaps):
        solver.spend()
        if game.has(position):
            yield position


def _check(result: ConjectureResult, formula: Formula, solver: PlainSolver, clock: Clock) -> None:
    def play_out(moves: int, own: Clock) -> None:
        if wrong := _play_out(result, formula, solver, moves, own):
            result.refutation, result.compared_with = (
                refuted_by_the_solver(solver, formula, wrong),
                None,
            )

    game, logic = result.game, translate(formula)
    _refuse_faults(game.is_position, formula, clock.share(1 / 4))
    play_out(_MOVES_AT_FIRST, clock.share(1 / 4))
    if not result.refutation and not game.rules.obstacle_to_proof:
        result.argument = argument_for(result.formal, logic) if result.formal else None
        found = prove(game, logic, result.argument, clock.share(5 / 6))
        if isinstance(found, Proved):
            result.proved = found
            return
        _search(result, formula, logic, found, clock.share(3 / 4))
    is_settled = result.refutation and result.refutation.minimal
    if not is_settled and result.bound < _MOVES_AT_LAST:
        play_out(_MOVES_AT_LAST, clock)


def _refuse_faults(given: Term, formula: Formula, clock: Clock) -> None:
    """A formula without a value somewhere is bad input, even if it is wrong before that."""
    logic = translate(formula)
    for each in search.searches_for_faults(given, logic):
        if position := search.smallest(each, logic, -1, clock).found:
            formula.value(position)
            raise Disagreement(f"Z3 found no value at {formula.place(position)}, but there is one")


def _play_out(
    result: ConjectureResult, pattern: Pattern, solver: PlainSolver, moves: int, clock: Clock
) -> Heaps | None:
    """The smallest position that the pattern labels wrongly, if the solver reaches one."""
    game = result.game
    solver.allow(moves, clock)
    with suppress(OutOfBudget):
        for size in count(result.solved + 1):
            cases = 0
            for position in _positions(solver, size):
                if game.label_by(pattern, position) != solver.label(position):
                    if size <= result.bound:
                        raise Disagreement(
                            f"a search missed the counterexample {game.place(position)}"
                        )
                    return position
                cases += 1
            result.solved, result.cases = size, result.cases + cases
            if size >= result.bound and result.cases:
                result.bound, result.compared_with = size, None
    return None


def _search(
    result: ConjectureResult,
    formula: Formula,
    logic: Translation,
    broken: Heaps | None,
    clock: Clock,
) -> None:
    """`broken` is a position at which the formula is known to break a rule."""
    game, formal = result.game, result.formal
    known = None if game.grundy else game.rules.known_theorem(game.heaps, game.misere)
    own = (
        search.by_the_rules(result.argument)
        if result.argument and formal and formal.lowers_the_total
        else []
    )
    by_theorem = search.by_a_theorem(game.is_position, logic, known, None) if known else []
    _try_in_turn(
        result,
        formula,
        logic,
        [*own[:1], *(by_theorem or own[1:])],
        known,
        clock.share(1 if known else 2 / 3),
    )
    is_open = not (result.refutation or known or game.grundy) and (broken or result.suspect)
    if formal and is_open and (theorem := _proved_on_the_spot(game, formal, clock.share(2 / 3))):
        searches = search.by_a_theorem(game.is_position, logic, theorem, formal.settler)
        _try_in_turn(result, formula, logic, searches, theorem, clock)
    if broken and not result.refutation:
        result.refutation = confirmed(game, formula, result.argument, known, broken, minimal=False)
        result.suspect = result.suspect or broken


def _try_in_turn(
    result: ConjectureResult,
    formula: Formula,
    logic: Translation,
    searches: Sequence[search.Search],
    theorem: Theorem | None,
    clock: Clock,
) -> None:
    suspects = [result.suspect] if result.suspect else []
    for each in searches:
        if any(sum(at) == result.bound + 1 for at in suspects):
            break
        share = clock.share(1 if each is searches[-1] else 1 / 3 if each.settler else 2 / 3)
        searched = search.smallest(each, logic, result.bound, share)
        if searched.clear > result.bound:
            result.bound, result.compared_with = searched.clear, each.theorem
        suspects += filter(None, [searched.found])
    if theorem:
        probes = filter(result.game.has, theorem.probes())
        suspects += islice((at for at in probes if formula.holds(at) != theorem.is_p(at)), 1)
    for position in sorted(suspects, key=sum):
        if sum(position) <= result.bound:
            raise Disagreement(f"a search missed the counterexample {formula.place(position)}")
        minimal = sum(position) == result.bound + 1
        result.refutation = confirmed(
            result.game, formula, result.argument, theorem, position, minimal=minimal
        )
        if result.refutation:
            return
        result.suspect = result.suspect or position


def _proved_on_the_spot(game: Game, formal: FormalGame, clock: Clock) -> Theorem | None:
    found = discover(game, formal, PlainSolver(game), clock)
    pattern, argument = found.pattern, found.argument
    if not (found.proved and pattern and argument):
        return None
    name = (
        f"the proved formula `{pattern.text}`"
        if isinstance(pattern, Formula)
        else "a proved automaton"
    )
    holds = argument.formula.holds
    return Theorem("", name, lambda at: bool(pattern.value(at)), lambda *_: holds, is_linear=True)
