"""The square root rounded down, and ⌊nφ⌋ by means of it."""

from gamecheck.logic import And, Expr, If, Int, Or, Script, define, lemma

from . import proofs as wythoff
from .definitions import excess

n, x, y = Int.variables("n x y")


@define(Int, returns=Int)
def square(x: Expr) -> Expr:
    return x * x


@define(Int, returns=Int, decreasing="n")
def isqrt(n: Expr) -> Expr:
    """The square root, rounded down: twice that of a quarter, or one more."""
    even = 2 * isqrt(n // 4)
    return If(n <= 0, 0, If(square(even + 1) <= n, even + 1, even))


@lemma(given=[x >= 0, x <= y], then=And(square(x) >= x, square(x) <= square(y)))
def squares_rise(proof: Script) -> None:
    proof.qed(by=square)


@lemma(then=x * x >= 0)
def no_square_is_negative(proof: Script) -> None:
    proof.qed()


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
