"""Verdicts on conjectures, judged by the plain solver."""

import json
import random
from itertools import product

import pytest
from support import gamecheck
from typer.testing import CliRunner

from gamecheck.checking.evidence import Status
from gamecheck.cli import app
from gamecheck.errors import InputError
from gamecheck.games.impartial import ImpartialGame
from gamecheck.impartial.conjecture import check_conjecture, deciding, obligations, proofs, search
from gamecheck.impartial.conjecture.by_rules import argument_for
from gamecheck.impartial.conjecture.formal import FormalGame
from gamecheck.impartial.conjecture.game import Game
from gamecheck.impartial.conjecture.report import Report, conjecture_data, conjecture_text
from gamecheck.impartial.conjecture.search import SearchResult
from gamecheck.impartial.formulas.parsing import heap_names, parse_formula
from gamecheck.impartial.formulas.translation import translate
from gamecheck.impartial.games import parse_rules
from gamecheck.impartial.period_report import report_period
from gamecheck.logic import TRUE, StepFailed, constant, run
from gamecheck.logic.printing import show
from gamecheck.logic.vocabulary import KERNEL
from gamecheck.proving.clock import Clock

GOLDEN = "min(a, b) == (abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2"
BY_HALVES = "(a ^ b ^ c) & 1 == 0 and a // 2 ^ b // 2 == c // 2"
TRUE_CONJECTURES = [
    ("subtraction:1,3,4", "n % 7 in (0, 2)", False),
    ("subtraction:1,3,4", "n % 7 in (1, 3)", True),
    ("subtraction:2,4,7", "n < 2 or n >= 4 and n % 3 == 0", False),
    ("subtraction:1,2", "a % 3 ^ b % 3 == 0", False),
    ("nim", "a == b", False),
    ("nim", "a == b if max(a, b) > 1 else a + b == 1", True),
    ("nim", "a ^ b ^ c == 0", False),
    ("nim", "a ^ b ^ c == (1 if max(a, b, c) <= 1 else 0)", True),
    ("chomp", "a == b + 1", False),
    ("moore:2", "a == b == c", False),
    ("wythoff", GOLDEN, False),
]
REARRANGED = [
    ("nim", "a ^ b == c", False),
    ("nim", "d ^ a == c ^ b", False),
    ("nim", "not c ^ a ^ b", False),
    ("nim", "min(a, b) ^ max(a, b) == c", False),
    ("nim", "(a | b) - (a & b) == c", False),
    ("nim", "a ^ b == (max(a, b) <= 1)", True),
    ("nim", "a ^ b == c if max(a, b, c) > 1 else (a + b + c) % 2", True),
    ("nim", "b > 0 and a // b == 1 and a % b == 0 or a + b == 0", False),
    ("moore:2", "(a ^ b) | (b ^ c) == 0", False),
    ("subtraction:1..20", "n % 21 == 0", False),
    ("nim", BY_HALVES, False),
    ("nim", "a ^ b ^ c == d ^ e ^ f ^ g", False),
    ("nim", "a ^ b ^ c ^ d ^ e == (1 if max(a, b, c, d, e) <= 1 else 0)", True),
    ("subtraction:1..24", "a % 25 ^ b % 25 == c % 25", False),
]


def positions(rules, heaps, largest):
    for position in sorted(product(range(largest + 1), repeat=heaps), key=sum):
        is_bar = position[0] > 0 and list(position) == sorted(position, reverse=True)
        if sum(position) <= largest and (rules != "chomp" or is_bar):
            yield position


def first_error(rules, text, misere, heaps, largest):
    solver = ImpartialGame(parse_rules(rules).options, misere=misere)
    formula = parse_formula(text, heaps)
    for position in positions(rules, heaps, largest):
        if formula.holds(position) != (solver.outcome(position) == "P"):
            return position
    return None


@pytest.mark.parametrize(("rules", "text", "misere"), TRUE_CONJECTURES + REARRANGED)
def test_a_true_conjecture_gets_a_proof_by_the_kernel(rules, text, misere):
    verdict = check_conjecture(rules, text, misere=misere, time_limit=600)
    assert verdict.status == "proved"
    proof = verdict.lemma.proof
    assert KERNEL.owns(proof)
    assert not proof.assumptions
    assert "can_force_a_win" in show(proof.formula)
    assert "3. Some move from N leads to P" in conjecture_text(Report(verdict, Status.PROVED))


def test_the_statement_is_the_conjecture_and_can_be_proved_again():
    for _ in range(2):
        proof = check_conjecture("nim", "a == b", time_limit=600).lemma.proof
        assert show(proof.formula) == "0 ≤ a ∧ 0 ≤ b → (a = b ↔ ¬can_force_a_win(at(a, b)))"


