"""The invertible 2×2 matrices are a group.

The solvers can expand polynomials, and can put equals for equals, but not both at once. So each
step below does only one of the two.
"""

from gamecheck.logic import And, Example, Expr, Neighbour, Real, Script, lemma

from ..formal.matrices import UNIT, Matrix, det, inverted, product, scaled_adjugate
from .groups import group_laws

A, B, C = Matrix.variables("A B C")
scale, w, x, y, z = Real.variables("scale w x y z")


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
    factors = no_zero_divisors.at(x=det(A), y=det(B), z=det(product(A, B)))
    proof.qed(by=[determinants_multiply.at(), factors])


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
    proof.step(
        "the diagonal is 1",
        diagonal == 1,
        by=[det, equal_factors.at(w=scale, x=det(A), y=scale, z=written_det(A))],
    )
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
        "associativity",
        product(product(A, B), C) == product(A, product(B, C)),
        by=associative.at(),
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
        "the inverse is invertible",
        det(inverted(A)) != 0,
        by=[undone, unit, invertible_factors.at(A=inverted(A), B=A)],
    )
