"""Expected payoff is linear on the simplex, so no mixed strategy beats the best pure reply.

Nothing is asked of the others' weights q, so they may draw independently or together.
"""

from fractions import Fraction

from gamecheck.logic import (
    And,
    Example,
    Expr,
    If,
    Implies,
    Int,
    Neighbour,
    Operand,
    Real,
    Script,
    lemma,
    updated,
)

from ..definitions.mixtures import (
    Table,
    Vector,
    average,
    blend,
    greatest,
    in_simplex,
    none_negative,
    payoff,
    pure,
    pure_payoffs,
    total,
    weighted,
)

i, k, m, n = Int.variables("i k m n")
s, t, x, y, bound = Real.variables("s t x y bound")
p, q, r, u = Vector.variables("p q r u")
table = Table.variable("table")


@lemma(then=And(weighted(0, x) == 0, weighted(x, 0) == 0, weighted(1, x) == x, weighted(x, 1) == x))
def zero_and_one(proof: Script) -> None:
    proof.qed(by=weighted)


@lemma(then=weighted(t, x + y) == weighted(t, x) + weighted(t, y))
def values_add(proof: Script) -> None:
    proof.qed(by=weighted)


@lemma(then=weighted(s + t, x) == weighted(s, x) + weighted(t, x))
def weights_add(proof: Script) -> None:
    proof.qed(by=weighted)


@lemma(then=weighted(weighted(s, t), x) == weighted(s, weighted(t, x)))
def regroup(proof: Script) -> None:
    (
        proof.chain("unfold", weighted(weighted(s, t), x))
        .equals(weighted(s * t, x), by=weighted.at(s, t))
        .equals(s * t * x, by=weighted)
        .equals(weighted(s, t * x), by=weighted)
        .equals(weighted(s, weighted(t, x)), by=weighted.at(t, x))
    )


@lemma(then=weighted(s, t) == weighted(t, s))
def commute(proof: Script) -> None:
    proof.qed(by=weighted)


@lemma(given=[t >= 0, x <= y], then=weighted(t, x) <= weighted(t, y))
def monotone(proof: Script) -> None:
    proof.qed(by=weighted)


def between(one: Expr, other: Expr) -> Expr:
    return weighted(t, one) + weighted(1 - t, other)


# Her payoff is the average of what her pure strategies pay.


@lemma(then=average(pure(i), u, n) == If(And(i >= 0, i < n), u[i], 0), induction_on=n)
def average_of_pure(proof: Script) -> None:
    last = [pure.at(i, using=n - 1), zero_and_one.at(x=u[n - 1])]
    proof.qed(by=[average.at(pure(i), u, n), *last, proof.hypothesis().at(n=n - 1)])


PAYS, PAID_BEFORE = pure_payoffs(q, table, n, m), pure_payoffs(q, table, n, m - 1)


@lemma(
    given=[i >= 0, i < n],
    then=PAYS[i] == If(m <= 0, 0, PAID_BEFORE[i] + weighted(q[m - 1], table[m - 1][i])),
)
def pure_payoff_by_columns(proof: Script) -> None:
    proof.qed(by=[pure_payoffs, payoff, average_of_pure])


@lemma(
    given=k <= n,
    then=average(p, PAYS, k)
    == If(m <= 0, 0, average(p, PAID_BEFORE, k) + weighted(q[m - 1], average(p, table[m - 1], k))),
    induction_on=k,
)
def average_by_columns(proof: Script) -> None:
    hers, theirs, column = p[k - 1], q[m - 1], table[m - 1]
    cell = column[k - 1]
    proof.step(
        "the two draws may be made in either order",
        weighted(hers, weighted(theirs, cell)) == weighted(theirs, weighted(hers, cell)),
        by=[regroup, commute],
    )
    proof.qed(
        by=[
            *(average.at(p, each, k) for each in (PAYS, PAID_BEFORE, column)),
            pure_payoff_by_columns.at(i=k - 1),
            zero_and_one.at(x=hers),
            zero_and_one.at(x=theirs),
            values_add.at(t=hers, x=PAID_BEFORE[k - 1], y=weighted(theirs, cell)),
            values_add.at(t=theirs, x=average(p, column, k - 1), y=weighted(hers, cell)),
            proof.hypothesis().at(k=k - 1),
        ]
    )


@lemma(then=payoff(p, q, table, n, m) == average(p, PAYS, n), induction_on=m)
def payoff_is_an_average(proof: Script) -> None:
    proof.qed(by=[payoff, average_by_columns, proof.hypothesis()])


# Averages are linear.

BLEND = blend(t, p, r)


