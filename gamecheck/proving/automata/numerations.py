"""What the logic knows of a number's digits."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...logic import Defined, Lemma, Reason
from ...logic.kernel import Term
from ...theorems.nimsum import halving
from ...theorems.wythoff import zeckendorf
from ..reading.terms import TRUE, both, call, negation
from ..stating import cited
from .tables import BINARY, ZECKENDORF, Digits


@dataclass(frozen=True)
class Numeration:
    """A number is its `rest` with its `last` digit after it, which is what `joined` makes."""

    digits: Digits
    rest: Defined
    last: Defined
    joined: Defined
    parting_law: Lemma
    joining_law: Lemma

    def rests(self, numbers: Sequence[Term]) -> list[Term]:
        return [call(self.rest, each) for each in numbers]

    def lasts(self, numbers: Sequence[Term]) -> list[Term]:
        return [call(self.last, each) for each in numbers]

    def laws(self, numbers: Sequence[Term]) -> list[Reason]:
        return [cited(self.parting_law, {halving.n.term: each}) for each in numbers]

    def may_follow(self, before: Sequence[Term], after: Sequence[Term]) -> Term:
        pairs = zip(before, after, strict=True)
        return both(*(negation(both(*pair)) for pair in pairs)) if self.digits.sparse else TRUE


IN_BINARY = Numeration(
    BINARY,
    halving.half,
    halving.is_odd,
    halving.doubled,
    halving.a_number_is_its_digits,
    halving.any_digit_may_follow,
)
IN_ZECKENDORF = Numeration(
    ZECKENDORF,
    zeckendorf.without_last_digit,
    zeckendorf.ends_in_one,
    zeckendorf.with_last_digit,
    zeckendorf.a_number_is_its_digits,
    zeckendorf.a_digit_may_follow,
)
