"""Wythoff's pairs in the logic, and the proof that a formula with a root gives them."""

from collections.abc import Sequence

from ...logic import And, Expr, Int, Lemma, Or, Script, lemma
from ...logic.kernel import subterms
from ...theorems.wythoff import proofs as wythoff
from ...theorems.wythoff.definitions import WYTHOFF, TwoHeaps, excess
from .clock import Clock
from .theorem import conjectured
from .translation import Translation, isqrt, square

n, x, y = Int.variables("n x y")


@lemma(given=[x >= 0, x <= y], then=And(square(x) >= x, square(x) <= square(y)))
def squares_rise(proof: Script) -> None:
    proof.qed(by=square)


@lemma(then=square(2 * x) == 4 * square(x))
def square_of_twice(proof: Script) -> None:
    proof.qed(by=square)


@lemma(then=square(2 * x - n) == 4 * excess(x, n) + 5 * square(n))
def completing_the_square(proof: Script) -> None:
    proof.qed(by=[square, excess])


@lemma(then=And(square(0) == 0, square(1) == 1))
def first_squares(proof: Script) -> None:
    proof.qed(by=square)


@lemma(
    given=n >= 0,
    then=And(isqrt(n) >= 0, square(isqrt(n)) <= n, n < square(isqrt(n) + 1)),
    induction_on=n,
)
def isqrt_is_the_root(proof: Script) -> None:
    half = isqrt(n // 4)
    doubled = [square_of_twice.at(x=half), square_of_twice.at(x=half + 1)]
    proof.qed(by=[isqrt.at(n), proof.hypothesis().at(n=n // 4), first_squares.at(), *doubled])


@lemma(given=n >= 0, then=wythoff.lower(n) == (n + isqrt(5 * square(n))) // 2)
def the_floor_by_a_root(proof: Script) -> None:
    """⌊nφ⌋ = ⌊(n + ⌊√(5n²)⌋) / 2⌋."""
    root = proof.let("root", isqrt(5 * square(n)))
    floor = proof.let("floor", (n + root) // 2)
    bracket = proof.step(
        "the root is right, and is 0 only for 0",
        And(
            square(root) <= 5 * square(n),
            5 * square(n) < square(root + 1),
            root >= 0,
            Or(n == 0, root >= 1),
        ),
        by=[isqrt_is_the_root.at(n=5 * square(n)), squares_rise.at(x=n, y=n), first_squares.at()],
    )
    proof.step(
        "it is not above nφ",
        excess(floor, n) <= 0,
        by=[
            bracket,
            completing_the_square.at(x=floor),
            squares_rise.at(x=2 * floor - n, y=root),
            squares_rise.at(x=root, y=root),
            first_squares.at(),
        ],
    )
    proof.step(
        "one more is",
        excess(floor + 1, n) > 0,
        by=[
            bracket,
            completing_the_square.at(x=floor + 1),
            squares_rise.at(x=root + 1, y=2 * (floor + 1) - n),
        ],
    )
    proof.qed(by=[wythoff.below_the_floor.at(x=floor), wythoff.below_the_floor.at(x=floor + 1)])


def is_golden_pair(heaps: Sequence[Expr], bits: int) -> Expr:
    """A ratio of Fibonacci numbers stands for φ, which keeps the arithmetic linear.

    No fraction with a smaller denominator lies between the two, so smaller gaps round alike.
    """
    bottom, top = 1, 2
    while bottom < 1 << bits:
        bottom, top = top, bottom + top
    a, b = heaps
    return Or(
        *(
            And(x <= y, x * bottom <= (y - x) * top, (y - x) * top < (x + 1) * bottom)
            for x, y in ((a, b), (b, a))
        )
    )


def by_the_golden_ratio(formula: Translation, given: Expr, clock: Clock) -> Lemma | None:
    """For a formula whose every root is that of 5(a − b)²."""
    a, b = formula.heaps
    roots = [term for term in subterms(formula.holds.term) if term.name == isqrt.inner.name]
    if not roots:
        return None

    @conjectured(formula, given, WYTHOFF, TwoHeaps.heaps(a, b))
    def the_conjecture(proof: Script) -> None:
        """The formula's root gives ⌊nφ⌋, so it says what the theorem says."""
        clock.prove_in_turn(wythoff.theorem, the_floor_by_a_root)
        for radicand in (Expr(root.arguments[0]) for root in roots):
            with clock.limiting_steps():
                proof.step(
                    "the root is that of five times the gap squared",
                    And(radicand == 5 * square(b - a), radicand == 5 * square(a - b)),
                    by=square,
                )
        reasons = [
            wythoff.theorem.at(),
            squares_rise.at(x=a - b, y=a - b),
            squares_rise.at(x=b - a, y=b - a),
        ]
        for low, high in ((a, b), (b, a)):
            reasons += [
                wythoff.pairs_by_difference.at(a=low, b=high),
                the_floor_by_a_root.at(n=high - low),
            ]
        with clock.limiting_steps():
            proof.qed(by=reasons)

    return the_conjecture