@lemma(then=average(BLEND, u, n) == between(average(p, u, n), average(r, u, n)), induction_on=n)
def average_is_linear(proof: Script) -> None:
    last, reasons = u[n - 1], []
    for share, end in ((t, p), (1 - t, r)):
        reasons += [
            average.at(end, u, n),
            zero_and_one.at(x=share),
            regroup.at(s=share, t=end[n - 1], x=last),
            values_add.at(t=share, x=average(end, u, n - 1), y=weighted(end[n - 1], last)),
        ]
    proof.qed(
        by=[
            average.at(BLEND, u, n),
            blend.at(t, p, r, using=n - 1),
            weights_add.at(s=weighted(t, p[n - 1]), t=weighted(1 - t, r[n - 1]), x=last),
            *reasons,
            proof.hypothesis().at(n=n - 1),
        ]
    )


@lemma(
    given=[t >= 0, t <= 1, none_negative(p, n), none_negative(r, n)],
    then=And(none_negative(BLEND, n), total(BLEND, n) == between(total(p, n), total(r, n))),
    induction_on=n,
)
def blend_of_weights(proof: Script) -> None:
    reasons = [none_negative.at(BLEND, n), total.at(BLEND, n), blend.at(t, p, r, using=n - 1)]
    for share, end in ((t, p), (1 - t, r)):
        reasons += [
            none_negative.at(end, n),
            total.at(end, n),
            zero_and_one.at(x=share),
            monotone.at(t=share, x=0, y=end[n - 1]),
            values_add.at(t=share, x=total(end, n - 1), y=end[n - 1]),
        ]
    proof.qed(by=[*reasons, proof.hypothesis().at(n=n - 1)])


def vector(first: Operand, second: Operand) -> Expr:
    return updated(updated(u, 0, first), 1, second)


THIRDS, HALVES = vector(Fraction(1, 3), Fraction(2, 3)), vector(Fraction(1, 2), Fraction(1, 2))
TWO_WEIGHTS = [none_negative, total] * 3


@lemma(
    given=[in_simplex(p, n), in_simplex(r, n), t >= 0, t <= 1],
    then=And(
        in_simplex(BLEND, n),
        payoff(BLEND, q, table, n, m)
        == between(payoff(p, q, table, n, m), payoff(r, q, table, n, m)),
    ),
    witness=Example({"p": THIRDS, "r": HALVES, "n": 2, "t": Fraction(1, 4)}, by=TWO_WEIGHTS),
    neighbour=Neighbour(
        "the line stays in the simplex beyond its two ends",
        given=[in_simplex(p, n), in_simplex(r, n)],
        false_at=Example(
            {"p": THIRDS, "r": HALVES, "n": 2, "t": 4}, by=[*TWO_WEIGHTS, blend, weighted]
        ),
    ),
)
def payoff_is_linear(proof: Script) -> None:
    """Between two mixed strategies lie others, and they pay in proportion."""
    ends = [zero_and_one.at(x=t), zero_and_one.at(x=1 - t)]
    proof.step("the simplex is convex", in_simplex(BLEND, n), by=[blend_of_weights.at(), *ends])
    averages = [payoff_is_an_average.at(p=each) for each in (BLEND, p, r)]
    proof.qed(by=[*averages, average_is_linear.at(u=PAYS)])


# No average exceeds the greatest of its terms.


@lemma(
    given=[none_negative(p, n), Implies(n >= 1, greatest(u, n) <= bound)],
    then=average(p, u, n) <= weighted(total(p, n), bound),
    induction_on=n,
)
def average_is_bounded(proof: Script) -> None:
    proof.qed(
        by=[
            average.at(p, u, n),
            total.at(p, n),
            none_negative.at(p, n),
            greatest.at(u, n),
            zero_and_one.at(x=bound),
            monotone.at(t=p[n - 1], x=u[n - 1], y=bound),
            weights_add.at(s=total(p, n - 1), t=p[n - 1], x=bound),
            proof.hypothesis().at(n=n - 1),
        ]
    )


@lemma(
    given=in_simplex(p, n),
    then=And(
        payoff(p, q, table, n, m) == average(p, PAYS, n),
        payoff(p, q, table, n, m) <= greatest(PAYS, n),
    ),
    witness=Example({"p": THIRDS, "n": 2}, by=TWO_WEIGHTS),
    neighbour=Neighbour(
        "a weight may be negative",
        given=[total(p, n) == 1],
        false_at=Example(
            {
                "p": vector(2, -1),
                "q": vector(1, 0),
                "table": updated(table, 0, vector(1, 0)),
                "n": 2,
                "m": 1,
            },
            by=[*[total, average, greatest] * 3, *[payoff] * 2, pure_payoffs, pure, weighted],
        ),
    ),
)
def no_mixture_beats_the_best_pure_reply(proof: Script) -> None:
    """A mixed strategy pays the average of the pure ones, which is at most the greatest."""
    best = proof.let("best", greatest(PAYS, n))
    bounded = average_is_bounded.at(u=PAYS, bound=best)
    proof.qed(by=[payoff_is_an_average.at(), bounded, zero_and_one.at(x=best)])
