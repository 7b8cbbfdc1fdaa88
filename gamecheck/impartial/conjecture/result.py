"""What became of a conjecture."""

from dataclasses import dataclass

from ...checking.evidence import Status
from ...games.display import markup
from ...games.heaps import Heaps
from ...logic import Lemma
from ...proving.automata.tables import Automaton
from ..formulas.expressions import Formula
from ..formulas.theorem import Theorem
from .by_rules import Argument
from .discovery import Discovery
from .formal import FormalGame
from .game import Game, Pattern, Recognised
from .proofs import Proved
from .refuting import Refutation


@dataclass
class ConjectureResult:
    """The pattern is right at every position of a size up to `bound`, which is -1 if at none.

    The plain solver went up to the size `solved`, in so many `cases`. Beyond that the bound is a
    search's, and rests on the theorem `compared_with` if there is one. A `suspect` is a position
    at which a search found a rule broken, and nothing else could confirm an error. `obstacle` says
    why no proof was tried. The function gave the moves that were read at `compared` positions.
    """

    game: Game
    pattern: Pattern | None
    discovery: Discovery | None = None
    formal: FormalGame | None = None
    argument: Argument | None = None
    proved: Proved | None = None
    refutation: Refutation | None = None
    suspect: Heaps | None = None
    obstacle: str = ""
    error: str = ""
    bound: int = -1
    solved: int = -1
    cases: int = 0
    compared: int = 0
    compared_with: Theorem | None = None

    @property
    def formula(self) -> Formula | None:
        return self.pattern if isinstance(self.pattern, Formula) else None

    @property
    def automaton(self) -> Automaton | None:
        return self.pattern.automaton if isinstance(self.pattern, Recognised) else None

    @property
    def guessed(self) -> bool:
        return self.discovery is not None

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
