"""From a game's rules alone to its theorem, judged by the plain solver."""

import json
from inspect import getsource
from itertools import product

import pytest
from support import ROOT
from typer.testing import CliRunner

from gamecheck import analyse, check_conjecture
from gamecheck.cli import app
from gamecheck.errors import InputError
from gamecheck.games import ImpartialGame, Parts
from gamecheck.impartial.conjecture import deciding, discovery
from gamecheck.impartial.conjecture.obligations import Obligation
from gamecheck.logic import Int
from gamecheck.logic.certificates import deductions
from gamecheck.logic.solvers import ask_cvc5
from gamecheck.logic.vocabulary import KERNEL
from gamecheck.proving.clock import Clock

EXAMPLES = ROOT / "examples" / "heap_games.py"
HUGE = 10**100


def mark(n):
    return [n - 1, n // 2] if n else []


def race_to_twenty(n):
    return [n + k for k in (1, 2, 3) if n + k <= 20]


def share_one_box(boxes):
    return [(k, n - k) for n in boxes for k in range(1, n)]


def slow_nim(heaps):
    return [
        (*heaps[:i], heaps[i] - k, *heaps[i + 1 :])
        for i in range(3)
        for k in range(1, min(heaps[i], 11) + 1)
    ]


def short_queen(square):
    a, b = square
    straight = [(x, b) for x in range(a)] + [(a, y) for y in range(b)]
    return straight + [(a - k, b - k) for k in range(1, min(a, b) + 1)]


def take_one_or_two(n):
    return range(max(n - 2, 0), n)


def take_squares(n):
    return [n - k * k for k in range(1, n + 1) if k * k <= n]


def invoked(*arguments):
    done = CliRunner().invoke(app, [*map(str, arguments)])
    return done.exit_code, done.stdout


@pytest.mark.parametrize(
    ("rules", "options", "formula"),
    [
        (f"{EXAMPLES}:staircase", {"heaps": 4}, "a == c"),
        (f"{EXAMPLES}:up_to_half", {}, "n & (n + 1) == 0"),
        (f"{EXAMPLES}:two_coins", {"where": "a > b"}, "a == b + 1"),
        (f"{EXAMPLES}:two_coins", {"where": "a > b", "grundy": True}, "a - b - 1"),
        (mark, {}, "(n & -n) % 3 != 1"),
        (race_to_twenty, {"where": "n <= 20"}, "n % 4 == 0"),
        (share_one_box, {"heaps": 2, "where": "min(a, b) >= 1"}, "a % 2 == 1 and b % 2 == 1"),
        (slow_nim, {"where": "c <= 3"}, "(a % 12) ^ (b % 12) ^ c == 0"),
        (short_queen, {"where": "b <= 2"}, "(a, b) in ((0, 0), (1, 2), (2, 1))"),
        (take_one_or_two, {"heaps": 2}, "(a - b) % 3 == 0"),
        (take_one_or_two, {"heaps": 2, "grundy": True}, "(a % 3) ^ (b % 3)"),
        ("nim", {"heaps": 2, "misere": True}, "(a == b and a >= 2) or (a, b) in ((0, 1), (1, 0))"),
        ("nim", {"heaps": 3, "grundy": True}, "a ^ b ^ c"),
        ("chomp", {"heaps": 2}, "a == b + 1"),
    ],
    ids=range(14),
)
def test_the_formula_is_found_and_proved(rules, options, formula):
    found = check_conjecture(rules, **options, time_limit=600)
    assert (found.status, found.formula.text, found.guessed) == ("proved", formula, True)
    assert not found.lemma.proof.assumptions


def test_fibonacci_nim_gets_an_automaton_that_cvc5_confirms(tmp_path):
    pytest.importorskip("cvc5")
    options = "--certificates", tmp_path / "proofs", "--picture", tmp_path / "fibonacci.svg"
    status, text = invoked(
        "conjecture", f"{EXAMPLES}:fibonacci", *options, "--json", "--time-limit", 600
    )
    found = json.loads(text)
    assert (status, found["status"], found["formula"]) == (0, "proved", None)
    automaton, worths = found["automaton"], [89, 55, 34, 21, 13, 8, 5, 3, 2, 1]
    solver = ImpartialGame(lambda at: [(at[0] - k, 2 * k) for k in range(1, min(at) + 1)])
    for position in product(range(0, 140, 3), range(40)):
        state, left = automaton["start"], position
        for worth in worths:
            state = automaton["next"][state][2 * (left[0] >= worth) + (left[1] >= worth)]
            left = [heap - worth * (heap >= worth) for heap in left]
        assert (state in automaton["accepting"]) == (solver.outcome(position) == "P"), position
    assert automaton["digits"] == "zeckendorf"
    assert "An automaton with 4 states" in (tmp_path / "fibonacci.svg").read_text("utf-8")
    assert invoked("verify", tmp_path / "proofs")[0] == 0


def test_where_nothing_is_found_it_says_what_was_tried_and_shows_the_positions(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(discovery, "MOST_POSITIONS", 200)
    (file := tmp_path / "game.py").write_text(getsource(take_squares), encoding="utf-8")
    status, text = invoked("conjecture", f"{file}:take_squares", "--time-limit", 600)
    assert (status, "no pattern was found (unknown)" in text, "Tried on the" in text) == (
        3,
        True,
        True,
    )
    assert "The first P-positions: 0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34," in text


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("a >= b", r"at a = 1, b = 1 one leads to a = 0, b = 1, where `a >= b` is false"),
        ("a != 10**15", f"one leads to a = {10**15}, b = "),
        ("a < 0", "no position meets --where"),
        ("a % b == 0", "`a % b` divides by zero"),
        ("a = b", "--where: formula, column"),
    ],
)
def test_a_where_that_is_no_game_is_bad_input(where, message):
    with pytest.raises(InputError, match=message):
        check_conjecture("nim", "a == b", where=where, time_limit=600)


