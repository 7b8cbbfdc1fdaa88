import json
from array import array
from dataclasses import dataclass
from itertools import combinations, product

import pytest
from support import PUBLISHED, gamecheck

from gamecheck._runtime.extras import is_installed
from gamecheck.checking.claims import Check, Claim
from gamecheck.checking.evidence import Finding, Status
from gamecheck.errors import InputError
from gamecheck.games.impartial import ImpartialGame, mex
from gamecheck.impartial import citations, period_report, periods
from gamecheck.impartial.games import parse_rules
from gamecheck.impartial.period_report import period_data, period_text, report_period
from gamecheck.impartial.periods import outcome_pattern

SMALL_SETS = [amounts for size in (1, 2, 3) for amounts in combinations(range(1, 9), size)]
SHORT_CODES = [f"{u}.{a}{b}" for u, a, b in product((0, 4), range(8), range(8)) if u + a + b]


def subtraction(amounts):
    return parse_rules(f"subtraction:{list(amounts)}")


def first_values(rules, count):
    source = rules.heap_values()._source
    while len(source.values) < count:
        source.advance(count)
    return source.values


LONGEST_PREPERIOD = 500_000 if is_installed("fast") else 10_000


@pytest.mark.parametrize(
    "entry",
    [e for e in PUBLISHED["octal"] if e["preperiod"] <= LONGEST_PREPERIOD],
    ids=lambda e: e["code"],
)
def test_published_octal_periods(entry):
    found = parse_rules(f"octal:{entry['code']}").heap_values().find_period()
    assert (found.preperiod, found.period) == (entry["preperiod"], entry["period"])


@pytest.mark.parametrize("entry", PUBLISHED["subtraction"], ids=lambda e: str(e["set"]))
def test_published_subtraction_periods(entry):
    heaps = subtraction(entry["set"]).heap_values()
    found = heaps.find_period()
    outcomes = outcome_pattern(heaps.values, found.preperiod, found.period)
    assert (found.preperiod, found.period) == (entry["preperiod"], entry["period"])
    assert outcomes.preperiod == entry["outcome_preperiod"]
    assert outcomes.period == entry["outcome_period"]


def test_published_longest_periods_by_largest_move():
    terms = PUBLISHED["longest_subtraction_period_by_largest_move"]["terms"]
    for largest, longest in enumerate(terms[:11], start=1):
        others = (c for size in range(largest) for c in combinations(range(1, largest), size))
        periods = (subtraction([*c, largest]).heap_values().find_period().period for c in others)
        assert max(periods) == longest


def test_the_values_are_the_plain_solvers():
    for rules in [*map(parse_rules, SHORT_CODES), *map(subtraction, SMALL_SETS)]:
        solver = ImpartialGame(rules.options)
        count = 8 if rules.word == "octal" else 40
        plain = [solver.grundy((n,)) for n in range(count)]
        assert list(first_values(rules, count)) == plain, rules


def test_values_over_one_byte_are_the_mex_of_their_options():
    rules = parse_rules("4." + "7" * 60 + "3" * 40)
    values = first_values(rules, 700)
    assert max(values[:690]) > 255
    for heap in range(690, 700):
        parts = ([*option, 0] for option in rules.options((heap,)))
        assert values[heap] == mex(values[a] ^ values[b] for a, b, *_ in parts)


def test_wide_values_match_only_as_wholes():
    assert periods._least_shift(array("I", [257, 65792, 0, 257]), 1) == 3
    assert periods._least_shift(array("I", [257, 65792, 0]), 1) is None


def test_the_default_limit_on_work_ends_a_search_and_a_given_limit_lifts_it(monkeypatch):
    monkeypatch.setattr(periods, "_PLAIN_STEPS", 10_000)
    rules, reports = parse_rules("0.6"), []
    stopped = report_period(rules, progress=lambda done, total, *_: reports.append((done, total)))
    assert (stopped.status, stopped.exit_status) == ("unknown", 3)
    assert reports
    assert all(done < total for done, total in reports)
    assert period_data(stopped)["max_heap"] < 1000
    assert period_data(report_period(rules, 1000))["max_heap"] == 1000


