"""The kernel's proof that a formula has a value everywhere, and is right at every position."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...games.heaps import Heaps
from ...logic import And, Lemma, StepFailed
from ...logic.kernel import Term, subterms
from ...logic.vocabulary import KERNEL
from ...proving.automata.tables import Digits
from ...proving.clock import Clock, OutOfBudget
from ..formulas.encoding import inlined, needs_bits
from ..formulas.theorem import Theorem
from ..formulas.translation import Translation
from .by_rules import Argument
from .game import Game

_LONGEST_WRITTEN_OUT = 1_000_000
_MOST_HEAPS_BY_AUTOMATA = 3


@dataclass(frozen=True)
class Proved:
    """A proof goes through a `theorem`, or by automata on some `digits`, or by these `moves`."""

    lemma: Lemma
    theorem: Theorem | None = None
    digits: Digits | None = None
    moves: Sequence[Sequence[Term]] = ()


def prove(
    game: Game, formula: Translation, argument: Argument | None, clock: Clock
) -> Proved | Heaps | None:
    """A game's own theorem serves where automata would be too large."""
    is_wide = game.heaps > _MOST_HEAPS_BY_AUTOMATA and needs_bits(inlined(formula.holds.term))
    if is_wide and (derived := _by_a_theorem(game, formula, clock.share(1 / 2))):
        return derived
    found = by_the_rules(argument, clock) if argument else None
    return found or (None if is_wide else _by_a_theorem(game, formula, clock))


def by_the_rules(argument: Argument, clock: Clock) -> Proved | Heaps | None:
    """A proof, or a position at which the formula breaks a rule, or None for neither."""
    formal, shown = argument.formal, []
    if _is_vast(argument.formula):
        return None
    formal.settler.allow(clock)
    for duty in (*argument.obligations, argument.has_a_value):
        if not isinstance(found := formal.settler.settle(duty, formal.heaps), Lemma):
            return found
        shown.append(found)
    with suppress(StepFailed, OutOfBudget), clock.limiting_steps():
        last = argument.obligations[-1]
        digits = next(filter(None, map(formal.settler.digits.get, argument.obligations)), None)
        moves = argument.options.destinations(formal.settler.instances.get(last, ()))
        return _checked(Proved(argument.theorem(shown), None, digits, () if digits else moves))
    return None


def _by_a_theorem(game: Game, formula: Translation, clock: Clock) -> Proved | None:
    theorem = None if game.grundy else game.rules.known_theorem(game.heaps, game.misere)
    if theorem is None or game.where or _is_vast(formula):
        return None
    with suppress(StepFailed, OutOfBudget), clock.limiting_steps():
        derived = theorem.derive(formula, And(*(heap >= 0 for heap in formula.heaps)), clock)
        return _checked(Proved(derived, theorem)) if derived else None
    return None


def _checked(proved: Proved) -> Proved | None:
    proof = proved.lemma.proof
    is_whole = proof.formula is proved.lemma.formula and not proof.assumptions
    return proved if KERNEL.owns(proof) and is_whole else None


def _is_vast(formula: Translation) -> bool:
    """The kernel's queries spell a shared term out each time, so nesting can make them vast."""
    lengths: dict[Term, int] = {}
    for term in subterms(formula.holds.term, formula.fault.term):
        lengths[term] = 1 + sum(lengths[argument] for argument in term.arguments)
    return max(lengths.values()) > _LONGEST_WRITTEN_OUT
