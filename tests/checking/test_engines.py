"""No engine reports more than it showed."""

import time
from dataclasses import replace

import pytest
import sympy
import z3
from support import QUICK, findings, record_of

from gamecheck.checking.answers import Fails, suppose
from gamecheck.checking.deadline import OutOfTime, deadline
from gamecheck.checking.declare import claim, in_algebra, in_logic
from gamecheck.checking.domains import NATURALS, Games, HeapPositions, Several, WinDrawLossGames
from gamecheck.checking.evidence import Evidence, ExitStatus, Finding, Record, Status
from gamecheck.checking.models import Labellings, Shapes, WordHeaps, Words, digit_sum
from gamecheck.checking.models.algebra import ClosedForm, Identity, NonNegative
from gamecheck.games import (
    WHITE,
    WIN,
    can_force,
    induction_outcomes,
    is_subgame_perfect,
    nim_sum,
    pure_profiles,
)


def about_numbers(predicate, **options):
    return claim("test", over=Several({"n": NATURALS}, up_to=16), **options)(predicate)


def test_a_sample_is_no_bound_and_a_bound_is_no_proof():
    record = record_of(about_numbers(lambda n: {"unread": abs(n)}.pop("unread") >= 0))
    assert {method: f.result for method, f in findings(record).items()} == {
        "enumeration": "bounded",
        "hypothesis": "sampled",
        "search": "sampled",
        "symbolic": "bounded",
        "proof": "unknown",
    }
    assert (record.status, findings(record)["enumeration"].cases) == ("bounded", 17)


def test_repeated_samples_count_once():
    stated = claim("test", over=HeapPositions(max_heaps=1, max_size=2))(lambda heaps: True)
    assert findings(record_of(stated))["hypothesis"].cases == 4


def test_the_seed_decides_the_sample_even_under_ci(monkeypatch):
    def sample(seed):
        seen = []
        record_of(about_numbers(lambda n: not seen.append(n)), replace(QUICK, seed=seed))
        return seen

    monkeypatch.setenv("CI", "true")
    assert sample(1) == sample(1) != sample(2)


def test_only_enumeration_calls_a_counterexample_smallest():
    record = record_of(about_numbers(lambda n: n < 5 or Fails(f"{n} is large")))
    found = record.counterexample
    assert (found.case, found.minimal, found.reason) == ({"n": 5}, True, "5 is large")
    assert record.exit_status is ExitStatus.FAILED
    assert not record_of(about_numbers(lambda n: n < 2**64)).counterexample.minimal


def test_a_false_claim_that_survives_fails_the_run():
    assert record_of(about_numbers(lambda n: True, expected="fails")).exit_status == 1
    assert record_of(about_numbers(lambda n: False, expected="fails")).exit_status == 0


def test_hypotheses_that_nothing_meets_show_nothing():
    record = record_of(about_numbers(lambda n: suppose(n < 0)))
    assert (record.status, record.exit_status) == ("unknown", 3)
    assert findings(record)["enumeration"].detail == "none of 17 cases met the hypotheses"


def test_a_time_out_is_no_pass():
    def endless(n):
        while n == 3 or n > 100:
            time.sleep(0.01)
        return True

    record = record_of(about_numbers(endless), replace(QUICK, time_limit=0.2))
    assert (record.status, record.exit_status) == ("unknown", 3)


def test_code_that_fails_because_it_was_cut_off_is_only_out_of_time():
    def fail_while_clearing_up():
        try:
            while True:
                pass
        finally:
            [].pop()

    with pytest.raises(OutOfTime), deadline(0.01):
        fail_while_clearing_up()
    with pytest.raises(IndexError), deadline(600):
        [].pop()


@pytest.mark.parametrize(
    ("predicate", "cause"),
    [(lambda n: 1 / n > 0, "ZeroDivisionError"), (lambda n: None, "returned None")],
)
def test_a_broken_predicate_is_an_error_and_no_counterexample(predicate, cause):
    record = record_of(about_numbers(predicate, expected="fails"))
    assert (record.status, record.exit_status, record.counterexample) == ("error", 1, None)
    assert cause in findings(record)["enumeration"].detail


def test_a_failure_that_does_not_repeat_is_an_error():
    answers = iter([False])
    assert record_of(about_numbers(lambda n: next(answers, True))).status == "error"


def evidence(result, subject="model", lemma=False):
    return Evidence("test", subject, Finding(result, "scope"), 0, lemma=lemma)


