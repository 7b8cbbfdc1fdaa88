"""What a reading has come to rest on so far."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...logic.kernel import Term
from ...theorems.nimsum.bits import bit_and, bit_or
from ...theorems.nimsum.definitions import xor
from .terms import TRUE, both, implies

_NEVER_NEGATIVE = {each.inner.name for each in (xor, bit_and, bit_or)}
READER_TEST = "the reader's tests"
"""For a row that the reader writes out itself, and that is run beside Python on random programs."""


@dataclass
class Context:
    """`duties` must all hold, or else the code may raise or mean something other than was read.

    `met` says that every `suppose` so far was met. `rows` names the solver functions that were
    given a meaning, each with the self-check that compares the two.
    """

    players: Term = TRUE
    has_chance: bool = False
    root: Term = TRUE
    reached: Term = TRUE
    met: Term = TRUE
    duties: list[Term] = field(default_factory=list)
    rows: dict[str, str] = field(default_factory=dict)
    is_a_definition: bool = False
    """Then the logic's own functions and datatypes may be used."""
    is_a_rule: bool = False
    """Then bits may be negative, and a duty with a loop's item in it must hold for all items."""
    naturals: set[Term] = field(default_factory=set)
    is_repeated: bool = False
    """Whether this is the body of a loop or of a recursive function."""

    def is_natural(self, term: Term) -> bool:
        """Whether its form alone shows that."""
        if term.kind == "literal":
            return not term.name.startswith("-")
        if term.kind != "builtin":
            return term in self.naturals or term.name in _NEVER_NEGATIVE
        inner = term.arguments[1:] if term.name == "ite" else term.arguments
        keeps_the_sign = term.name in ("+", "*", "div", "ite")
        return term.name == "mod" or (keeps_the_sign and all(map(self.is_natural, inner)))

    def require(self, condition: Term) -> None:
        known = both(self.met, self.reached)
        if both(known, condition) is not known and (duty := implies(known, condition)) is not TRUE:
            self.duties.append(duty)

    @contextmanager
    def only_if(self, condition: Term) -> Iterator[None]:
        outside, self.reached = self.reached, both(self.reached, condition)
        try:
            yield
        finally:
            self.reached = outside

    @contextmanager
    def repeated(self) -> Iterator[None]:
        """For an item that Python may never work out, as `any` stops early."""
        outside, self.is_repeated = self.is_repeated, True
        try:
            yield
        finally:
            self.is_repeated = outside

    @contextmanager
    def apart(self) -> Iterator[list[Term]]:
        """For a body that is repeated. Its duties are gathered for the caller to account for."""
        outside = self.reached, self.met, self.duties, self.is_repeated
        self.reached, self.met, self.duties, self.is_repeated = TRUE, TRUE, [], True
        try:
            yield self.duties
        finally:
            self.reached, self.met, self.duties, self.is_repeated = outside
