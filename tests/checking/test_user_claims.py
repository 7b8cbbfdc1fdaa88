import json
import subprocess
import sys

import pytest
from hypothesis import given, strategies as st
from support import gamecheck

import gamecheck as api
from gamecheck import (
    ChompBoards,
    Games,
    HeapPositions,
    InputError,
    check,
    claim,
    generators,
    suppose,
)
from gamecheck.catalogue import select
from gamecheck.checking.evidence import Counterexample
from gamecheck.formats.reading import read_game
from gamecheck.games import induction_outcomes
from gamecheck.reporting.explain import headline_scope
from gamecheck.reporting.snippets import python_test

CLAIMS = '''
from gamecheck import Games, claim
from gamecheck.games import induction_outcomes

print("loading")

@claim(over=Games(zero_sum=True))
def zero_sum(game):
    """One outcome in zero-sum games."""
    print("running")
    return len({float(u[0]) for u in induction_outcomes(game)}) == 1

@claim(over=Games(players=2))
def one_outcome(game):
    """One outcome <b>always</b>."""
    return len(induction_outcomes(game)) == 1
'''


def test_every_public_name_is_there():
    assert [name for name in api.__all__ if not callable(getattr(api, name))] == []


def test_a_file_of_claims(tmp_path):
    (tmp_path / "my claims.py").write_text(CLAIMS)
    arguments = ("check", "my claims.py", "--effort", "quick", "--jobs", 2)
    text = gamecheck(*arguments, cwd=tmp_path).stdout
    assert "calls float on a payoff (my claims.py, line 11)" in text
    assert "gamecheck check 'my claims.py:one-outcome'" in text
    saved = next(line for line in text.splitlines() if line.startswith("Saved as: "))
    assert len(induction_outcomes(read_game(tmp_path / saved.removeprefix("Saved as: ")))) == 2

    again = gamecheck(*arguments, "--json", cwd=tmp_path)
    true, false = json.loads(again.stdout)["claims"]
    assert (again.returncode, true["status"], false["status"]) == (1, "bounded", "refuted")
    assert (false["evidence"][0]["method"], false["evidence"][0]["result"]) == (
        "remembered",
        "refuted",
    )
    assert r"\<b\>" in (tmp_path / "reports/partial/counterexamples.md").read_text(encoding="utf-8")

    (tmp_path / "my claims.py").write_text(CLAIMS.replace("players=2", "players=2, ties=False"))
    assert gamecheck(*arguments, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1", "states no claim"),
        (CLAIMS.replace("def zero_sum", "def one_outcome"), "two claims have the id 'one-outcome'"),
        ("def f(:", "SyntaxError: invalid syntax (mine.py, line 1)"),
        ("import sys\nsys.exit()", "SystemExit (mine.py, line 2)"),
        ("from gamecheck import *\n@claim(over=Games)\ndef f(g): ...", "with its brackets"),
        ("from gamecheck import *\nGames(players=0)", "players= must be a whole number"),
        (CLAIMS.replace("(over", "('same', over"), "two claims have the id 'same'"),
    ],
)
def test_a_bad_file_gets_its_place_and_cause(tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(source)
    done = gamecheck("check", "mine.py", cwd=tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize(
    "bad",
    [
        lambda: Games(payoffs=[0.5]),
        lambda: Games(zero_sum=True, players=3),
        lambda: HeapPositions(min_heaps=5, max_heaps=4),
        lambda: ChompBoards(max_side=0),
        lambda: claim(over=Games(), expected=False),
    ],
)
def test_bad_options_are_refused_at_once(bad):
    with pytest.raises(InputError):
        bad()


def test_hypotheses_that_almost_nothing_meets_are_reported_with_the_count():
    @claim(over=HeapPositions(max_heaps=4, up_to=12))
    def rarely(heaps):
        suppose(heaps == (1, 2))
        return True

    assert "only 1 of 2,380 cases met the hypotheses" in headline_scope(
        check(rarely, effort="quick")
    )


@pytest.mark.parametrize(
    "over", [Games(chance=True), api.Profiles(), HeapPositions(), ChompBoards()]
)
@given(data=st.data())
def test_the_python_to_paste_rebuilds_the_case(over, data):
    case, seen = data.draw(over.strategy()), []
    found = Counterexample(case, "", 0, "", "", minimal=False)
    exec(
        python_test("note", found), {"note": lambda *one, **named: not seen.append(named or one[0])}
    )
    assert seen == [case]


@given(generators.games(players=2, payoffs=[3, 5], max_leaves=6), st.data())
def test_the_public_generators(game, data):
    assert {payoff for leaf in game.leaves.values() for payoff in leaf} <= {3, 5}
    assert list(data.draw(generators.profiles(game))) == game.decisions()
    assert len(data.draw(generators.heap_positions(min_heaps=2, max_heaps=2))) == 2
    assert max(data.draw(generators.chomp_boards(max_side=3))) <= 3
    assert (0, 0) not in data.draw(generators.win_draw_loss_games(draws=False)).leaves.values()


@pytest.mark.parametrize("workers", ["0", "2"])
def test_plain_pytest_checks_a_projects_claims(pytester, workers):
    mended = CLAIMS + "\nwrong = claim('known', over=Games(), expected='fails')(lambda g: True)"
    pytester.makepyfile(exam_claims=mended, test_other="def test_other(): assert 1 + 1 == 2")
    options = ["--gamecheck-effort=quick", "--gamecheck-seed=7", "--gamecheck-report=out"]
    result = pytester.runpytest_subprocess("-n", workers, *options)
    result.assert_outcomes(passed=4, skipped=3, failed=9)
    result.stdout.fnmatch_lines(
        ["*├─ a → (0, 0)", "*gamecheck check exam_claims.py:one-outcome --effort quick --seed 7"]
    )
    report = json.loads((pytester.path / "out/results.json").read_bytes())
    statuses = {each["id"]: each["status"] for each in report["claims"]}
    assert statuses == {"known": "proved", "one-outcome": "refuted", "zero-sum": "bounded"}


def test_the_plugin_costs_other_projects_nothing(tmp_path):
    (tmp_path / "insurance_claims.py").write_text("raise SystemExit")
    (tmp_path / "test_it.py").write_text(
        "import sys\n"
        "def test_it():\n"
        "    ours = {m for m in sys.modules if m.startswith(('gamecheck', 'z3', 'sympy'))}\n"
        "    assert ours == {'gamecheck', 'gamecheck.pytest_plugin'}\n"
    )
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout


def test_claims_made_in_a_loop_are_all_found(tmp_path):
    (tmp_path / "loop.py").write_text(
        "from gamecheck import *\n"
        "for k in (2, 99):\n"
        "    claim(f'under-{k}', over=HeapPositions())(lambda heaps, k=k: sum(heaps) < k)\n"
    )
    assert [each.id for each in select([str(tmp_path / "loop.py")])] == ["under-2", "under-99"]


@pytest.mark.parametrize(
    ("over", "within"),
    [
        (HeapPositions(max_size=3), lambda heaps: max(heaps, default=0) <= 3),
        (Games(max_leaves=2), lambda game: len(game.leaves) <= 2),
        (api.Profiles(Games(max_leaves=2)), lambda game, profile: len(game.leaves) <= 2),
        (ChompBoards(max_side=2), lambda board: max(board) <= 2),
    ],
)
def test_no_engine_leaves_the_stated_domain(over, within):
    assert check(claim(over=over)(within), effort="quick").status in ("bounded", "proved")


def test_a_wrong_signature_says_what_is_wanted():
    record = check(claim(over=api.Profiles())(lambda g, s: True), effort="quick")
    assert (
        headline_scope(record)
        == "the predicate must take the arguments (game, profile), by these names"
    )


FALSE_CLAIM = """
from gamecheck import HeapPositions, claim

@claim(over=HeapPositions())
def small(heaps):
    return sum(heaps) < 3
"""


@pytest.mark.parametrize(
    "selection",
    [[], ["test_a.py::test_one", "test_b.py"], ["--deselect", "test_a.py"], ["test_a.py"]],
    ids=str,
)
def test_an_imported_claim_runs_once_whichever_file_is_selected(pytester, selection):
    importing = "from test_b import small\nagain = [small]\ndef test_one(): assert small((1,))"
    pytester.makepyfile(test_a=importing, test_b=FALSE_CLAIM)
    result = pytester.runpytest_subprocess("--gamecheck-effort=quick", *selection)
    assert result.parseoutcomes()["failed"] == 4


def test_last_failed_reruns_claims(pytester):
    pytester.makepyfile(test_it=FALSE_CLAIM + "def test_no(): assert 0\ndef test_yes(): pass")
    pytester.runpytest_subprocess("--gamecheck-effort=quick").assert_outcomes(
        failed=5, passed=1, skipped=1
    )
    pytester.runpytest_subprocess("--gamecheck-effort=quick", "--lf").assert_outcomes(failed=5)
