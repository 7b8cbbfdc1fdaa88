"""Automata accept what Python says, and the kernel takes no table on trust."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from gamecheck.theorems.wythoff import zeckendorf

from gamecheck.impartial.formulas.parsing import parse_formula
from gamecheck.impartial.formulas.translation import translate
from gamecheck.logic import And, Bool, Exists, Int, Or, StepFailed, define, run
from gamecheck.proving.automata import deciding, projection, regions, tables
from gamecheck.proving.automata.deciding import Decider
from gamecheck.proving.automata.learning import learned
from gamecheck.proving.automata.numerations import IN_BINARY, IN_ZECKENDORF
from gamecheck.proving.automata.tables import BINARY, ZECKENDORF, BeyondAutomata
from gamecheck.proving.clock import Clock

NUMERATIONS = pytest.mark.parametrize(
    "numeration", [IN_BINARY, IN_ZECKENDORF], ids=["binary", "zeckendorf"]
)
SUMS = ["{} + {}", "{} - {}", "2 * {}", "{} % 3", "{} // 2", "{} // -3", "min({}, {})", "-{}"]
BITS = ["{} ^ {}", "{} & {}", "{} | {}", "~{}"]
TESTS = ["{} < {}", "{} == {}", "{} <= {} or {} == 3", "not {} in (1, 4) and {} != 2"]
a, b, k = Int.variables("a b k")


def random_formula(random, shapes):
    def number(depth):
        if not depth or random.random() < 0.25:
            return random.choice(["a", "b", "a", "b", "1", "5"])
        return f"({random.choice(shapes).format(number(depth - 1), number(depth - 1))})"

    return random.choice(TESTS).format(number(2), number(1), number(1))


def accepts(found, **values):
    return found.automaton.accepts([values[track.name] for track in found.tracks])


@NUMERATIONS
def test_the_automaton_of_a_formula_agrees_with_python(numeration):
    random, decider = Random(0), Decider(numeration, Clock(600))
    for n in range(40):
        text = random_formula(random, SUMS + BITS * (numeration is IN_BINARY))
        found = decider.decide(translate(parse_formula(text, 2)).holds.term)
        for x, y in [
            *product(range(7), repeat=2),
            *([random.randrange(10**9)] * 2 for _ in range(3)),
        ]:
            assert accepts(found, a=x, b=y) == bool(eval(text, {"a": x, "b": y})), (text, x, y)
        assert n % 10 or found.lemma().proof


@define(Int, Int, returns=Bool)
def has_a_far_number_between(a, b):
    return Exists(k, And(k >= 0, k > a + 9, k < b + 12))


@NUMERATIONS
def test_what_is_said_to_exist_may_be_longer_than_all_else(numeration):
    found = Decider(numeration, Clock(600)).decide(has_a_far_number_between(a, b).term)
    for x, y in product(range(30), range(9)):
        assert accepts(found, a=x, b=y) == bool(range(x + 10, y + 12))
    assert found.lemma().proof


@pytest.mark.parametrize("maker", [deciding, projection, regions])
def test_the_kernel_refuses_a_wrong_table(maker, monkeypatch):
    def spoilt(*arguments):
        automaton, classes = tables.smallest_automaton(*arguments)
        return replace(automaton, accepting=automaton.accepting ^ {0}), classes

    monkeypatch.setattr(maker, "smallest_automaton", spoilt)
    found = Decider(IN_BINARY, Clock(600)).decide(Or(a % 3 == 1, a < b).term)
    with pytest.raises(StepFailed):
        _ = found.lemma().proof


@NUMERATIONS
def test_the_least_numbers_and_all_completions(numeration):
    formula = And(2 * a + b > 40, a % 5 == 3, b < a)
    found = Decider(numeration, Clock(600)).decide(formula.term)
    every = [at for at in product(range(60), repeat=2) if run(formula, a=at[0], b=at[1])]
    assert found.automaton.least([1, 1], [0, 1], Clock(600)) == min(
        every, key=lambda at: (sum(at), at)
    )
    assert sorted(found.automaton.completions({0: 18})) == [at for at in every if at[0] == 18]


def test_zeckendorfs_digits_in_the_logic_are_the_greedy_ones():
    for n in range(60):
        word, rest = ZECKENDORF.word([n], 9), run(zeckendorf.without_last_digit(n))
        assert (run(zeckendorf.ends_in_one(n)), ZECKENDORF.word([rest], 8)) == (word[-1], word[:-1])


def test_a_learned_automaton_fits_the_small_cases_and_needs_enough_of_them():
    def labels(holds):
        return {(n,): holds(n) for n in range(256)}

    parity = learned(BINARY, 1, labels(lambda n: n.bit_count() % 2), 256, Clock(600))
    assert (parity.next, parity.accepting) == (((0, 1), (1, 0)), {1})
    noise = labels(lambda n: Random(n).random() < 0.5)
    memorised = learned(BINARY, 1, noise, 256, Clock(600))
    assert all(memorised.accepts(at) == label for at, label in noise.items())
    assert learned(BINARY, 1, {(0,): False, (1,): True}, 2, Clock(600)) is None


@pytest.mark.parametrize(
    ("formula", "cause"), [(a * b == 6, "product"), (10**9 * a == 3 * b + 1, "too large factors")]
)
def test_what_no_small_automaton_accepts_is_refused(formula, cause):
    with pytest.raises(BeyondAutomata, match=cause):
        Decider(IN_BINARY, Clock(600)).decide(formula.term)
