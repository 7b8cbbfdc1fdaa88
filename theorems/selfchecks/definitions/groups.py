"""The definitions on matrices, run beside SymPy."""

import sympy

from gamecheck import claim
from gamecheck.checking.answers import Answer
from gamecheck.checking.domains import InvertibleMatrices, Matrix as Rows, Several
from gamecheck.logic import run

from ...groups.definitions import Matrix, det, inverted, product


@claim(
    "definitions.matrices",
    over=Several({"a": InvertibleMatrices(), "b": InvertibleMatrices()}, up_to=(4, 4, 6)),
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
