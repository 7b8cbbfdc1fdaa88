"""2×2 real matrices, written (p q; r s)."""

from gamecheck.logic import Expr, Real, datatype, define

NAMESPACE = "matrices"  # as in released certificates


Matrix = datatype("Matrix", matrix={"p": Real, "q": Real, "r": Real, "s": Real})
UNIT = Matrix.matrix(1, 0, 0, 1)


@define(Matrix, Matrix, returns=Matrix)
def product(m: Expr, n: Expr) -> Expr:
    return Matrix.matrix(
        m.p * n.p + m.q * n.r, m.p * n.q + m.q * n.s, m.r * n.p + m.s * n.r, m.r * n.q + m.s * n.s
    )


@define(Matrix, returns=Real)
def det(m: Expr) -> Expr:
    return m.p * m.s - m.q * m.r


@define(Real, Matrix, returns=Matrix)
def scaled_adjugate(scale: Expr, m: Expr) -> Expr:
    return Matrix.matrix(scale * m.s, -(scale * m.q), -(scale * m.r), scale * m.p)


@define(Matrix, returns=Matrix)
def inverted(m: Expr) -> Expr:
    return scaled_adjugate(1 / det(m), m)
