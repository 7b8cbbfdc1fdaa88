"""Octal games, Wythoff's game and sums, and the claims about them."""

import pytest
from gamecheck.theorems.grundy import claims as grundy
from gamecheck.theorems.periodicity import claims as periodicity
from gamecheck.theorems.wythoff.claims import golden_floor
from support import PUBLISHED, findings, record_of

from gamecheck.checking.domains.rules import GraphPairs, OctalCodes, SubtractionSets
from gamecheck.checking.evidence import Status
from gamecheck.checking.settings import Effort, Settings
from gamecheck.errors import InputError
from gamecheck.games import ImpartialGame, game_sum, impartial, nim, octal, subtraction, wythoff
from gamecheck.games.heaps import octal_digits

SHORT_OCTALS = [game for game in PUBLISHED["octal"] if game["preperiod"] + game["period"] < 100]


@pytest.mark.parametrize(
    ("code", "heaps", "options"),
    [
        ("0.77", (4,), [(3,), (1, 2), (2,), (1, 1)]),
        ("0.1", (1, 2), [(0, 2)]),
        ("0.2", (1, 2), [(1, 1)]),
        ("4", (5, 1), [(1, 4, 1), (2, 3, 1)]),
        ("4.3", (0,), []),
    ],
)
def test_octal_moves(code, heaps, options):
    assert list(octal(code)(heaps)) == options


def test_octal_codes_are_read_as_people_write_them():
    assert {octal_digits(code) for code in (".77", "0.77", " 0.7700 ")} == {(0, 7, 7)}
    assert {octal_digits(code) for code in ("4", "4.", "4.0")} == {(4,)}


@pytest.mark.parametrize("code", ["", ".", "0.8", "77", "0.7.7", "-0.7", "0.00", "3.1", "0.٧"])
def test_a_bad_octal_code_gets_an_example(code):
    with pytest.raises(InputError, match=r"such as 0\.77"):
        octal(code)


def test_wythoff_needs_two_heaps():
    with pytest.raises(InputError, match="two heaps"):
        list(wythoff((1, 2, 3)))


def test_a_move_in_a_sum_is_a_move_in_one_game():
    options = game_sum(nim, subtraction([2]))(((1,), (3,)))
    assert list(options) == [((0,), (3,)), ((1,), (1,))]


def test_wythoff_pairs_are_the_published_ones():
    pairs = [(0, 0), *map(tuple, PUBLISHED["wythoff"]["pairs"])]
    assert [(golden_floor(n), golden_floor(n) + n) for n in range(len(pairs))] == pairs
    game, (most_low, most_high) = ImpartialGame(wythoff), pairs[-1]
    positions = ((a, b) for a in range(most_low + 1) for b in range(a, most_high + 1))
    assert [heaps for heaps in positions if game.outcome(heaps) == "P"] == pairs


def test_the_golden_floor_is_exact_beyond_floating_point():
    """The ratios of Fibonacci numbers fall just below and just above φ in turn."""
    smaller, larger = 1, 1
    for step in range(500):
        assert golden_floor(smaller) == larger - step % 2
        smaller, larger = larger, smaller + larger


def least_passing(tests):
    return min((test.period, test.start) for test in tests)


@pytest.mark.parametrize("game", SHORT_OCTALS, ids=lambda game: game["code"])
def test_the_guy_smith_test_finds_the_published_periods(game):
    k = len(octal_digits(game["code"])) - 1
    values = periodicity.octal_values(game["code"], 2 * (game["preperiod"] + game["period"]) + k)
    tests = periodicity.passed_tests(values, 1, lambda start, p: 2 * start + p + k)
    assert least_passing(tests) == (game["period"], game["preperiod"])


@pytest.mark.parametrize("game", PUBLISHED["subtraction"], ids=lambda game: str(game["set"]))
def test_the_subtraction_test_finds_the_published_periods(game):
    values = periodicity.subtraction_values(game["set"])
    tests = periodicity.passed_tests(values, 0, lambda start, _: start + max(game["set"]))
    assert least_passing(tests) == (game["period"], game["preperiod"])


def test_guy_smith_from_zero_fails_alike_at_every_effort():
    found = [
        record_of(periodicity.guy_smith_from_zero, Settings(effort)).counterexample
        for effort in Effort
    ]
    assert found[0] == found[1] == found[2]
    assert (found[0].case, found[0].minimal) == ("0.4", True)
    assert "A heap of 3 can leave [1, 1]" in found[0].reason


@pytest.mark.parametrize("code", ["0.04", "0.004"])
def test_longer_codes_also_pass_from_zero_and_then_break(code):
    assert "With p = 1" in periodicity.guy_smith(code, starts=range(1)).reason


@pytest.mark.parametrize(
    "claim",
    [grundy.p_iff_zero, grundy.sum_of_games, grundy.misere_p_iff_zero, periodicity.consecutive],
    ids=lambda claim: claim.id,
)
def test_a_wrong_mex_is_caught(claim, monkeypatch):
    monkeypatch.setattr(impartial, "mex", lambda values: 0 if 0 not in values else 1)
    assert findings(record_of(claim))["enumeration"].result is Status.REFUTED


@pytest.mark.parametrize(
    ("domain", "counts"),
    [
        (OctalCodes(largest_heap=9), [1, 14, 112, 896]),
        (OctalCodes(largest_heap=9, always_taking=True), [0, 7, 56]),
        (SubtractionSets(largest_heap=9), [0, 1, 2, 4, 8]),
        (SubtractionSets(largest_heap=9, consecutive=True), [0, 1, 1, 1]),
        (GraphPairs(), [0, 0, 1, 4, 20, 160, 320, 1024, 4096, 0]),
    ],
)
def test_domains_list_each_case_once_at_its_size(domain, counts):
    for size, count in enumerate(counts):
        cases = list(domain.cases(size))
        assert len(cases) == len(set(map(repr, cases))) == count
        assert all(domain.size(case) == size for case in cases)
