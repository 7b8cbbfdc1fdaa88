import json
import os
import subprocess
import sys
import tomllib
from dataclasses import replace

import pytest
import typer
from support import DATA, QUICK, ROOT, gamecheck, without_times
from typer.testing import CliRunner

from gamecheck.catalogue import select
from gamecheck.checking.runner import run_claims
from gamecheck.cli import app
from gamecheck.cli.common import output_console
from gamecheck.games import from_plain, induction_outcomes
from gamecheck.reporting.terminal import print_run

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
    reports = {"counterexamples.md", "report.html", "results.json", ".gamecheck-written"}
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
        (["check", "--effort", "quik"], "Did you mean 'quick'"),
        (["audit", "minmax", "mine.py"], "Did you mean 'minimax'"),
        (["chek"], "Did you mean 'check'"),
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


@pytest.mark.parametrize("command", typer.main.get_command(app).commands)
def test_every_command_has_json_and_an_example(command):
    shown = CliRunner().invoke(app, [command, "-h"]).stdout
    assert f"Example: gamecheck {command} " in shown
    assert "--json" in shown
    assert "--out" not in shown.partition("Options:")[2].replace("-o, --out", "").replace(
        "--outc", ""
    )


def test_the_version_is_the_projects(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert gamecheck("--version", cwd=tmp_path).stdout == f"gamecheck {project['version']}\n"


def test_the_shell_completes_ids(tmp_path):
    asked = {"COMP_WORDS": "gamecheck show bouton.t", "COMP_CWORD": "2"}
    done = gamecheck(cwd=tmp_path, _GAMECHECK_COMPLETE="complete_bash", **asked)
    assert done.stdout.split() == ["bouton.theorem"]


@pytest.mark.parametrize(
    ("environment", "coloured"),
    [({}, False), ({"FORCE_COLOR": "1"}, True), ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False)],
)
def test_colour_is_for_a_terminal_that_wants_it(environment, coloured, monkeypatch, capsys):
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in (environment | {"TERM": "xterm"}).items():
        monkeypatch.setenv(name, value)
    run = run_claims(select(["false.chomp-corner-wins"]), replace(QUICK, methods=("enumeration",)))
    print_run(output_console(), run, {})
    assert ("\x1b[32m" in capsys.readouterr().out) == coloured


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_reader_that_leaves_is_no_failed_claim_and_costs_no_report(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "gamecheck", "check", "false.chomp-corner", "--jobs=1"]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, b"Error" in done.stderr) == (141, False)
    assert (tmp_path / "reports" / "partial" / "results.json").exists()
