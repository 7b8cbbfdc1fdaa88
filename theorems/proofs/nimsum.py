"""The natural numbers are an abelian group under the nim-sum.

Each law is checked on the last digit, and the induction hypothesis covers the rest.
"""

from gamecheck.logic import And, Example, Int, Interpretation, Neighbour, Script, lemma

from ..formal.binary import xor
from . import groups

a, b, c = Int.variables("a b c")


@lemma(
    given=[a >= 0, b >= 0],
    then=xor(a, b) >= 0,
    induction_on=a + b,
    neighbour=Neighbour(
        "a ⊕ b is positive", then=xor(a, b) > 0, false_at=Example({"a": 1, "b": 1})
    ),
)
def closure(proof: Script) -> None:
    proof.qed(by=[xor, proof.hypothesis()])


@lemma(given=[a >= 0, b >= 0], then=xor(a, b) == (a + b) % 2 + 2 * xor(a // 2, b // 2))
def by_digits(proof: Script) -> None:
    """The equation for the digits holds even where the recursion stops."""
    proof.qed(by=xor)


@lemma(
    given=[a >= 0, b >= 0],
    then=And(xor(a, b) % 2 == (a + b) % 2, xor(a, b) // 2 == xor(a // 2, b // 2)),
)
def last_digit_and_rest(proof: Script) -> None:
    proof.qed(by=by_digits.at())


@lemma(
    given=[a >= 0, b >= 0],
    then=xor(a, b) == xor(b, a),
    induction_on=a + b,
    neighbour=Neighbour(
        "a ⊕ b = a + b", then=xor(a, b) == a + b, false_at=Example({"a": 1, "b": 1})
    ),
)
def commutative(proof: Script) -> None:
    proof.qed(by=[xor, proof.hypothesis().at(a=a // 2, b=b // 2)])


@lemma(
    given=a >= 0,
    then=And(xor(a, 0) == a, xor(0, a) == a),
    induction_on=a,
    neighbour=Neighbour("1 is an identity", then=xor(a, 1) == a, false_at=Example({"a": 0})),
)
def identity(proof: Script) -> None:
    proof.qed(by=[xor, proof.hypothesis().at(a=a // 2)])


@lemma(
    given=a >= 0,
    then=xor(a, a) == 0,
    induction_on=a,
    neighbour=Neighbour("a ⊕ a = a", then=xor(a, a) == a, false_at=Example({"a": 1})),
)
def inverse(proof: Script) -> None:
    proof.qed(by=[xor, proof.hypothesis()])


@lemma(
    given=[a >= 0, b >= 0, c >= 0],
    then=xor(xor(a, b), c) == xor(a, xor(b, c)),
    induction_on=a + b + c,
    neighbour=Neighbour(
        "⊕ distributes over +",
        then=xor(a + b, c) == xor(a, c) + xor(b, c),
        false_at=Example({"a": 0, "b": 0, "c": 1}),
    ),
)
def associative(proof: Script) -> None:
    left, right = xor(xor(a, b), c), xor(a, xor(b, c))
    with proof.case("all three are 0", a + b + c == 0):
        proof.step("both sides are 0", left == right, by=identity.at(a=0))
    with proof.case("there is a digit", a + b + c > 0):
        natural = proof.step(
            "the inner sums are natural", And(xor(a, b) >= 0, xor(b, c) >= 0), by=closure
        )
        parts = [
            last_digit_and_rest.at(a=x, b=y)
            for x, y in ((a, b), (b, c), (xor(a, b), c), (a, xor(b, c)))
        ]
        proof.step("the last digits agree", left % 2 == right % 2, by=[natural, *parts])
        halves = proof.hypothesis().at(a=a // 2, b=b // 2, c=c // 2)
        proof.step("the other digits agree", left // 2 == right // 2, by=[natural, halves, *parts])


NIM_GROUP = Interpretation(
    {
        groups.Thing: Int,
        groups.member: lambda n: n >= 0,
        groups.times: xor,
        groups.inverse: lambda n: n,
        groups.one: lambda: 0,
    },
    by=[closure.at(), associative.at(), identity.at(), inverse.at()],
)


@lemma(
    given=[a >= 0, b >= 0, c >= 0],
    then=(xor(a, b) == xor(a, c)) == (b == c),
    neighbour=Neighbour(
        "a ⊕ b < a ⊕ c exactly when b < c",
        then=(xor(a, b) < xor(a, c)) == (b < c),
        false_at=Example({"a": 1, "b": 0, "c": 1}),
    ),
)
def cancellation(proof: Script) -> None:
    proof.qed(by=groups.cancellation.under(NIM_GROUP).at())