def test_a_long_list_of_values_is_cut_and_says_so(monkeypatch):
    report = report_period(parse_rules("{1,3,4}"))
    whole = period_data(report)
    monkeypatch.setattr(period_report, "_MOST_VALUES_IN_DATA", 6)
    cut = period_data(report)
    assert (whole["values"], whole["values_complete"]) == ([0, 1, 0, 1, 2, 3, 2], True)
    assert (cut["values"], cut["values_complete"]) == ([0, 1, 0, 1, 2, 3], False)


def test_a_period_is_least_and_is_found_exactly_when_its_window_is_complete():
    for rules in [*map(parse_rules, SHORT_CODES), *map(subtraction, SMALL_SETS)]:
        values = first_values(rules, 700)
        if not (found := rules.find_period(values[:350])):
            continue
        start, period = found.preperiod, found.period
        assert values[start:-period] == values[start + period :]
        assert start == 0 or values[start - 1] != values[start - 1 + period]
        assert all(values[start:-p] != values[start + p :] for p in range(1, period))
        if rules.word == "octal":
            first = max(start, 1)
            assert found.window == range(first, 2 * first + period + len(rules.digits) - 1)
        else:
            assert found.window == range(start, start + max(rules.amounts))
        needed = found.window.stop + period
        assert rules.find_period(values[:needed]) == found
        assert all(rules.find_period(values[:fewer]) is None for fewer in range(needed))


@pytest.mark.parametrize("code", ["0.4", "0.04", "0.004"])
def test_the_opening_zeros_are_not_taken_for_a_period(code):
    assert all(parse_rules(code).heap_values(n).find_period() is None for n in range(1, 30))


def test_the_formula_gives_the_plain_solvers_p_positions():
    for amounts in [*SMALL_SETS, (4, 9, 12), (6, 13, 15), (20,)]:
        heaps = subtraction(amounts).heap_values()
        found = heaps.find_period()
        is_p = eval(
            "lambda n: " + outcome_pattern(heaps.values, found.preperiod, found.period).formula
        )
        solver = ImpartialGame(subtraction(amounts).options)
        assert all(is_p(n) == (solver.outcome((n,)) == "P") for n in range(200)), amounts


@dataclass
class Fixed(Check):
    method: str
    result: Status
    lemma: bool = False

    def run(self, settings):
        return Finding(self.result, self.plan(settings))

    def plan(self, settings):
        return "a test"


@pytest.mark.parametrize(
    ("checks", "cited", "status", "exit_status", "words"),
    [
        ([Fixed("proof", "proved")], "proved", "proved", 0, "which is proved here"),
        ([Fixed("enumeration", "bounded")], "bounded", "proved", 0, "only bounded"),
        (
            [Fixed("proof", "proved", lemma=True), Fixed("enumeration", "bounded")],
            *("bounded", "proved", 0, "only bounded"),
        ),
        ([Fixed("proof", "unknown")], "unknown", "unknown", 3, "nothing follows"),
        ([Fixed("enumeration", "refuted")], "refuted", "error", 1, "nothing follows"),
    ],
)
def test_the_status_follows_the_theorems_checks(
    monkeypatch, checks, cited, status, exit_status, words
):
    checks = [Fixed(check.method, Status(check.result), check.lemma) for check in checks]
    theorem = Claim("octal.periodicity", "Guy–Smith.", __name__, None, checks=checks)
    monkeypatch.setattr(citations, "claims_in", lambda topic: [theorem])
    report = report_period(parse_rules(".77"))
    assert period_data(report)["cites"] == [{"id": "octal.periodicity", "status": cited}]
    assert (report.status, report.exit_status) == (status, exit_status)
    assert words in period_text(report)


def test_only_games_on_single_heaps_have_a_period():
    with pytest.raises(InputError, match="subtraction or an octal game"):
        report_period(parse_rules("wythoff"))


def test_the_command_proves_a_period(tmp_path):
    done = gamecheck("period", "{1, 3, 4}", "--json", cwd=tmp_path)
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["status"]) == (0, "proved")
    assert (answer["preperiod"], answer["period"]) == (0, 7)
    assert answer["outcomes"]["formula"] == "n % 7 in (0, 2)"
    assert [cited["id"] for cited in answer["cites"]] == ["subtraction.periodicity"]


def test_the_command_says_how_far_it_looked(tmp_path):
    done = gamecheck("period", "0.6", "--max-heap", 500, "--json", cwd=tmp_path)
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["status"], answer["period"]) == (3, "unknown", None)
    assert answer["max_heap"] == 500
