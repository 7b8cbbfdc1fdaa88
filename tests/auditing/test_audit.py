import csv
import json
import os
import sys
import threading

import pytest
from support import DATA, gamecheck

from gamecheck import InputError, audit
from gamecheck._runtime.limits import limit_memory
from gamecheck.auditing.feedback import feedback_text
from gamecheck.formats.spreadsheet import csv_text

SOLVERS = DATA / "solvers" / "solvers.py"
INDUCTION = "backward-induction"


def audited(task, name, **options):
    return audit(task, f"{SOLVERS}:{name}", effort="quick", **options)


@pytest.mark.parametrize(
    ("task", "name", "options"),
    [
        (INDUCTION, "right", {"chance": True}),
        (INDUCTION, "random_ties", {}),
        ("all-outcomes", "all_outcomes", {}),
        ("minimax", "minimax", {}),
        ("nim-move", "nim_move", {}),
        ("nim-outcome", "by_search", {"max_heap": 2}),
    ],
)
def test_any_right_solver_passes(task, name, options):
    result = audited(task, name, **options)
    assert (result.passed, result.status, result.observations) == (True, "bounded", [])


@pytest.mark.parametrize(
    ("task", "name", "size", "mistake"),
    [
        (INDUCTION, "spiteful", 2, "minimising the opponent's"),
        (INDUCTION, "alternates", 2, "alternate turns"),
        ("all-outcomes", "pools", 2, "pooling tied outcomes"),
        ("nim-outcome", "misere", 0, "misère"),
        (INDUCTION, "starts_at_zero", 1, None),
        (INDUCTION, "one_exact_payoff", 2, None),
        (INDUCTION, "reads_nine_moves", 10, None),
        (INDUCTION, "rounds_to_floats", 2, None),
        ("nim-outcome", "sixty_four_bits", 2**64, None),
    ],
)
def test_faults_are_found_on_small_inputs_and_classic_ones_named(task, name, size, mistake):
    result = audited(task, name)
    assert (result.status, result.counterexample.size) == ("refuted", size)
    assert result.observations[0].kind == "wrong-answer"
    assert result.answer not in result.right_answers
    assert mistake in result.mistake if mistake else result.mistake is None


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("needs_two_moves", "crash"),
        ("loops", "time"),
        ("exits", "exit"),
        ("dies", "crash"),
        ("crashes", "crash"),
        ("returns_text", "wrong-type"),
        ("empties", "changed-argument"),
        pytest.param(
            "hoards",
            "memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Linux only"),
        ),
    ],
)
def test_misbehaviour_is_a_plain_finding(name, kind):
    result = audited(INDUCTION, name, time_limit=1 if kind == "time" else 60, memory_limit=400)
    assert (result.status, result.observations[0].kind) == ("refuted", kind)
    assert result.counterexample.size <= 2
    assert result.memory_limit_enforced == (sys.platform == "linux")


def test_without_limits_or_process_groups_a_loop_is_ended_and_the_lack_is_told(
    tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['resource'] = None")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.delattr(os, "killpg", raising=False)
    result = audited(INDUCTION, "loops", time_limit=1)
    assert (result.observations[0].kind, result.memory_limit_enforced) == ("time", False)
    assert "memory limit was not enforced" in feedback_text(result)


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_only_linux_claims_a_memory_limit(platform, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert not limit_memory(10**6)


def test_a_loop_on_unknown_payoffs_is_blamed_on_no_input():
    def solve(tree):
        if isinstance(tree, dict):
            return max(map(solve, tree["moves"].values()), key=lambda u: u[tree["player"]])
        while type(tree[0]) is not int:
            pass
        return tree

    result = audit(INDUCTION, solve, effort="quick", time_limit=1)
    assert (result.exit_status, result.call, result.observations[0].kind) == (3, None, "time")


def test_a_slow_but_right_solver_is_undecided_on_large_heaps():
    def slow(heaps):
        while max(heaps) > 100:
            pass
        total = 0
        for heap in heaps:
            total ^= heap
        return total != 0

    result = audit("nim-outcome", slow, effort="quick", time_limit=1)
    assert (result.passed, result.exit_status, result.counterexample) == (False, 3, None)


def test_printing_spoils_neither_the_verdict_nor_the_json(tmp_path):
    done = gamecheck(
        "audit", "nim-outcome", f"{SOLVERS}:chatty", "--json", "--effort", "quick", cwd=tmp_path
    )
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["counterexample"]) == (0, "bounded", None)
    assert [finding["kind"] for finding in result["observations"]] == ["print"]


@pytest.mark.parametrize(
    ("task", "subject", "options", "cause"),
    [
        ("minmax", f"{SOLVERS}:minimax", {}, "Did you mean 'minimax'"),
        ("minimax", f"{SOLVERS}:minmax", {}, "It has 'minimax'"),
        ("minimax", "nowhere.py:minimax", {}, "no such file"),
        ("nim-move", f"{SOLVERS}:nim_move", {"chance": True}, "no trees"),
        ("all-outcomes", f"{SOLVERS}:pools", {"players": 10}, "from 1 to 9"),
        ("minimax", f"{SOLVERS}:minimax", {"effort": "hard"}, "quick, standard or deep"),
        (INDUCTION, str(SOLVERS), {}, "add :FUNCTION"),
        ("minimax", 7, {}, "give a function"),
        ("minimax", threading.Lock().acquire, {}, "cannot be sent"),
    ],
)
def test_a_bad_request_is_refused(task, subject, options, cause):
    with pytest.raises(InputError, match=cause):
        audit(task, subject, **options)


def test_a_folder_gets_a_row_and_a_page_for_each_submission(tmp_path):
    submissions = {
        "=cmd.py": "def wins(heaps): return sum(heaps) % 2 == 1",
        "good/nim.py": f"{SOLVERS.read_text()}\nwins = nim_outcome",
        "syntax.py": "def wins(:",
        "unnamed.py": "def win(heaps): ...",
        "__MACOSX/._junk.py": "\0",
    }
    for name, source in submissions.items():
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_text(source)
    done = gamecheck(
        "audit", "nim-outcome", "class:wins", "--effort", "quick", "--out", "out", cwd=tmp_path
    )
    with (tmp_path / "out/results.csv").open(encoding="utf-8-sig", newline="") as table:
        rows = list(csv.DictReader(table))
    assert done.returncode == 1
    assert [(row["submission"], row["verdict"]) for row in rows] == [
        ("'=cmd.py", "failed"),
        ("good/nim.py", "passed"),
        ("syntax.py", "could not be run"),
        ("unnamed.py", "could not be run"),
    ]
    pages = [(tmp_path / "out" / row["feedback"]).read_text(encoding="utf-8") for row in rows]
    assert "wins((2,))\nreturned  False\nshould be True" in pages[0]
    assert "adding the heaps" in pages[0]
    assert "line 1" in pages[2]


def test_no_cell_is_a_formula():
    cells = ["=1+1", " +x", "@a", "-1-1", "a;=b", "-3", "2/3", "plain"]
    (row,) = csv.reader([csv_text([cells]).removeprefix("\ufeff")])
    assert row == ["'=1+1", "' +x", "'@a", "'-1-1", "a;'=b", "-3", "'2/3", "plain"]


def test_a_fault_that_needs_earlier_calls_is_not_blamed_on_the_input():
    result = audited("nim-outcome", "remembers")
    assert [finding.kind for finding in result.observations] == ["wrong-answer", "state"]
    assert (result.status, result.counterexample.minimal) == ("refuted", False)
