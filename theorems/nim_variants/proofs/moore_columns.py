"""Heaps are balanced if every column is a multiple of j + 1. Halving drops the last column."""

from gamecheck.logic import And, Expr, If, Int, Not, Reason, Script, define, lemma

from ...bouton.definitions import are_heaps, column, counters, counters_are_natural
from ...lists import Numbers
from ...nimsum.definitions import digit
from ...nimsum.proofs import digits_of_zero
from ..definitions import columns_are_multiples, remainder

heaps = Numbers.variable("heaps")
j, n, m, place = Int.variables("j n m place")


def balanced(heaps: Expr) -> Expr:
    return columns_are_multiples(heaps, j + 1)


def is_multiple(n: Expr) -> Expr:
    return remainder(n, j + 1) == 0


excess = remainder(n, j + 1)


@lemma(
    given=[j >= 1, n >= 0],
    then=And(excess >= 0, excess <= j, excess <= n, is_multiple(n - excess)),
    induction_on=n,
)
def rounding_down(proof: Script) -> None:
    proof.qed(by=[remainder, proof.hypothesis()])


@lemma(given=[j >= 1, n >= 0], then=is_multiple(n - excess + j + 1))
def rounding_up(proof: Script) -> None:
    proof.qed(by=[rounding_down.at(), remainder.at(n - excess + j + 1, j + 1)])


@lemma(given=[j >= 1, is_multiple(n), is_multiple(m), m < n], then=n - m > j, induction_on=n)
def multiples_are_far_apart(proof: Script) -> None:
    lower = proof.hypothesis().at(n=n - (j + 1), m=m - (j + 1))
    proof.qed(by=[remainder.at(n, j + 1), remainder.at(m, j + 1), lower])


@define(Numbers, returns=Numbers, decreasing="heaps")
def halves(heaps: Expr) -> Expr:
    return If(heaps.is_nil, heaps, Numbers.cons(heaps.head // 2, halves(heaps.tail)))


def last_column(heaps: Expr) -> list[Reason]:
    return [column.at(heaps, 0), digit.at(heaps.head, 0)]


@lemma(
    given=are_heaps(heaps),
    then=And(are_heaps(halves(heaps)), 2 * counters(halves(heaps)) <= counters(heaps)),
    induction_on=heaps,
)
def halves_are_smaller_heaps(proof: Script) -> None:
    proof.qed(
        by=[
            halves.at(heaps),
            *(f.at(each) for f in (are_heaps, counters) for each in (heaps, halves(heaps))),
            proof.hypothesis().at(heaps=heaps.tail),
        ]
    )


@lemma(
    given=place >= 0,
    then=column(halves(heaps), place) == column(heaps, place + 1),
    induction_on=heaps,
)
def halving_shifts_the_columns(proof: Script) -> None:
    proof.qed(by=[halves, column, digit, proof.hypothesis()])


@lemma(then=balanced(heaps) == And(is_multiple(column(heaps, 0)), balanced(halves(heaps))))
def balanced_by_halving(proof: Script) -> None:
    every, half = columns_are_multiples, halves(heaps)
    with proof.case("the heaps are balanced", balanced(heaps)):
        suspect = every.witness(half, j + 1)
        proof.step(
            "each column of the halves is one of theirs",
            proof.goal,
            by=[
                every.at(half, j + 1),
                every.at(heaps, j + 1, using=0),
                every.at(heaps, j + 1, using=suspect + 1),
                halving_shifts_the_columns.at(place=suspect),
            ],
        )
    with proof.case("they are not", Not(balanced(heaps))):
        fault = every.witness(heaps, j + 1)
        proof.step(
            "the faulty column is the last, or one of the halves'",
            proof.goal,
            by=[every, every.at(half, j + 1, using=fault - 1), halving_shifts_the_columns],
        )


@lemma(
    given=[are_heaps(heaps), counters(heaps) == 0],
    then=column(heaps, place) == 0,
    induction_on=heaps,
)
def empty_columns(proof: Script) -> None:
    proof.qed(
        by=[
            are_heaps,
            counters,
            column,
            counters_are_natural,
            digits_of_zero.at(),
            proof.hypothesis(),
        ]
    )


@lemma(given=[j >= 1, are_heaps(heaps), counters(heaps) == 0], then=balanced(heaps))
def empty_heaps_are_balanced(proof: Script) -> None:
    proof.qed(by=[columns_are_multiples, empty_columns, remainder.at(0, j + 1)])
