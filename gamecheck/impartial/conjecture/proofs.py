"""The kernel's proof that a formula has a value everywhere, and is true just at the P-positions."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...logic import And, Expr, Lemma, StepFailed
from ...logic.kernel import Term, subterms
from ...logic.vocabulary import KERNEL
from ..formulas.clock import Clock, OutOfBudget
from ..formulas.encoding import functions_in, needs_bits
from ..formulas.parsing import LETTERS, parse_formula
from ..formulas.translation import Translation, translate
from . import known
from .by_rules import by_the_rules
from .by_theorem import by_the_golden_ratio, by_the_nim_sum
from .formal import is_move
from .plain import Game
from .statement import within
from .winning_moves import Move, winning_moves

_LONGEST_WRITTEN_OUT = 1_000_000


@dataclass(frozen=True)
class Proved:
    """A proof goes through a `theorem`, or else through the three rules with these `moves`."""

    lemma: Lemma
    theorem: known.Theorem | None = None
    moves: Sequence[Move] = ()


def prove(game: Game, formula: Translation, clock: Clock) -> Proved | None:
    if _written_length(And(formula.holds, formula.fault)) > _LONGEST_WRITTEN_OUT:
        return None
    theorem = known.theorem_for(game)
    is_nim = theorem in (known.BOUTON, known.MISERE_NIM)
    try:
        if theorem and is_nim and (game.heaps > 2 or needs_bits(formula.holds)):
            proved = Proved(by_the_nim_sum(game, formula, clock), theorem)
        elif theorem is known.WYTHOFF and "isqrt" in functions_in(formula.holds):
            proved = Proved(by_the_golden_ratio(game, formula, clock), theorem)
        elif (moves := winning_moves(game, formula, clock)) is not None:
            move = is_move(game, formula.heaps, formula.heaps)
            if len(moves) * _written_length(And(move, formula.holds)) > _LONGEST_WRITTEN_OUT:
                return None
            proved = Proved(by_the_rules(game, formula, moves, clock), moves=moves)
        else:
            return None
        with within(clock):
            proof = proved.lemma.proof
    except (StepFailed, OutOfBudget):
        return None
    is_whole = proof.formula is proved.lemma.formula and not proof.assumptions
    return proved if KERNEL.owns(proof) and is_whole else None


def proved_on_the_spot(game: Game, clock: Clock) -> known.Theorem | None:
    """No claim covers misère Moore's Nim, but on j + 1 heaps the kernel can prove its formula."""
    if (game.rules.kind, game.misere, game.rules.numbers) != ("moore", True, (game.heaps - 1,)):
        return None
    heaps = LETTERS[: game.heaps]
    text = f"{' == '.join(heaps)} if max({', '.join(heaps)}) > 1 else {' + '.join(heaps)} == 1"
    logic = translate(formula := parse_formula(text))
    if not prove(game, logic, clock):
        return None
    name = f"the proved formula `{text}`"
    return known.Theorem("", name, formula.holds, lambda at, _: logic.at(at), is_linear=True)


def _written_length(formula: Expr) -> int:
    """The kernel's queries spell a shared term out each time, so nesting can make them vast."""
    lengths: dict[Term, int] = {}
    for term in subterms(formula.term):
        lengths[term] = 1 + sum(lengths[argument] for argument in term.arguments)
    return lengths[formula.term]