@pytest.mark.parametrize("amounts", ["2,5,7", "4,9,12", "5,17,22,41"])
def test_the_formula_that_period_prints_is_proved(amounts):
    rules = parse_rules(f"subtraction:{amounts}")
    text = report_period(rules).outcomes.formula
    assert check_conjecture(rules, text, time_limit=600).status == "proved"


@pytest.mark.parametrize(
    ("rules", "heaps", "misere", "largest"),
    [
        ("nim", 3, False, 7),
        ("nim", 3, True, 7),
        ("moore:2", 4, False, 6),
        ("wythoff", 2, False, 31),
    ],
)
def test_the_theorems_agree_with_the_solver(rules, heaps, misere, largest):
    game = Game(parse_rules(rules), heap_names(heaps), misere)
    theorem, solver = (
        game.rules.known_theorem(game.heaps, misere),
        ImpartialGame(game.rules.options, misere=misere),
    )
    for position in positions(rules, heaps, largest):
        in_logic = theorem.in_logic(list(map(constant, position)), largest.bit_length())
        assert theorem.is_p(position) == run(in_logic) == (solver.outcome(position) == "P")


def argument_about(rules, text, misere=False):
    formula = parse_formula(text)
    formal = FormalGame(Game(parse_rules(rules), formula.names, misere), Clock(600))
    return argument_for(formal, translate(formula))


def near_misses(seed):
    """True conjectures that are changed at a random set of positions."""
    chooser = random.Random(seed)
    for rules, text, misere in TRUE_CONJECTURES:
        names = parse_formula(text).names
        x, y, k = chooser.choice(names), chooser.choice(names), chooser.randint(3, 6)
        change = chooser.choice([f"{x} == {k}", f"{x} + {y} > {k}", f"{x} % 7 == {k}"])
        yield rules, f"(not ({text})) == ({change})", misere


@pytest.mark.parametrize(("rules", "text", "misere"), list(near_misses(1)))
def test_no_engine_contradicts_the_solver(rules, text, misere):
    argument = argument_about(rules, text, misere)
    game, logic = argument.formal.game, argument.formula
    wrong = first_error(rules, text, misere, game.heaps, 14)
    assert isinstance(proofs.prove(game, logic, argument, Clock(600)), tuple)
    searches = search.by_the_rules(argument)
    if theorem := game.rules.known_theorem(game.heaps, misere):
        searches[1:] = search.by_a_theorem(game.is_position, logic, theorem, None)
    for each in searches:
        searched = search.smallest(each, logic, -1, Clock(600))
        assert sum(searched.found) == searched.clear + 1 == sum(wrong)
    refutation = check_conjecture(rules, text, misere=misere, time_limit=600).refutation
    assert (refutation.position, refutation.minimal) == (wrong, True)


def test_the_kernel_refuses_wrongly_guessed_moves():
    third_rule = argument_about("nim", "a == b").obligations[-1]
    first, second = third_rule.ways
    a, b = first.arguments
    assert third_rule.proved([(first, (b,)), (second, (a,))], [], Clock(600)).proof
    with pytest.raises(StepFailed):
        third_rule.proved([(first, (b,)), (second, (b,))], [], Clock(600))


def test_the_kernel_refuses_wrong_remainders(monkeypatch):
    second_rule = argument_about("subtraction:1", "n % 3 == 0").obligations[0]
    monkeypatch.setattr(obligations, "by_remainders", lambda _: TRUE.term)
    with pytest.raises(StepFailed):
        second_rule.proved([], [], Clock(600))


@pytest.mark.parametrize(
    ("rules", "text", "position", "rule", "move", "confirmed_by"),
    [
        ("nim", "a + b == 1", (0, 0), 1, None, "solver"),
        ("subtraction:1,2", "n % 2 == 0", (2,), 2, (0,), "solver"),
        ("subtraction:1,2", "n % 3 == 0 and n != 30000", (30000,), 3, None, "solver"),
        ("subtraction:1,2", "n % 3 == 0 or n == 10**15", (10**15,), 2, (10**15 - 1,), "rule"),
        ("subtraction:1,2", "n % 3 == 0 and n < 10**15", (10**15 + 2,), 3, None, "rule"),
        ("nim", "a == b and a != 10**15", (10**15, 10**15), 3, None, "theorem"),
        ("nim", "a ^ b == c or (a, b, c) == (2**40, 1, 0)", (2**40, 1, 0), 2, (1, 1, 0), "theorem"),
        ("chomp", "a == b + 1 or (a, b) == (10**15, 7)", (10**15, 7), 2, (8, 7), "rule"),
        ("octal:0.07", "n < 2", (5,), None, None, "solver"),
    ],
)
def test_the_smallest_counterexample(rules, text, position, rule, move, confirmed_by):
    verdict = check_conjecture(rules, text, time_limit=600)
    found = verdict.refutation
    assert (verdict.status, found.minimal, verdict.lemma) == ("refuted", True, None)
    assert (found.position, found.rule, found.move) == (position, rule, move)
    assert found.confirmed_by == confirmed_by


