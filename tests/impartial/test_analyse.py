import json
from itertools import combinations_with_replacement, count, product
from math import isqrt

import pytest
from support import PUBLISHED, gamecheck

from gamecheck.catalogue import catalogue
from gamecheck.errors import InputError
from gamecheck.games.impartial import CycleError, ImpartialGame, LimitError
from gamecheck.impartial.analyst import Analyst
from gamecheck.impartial.games import parse_rules
from gamecheck.impartial.games.chomp import bitten_square
from gamecheck.impartial.position_report import position_data, report_position, report_text
from gamecheck.impartial.tables import table_data, table_text, tabulate

GOOGOL = 10**100


def analysed(rules, position, most_moves=1000, **options):
    rules = parse_rules(rules)
    position = rules.parse_position(str(position))
    return report_position(Analyst(rules, **options), position, most_moves)


def users_game(folder, body):
    (folder / "game.py").write_text(f"from itertools import *\ndef options(p):\n    {body}\n")
    return f"{folder}/game.py:options"


def heaps(number, below):
    return list(product(range(below), repeat=number))


def chomp_positions(rows, columns):
    shapes = combinations_with_replacement(range(columns, -1, -1), rows)
    return [tuple(filter(None, shape)) for shape in shapes if any(shape)]


@pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])
@pytest.mark.parametrize(
    ("name", "positions"),
    [
        ("nim", heaps(1, 5) + heaps(3, 8) + heaps(5, 3)),
        ("moore:1", heaps(3, 4)),
        ("moore:2", heaps(3, 8) + heaps(4, 5) + heaps(6, 2)),
        ("moore:3", heaps(2, 4) + heaps(5, 3) + heaps(4, 4)),
        ("wythoff", heaps(2, 25)),
        ("chomp", chomp_positions(5, 5) + chomp_positions(2, 12) + chomp_positions(9, 2)),
        ("{1,2,3}", heaps(1, 150) + heaps(2, 9)),
        ("{2,4,7}", heaps(1, 150) + heaps(2, 12)),
        ("{4,9,12}", heaps(1, 150)),
        ("0.123", heaps(1, 150) + heaps(2, 8)),
        *((code, heaps(1, 10) + heaps(2, 5)) for code in ("0.77", "0.137", "4.3", "0.6", "4.0")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_shortcut_agrees_with_the_plain_solver(name, positions, misere):
    rules = parse_rules(name)
    analyst, solver = Analyst(rules, misere=misere), ImpartialGame(rules.options, misere=misere)
    claims = {claim.id for claim in catalogue()}
    for position in positions:
        verdict = analyst.analyse(position)
        assert verdict.outcome == solver.outcome(position), position
        assert sorted(verdict.moves) == sorted(solver.winning_moves(position)), position
        assert verdict.grundy == (None if misere else solver.grundy(position)), position
        assert set(verdict.cites) <= claims


@pytest.mark.parametrize("code", ["0.77", "0.137", "4.3", "0.34"])
def test_splits_found_through_the_period_are_all_the_winning_moves(code):
    rules = parse_rules(code)
    values = [0]
    for heap in range(1, 331):
        below = {values[a] ^ values[b] for a, b, *_ in ((*o, 0) for o in rules.options((heap,)))}
        values.append(next(value for value in count() if value not in below))
    analyst = Analyst(rules)
    analyst.analyse((GOOGOL,))
    for heap in range(290, 331):
        verdict = analyst.analyse((heap,))
        winning = [o for o in rules.options((heap,)) if values[o[0]] == values[(*o, 0)[1]]]
        assert (verdict.grundy, list(verdict.moves)) == (values[heap], winning)


@pytest.mark.parametrize(
    ("rules", "position", "misere", "grundy", "moves", "cited"),
    [
        ("nim", "10^100,1", False, GOOGOL + 1, [(1, 1)], "bouton.theorem"),
        ("nim", "10^100,1", True, None, [(0, 1)], "misere-nim.theorem"),
        ("moore:2", "10^100,10^100,7", False, None, [(7, 7, 7)], "moore.theorem"),
        ("wythoff", "10^100,1", False, None, [(2, 1)], "wythoff.theorem"),
        ("chomp", "2x10^100", False, None, [(GOOGOL, GOOGOL - 1)], "chomp.two-rows"),
        ("chomp", "50x50", False, None, [(50,) + (1,) * 49], "chomp.square"),
        ("{1,3,4}", "10^100", False, 2, [(GOOGOL - 4,)], "subtraction.periodicity"),
        ("{1..6}", "10^100", False, 4, [(GOOGOL - 4,)], "subtraction.consecutive"),
        ("0.77", "10^100,10^100", False, 0, [], "octal.periodicity"),
    ],
)
def test_theorems_settle_huge_positions(rules, position, misere, grundy, moves, cited):
    report = analysed(rules, position, misere=misere)
    assert (report.verdict.grundy, report.moves, report.complete) == (grundy, moves, True)
    assert cited in report.verdict.cites
    assert cited in report_text(report)


def test_wythoffs_pairs_are_exact():
    for pair in PUBLISHED["wythoff"]["pairs"]:
        assert analysed("wythoff", pair).verdict.outcome == "P"
    low = (GOOGOL + isqrt(5 * GOOGOL**2)) // 2
    outcomes = [analysed("wythoff", [a, a + GOOGOL]).verdict.outcome for a in (low - 1, low)]
    assert outcomes == ["N", "P"]
    assert (low, low + GOOGOL) in analysed("wythoff", [low, 9 * GOOGOL]).moves


def test_published_chomp_openings():
    analyst = Analyst(parse_rules("chomp"), grundy=True)
    for entry in reversed(PUBLISHED["chomp_openings"]):
        rows, columns = entry["board"]
        bar = (columns,) * rows
        bites = [list(bitten_square(bar, left)) for left in analyst.analyse(bar).moves]
        assert bites == entry["bites"]


@pytest.mark.parametrize("board", ["13x6", "9x10"])
def test_published_chomp_openings_by_outcomes_alone(monkeypatch, board):
    monkeypatch.setattr("gamecheck.impartial.games.chomp.DEFAULT_LIMIT", 1000)
    report = analysed("chomp", board)
    sides = list(map(int, board.split("x")))
    (entry,) = (e for e in PUBLISHED["chomp_openings"] if e["board"] == sorted(sides))
    turn = 1 if sides == entry["board"] else -1
    bites = [list(bitten_square(report.position, left))[::turn] for left in report.moves]
    assert (sorted(bites), report.complete, report.exit_status) == (entry["bites"], True, 0)
    assert position_data(report)["grundy"] is None
    assert position_data(analysed("chomp", report.moves[0]))["grundy"] == 0


@pytest.mark.parametrize(
    ("position", "cause"), [("25x26", "GB of memory"), ("3x40000", "rows times columns")]
)
def test_a_board_that_cannot_fit_is_refused(position, cause):
    report = analysed("chomp", position, limit=10**15, grundy=True)
    assert (report.verdict.outcome, report.moves, report.exit_status) == ("N", None, 3)
    assert cause in report.verdict.stopped
    assert "--limit" not in report_text(report)


def test_published_counts_of_p_positions_in_a_table():
    cells = [
        cell
        for third in range(8)
        for cell in table_data(tabulate(Analyst(parse_rules("nim")), f"0..7,0..7,{third}"))["table"]
    ]
    largest = [max(cell["position"]) for cell in cells if cell["outcome"] == "P"]
    counts = [sum(heap <= n for heap in largest) for n in range(8)]
    assert counts == PUBLISHED["nim_three_heaps_p_count"]["terms"][:8]


def test_a_long_list_of_moves_is_cut_and_says_so():
    report = analysed("0.77", "10^100", most_moves=5)
    assert (len(report.moves), report.complete, report.exit_status) == (5, False, 0)
    assert "only the first 5" in report_text(report)
    assert analysed("nim", "4,6,5", most_moves=3).complete


def test_a_costly_grundy_value_waits_to_be_asked_for():
    assert analysed("wythoff", "70,70").verdict.grundy is None
    value = ImpartialGame(parse_rules("wythoff").options).grundy((70, 70))
    assert analysed("wythoff", "70,70", grundy=True).verdict.grundy == value


@pytest.mark.parametrize(
    ("rules", "position", "misere", "outcome"),
    [
        ("0.6", "10^100", False, None),
        ("0.77", "10^100", True, None),
        ("moore:2", "10^100,3", True, None),
        ("wythoff", "40,40", True, None),
        ("chomp", "9,9,8,8,7", False, None),
        ("chomp", "3x10^100", False, "N"),
        ("chomp", "3x10^100", True, None),
    ],
)
def test_a_limit_leaves_the_answer_undecided(rules, position, misere, outcome):
    report = analysed(rules, position, misere=misere, limit=1000)
    data = position_data(report)
    assert (data["outcome"], data["winning_moves"], report.exit_status) == (outcome, None, 3)
    assert "limit of 1" in data["stopped"]


def test_the_board_shows_the_winning_bite():
    assert "  X # # #\n  # # W #\n  # # # #\n" in report_text(analysed("chomp", "3x4"))


def test_a_table_of_two_ranges():
    table = tabulate(Analyst(parse_rules("wythoff")), "0..2, 0..3")
    assert "0 │ 0 1 2 3\n1 │ 1 2 0 4\n2 │ 2 0 1 5\n" in table_text(table)


def test_a_table_leaves_out_rows_that_are_out_of_order():
    table = tabulate(Analyst(parse_rules("chomp")), "1..2,1..2")
    assert [cell["position"] for cell in table_data(table)["table"]] == [[1, 1], [2, 1], [2, 2]]


def test_a_table_marks_what_is_undecided():
    table = tabulate(Analyst(parse_rules("0.6"), limit=10), "9..10")
    assert [cell["outcome"] for cell in table_data(table)["table"]] == ["N", None]
    assert table.exit_status == 3


@pytest.mark.parametrize(
    ("text", "cause"), [("0..10^99", "limit"), ("0..1,0..1,0..1", "or two"), ("0..3,x", "whole")]
)
def test_bad_tables(text, cause):
    with pytest.raises(InputError, match=cause):
        tabulate(Analyst(parse_rules("nim")), text)


def test_the_users_game_has_its_cycle_shown(tmp_path):
    with pytest.raises(CycleError, match="1 → 2 → 0 → 1"):
        analysed(users_game(tmp_path, "return [(p + 1) % 3]"), 1)


@pytest.mark.parametrize("body", ["yield p + 1", "return count(p + 1)", "return repeat(0)"])
def test_the_users_endless_game_stops(tmp_path, body):
    report = analysed(users_game(tmp_path, body), 1, limit=500)
    assert (report.verdict.outcome, report.exit_status) == (None, 3)
    assert "limit of 500" in report_text(report)


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("yield p * p", "digits"),
        ("yield [p]", "levels"),
        ("return [10**5000] * (p == 2)", "digits"),
    ],
)
def test_the_users_swelling_positions_stop(tmp_path, body, limit):
    assert limit in analysed(users_game(tmp_path, body), 2).verdict.stopped


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return [p - 1 + 0 // p]", r"options\(0\) failed: ZeroDivisionError.*line 3"),
        ("return [1 // 0] if p == 3 else []", r"options\(3\) failed: ZeroDivisionError"),
        ("pass", r"options\(3\) returned None"),
        ("return [{1: 2}]", "cannot be a position"),
    ],
)
def test_faults_in_the_users_game_are_bad_input(tmp_path, body, cause):
    with pytest.raises(InputError, match=cause):
        analysed(users_game(tmp_path, body), 3)


