"""A predicate on unknown heaps covers every heap of 64 bits, or says why it cannot."""

import operator
from functools import cache
from random import Random

import pytest
import z3

from gamecheck import HeapPositions, Integers, Lists, claim, suppose
from gamecheck.checking.runner import run_check
from gamecheck.checking.settings import Effort, Settings
from gamecheck.checking.symbolic.integers import Path, UnknownInt
from gamecheck.games import ImpartialGame, nim, nim_sum, subtraction

NIM = ImpartialGame(nim)
TWO = HeapPositions(min_heaps=2, max_heaps=2)
OPERATIONS = [
    *(operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod),
    *(operator.and_, operator.or_, operator.xor),
    lambda a, b: a >> abs(b) % 9,
    lambda a, b: (a << 3) - ~b,
    lambda a, b: a.bit_length() + b.bit_count(),
    lambda a, b: (-a) ** 2 // 8 + b % 4,
    lambda a, b: 5 - a // -3 + 7 % (abs(b) + 1),
]


def finding(over, predicate):
    (found,) = (c for c in claim(over=over)(predicate).checks if c.method == "symbolic")
    return run_check(found, Settings(Effort.QUICK)).finding


@pytest.mark.parametrize("operation", OPERATIONS)
def test_each_formula_has_pythons_value(operation):
    random, context = Random(0), z3.Context()
    for _ in range(40):
        values = [
            random.choice([-1, 1]) * random.choice([1, 255, random.randint(1, 255)]) for _ in "ab"
        ]
        path = Path(context, 8, values)
        result = operation(path.unknown(None, None), path.unknown(None, None))
        given = [
            (u, z3.BitVecVal(v, 9, context)) for u, v in zip(path.unknowns, values, strict=True)
        ]
        assert type(result) is UnknownInt
        assert z3.simplify(z3.substitute(result.term, given)).as_signed_long() == operation(*values)
        assert result.value == operation(*values)


def test_a_true_claim_is_bounded_at_64_bits_and_never_proved():
    found = finding(TWO, lambda h: (h[0] ^ h[1]) + 2 * (h[0] & h[1]) == sum(h))
    assert (found.result, found.scope) == (
        "bounded",
        "all positions of 2 heaps, with numbers below 2^64",
    )


def test_the_smallest_of_a_rare_failure_is_found():
    def never_lost(heaps):
        return sum(heaps) != 1000 or 0 in heaps or nim_sum(*heaps) != 0

    found = finding(HeapPositions(min_heaps=3, max_heaps=3), never_lost).counterexample
    assert (found.size, found.minimal, never_lost(found.case)) == (1000, True, False)
    found = finding(Integers(), lambda n: (n * 31) & 0xFFFFFF != 0xABCDEF).counterexample
    assert found.minimal
    assert abs(found.case) <= 2**23


def test_the_solver_answers_by_its_theorems():
    def even(heaps):
        suppose(NIM.outcome(heaps) == "P")
        return sum(heaps) % 2 == 0

    assert finding(HeapPositions(), even).scope.endswith("2^64, by the fast path for nim")
    game = ImpartialGame(subtraction([1, 2, 3]))
    assert (
        finding(TWO, lambda h: (game.outcome(h) == "P") == (h[0] % 4 == h[1] % 4)).result
        == "bounded"
    )
    assert finding(Lists(Integers(min=0)), lambda xs: nim_sum(*xs) <= sum(xs)).result == "bounded"


@pytest.mark.parametrize(
    "predicate",
    [
        lambda h: len(str(h[0])) > 0,
        lambda h: h[0] / 3 >= 0,
        lambda h: h[0] not in {-1, -2},
        lambda h: len([0] * h[0]) >= 0,
        lambda h: all(k >= 0 for k in range(h[0])),
        lambda h: 2 ** h[0] > 0,
    ],
)
def test_what_has_no_formula_earns_nothing(predicate):
    found = finding(TWO, predicate)
    assert found.declined
    assert "exact value (test_unknown_integers.py, line" in found.detail


def test_a_few_exact_values_are_each_tried():
    found = finding(TWO, lambda h: "abcd"[h[0] % 4] != "d" or h[0] & 3 == 3)
    assert (found.result, found.cases) == ("bounded", 4)


def test_a_memo_table_carries_no_unknown_to_another_run():
    table = {}

    @cache
    def double(n):
        return table.setdefault(n, 2 * n)

    found = finding(TWO, lambda h: double(h[0] % 3) + double(h[1] % 3) != 8).counterexample
    assert found.case == (2, 2)
    assert {type(value) for value in table.values()} == {int}