def test_misere_moore_is_confirmed_by_a_proof_or_else_only_suspected(monkeypatch):
    text = "(a == b == c if max(a, b, c) > 1 else a + b + c == 1) and a != 10**15"
    found = check_conjecture("moore:2", text, misere=True, time_limit=600).refutation
    assert (found.position, found.minimal, found.confirmed_by) == ((10**15,) * 3, True, "theorem")

    monkeypatch.setattr(deciding, "_proved_on_the_spot", lambda *_: None)
    monkeypatch.setattr(deciding, "_MOVES_AT_LAST", 100)
    verdict = check_conjecture("moore:2", text, misere=True, time_limit=600)
    assert (verdict.status, verdict.suspect) == ("bounded", (10**15,) * 3)
    assert "probably false" in conjecture_text(Report(verdict, None))
    assert Report(verdict, None).exit_status == 3


def test_a_search_that_is_cut_short_claims_no_minimum(monkeypatch):
    monkeypatch.setattr(search, "smallest", lambda *_: SearchResult(-1, None))
    monkeypatch.setattr(deciding, "_MOVES_AT_LAST", 100)
    verdict = check_conjecture("wythoff", "min(a, b) == abs(a - b) * 1618034 // 10**6")
    assert (verdict.status, verdict.refutation.minimal) == ("refuted", False)
    assert "A smaller counterexample may exist" in conjecture_text(Report(verdict, Status.PROVED))


def test_a_false_alarm_from_z3_is_no_refutation(monkeypatch):
    monkeypatch.setattr(deciding, "prove", lambda *_: None)
    monkeypatch.setattr(search, "smallest", lambda *_: SearchResult(10**9 - 1, (10**9,)))
    verdict = check_conjecture("subtraction:1,2", "n % 3 == 0", time_limit=600)
    assert (verdict.status, verdict.refutation) == ("error", None)


def test_fixed_width_arithmetic_is_only_bounded(monkeypatch):
    monkeypatch.setattr(deciding, "prove", lambda *_: None)
    verdict = check_conjecture("nim", BY_HALVES, time_limit=600)
    assert (verdict.status, verdict.bound, verdict.lemma) == ("bounded", 2**64 - 1, None)
    report = Report(verdict, Status.BOUNDED)
    assert report.exit_status == 0
    assert conjecture_data(report)["cites"] == [{"id": "bouton.theorem", "status": "bounded"}]
    assert "cited: here it is only bounded" in " ".join(conjecture_text(report).split())
    assert Report(verdict, Status.REFUTED).status == "error"


def test_no_time_is_unknown():
    report = Report(check_conjecture("nim", "a == b", time_limit=0), None)
    assert (report.status, report.exit_status) == ("unknown", 3)
    assert conjecture_data(report)["bound"] is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a % b == 0", "a = 0, b = 0: `a % b` divides by zero"),
        ("isqrt(a - b)", "a = 0, b = 1: `isqrt.a - b.` is the root of the negative number -1"),
        ("1 // (n - 10**15) == 7", f"n = {10**15}:"),
        ("1 // ((a ^ b) - 2**40)", f"= {2**40}"),
    ],
)
def test_a_formula_without_a_value_is_bad_input_even_if_it_is_wrong_earlier(text, message):
    with pytest.raises(InputError, match=message):
        check_conjecture("nim", text, time_limit=600)


def test_the_users_own_game_is_played_out(tmp_path):
    rule = tmp_path / "halving.py"
    rule.write_text("def options(n):\n    return range((n + 1) // 2, n)\n", encoding="utf-8")
    found = check_conjecture(f"{rule}:options", "n < 2 or n % 2 == 1", time_limit=600).refutation
    assert (found.position, found.move) == ((5,), 3)


def test_the_command(tmp_path):
    def conjecture(*arguments):
        done = CliRunner().invoke(app, ["conjecture", *arguments, "--time-limit", "600", "--json"])
        return done.exit_code, json.loads(done.stdout)

    status, proved = conjecture("subtraction:1,2", "n % 3 == 0", "--certificates", str(tmp_path))
    assert (status, proved["status"], proved["counterexample"]) == (0, "proved", None)
    assert (tmp_path / "manifest.json").exists()

    status, refuted = conjecture("nim", "a == b", "--misere")
    found = refuted["counterexample"]
    assert (status, found["value"], found["size"], found["rule"]) == (1, [0, 0], 0, 1)

    bad = gamecheck("conjecture", "wythoff", "a == c", cwd=tmp_path)
    assert (bad.returncode, bad.stdout) == (2, "")
    assert "last heap is b" in bad.stderr