@pytest.mark.parametrize("ask", ["outcome", "grundy", "winning_moves", "as_tree"])
@pytest.mark.parametrize("options", [lambda n: [n + 1], lambda n: count(n + 1)])
def test_the_plain_solver_stops_at_its_limit(options, ask):
    with pytest.raises(LimitError, match="limit of 100"):
        getattr(ImpartialGame(options, limit=100), ask)(0)


def test_growing_positions_reach_the_limit_sooner():
    with pytest.raises(LimitError, match=r"positions, \d{3} moves into"):
        ImpartialGame(lambda row: [(*row, 1)], limit=5000).outcome(())


def test_the_limit_is_for_each_question():
    game = ImpartialGame(lambda n: [n - 1] if n else [], limit=100)
    assert [game.outcome(n) for n in (99, 199)] == ["N", "N"]


def test_the_command_prints_one_object_though_the_users_game_prints(tmp_path):
    rules = users_game(tmp_path, "print(p); return [p - k for k in (1, 2) if k <= p]")
    done = gamecheck("analyse", rules, 10, "--json", cwd=tmp_path)
    answer = json.loads(done.stdout)
    assert done.returncode == 0
    assert (answer["outcome"], answer["grundy"], answer["winning_moves"]) == ("N", 1, [[9]])


@pytest.mark.parametrize(("word", "cause"), [("-3", "negative"), ("--misère", "mean '--misere'")])
def test_the_command_tells_a_negative_heap_from_an_option(tmp_path, word, cause):
    done = gamecheck("analyse", "nim", 4, word, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize("question", ["nim 4,6,5", "chomp 5x6 --misere", "kayles 10^100"])
def test_a_small_question_loads_no_engine(tmp_path, question):
    done = gamecheck("analyse", *question.split(), cwd=tmp_path, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "gamecheck.impartial.analyst" in loaded
    assert not loaded & {"hypothesis", "numba", "numpy", "psutil", "sympy", "z3"}


def test_the_command_takes_heaps_as_separate_words(tmp_path):
    done = gamecheck("analyse", "nim", 4, 6, 5, cwd=tmp_path)
    assert "nim-sum  1 1 1" in done.stdout
    assert "to (3, 6, 5)\n  to (4, 1, 5)\n  to (4, 6, 2)" in done.stdout
