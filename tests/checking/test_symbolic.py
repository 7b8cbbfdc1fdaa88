"""Ordinary Python on unknown payoffs: it finds what sampling misses, and knows when it cannot."""

import builtins
import copy
import math
from fractions import Fraction

import pytest
from support import QUICK

from gamecheck import Games, Profiles, claim, suppose
from gamecheck.checking.runner import run_check
from gamecheck.games import Leaf, induction_outcomes, is_nash, is_subgame_perfect

ONE_PLAYER = Games(players=1)


def symbolic(predicate, over=ONE_PLAYER):
    (check,) = (c for c in claim(over=over)(predicate).checks if c.method == "symbolic")
    return run_check(check, QUICK).finding


def payoffs(game):
    return [leaf[0] for leaf in game.leaves.values()]


@pytest.mark.parametrize(
    ("rare", "found"),
    [
        (lambda u: u[0] == 123456789, [123456789]),
        (lambda u: 7 * u[0] == 1, [Fraction(1, 7)]),
        (lambda u: abs(u[0] - 0.5) == 0 or not copy.deepcopy(u[0]) + 10**20, None),
        (lambda u: len(u) == 2 and u[0] + u[1] == 1000 and (u[0] - u[1]) / 2 == 1, [501, 499]),
        (lambda u: Fraction(1, 3) < u[0] < Fraction(1000001, 3000000), None),
    ],
)
def test_it_finds_the_one_payoff_that_fails(rare, found):
    counterexample = symbolic(lambda game: not rare(payoffs(game))).counterexample
    assert rare(payoffs(counterexample.case))
    assert found in (None, payoffs(counterexample.case))


def test_it_takes_each_path_once():
    def best_is_an_outcome(game):
        return len(game.nodes) != 3 or max(payoffs(game)) >= min(payoffs(game)) > -math.inf

    finding = symbolic(best_is_an_outcome, Games(players=1, symbolic_up_to=2))
    assert (finding.result, finding.cases) == ("bounded", 1 + 3)
    assert "all real payoffs" in finding.scope


def test_the_domains_options_bind_the_unknowns():
    def one_outcome(game):
        return len(induction_outcomes(game)) == 1

    assert symbolic(one_outcome, Games()).counterexample.size == 2
    assert symbolic(one_outcome, Games(ties=False)).result == "bounded"
    assert symbolic(one_outcome, Games(zero_sum=True, chance=True)).result == "bounded"
    assert "symbolic" not in claim(over=Games(payoffs=[0, 1]))(one_outcome).methods


def test_profiles_run_symbolically_too():
    def nash_is_perfect(game, profile):
        suppose(is_nash(game, profile))
        return is_subgame_perfect(game, profile)

    found = symbolic(nash_is_perfect, Profiles()).counterexample
    assert (found.size, found.minimal) == (3, True)


def swallowing(u):
    try:
        return float(u) != 98765.25
    except BaseException:
        return True


@pytest.mark.parametrize(
    ("holds", "cause"),
    [
        (lambda u: float(u) != 98765.25, "calls float"),
        (swallowing, "calls float"),
        (lambda u: str(u) != "98765", "text"),
        (lambda u: u not in {98765}, "set"),
        (lambda u: u * u != 98765**2, "multiplies"),
        (lambda u: u + 0.25 != 98765.25, "with a float"),
        (lambda u: u % 98765 != 98764, "does more"),
        (lambda u: int(u) != 98765, "does more"),
        (lambda u: Fraction(u) != 98765, "does more"),
        (lambda u: builtins.type(u) is Fraction, "differently"),
    ],
)
def test_code_that_loses_the_formula_earns_nothing(holds, cause):
    finding = symbolic(lambda game: holds(payoffs(game)[0]))
    assert (finding.result, finding.declined) == ("unknown", True)
    assert cause in finding.detail


def test_the_solvers_sets_are_not_trusted_with_a_mix_of_unknowns_and_numbers():
    def predicate(game):
        mixed = type(game)(game.players, (*game.nodes[:-1], Leaf((Fraction(5),))))
        return len(induction_outcomes(mixed)) == 1

    assert symbolic(predicate).declined


def test_a_counterexample_after_a_loss_is_not_called_minimal():
    found = symbolic(lambda game: str(payoffs(game)[0]) == "" or len(game.nodes) < 3).counterexample
    assert (found.size, found.minimal) == (2, False)
