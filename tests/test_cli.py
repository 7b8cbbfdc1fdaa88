import json

import pytest
from support import DATA, ROOT, gamecheck, without_times

from gamecheck.games import from_plain, induction_outcomes

MARKET = ROOT / "examples" / "market-entry.efg"
CASES = DATA / "efg-cases"


def test_check_gives_the_same_json_for_any_number_of_jobs(tmp_path):
    arguments = ["check", "false.unique-outcome", "chomp.two", "--effort", "quick", "--json"]
    one, two = (gamecheck(*arguments, "--fresh", "--jobs", n, cwd=tmp_path) for n in (1, 2))
    assert (one.returncode, json.loads(one.stdout)["schema"]) == (0, 1)
    assert without_times(one.stdout) == without_times(two.stdout)
    theorem, false_claim = without_times(one.stdout)
    assert (theorem["expected"], theorem["counterexample"]) == ("holds", None)
    assert (false_claim["status"], false_claim["counterexample"]["size"]) == ("refuted", 2)
    assert len(induction_outcomes(from_plain(false_claim["counterexample"]["value"]))) == 2


def test_a_selection_leaves_the_full_report_alone(tmp_path):
    done = gamecheck("check", "false.chomp-corner-wins", cwd=tmp_path)
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")}
    reports = {"counterexamples.md", "report.html", "results.json"}
    reports.add("counterexamples/false.chomp-corner-wins.svg")
    assert written == {f"reports/partial/{name}" for name in reports}
    assert "1×3 bar" in done.stdout


def test_running_out_of_time_is_undecided(tmp_path):
    done = gamecheck("check", "induction.complete", "--time-limit", 0.01, cwd=tmp_path)
    assert done.returncode == 3
    assert "time ran out" in done.stdout


def test_games_get_the_theorems_that_apply(tmp_path):
    tie = CASES / "tie-at-last-move.efg"
    done = gamecheck("check", "--game", MARKET, tie, "--json", "--out", "out", cwd=tmp_path)
    results = json.loads(done.stdout)
    checked = {claim["id"]: claim for claim in results["claims"]}
    reasons = {(skip["id"], skip["file"]): skip["reason"] for skip in results["skipped"]}
    assert done.returncode == 0
    assert {claim["status"] for claim in checked.values()} == {"sampled"}
    assert not [name for name in checked if name.startswith(("false.", "definitions."))]
    assert len(checked["induction.sound"]["evidence"]) == 2
    assert len(checked["induction.ordinal"]["evidence"]) == 1
    assert "without chance" in reasons["induction.ordinal", str(MARKET)]
    assert "indifferent" in reasons["induction.unique-without-ties", str(tie)]
    assert "not about game trees" in reasons["bouton.theorem", str(tie)]


def test_a_game_too_large_for_brute_force_is_undecided(tmp_path):
    turns = "".join(f'p "" 1 {n} "" {{ "stop" "go" }} 0\nt "" 0\n' for n in range(40))
    (tmp_path / "long.efg").write_text(f'EFG 2 R "" {{ "Ann" }}\n{turns}t "" 0')
    done = gamecheck("check", "induction.sound", "--game", "long.efg", cwd=tmp_path)
    assert done.returncode == 3
    assert str(2**40) in done.stdout


def test_list_and_show(tmp_path):
    listed = gamecheck("list", "zermelo", cwd=tmp_path).stdout
    assert "zermelo.trichotomy" in listed
    assert "bouton" not in listed
    shown = gamecheck("show", "bouton.theorem", cwd=tmp_path).stdout
    assert "Proof. Check the P/N rules" in shown
    assert "each below 2^64" in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "missing.efg"], "missing.efg: cannot read it"),
        (["solve", CASES / "unclosed-quote.efg"], "line 5"),
        (["check", "--game", CASES / "probabilities-not-one.efg"], "line 3"),
        (["check", "buton"], "Did you mean 'bouton'"),
        (["check", "--effort", "huge"], "huge"),
        (["check", "--time-limit", "0"], "more than 0"),
        (["check", "--budget", "soon"], "such as 90s, 10m or 2h"),
        (["check", "--budget", "0m"], "a time above 0"),
        (["check", "nimsum", "--out", MARKET], "cannot make this folder"),
        (["check", "false.efficient", "--game", MARKET], "only false claims"),
        (["show", "bouton"], "bouton.odd-moves"),
    ],
)
def test_bad_input_gets_its_cause_and_status_2(tmp_path, arguments, cause):
    done = gamecheck(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
