"""What holds in every group, and three examples."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import mul

from gamecheck.logic import (
    TRUE,
    And,
    Assumption,
    Binder,
    Bool,
    Example,
    Expr,
    ForAll,
    Implies,
    Int,
    Interpretation,
    Neighbour,
    Not,
    Real,
    Script,
    abstract_function,
    abstract_sort,
    constant,
    define,
    lemma,
)

from .definitions import UNIT, Matrix, det, inverted, product, scaled_adjugate

# A group is the members of some larger set, so that the naturals can be one within the integers.
Thing = abstract_sort("Thing")
member = abstract_function("member", Thing, returns=Bool)
times = abstract_function("times", Thing, Thing, returns=Thing)
inverse = abstract_function("inverse", Thing, returns=Thing)
one = abstract_function("one", returns=Thing)
a, b, c, f = Thing.variables("a b c f")


def members(*things: Expr) -> Expr:
    return And(*map(member, things))


closed = Assumption("closure", Implies(members(a, b), member(times(a, b))))
associativity = Assumption(
    "associativity", Implies(members(a, b, c), times(times(a, b), c) == times(a, times(b, c)))
)
has_one = Assumption("that there is an identity", member(one()))
neutral = Assumption(
    "identity", Implies(member(a), And(times(one(), a) == a, times(a, one()) == a))
)
invertible = Assumption(
    "inverses",
    Implies(
        member(a),
        And(member(inverse(a)), times(inverse(a), a) == one(), times(a, inverse(a)) == one()),
    ),
)
GROUP = (closed, associativity, has_one, neutral, invertible)

INTEGERS = Interpretation(
    {
        Thing: Int,
        member: lambda _: TRUE,
        times: lambda x, y: x + y,
        inverse: lambda x: -x,
        one: lambda: 0,
    }
)


@lemma(
    assuming=GROUP,
    given=[members(a, b, c), times(a, b) == times(a, c)],
    then=b == c,
    witness=Example({"a": 1, "b": 2, "c": 2}, interpretation=INTEGERS),
    neighbour=Neighbour(
        "a·b = a·c gives a = c",
        then=a == c,
        false_at=Example({"a": 1, "b": 2, "c": 2}, interpretation=INTEGERS),
    ),
)
def cancellation(proof: Script) -> None:
    undo = inverse(a)
    (
        proof.chain("multiply by the inverse", b)
        .equals(times(times(undo, a), b), by=[invertible.at(), neutral.at(a=b)])
        .equals(times(undo, times(a, b)), by=[associativity, invertible.at()])
        .equals(times(undo, times(a, c)))
        .equals(times(times(undo, a), c), by=[associativity, invertible.at()])
        .equals(c, by=[invertible.at(), neutral.at(a=c)])
    )


@define(Thing, returns=Bool)
def is_identity(e: Expr) -> Binder:
    return ForAll(a, Implies(member(a), And(times(e, a) == a, times(a, e) == a)))


@lemma(
    assuming=GROUP,
    given=member(f),
    then=is_identity(f) == (f == one()),
    witness=Example({"f": 0}, interpretation=INTEGERS),
    neighbour=lambda itself: Neighbour(
        "a group has no identity",
        then=Not(is_identity(f)),
        false_at=Example(
            {"f": one()},
            by=[has_one, itself.at(f=one())],
            interpretation=INTEGERS,
        ),
    ),
)
def unique_identity(proof: Script) -> None:
    proof.step("one is an identity", is_identity(one()), by=[is_identity, neutral])
    with proof.case("f is an identity", is_identity(f)):
        (
            proof.chain("multiply the two", f)
            .equals(times(f, one()), by=neutral.at(a=f))
            .equals(one(), by=[has_one, is_identity.at(f, using=one())])
        )


@lemma(
    assuming=GROUP,
    given=members(a, b),
    then=And(times(a, b) == one(), times(b, a) == one()) == (b == inverse(a)),
    witness=Example({"a": 1, "b": -1}, interpretation=INTEGERS),
    neighbour=Neighbour(
        "each element is its own inverse",
        then=And(times(a, b) == one(), times(b, a) == one()) == (b == a),
        false_at=Example({"a": 1, "b": 1}, interpretation=INTEGERS),
    ),
)
def unique_inverse(proof: Script) -> None:
    proof.qed(by=[invertible.at(), cancellation.at(c=inverse(a))])


def group_laws(
    inside: Callable[[Expr], Expr],
    operation: Callable[[Expr, Expr], Expr],
    identity: Expr,
    undo: Callable[[Expr], Expr],
    elements: Sequence[Expr],
) -> Expr:
    x, y, z = elements
    return And(
        inside(operation(x, y)),
        operation(operation(x, y), z) == operation(x, operation(y, z)),
        inside(identity),
        operation(identity, x) == x,
        operation(x, identity) == x,
        inside(undo(x)),
        operation(undo(x), x) == identity,
        operation(x, undo(x)) == identity,
    )


i, j, k = Int.variables("i j k")


@lemma(
    then=And((i + j) + k == i + (j + k), 0 + i == i, i + 0 == i, -i + i == 0, i + -i == 0),
    neighbour=Neighbour(
        "subtraction is associative",
        then=(i - j) - k == i - (j - k),
        false_at=Example({"i": 0, "j": 0, "k": 1}),
    ),
)
def integers(proof: Script) -> None:
    proof.qed()


x, y, z = Real.variables("x y z")
REAL_LAWS = group_laws(lambda r: r != 0, mul, constant(Fraction(1)), lambda r: 1 / r, (x, y, z))


@lemma(
    given=[x != 0, y != 0, z != 0],
    then=REAL_LAWS,
    neighbour=Neighbour(
        "0 has an inverse too", given=[y != 0, z != 0], false_at=Example({"x": 0, "y": 1, "z": 1})
    ),
)
def non_zero_reals(proof: Script) -> None:
    proof.qed()


# The invertible 2×2 matrices. The solvers can expand polynomials, and can put equals for equals,
# but not both at once. So each step below does only one of the two.

A, B, C = Matrix.variables("A B C")
scale, w = Real.variables("scale w")


def written_product(m: Expr, n: Expr) -> Expr:
    rows, columns = ((m.p, m.q), (m.r, m.s)), ((n.p, n.r), (n.q, n.s))
    return Matrix.matrix(*(a * c + b * d for a, b in rows for c, d in columns))


def written_det(m: Expr) -> Expr:
    return m.p * m.s - m.q * m.r


@lemma(given=[w == y, x == z], then=w * x == y * z)
def equal_factors(proof: Script) -> None:
    proof.qed()


@lemma(given=z == x * y, then=(z != 0) == And(x != 0, y != 0))
def no_zero_divisors(proof: Script) -> None:
    proof.qed()


@lemma(then=det(product(A, B)) == det(A) * det(B))
def determinants_multiply(proof: Script) -> None:
    both, of_a, of_b = written_product(A, B), written_det(A), written_det(B)
    (
        proof.chain("multiply out", det(product(A, B)))
        .equals(det(both), by=product)
        .equals(written_det(both), by=det)
        .equals(of_a * of_b)
        .equals(det(A) * det(B), by=[det, equal_factors.at(w=det(A), x=det(B), y=of_a, z=of_b)])
    )


@lemma(then=(det(product(A, B)) != 0) == And(det(A) != 0, det(B) != 0))
def invertible_factors(proof: Script) -> None:
    proof.qed(by=[determinants_multiply.at(), no_zero_divisors])


@lemma(then=product(product(A, B), C) == product(A, product(B, C)))
def associative(proof: Script) -> None:
    left, right = written_product(A, B), written_product(B, C)
    (
        proof.chain("multiply out", product(product(A, B), C))
        .equals(product(left, C), by=product.at(A, B))
        .equals(written_product(left, C), by=product)
        .equals(written_product(A, right))
        .equals(product(A, right), by=product)
        .equals(product(A, product(B, C)), by=product.at(B, C))
    )


@lemma(then=And(det(UNIT) == 1, product(UNIT, A) == A, product(A, UNIT) == A))
def unit_is_neutral(proof: Script) -> None:
    proof.qed(by=[det, product])


ADJUGATE = scaled_adjugate(scale, A)


@lemma(
    given=scale * det(A) == 1, then=And(product(ADJUGATE, A) == UNIT, product(A, ADJUGATE) == UNIT)
)
def adjugate_undoes(proof: Script) -> None:
    written = Matrix.matrix(scale * A.s, -(scale * A.q), -(scale * A.r), scale * A.p)
    diagonal = scale * written_det(A)
    proof.step("the adjugate", written == ADJUGATE, by=scaled_adjugate)
    proof.step("the diagonal is 1", diagonal == 1, by=[det, equal_factors])
    for side, factors in (("left", (written, A)), ("right", (A, written))):
        (
            proof.chain(f"multiply on the {side}", product(*factors))
            .equals(written_product(*factors), by=product)
            .equals(Matrix.matrix(diagonal, 0, 0, diagonal))
        )


@lemma(
    given=det(A) != 0, then=And(product(inverted(A), A) == UNIT, product(A, inverted(A)) == UNIT)
)
def inverse_undoes(proof: Script) -> None:
    proof.qed(by=[inverted, adjugate_undoes.at(scale=1 / det(A))])


SHEAR, SWAP = Matrix.matrix(1, 1, 0, 1), Matrix.matrix(0, 2, 1, 0)


@lemma(
    given=[det(A) != 0, det(B) != 0, det(C) != 0],
    then=group_laws(lambda m: det(m) != 0, product, UNIT, inverted, (A, B, C)),
    witness=Example({"A": SHEAR, "B": SWAP, "C": Matrix.matrix(1, 2, 3, 4)}),
    neighbour=Neighbour(
        "every matrix has an inverse",
        given=[det(B) != 0, det(C) != 0],
        false_at=Example({"A": Matrix.matrix(1, 2, 2, 4), "B": SHEAR, "C": SWAP}),
    ),
)
def matrices(proof: Script) -> None:
    proof.step("closure", det(product(A, B)) != 0, by=invertible_factors.at())
    proof.step(
        "associativity", product(product(A, B), C) == product(A, product(B, C)), by=associative.at()
    )
    unit = proof.step(
        "identity",
        And(det(UNIT) == 1, product(UNIT, A) == A, product(A, UNIT) == A),
        by=unit_is_neutral.at(),
    )
    undone = proof.step(
        "inverse",
        And(product(inverted(A), A) == UNIT, product(A, inverted(A)) == UNIT),
        by=inverse_undoes.at(),
    )
    proof.step(
        "the inverse is invertible", det(inverted(A)) != 0, by=[undone, unit, invertible_factors]
    )
