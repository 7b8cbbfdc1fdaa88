"""A proof that a formula says the same as a theorem which the kernel has proved."""

from ...logic import And, Expr, Int, Lemma, Or, Script, lemma
from ...logic.kernel import subterms
from ...theorems.bouton import definitions as nim, proofs as bouton
from ...theorems.lists import listing
from ...theorems.nim_variants.proofs import misere
from ...theorems.wythoff import proofs as wythoff
from ...theorems.wythoff.definitions import WYTHOFF, TwoHeaps, excess
from ..formulas.clock import Clock
from ..formulas.nim_sums import nim_sum_laws
from ..formulas.translation import Translation, isqrt, square
from .plain import Game
from .statement import check_in_turn, stated, within

n, x, y = Int.variables("n x y")


def by_the_nim_sum(game: Game, formula: Translation, clock: Clock) -> Lemma:
    heaps = listing(formula.heaps)
    tails = [listing(formula.heaps[n:]) for n in range(game.heaps + 1)]
    play, theorem = (nim.MISERE_NIM, misere.theorem) if game.misere else (nim.NIM, bouton.theorem)
    definitions = [nim.are_heaps, nim.nim_sum, *([nim.none_above_one] if game.misere else [])]

    @stated(game, formula, play, heaps)
    def the_conjecture(proof: Script) -> None:
        """By the laws of the nim-sum, the formula says what the theorem says."""
        unfolded = [definition.at(tail) for definition in definitions for tail in tails]
        laws = nim_sum_laws(And(formula.holds, formula.fault), formula.heaps)
        check_in_turn(clock, theorem)
        with within(clock):
            proof.qed(by=[theorem.at(heaps=heaps), *unfolded, *laws])

    return the_conjecture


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


def by_the_golden_ratio(game: Game, formula: Translation, clock: Clock) -> Lemma:
    """For a formula whose every root is that of 5(a − b)²."""
    a, b = formula.heaps
    roots = [term for term in subterms(formula.holds.term) if term.name == isqrt.inner.name]

    @stated(game, formula, WYTHOFF, TwoHeaps.heaps(a, b))
    def the_conjecture(proof: Script) -> None:
        """The formula's root gives ⌊nφ⌋, so it says what the theorem says."""
        check_in_turn(clock, wythoff.theorem, the_floor_by_a_root)
        for radicand in (Expr(root.arguments[0]) for root in roots):
            with within(clock):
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
        with within(clock):
            proof.qed(by=reasons)

    return the_conjecture
