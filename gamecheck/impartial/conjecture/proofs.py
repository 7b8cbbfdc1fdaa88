"""The kernel's proof that a formula has a value everywhere, and is true just at the P-positions."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...logic import And, Expr, Lemma, StepFailed
from ...logic.kernel import Term, subterms
from ...logic.vocabulary import KERNEL
from ..formulas.clock import Clock, OutOfBudget
from ..formulas.parsing import LETTERS, parse_formula
from ..formulas.theorem import Theorem
from ..formulas.translation import Translation, translate
from .by_rules import by_the_rules
from .game import Game
from .winning_moves import Move, winning_moves

_LONGEST_WRITTEN_OUT = 1_000_000


@dataclass(frozen=True)
class Proved:
    """A proof goes through a `theorem`, or else through the three rules with these `moves`."""

    lemma: Lemma
    theorem: Theorem | None = None
    moves: Sequence[Move] = ()


def prove(game: Game, formula: Translation, clock: Clock) -> Proved | None:
    if _written_length(And(formula.holds, formula.fault)) > _LONGEST_WRITTEN_OUT:
        return None
    theorem = game.rules.known_theorem(game.heaps, game.misere)
    given = game.rules.is_position(formula.heaps)
    try:
        if theorem and (derived := theorem.derive(formula, given, clock)):
            proved = Proved(derived, theorem)
        elif (moves := winning_moves(game, formula, clock)) is not None:
            move = game.rules.is_move(formula.heaps, formula.heaps)
            if len(moves) * _written_length(And(move, formula.holds)) > _LONGEST_WRITTEN_OUT:
                return None
            proved = Proved(by_the_rules(game, formula, moves, clock), moves=moves)
        else:
            return None
        with clock.limiting_steps():
            proof = proved.lemma.proof
    except (StepFailed, OutOfBudget):
        return None
    is_whole = proof.formula is proved.lemma.formula and not proof.assumptions
    return proved if KERNEL.owns(proof) and is_whole else None


def proved_on_the_spot(game: Game, clock: Clock) -> Theorem | None:
    text = game.rules.known_formula(LETTERS[: game.heaps], game.misere)
    if text is None:
        return None
    logic = translate(formula := parse_formula(text))
    if not prove(game, logic, clock):
        return None
    name = f"the proved formula `{text}`"
    return Theorem("", name, formula.holds, lambda at, _: logic.at(at), is_linear=True)


def _written_length(formula: Expr) -> int:
    """The kernel's queries spell a shared term out each time, so nesting can make them vast."""
    lengths: dict[Term, int] = {}
    for term in subterms(formula.term):
        lengths[term] = 1 + sum(lengths[argument] for argument in term.arguments)
    return lengths[formula.term]
