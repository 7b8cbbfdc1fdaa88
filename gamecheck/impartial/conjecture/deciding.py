"""From a conjecture to its verdict: small cases, then a proof, then a search among large ones."""

import sys
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from itertools import count

from ..._runtime.arguments import require, require_flags, require_integer
from ..._runtime.z3_calls import one_thread_at_a_time
from ...checking.evidence import Status
from ...errors import InputError
from ...games.display import markup
from ...games.heaps import Heaps
from ...logic import Lemma
from ..formulas.clock import Clock, OutOfBudget
from ..formulas.expressions import Formula
from ..formulas.parsing import parse_formula
from ..formulas.translation import Translation, translate
from ..rules import Rules, parse_rules
from .guessing import guess_formula
from .known import Theorem, theorem_for
from .own_game import with_its_moves
from .plain import Game, PlainSolver
from .proofs import Proved, prove, proved_on_the_spot
from .reading import Unreadable
from .refuting import Disagreement, Refutation, confirmed, refuted_by_the_solver
from .search import searches_for_errors, searches_for_faults, smallest

DEFAULT_SECONDS = 20.0
_MOVES_AT_FIRST = 10_000
_MOVES_AT_LAST = 2_000_000


@dataclass
class Verdict:
    """The formula is right at every position of a size up to `bound`, which is -1 if at none.

    The plain solver went up to the size `solved`, in so many `cases`. Beyond that the bound is
    Z3's, and rests on the theorem `compared_with` if there is one. A `suspect` is a position
    at which Z3 found a rule broken, and nothing else could confirm an error. `obstacle` says
    why no proof was tried.
    """

    game: Game
    formula: Formula
    guessed: bool = False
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
) -> Verdict:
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
    if rules.kind == "wythoff":
        if heaps not in (None, 2):
            raise InputError(f"Wythoff's game has two heaps, not {heaps}")
        heaps = 2
    clock, guessed = Clock(time_limit), formula is None
    # What a user's move rule prints must not end up in the JSON.
    with redirect_stdout(sys.stderr):
        if formula is None:
            formula = guess_formula(Game(rules, heaps or 1, misere), clock.share(1 / 4))
        parsed = parse_formula(formula, heaps)
        verdict = Verdict(Game(rules, len(parsed.names), misere), parsed, guessed)
        try:
            _decide(verdict, translate(parsed), clock)
        except Disagreement as error:
            verdict.error = str(error)
        except RecursionError:
            raise InputError(
                "the formula has too long a list in min, max, `and` or `or`; split it with brackets"
            ) from None
    return verdict


def _decide(verdict: Verdict, translation: Translation, clock: Clock) -> None:
    if verdict.game.rules.kind == "octal":
        verdict.obstacle = "An octal game has no formal move rule here."
    elif verdict.game.rules.kind == "custom":
        try:
            verdict.game = with_its_moves(verdict.game, verdict.formula.names, clock.share(1 / 4))
        except Unreadable as cause:
            verdict.obstacle = f"The function cannot go into a proof: {cause}."
    game, solver = verdict.game, PlainSolver(verdict.game)
    _refuse_faults(verdict, translation, clock.share(1 / 4))
    _play_out(verdict, solver, _MOVES_AT_FIRST, clock.share(1 / 4))
    if game.has_formal_moves and not verdict.refutation:
        verdict.proved = prove(game, translation, clock.share(2 / 3))
        if verdict.proved:
            return
        _search(verdict, translation, clock.share(3 / 4))
    is_settled = verdict.refutation and verdict.refutation.minimal
    if not is_settled and verdict.bound < _MOVES_AT_LAST:
        _play_out(verdict, solver, _MOVES_AT_LAST, clock)


def _refuse_faults(verdict: Verdict, translation: Translation, clock: Clock) -> None:
    """A formula without a value somewhere is bad input, even if it is wrong before that."""
    for search in searches_for_faults(translation):
        if position := smallest(search, verdict.game, translation, -1, clock).found:
            verdict.formula.holds(position)
            place = verdict.formula.place(position)
            raise Disagreement(f"Z3 found no value at {place}, but the formula has one")


def _play_out(verdict: Verdict, solver: PlainSolver, moves: int, clock: Clock) -> None:
    solver.allow(moves, clock)
    with suppress(OutOfBudget):
        for size in count(verdict.solved + 1):
            cases = 0
            for position in verdict.game.positions(size):
                if verdict.formula.holds(position) != (solver.outcome(position) == "P"):
                    if size <= verdict.bound:
                        place = verdict.formula.place(position)
                        raise Disagreement(f"Z3 missed the solver's counterexample {place}")
                    verdict.refutation = refuted_by_the_solver(solver, verdict.formula, position)
                    verdict.compared_with = None
                    return
                cases += 1
            verdict.solved, verdict.cases = size, verdict.cases + cases
            if size >= verdict.bound:
                verdict.bound, verdict.compared_with = size, None


def _search(verdict: Verdict, translation: Translation, clock: Clock) -> None:
    game, formula = verdict.game, verdict.formula
    theorem = theorem_for(game) or proved_on_the_spot(game, clock.share(1 / 2))
    searches = searches_for_errors(game, translation, theorem)
    suspects = []
    for search in searches:
        share = clock.share(1 if search is searches[-1] else 2 / 3)
        searched = smallest(search, game, translation, verdict.bound, share)
        if searched.clear > verdict.bound:
            verdict.bound, verdict.compared_with = searched.clear, search.theorem
        if searched.found:
            suspects.append(searched.found)
            if sum(searched.found) == verdict.bound + 1:
                break
    if theorem:
        wrong = (at for at in theorem.probes() if formula.holds(at) != theorem.is_p(at))
        suspects += filter(None, [next(wrong, None)])
    for position in sorted(suspects, key=sum):
        if sum(position) <= verdict.bound:
            raise Disagreement(f"Z3 missed the counterexample {formula.place(position)}")
        minimal = sum(position) == verdict.bound + 1
        verdict.refutation = confirmed(
            game, formula, translation, theorem, position, minimal=minimal
        )
        if verdict.refutation:
            return
        verdict.suspect = verdict.suspect or position
