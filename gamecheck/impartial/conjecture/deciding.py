"""From a conjecture to its result: small cases, then a proof, then a search among large ones."""

import sys
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from itertools import count

from ..._runtime.arguments import require, require_flags, require_integer
from ..._runtime.z3_calls import one_thread_at_a_time
from ...checking.evidence import Status
from ...errors import InputError
from ...games.display import markup
from ...games.heaps import Heaps
from ...logic import Lemma
from ..formulas.clock import Clock, OutOfBudget
from ..formulas.expressions import Formula, ListedMove
from ..formulas.parsing import parse_formula
from ..formulas.theorem import Theorem
from ..formulas.translation import Translation, translate
from ..games import parse_rules
from ..rules import Rules
from .game import Game, PlainSolver
from .guessing import guess_formula
from .proofs import Proved, prove, proved_on_the_spot
from .read_rules import read_rules
from .reading import Unreadable
from .refuting import Disagreement, Refutation, confirmed, refuted_by_the_solver
from .search import searches_for_errors, searches_for_faults, smallest

DEFAULT_SECONDS = 20.0
_MOVES_AT_FIRST = 10_000
_MOVES_AT_LAST = 2_000_000


@dataclass
class ConjectureResult:
    """The formula is right at every position of a size up to `bound`, which is -1 if at none.

    The plain solver went up to the size `solved`, in so many `cases`. Beyond that the bound is
    Z3's, and rests on the theorem `compared_with` if there is one. A `suspect` is a position
    at which Z3 found a rule broken, and nothing else could confirm an error. `obstacle` says
    why no proof was tried.
    """

    game: Game
    formula: Formula
    guessed: bool = False
    moves_read: tuple[ListedMove, ...] | None = None
    proved: Proved | None = None
    refutation: Refutation | None = None
    suspect: Heaps | None = None
    obstacle: str = ""
    error: str = ""
    bound: int = -1
    solved: int = -1
    cases: int = 0
    compared_with: Theorem | None = None

    @property
    def status(self) -> Status:
        if self.error:
            return Status.ERROR
        if self.proved:
            return Status.PROVED
        if self.refutation:
            return Status.REFUTED
        return Status.BOUNDED if self.cases or self.bound > 0 else Status.UNKNOWN

    @property
    def lemma(self) -> Lemma | None:
        """The kernel's theorem, if the conjecture is proved."""
        return self.proved.lemma if self.proved else None

    @property
    def cites(self) -> Theorem | None:
        if self.proved:
            return self.proved.theorem
        used = (self.refutation and self.refutation.theorem) or self.compared_with
        return used if used and used.id else None

    def _repr_html_(self) -> str:
        return markup(self, "conjecture")


@one_thread_at_a_time()
def check_conjecture(
    rules: Rules | str,
    formula: str | None = None,
    *,
    misere: bool = False,
    heaps: int | None = None,
    time_limit: float = DEFAULT_SECONDS,
) -> ConjectureResult:
    """Decides whether the formula is true exactly at the game's P-positions.

    Without a formula, one is guessed from the outcomes of small single heaps.
    """
    require("rules", rules, Rules | str, 'text such as "nim" or "game.py:options"')
    require("formula", formula, str | None, 'text such as "n % 3 == 0"')
    require_flags(misere=misere)
    if heaps is not None:
        require_integer("heaps", heaps, None)
    require("time_limit", time_limit, int | float, "a number of seconds")
    if not time_limit >= 0:
        raise InputError(f"the time limit must be 0 seconds or more, not {time_limit}")
    rules = parse_rules(rules) if isinstance(rules, str) else rules
    if heaps is not None:
        rules.require_heaps(heaps)
    heaps = rules.heap_count or heaps
    clock, guessed = Clock(time_limit), formula is None
    # What a user's move rule prints must not end up in the JSON.
    with redirect_stdout(sys.stderr):
        if formula is None:
            formula = guess_formula(Game(rules, heaps or 1, misere), clock.share(1 / 4))
        parsed = parse_formula(formula, heaps)
        result = ConjectureResult(Game(rules, len(parsed.names), misere), parsed, guessed)
        try:
            _decide(result, translate(parsed), clock)
        except Disagreement as error:
            result.error = str(error)
        except RecursionError:
            raise InputError(
                "the formula has too long a list in min, max, `and` or `or`; split it with brackets"
            ) from None
    return result