@pytest.mark.parametrize(
    ("pieces", "status", "exit_status"),
    [
        ([], "unknown", 3),
        ([evidence(Status.PROVED, lemma=True), evidence(Status.SAMPLED)], "sampled", 0),
        ([evidence(Status.BOUNDED), evidence(Status.UNKNOWN)], "bounded", 3),
        ([evidence(Status.PROVED), evidence(Status.ERROR)], "error", 1),
        ([evidence(Status.PROVED), evidence(Status.REFUTED)], "error", 1),
        ([evidence(Status.PROVED), evidence(Status.REFUTED, "solver")], "refuted", 1),
    ],
)
def test_the_status_follows_from_the_evidence(pieces, status, exit_status):
    record = Record("test", "", "holds", tuple(pieces))
    assert (record.status, record.exit_status) == (status, exit_status)


def z3_finding(domain, predicate, model, statement, settings=QUICK):
    stated = claim("test", over=domain)(predicate)
    stated.checks.clear()
    in_logic(stated, model)(statement)
    return findings(record_of(stated, settings))["z3"]


def test_z3_finds_the_one_bad_word_and_replays_it():
    finding = z3_finding(
        Several({"n": NATURALS}), lambda n: n != 2**63 + 5, Words("n"), lambda n: n != 2**63 + 5
    )
    assert finding.counterexample.case == {"n": 2**63 + 5}


def test_z3_makes_a_counterexample_small_enough_to_replay():
    finding = z3_finding(
        HeapPositions(),
        lambda heaps: nim_sum(*heaps) == sum(heaps),
        WordHeaps(up_to=3),
        lambda heaps: digit_sum(*heaps) == sum(heaps),
    )
    assert finding.counterexample.case == (1, 1)


def test_z3_decodes_owners_chance_and_payoffs_into_a_game():
    def statement(game):
        profile = game.profile("profile")
        value = game.payoff(profile, 0)
        at_some_leaf = z3.Or([value == payoff for payoff in game.payoffs[0].values()])
        return z3.Implies(game.is_backward_induction(profile), at_some_leaf)

    def predicate(game):
        return all(u[0] in [v[0] for v in game.leaves.values()] for u in induction_outcomes(game))

    assert z3_finding(Games(), predicate, Shapes(up_to=4), statement).result == "bounded"
    found = z3_finding(Games(), predicate, Shapes(up_to=4, chance=True), statement).counterexample
    assert (found.size, found.minimal, found.case.has_chance) == (2, True, True)


def test_z3_sees_a_profitable_deviation():
    finding = z3_finding(
        Games(),
        lambda game: all(is_subgame_perfect(game, profile) for profile in pure_profiles(game)),
        Shapes(up_to=3),
        lambda game: game.is_subgame_perfect(game.profile("any")),
    )
    assert finding.counterexample.size == 2


def test_z3_decodes_results_into_a_contest():
    finding = z3_finding(
        WinDrawLossGames(),
        lambda game: len(game.leaves) < 3 or not can_force(game, WHITE, WIN[WHITE]),
        Labellings(up_to=3),
        lambda game: z3.Or(len(game.leaves) < 3, z3.Not(game.can_force(WHITE, WIN[WHITE]))),
    )
    assert finding.counterexample.size == 3


def test_a_z3_model_that_the_solver_does_not_confirm_is_an_error():
    finding = z3_finding(Several({"n": NATURALS}), lambda n: True, Words("n"), lambda n: n != 7)
    assert (finding.result, finding.counterexample) == ("error", None)


def test_contradictory_hypotheses_in_z3_show_nothing():
    finding = z3_finding(
        Several({"n": NATURALS}), lambda n: True, Words("n"), lambda n: z3.Implies(n < 0, n == 7)
    )
    assert finding.result == "unknown"


def test_z3s_unknown_is_no_pass():
    def hard(a, b):
        wide_a, wide_b = z3.ZeroExt(64, a), z3.ZeroExt(64, b)
        return wide_a * wide_b != (2**61 - 1) * (2**64 - 59)

    settings = replace(QUICK, time_limit=0.2)
    finding = z3_finding(
        Several({"a": NATURALS, "b": NATURALS}), bool, Words("a", "b"), hard, settings
    )
    assert finding.result == "unknown"


k, x = sympy.Symbol("k", integer=True, nonnegative=True), sympy.Symbol("x", real=True)


@pytest.mark.parametrize(
    ("facts", "result"),
    [
        ([ClosedForm(2**k - 1, k, 0, lambda y: 2 * y + 1)], "proved"),
        ([ClosedForm(2**k, k, 0, lambda y: 2 * y)], "unknown"),
        ([ClosedForm(k, k, 0, lambda y: 2 * y + 1)], "unknown"),
        ([Identity((x + 1) ** 2, x**2 + 2 * x + 1), NonNegative(x**2)], "bounded"),
        ([Identity((x + 1) ** 2, x**2 + 1)], "unknown"),
        ([NonNegative(x)], "unknown"),
        ([], "unknown"),
    ],
)
def test_sympy_passes_only_what_it_establishes(facts, result):
    stated = about_numbers(lambda n: True)
    in_algebra(stated, "scope")(lambda: facts)
    assert findings(record_of(stated))["sympy"].result == result
