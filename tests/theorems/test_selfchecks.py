"""Self-checks run with the rest, but are shown only if they are named or do not pass."""

import json

import pytest
from support import QUICK
from typer.testing import CliRunner

from gamecheck import Counterexample, Evidence, Finding, Status, catalogue
from gamecheck.checking.evidence import Run
from gamecheck.cli import app
from gamecheck.cli.common import output_console
from gamecheck.reporting.markdown import report_files
from gamecheck.reporting.pages.report import run_html
from gamecheck.reporting.terminal import print_run

THREE = ["nimsum.inverse", "false.nim-even-total", "trees.movers"]


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Checks a catalogue of one claim of each kind."""
    claims = tuple(catalogue.select(THREE))
    monkeypatch.setattr(catalogue, "catalogue", lambda: claims)
    options = "--effort", "quick", "--method", "enumeration", "--jobs", 1, "--out", tmp_path
    return lambda *arguments: run("check", *arguments, *options)


def test_list_counts_them_unless_they_are_named():
    everything = run("list").stdout
    count = sum(claim.kind == "self-check" for claim in catalogue.catalogue())
    assert f"And {count} self-checks" in everything
    assert "bouton.theorem" in everything
    assert "trees.movers" not in everything
    assert "trees.movers" in run("list", "trees").stdout


def test_json_gives_each_claim_its_kind(check):
    kinds = ["theorem", "false", "self-check"]
    for done in (check("--json"), run("list", "--json")):
        assert [claim["kind"] for claim in json.loads(done.stdout)["claims"]] == kinds
    assert json.loads(run("show", "trees.movers", "--json").stdout)["kind"] == "self-check"


def test_one_that_passes_takes_one_line_unless_it_is_named(check, tmp_path):
    for text in (check().stdout, (tmp_path / "report.html").read_text(encoding="utf-8")):
        assert "1 self-check of gamecheck" in text
        assert "2 claims" in text
        assert "trees.movers" not in text
    assert "trees.movers" in check("trees").stdout


def test_one_that_fails_is_shown_in_full(tmp_path, capsys):
    (claim,) = catalogue.select(["trees.movers"])
    case = Counterexample((2,), "A stray mover.", 1, "1 item", "lists", minimal=True)
    finding = Finding(Status.REFUTED, "lists", counterexample=case)
    failed = Run(
        QUICK, [claim.record([Evidence("enumeration", "solver", finding, 0)])], [], brief=True
    )
    print_run(output_console(), failed, {})
    for text in (capsys.readouterr().out, run_html(failed)):
        assert "A stray mover." in text
        assert "code passed" not in text
    report = report_files(failed.records)["counterexamples.md"]
    assert "failed:** trees.movers" in report
    assert "A stray mover." not in report
    assert failed.exit_status == 1