def test_without_where_a_theorem_fails_at_a_position_that_cannot_occur():
    formula = "a % 2 == 1 and b % 2 == 1"
    assert check_conjecture(share_one_box, formula, time_limit=600).refutation.position == (0, 0)
    assert check_conjecture(share_one_box, formula, where="a > 0 < b", time_limit=600).lemma


def test_the_smallest_counterexample_where_a_move_keeps_the_size():
    formula = "a == c and (b, d) != (0, 10**12) and (b, d) != (10**12 + 5, 0)"
    found = check_conjecture(f"{EXAMPLES}:staircase", formula, time_limit=600).refutation
    assert (found.position, found.minimal) == ((0, 0, 0, 10**12), True)


@pytest.mark.parametrize(
    ("formula", "position", "value"),
    [
        ("n % 4", (3,), 0),
        ("n % 3 + (n == 10**15)", (10**15,), 1),
        ("n % 3 - 3 * (n == 7)", (7,), 1),
    ],
)
def test_a_wrong_formula_for_the_values_is_refuted(formula, position, value):
    found = check_conjecture(take_one_or_two, formula, grundy=True, time_limit=600).refutation
    assert (found.position, found.value, found.minimal) == (position, value, True)


def test_a_game_that_splits_is_only_played_out(monkeypatch):
    monkeypatch.setattr(deciding, "_MOVES_AT_LAST", 5000)
    lasker = "n - 1 if n and n % 4 == 0 else n + 1 if n % 4 == 3 else n"
    found = check_conjecture(f"{EXAMPLES}:take_or_split", lasker, grundy=True, time_limit=600)
    assert (found.status, "splits a position" in found.obstacle) == ("bounded", True)


def test_the_theorem_plays_on_heaps_of_a_hundred_digits():
    won = analyse(f"{EXAMPLES}:staircase", "10^100,5,7,3")
    assert (won.outcome, won.moves, won.complete) == ("N", [(7, 5, 7, 3)], True)
    assert analyse(f"{EXAMPLES}:up_to_half", "10^100").moves == [2 ** (HUGE.bit_length() - 1) - 1]
    assert analyse(f"{EXAMPLES}:up_to_half", str(2**333 - 1)).outcome == "P"


def test_analyse_proves_again_what_conjecture_has_proved(tmp_path):
    (file := tmp_path / "game.py").write_text(getsource(take_one_or_two), encoding="utf-8")
    rules = f"{file}:take_one_or_two"
    assert invoked("conjecture", rules, "n % 3", "--grundy", "--time-limit", 600)[0] == 0
    assert analyse(rules, "10^100 + 1").grundy == 2
    assert analyse(rules, "10^100,3,10^50+1").moves == [
        Parts(HUGE - 2, 3, 10**50 + 1),
        Parts(HUGE, 3, 10**50),
    ]
    file.write_text(getsource(take_one_or_two).replace("- 2", "- 3"), encoding="utf-8")
    edited = analyse(rules, "10^100 + 1")
    assert (edited.moves, edited.grundy) == ([HUGE], None)


@pytest.mark.parametrize(
    ("name", "position", "value"),
    [("unequal_halves", "100", 2), ("take_or_split", "20,50,70", 103)],
)
def test_games_that_split(name, position, value):
    status, text = invoked("analyse", f"{EXAMPLES}:{name}", position, "--json")
    found = json.loads(text)
    assert (status, found["grundy"], found["cites"][0]) == (0, value, {"id": "grundy.sum"})
    assert all(
        analyse(f"{EXAMPLES}:{name}", str(to)).outcome == "P" for to in found["winning_moves"]
    )


@pytest.mark.parametrize("misere", [False, True])
def test_parts_play_as_the_whole_sum_does(misere):
    def split(n):
        return [*range(max(n - 2, 0), n), *(Parts(k, n - 1 - k) for k in range(1, n - 1))]

    def whole(heaps):
        for at, n in enumerate(heaps):
            for option in split(n):
                yield tuple(sorted((*heaps[:at], *Parts(option), *heaps[at + 1 :])))

    parted, plain = ImpartialGame(split, misere=misere), ImpartialGame(whole, misere=misere)
    for heaps in product(range(6), repeat=2):
        assert parted.outcome(Parts(*heaps)) == plain.outcome(heaps), heaps
        assert parted.grundy(Parts(*heaps)) == plain.grundy(heaps), heaps


def test_cvc5_confirms_that_a_square_is_not_negative():
    pytest.importorskip("cvc5")
    a, b = Int.variables("a b")
    duty = Obligation("has_a_root", [(a >= 0).term], [(5 * ((a - b) * (a - b)) >= 0).term])
    for step in deductions(duty.proved([], [], Clock(600)).proof):
        assert (
            ask_cvc5(KERNEL.query(step.formula, [x.formula for x in step.premises]), 60) == "unsat"
        )
