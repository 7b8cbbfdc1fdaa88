"""Each restatement for Z3, and each predicate on groups, fails if a notion in it is wrong."""

from fractions import Fraction
from functools import reduce
from itertools import product
from operator import add, and_, or_, sub, truediv

import pytest
import z3
from gamecheck.theorems.bouton import claims as bouton
from gamecheck.theorems.groups import claims as groups
from gamecheck.theorems.nimsum import claims as nimsum
from gamecheck.theorems.zermelo import claims as zermelo

from gamecheck.catalogue import catalogue
from gamecheck.checking.models import AnyChomp, AnyGame, AnyGraph, AnyGroup, AnyWinDrawLoss, exists
from gamecheck.checking.predicates import call_with

RESTATED = {
    claim.id: checks
    for claim in catalogue()
    if (checks := [check for check in claim.checks if check.method == "z3"])
    and claim.expected == "holds"
}


def always(truth):
    return lambda *_: z3.BoolVal(truth)


def sum_by(operation):
    return lambda *numbers: reduce(operation, numbers)


def only_that_square(_, position, square):
    return position - {square}


def closed_table(group):
    """No law but that products and named elements are elements."""
    products = [group.times(a, b) for a, b in product(group.elements, repeat=2)]
    for element in [*products, *z3.Ints("a b c f")]:
        yield z3.Or([element == known for known in group.elements])


FAULTS = {
    "bouton.theorem": (2, bouton, "digit_sum", sum_by(add)),
    "bouton.winning-move": (2, bouton, "has_top_bit_of", always(True)),
    "bouton.odd-moves": (1, bouton, "digit_sum", sum_by(or_)),
    "nimsum.is-xor": (0, nimsum, "digit_sum", sum_by(or_)),
    "nimsum.closure": (0, nimsum, "digit_sum", sum_by(add)),
    "nimsum.associative": (0, nimsum, "digit_sum", sum_by(sub)),
    "nimsum.commutative": (0, nimsum, "digit_sum", sum_by(sub)),
    "nimsum.identity": (0, nimsum, "digit_sum", sum_by(and_)),
    "nimsum.inverse": (0, nimsum, "digit_sum", sum_by(add)),
    "nimsum.cancellation": (0, nimsum, "digit_sum", sum_by(or_)),
    "chomp.first-player-wins": (3, AnyChomp, "bite", only_that_square),
    "group.cancellation": (2, AnyGroup, "axioms", closed_table),
    "group.unique-identity": (2, AnyGroup, "axioms", closed_table),
    "group.unique-inverse": (2, AnyGroup, "axioms", closed_table),
    "induction.exists": (2, AnyGame, "is_backward_induction", always(False)),
    "induction.sound": (2, AnyGame, "is_backward_induction", always(True)),
    "induction.complete": (2, AnyGame, "withstands", always(True)),
    "induction.unique-without-ties": (2, AnyGame, "has_no_ties", always(True)),
    "induction.zero-sum-value": (2, AnyGame, "is_zero_sum", always(True)),
    "induction.ordinal": (2, AnyGame, "ranks_leaves_like", always(True)),
    "zermelo.trichotomy": (2, AnyWinDrawLoss, "every_profile", AnyWinDrawLoss.some_profile),
    "zermelo.determinacy": (2, AnyWinDrawLoss, "every_profile", AnyWinDrawLoss.some_profile),
    "zermelo.quantifiers": (1, zermelo, "for_all", exists),
    "pn.partition": (2, AnyGraph, "obeys_the_rules", always(True)),
}


def fails_at(check, size):
    answers = set()
    for instance in map(check.model.instance, check.model.members(size)):
        solver = z3.SimpleSolver()
        solver.add(z3.Not(call_with(check.statement, instance.subject)))
        solver.add(*instance.constraints)
        answers.add(str(solver.check()))
    assert answers
    assert "unknown" not in answers
    return "sat" in answers


@pytest.mark.parametrize("claim_id", RESTATED)
def test_a_restatement_fails_if_its_key_notion_is_wrong(claim_id, monkeypatch):
    size, *fault = FAULTS[claim_id]
    assert not any(fails_at(check, size) for check in RESTATED[claim_id])
    monkeypatch.setattr(*fault)
    assert all(fails_at(check, size) for check in RESTATED[claim_id])


@pytest.mark.parametrize(
    ("claim", "table"),
    [
        (groups.cancellation, ((0, 1), (1, 1))),
        (groups.unique_identity, ((0, 0), (0, 0))),
        (groups.unique_inverse, ((0, 1, 2), (1, 0, 0), (2, 0, 0))),
    ],
    ids=["cancellation", "identity", "inverse"],
)
def test_a_law_of_groups_fails_on_a_table_that_is_no_group(claim, table):
    assert claim(((0, 1), (1, 0)))
    assert not claim(table)


def entry_by_entry(left, right):
    return tuple(tuple(map(Fraction.__mul__, *rows)) for rows in zip(left, right, strict=True))


SHEAR = tuple(tuple(map(Fraction, row)) for row in ((1, 1), (0, 1)))


@pytest.mark.parametrize(
    ("claim", "case", "operation", "wrong"),
    [
        (groups.integers, (1, 2, 3), "add", sub),
        (groups.non_zero_reals, tuple(map(Fraction, (2, 3, 5))), "mul", truediv),
        (groups.matrices, (SHEAR,) * 3, "matrix_product", entry_by_entry),
    ],
    ids=["integers", "reals", "matrices"],
)
def test_an_example_is_no_group_under_another_operation(claim, case, operation, wrong, monkeypatch):
    assert claim(*case)
    monkeypatch.setattr(groups, operation, wrong)
    assert not claim(*case)
