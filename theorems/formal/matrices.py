"""2×2 real matrices, written (p q; r s)."""

import sympy

from ...checking.answers import Answer
from ...checking.declare import claim
from ...checking.domains import InvertibleMatrices, Several
from ...checking.domains import Matrix as Rows
from ...logic import Expr, Real, datatype, define, run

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


@claim(
    "definitions.matrices",
    over=Several(a=InvertibleMatrices(), b=InvertibleMatrices(), up_to=(4, 4, 6)),
)
def matrices_are_sympys(a: Rows, b: Rows) -> Answer:
    """The proofs' product, determinant and inverse of matrices are SymPy's."""
    m, n = (Matrix.matrix(*top, *bottom) for top, bottom in (a, b))
    left, right = sympy.Matrix(a), sympy.Matrix(b)
    return bool(
        run(product(m, n))[1:] == tuple(left * right)
        and run(det(m)) == left.det()
        and run(inverted(m))[1:] == tuple(left.inv())
    )
