"""Mixed strategies, and what they pay.

The player has n pure strategies, and the others together have m. If they play their j-th and she
her i-th, she is paid `table[j][i]`. She draws i with probability `p[i]`, and they draw j with
probability `q[j]`. All are counted from 0.
"""

from gamecheck.logic import And, Binder, Bool, Expr, If, Int, Lambda, Map, Operand, Or, Real, define

NAMESPACE = "mixtures"  # as in released certificates


Vector = Map(Int, Real)
Table = Map(Int, Vector)
_i = Int.variable("i")


@define(Real, Real, returns=Real)
def weighted(weight: Expr, x: Expr) -> Expr:
    """Under a name, a product stays out of the solvers' non-linear arithmetic."""
    return weight * x


@define(Vector, Int, returns=Real, decreasing="n")
def total(p: Expr, n: Expr) -> Expr:
    return If(n <= 0, 0, total(p, n - 1) + p[n - 1])


@define(Vector, Int, returns=Bool, decreasing="n")
def none_negative(p: Expr, n: Expr) -> Expr:
    return Or(n <= 0, And(p[n - 1] >= 0, none_negative(p, n - 1)))


def in_simplex(p: Expr, n: Operand) -> Expr:
    return And(none_negative(p, n), total(p, n) == 1)


@define(Int, returns=Vector)
def pure(chosen: Expr) -> Binder:
    return Lambda(_i, If(_i == chosen, 1, 0))


@define(Real, Vector, Vector, returns=Vector)
def blend(t: Expr, p: Expr, r: Expr) -> Binder:
    return Lambda(_i, weighted(t, p[_i]) + weighted(1 - t, r[_i]))


@define(Vector, Vector, Int, returns=Real, decreasing="n")
def average(p: Expr, u: Expr, n: Expr) -> Expr:
    return If(n <= 0, 0, average(p, u, n - 1) + weighted(p[n - 1], u[n - 1]))


@define(Vector, Vector, Table, Int, Int, returns=Real, decreasing="m")
def payoff(p: Expr, q: Expr, table: Expr, n: Expr, m: Expr) -> Expr:
    """Σ q[j]·p[i]·table[j][i]."""
    last = weighted(q[m - 1], average(p, table[m - 1], n))
    return If(m <= 0, 0, payoff(p, q, table, n, m - 1) + last)


@define(Vector, Table, Int, Int, returns=Vector)
def pure_payoffs(q: Expr, table: Expr, n: Expr, m: Expr) -> Binder:
    return Lambda(_i, payoff(pure(_i), q, table, n, m))


@define(Vector, Int, returns=Real, decreasing="n")
def greatest(u: Expr, n: Expr) -> Expr:
    """Of the first n ≥ 1."""
    earlier = greatest(u, n - 1)
    return If(n <= 1, u[0], If(earlier >= u[n - 1], earlier, u[n - 1]))