def _decide(result: ConjectureResult, translation: Translation, clock: Clock) -> None:
    result.obstacle = result.game.rules.obstacle_to_proof
    if not (result.game.rules.has_formal_rule or result.obstacle):
        try:
            read = read_rules(result.game, result.formula.names, clock.share(1 / 4))
            result.game, result.moves_read = replace(result.game, rules=read), read.moves
        except Unreadable as cause:
            result.obstacle = f"The function cannot go into a proof: {cause}."
    game, solver = result.game, PlainSolver(result.game)
    _refuse_faults(result, translation, clock.share(1 / 4))
    _play_out(result, solver, _MOVES_AT_FIRST, clock.share(1 / 4))
    if game.rules.has_formal_rule and not result.refutation:
        result.proved = prove(game, translation, clock.share(2 / 3))
        if result.proved:
            return
        _search(result, translation, clock.share(3 / 4))
    is_settled = result.refutation and result.refutation.minimal
    if not is_settled and result.bound < _MOVES_AT_LAST:
        _play_out(result, solver, _MOVES_AT_LAST, clock)


def _refuse_faults(result: ConjectureResult, translation: Translation, clock: Clock) -> None:
    """A formula without a value somewhere is bad input, even if it is wrong before that."""
    for search in searches_for_faults(translation):
        if position := smallest(search, result.game, translation, -1, clock).found:
            result.formula.holds(position)
            place = result.formula.place(position)
            raise Disagreement(f"Z3 found no value at {place}, but the formula has one")


def _play_out(result: ConjectureResult, solver: PlainSolver, moves: int, clock: Clock) -> None:
    solver.allow(moves, clock)
    with suppress(OutOfBudget):
        for size in count(result.solved + 1):
            cases = 0
            for position in result.game.rules.positions(size, result.game.heaps):
                if result.formula.holds(position) != (solver.outcome(position) == "P"):
                    if size <= result.bound:
                        place = result.formula.place(position)
                        raise Disagreement(f"Z3 missed the solver's counterexample {place}")
                    result.refutation = refuted_by_the_solver(solver, result.formula, position)
                    result.compared_with = None
                    return
                cases += 1
            result.solved, result.cases = size, result.cases + cases
            if size >= result.bound:
                result.bound, result.compared_with = size, None


def _search(result: ConjectureResult, translation: Translation, clock: Clock) -> None:
    game, formula = result.game, result.formula
    theorem = game.rules.known_theorem(game.heaps, game.misere)
    theorem = theorem or proved_on_the_spot(game, clock.share(1 / 2))
    searches = searches_for_errors(game, translation, theorem)
    suspects = []
    for search in searches:
        share = clock.share(1 if search is searches[-1] else 2 / 3)
        searched = smallest(search, game, translation, result.bound, share)
        if searched.clear > result.bound:
            result.bound, result.compared_with = searched.clear, search.theorem
        if searched.found:
            suspects.append(searched.found)
            if sum(searched.found) == result.bound + 1:
                break
    if theorem:
        wrong = (at for at in theorem.probes() if formula.holds(at) != theorem.is_p(at))
        suspects += filter(None, [next(wrong, None)])
    for position in sorted(suspects, key=sum):
        if sum(position) <= result.bound:
            raise Disagreement(f"Z3 missed the counterexample {formula.place(position)}")
        minimal = sum(position) == result.bound + 1
        result.refutation = confirmed(
            game, formula, translation, theorem, position, minimal=minimal
        )
        if result.refutation:
            return
        result.suspect = result.suspect or position
