"""The benchmark harness's verdicts. No test here depends on how long anything takes."""

import sys
from importlib import import_module

import pytest
from support import ROOT

from gamecheck.formats.reading import read_game
from gamecheck.games import induction_outcomes


@pytest.fixture
def harness(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools" / "benchmarks")
    return import_module


@pytest.mark.parametrize(
    ("peer", "known", "verdict", "status"),
    [("3.0 -3.0", 3, "right", 0), ("4.0 -4.0", 3, "differs", 1), ("3.0 -3.0", 4, "differs", 1)],
)
def test_a_wrong_answer_differs(harness, peer, known, verdict, status):
    measuring, answers = harness("measuring"), harness("answers")

    def printing(text):
        return measuring.Side([sys.executable, "-S", "-c", f"print({text!r})"], answers.walk)

    comparison = measuring.Comparison(
        printing("3 -3"), printing(peer), {"outcomes": [[known, -known]]}
    )
    result = measuring.run_row(measuring.Row("toy", "", "", lambda: comparison, long=True), 1)
    assert (result.verdict, measuring.exit_status([result])) == (verdict, status)


@pytest.mark.parametrize(
    ("seconds", "peak", "verdict"),
    [(2, 10, "met"), (3, 10, "missed"), (2, 11, "missed"), (2, None, "undecided")],
)
def test_a_row_is_met_only_if_both_targets_are(harness, seconds, peak, verdict):
    measuring = harness("measuring")
    row = measuring.Row("toy", "", "", None, time_target=1.0, memory_target=1.0)
    ours, peer = measuring.Figures([0.1, seconds, 99], peak), measuring.Figures([2], peak and 10)
    assert measuring.judge(row, ours, peer)[0] == verdict


def test_a_skip_is_not_a_pass(harness, tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda _: None)
    measuring = harness("measuring")
    supplies = harness("supplies").Supplies(tmp_path, sys.executable)
    result = measuring.run_row(harness("rows").chomp_row(supplies, "chomp", 2, 3), 1)
    assert (result.verdict, measuring.exit_status([result])) == ("skipped", 3)
    assert "gcc is not installed" in result.note


def test_the_generated_game_is_as_described(harness, tmp_path):
    path, again = tmp_path / "game.efg", tmp_path / "again.efg"
    value = harness("ternary").write_game(path, 3)
    harness("ternary").write_game(again, 3)
    assert path.read_bytes() == again.read_bytes()

    game, level = read_game(path), [0]
    for player in (0, 1, 0):
        assert {(game.nodes[at].player, len(game.children[at])) for at in level} == {(player, 3)}
        level = [child for at in level for child in game.children[at]]
    payoffs = [game.nodes[at].payoffs for at in level]
    assert all(first == -second and abs(first) <= 999 for first, second in payoffs)
    assert len(game.nodes) == harness("ternary").node_count(3) == 40
    assert induction_outcomes(game) == [(value, -value)]
