"""Shards add up to the whole sweep, and nothing is counted that was not finished."""

import json
import random
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

import psutil
import pytest
import z3
from gates import Gates, sweep_in, wait_until
from support import QUICK, ROOT, gamecheck, without_times

from gamecheck._runtime.user_imports import Sources
from gamecheck.catalogue import catalogue, select
from gamecheck.checking.declare import claim
from gamecheck.checking.domains import Games, HeapPositions, Profiles
from gamecheck.checking.engines.simplest import simplest_model
from gamecheck.checking.evidence import Finding, Status
from gamecheck.checking.runner import run_claims
from gamecheck.checking.settings import Effort, Settings
from gamecheck.checking.sharding.jobs import BUDGET_SPENT, Allowance, jobs_for
from gamecheck.checking.sharding.store import Store
from gamecheck.checking.sharding.tasks import Address, Briefing, Cut, Outcome, Task
from gamecheck.checking.sweeps import SizeRange
from gamecheck.cli import progress
from gamecheck.cli.common import seconds_in
from gamecheck.reporting.json_output import json_text, run_data

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")


@pytest.fixture
def gates(tmp_path):
    return Gates(tmp_path / "gates")


def test_shards_hold_each_case_of_every_domain_once_and_in_order():
    domains = {type(c.predicate.domain): c.predicate.domain for c in catalogue()}
    for domain in (each.at(Effort.QUICK) for each in domains.values()):
        for size in range(min(domain.largest_size(Effort.QUICK), 3) + 1):
            size_range = SizeRange(size, size, domain.places(size), 7)
            shards = map(size_range.shard, range(7))
            cut = chain(*(domain.cases_between(size, s.start, s.stop) for s in shards))
            assert all(a == b for a, b in zip_longest(cut, domain.cases(size))), domain


def test_deep_effort_takes_soundness_through_every_shape_of_nine_leaves():
    (sound,) = select(["induction.sound"])
    sweep, deep = next(c for c in sound.checks if c.method == "z3"), Settings(Effort.DEEP)
    assert sum(s.places for s in sweep.size_ranges(2, sweep.bound(deep), deep)) == 26_232
    assert "up to 9 leaves" in sweep.plan(deep)
    assert "one order" not in sweep.plan(deep)


def outcome_of(job, task):
    if isinstance(task.step, Cut):
        return Outcome(list(job.check.size_ranges(task.step.first, task.step.last, job.settings)))
    return Outcome(job.check.sweep(task.step, job.settings, 60))


def drive(job, rounds=1000, *, order=lambda tasks: tasks):
    for _ in range(rounds):
        tasks = []
        while job.ready:
            tasks.append(job.start(Allowance()))
        for task in order(tasks):
            job.finish(task, outcome_of(job, task))
    return job.finding


def enumeration_job(domain, predicate, settings=QUICK, **options):
    stated = claim("test", over=domain, **options)(predicate)
    return jobs_for(stated, stated.checks, settings)[0]


@pytest.mark.parametrize("seed", range(3))
def test_the_first_counterexample_wins_in_whatever_order_shards_end(seed, monkeypatch):
    monkeypatch.setattr(HeapPositions, "places_per_shard", 10)
    job = enumeration_job(HeapPositions(), lambda heaps: sum(heaps) < 6 or len(heaps) < 3)
    found = drive(job, order=lambda tasks: random.Random(seed).sample(tasks, len(tasks)))
    assert found == job.check.run(QUICK)
    assert (found.counterexample.case, found.counterexample.minimal) == ((0, 0, 6), True)


def test_a_lost_shard_is_not_counted_though_later_ones_passed(monkeypatch):
    monkeypatch.setattr(Games, "places_per_shard", 100)
    job = enumeration_job(Games(up_to=3), lambda game: True)
    drive(job, 2)
    first, *others = (job.start(Allowance()) for _ in range(job.shards_left))
    for task in others:
        job.finish(task, outcome_of(job, task))
    job.finish(first, Outcome(Finding(Status.UNKNOWN, "", detail="lost"), lost=True))
    assert (job.finding.result, job.finding.cases) == ("unknown", 4 + 32)
    assert job.finding.detail.startswith("lost; finished: every game of up to 2 leaves")


def test_a_budget_reports_only_the_sizes_that_are_complete(monkeypatch):
    monkeypatch.setattr(Games, "places_per_shard", 100)
    job = enumeration_job(Games(up_to=2), lambda game: True, replace(QUICK, budget=60))
    drive(job, 3)
    task = job.start(Allowance())
    assert task.step.first == 3
    job.finish(task, outcome_of(job, task))
    job.stop(BUDGET_SPENT)
    assert (job.finding.result, job.finding.cases) == ("bounded", 4 + 32)
    assert "up to 2 leaves" in job.finding.scope


@pytest.mark.parametrize(("expected", "result"), [("holds", "bounded"), ("fails", "unknown")])
def test_a_budget_too_short_for_the_effort_says_so(expected, result, monkeypatch):
    monkeypatch.setattr(Games, "places_per_shard", 100)
    settings = replace(QUICK, budget=60)
    job = enumeration_job(Games(up_to=3), lambda game: True, settings, expected=expected)
    drive(job, 2)
    job.stop(BUDGET_SPENT)
    assert job.finding.result == result
    assert "up to 2 leaves" in job.finding.scope + job.finding.detail


@pytest.mark.parametrize("lost", [True, False])
def test_a_budget_reports_a_counterexample_that_waited_behind_a_stuck_shard(lost, monkeypatch):
    monkeypatch.setattr(Games, "places_per_shard", 100)
    settings = replace(QUICK, budget=60)
    job = enumeration_job(Games(up_to=2), lambda game: len(game.leaves) < 3, settings)
    drive(job, 3)
    first, second = job.start(Allowance()), job.start(Allowance())
    job.finish(second, outcome_of(job, second))
    job.finish(first, Outcome(Finding(Status.UNKNOWN, "", detail="stuck"), lost=lost))
    assert job.finding.result == "refuted"
    assert (job.finding.counterexample.size, job.finding.counterexample.minimal) == (3, True)


def test_a_method_that_declines_a_larger_size_keeps_the_bound_that_it_completed():
    def predicate(game):
        return len(game.leaves) < 3 or all(float(u[0]) == u[0] for u in game.leaves.values())

    stated = claim("test", over=Games(symbolic_up_to=2))(predicate)
    job = jobs_for(stated, stated.checks, replace(QUICK, budget=60))[-2]
    assert drive(job).result == "bounded"
    assert "up to 2 leaves" in job.finding.scope


def test_a_budget_never_takes_a_claim_outside_its_domain():
    domain = Profiles(Games(up_to=1, max_leaves=2))
    job = enumeration_job(
        domain, lambda game, profile: len(game.leaves) <= 2, replace(QUICK, budget=60)
    )
    assert drive(job).result == "bounded"
    assert "up to 2 leaves" in job.finding.scope


def test_a_budget_finds_what_the_effort_alone_does_not(gates):
    (gates.folder / "far.py").write_text(
        "from claims import *\n@claim(over=Numbers())\ndef small(n):\n    return n < 200\n"
    )
    assert gates.check("far.py").returncode == 0
    done = gates.check("far.py", "--budget", "1h")
    found = json.loads(done.stdout)["claims"][0]["counterexample"]
    assert (done.returncode, found["value"], found["minimal"]) == (1, {"n": 200}, True)


def test_a_spent_budget_ends_a_check_that_never_would(gates):
    (gates.folder / "hold").touch()
    sweep = sweep_in(gates.check("claims.py:holds", "--budget", "3s").stdout)
    assert "budget was spent" in sweep["detail"]
    assert sweep["cases"] <= 20


@pytest.mark.parametrize(
    ("text", "seconds"), [("90", 90), ("1.5s", 1.5), ("10m", 600), ("10min", 600), ("1h30m", 5400)]
)
def test_durations(text, seconds):
    assert seconds_in("--budget", text) == seconds


def test_z3s_counterexample_does_not_depend_on_its_first_answer():
    x, y, flag = z3.Real("x"), z3.Real("y"), z3.Bool("flag")

    def solve(*formulas):
        solver = z3.Solver()
        return solver.model() if solver.check(*formulas) == z3.sat else None

    formula = z3.And(y > x, z3.Or(flag, y > 2))
    for start in (z3.And(x == 7, flag), z3.And(x == -1, y == 50)):
        model = simplest_model(solve, formula, solve(formula, start))
        assert [str(model[each]) for each in (flag, x, y)] == ["False", "0", "3"]


def test_workers_give_the_results_of_one_process_and_a_second_run_reuses_them(tmp_path):
    targets = ["false.unique-outcome", "false.nimsum", "induction.exists"]
    alone = without_times(json_text(run_data(run_claims(select(targets), QUICK))))
    runs = [gamecheck("check", *targets, "--effort=quick", "--json", cwd=tmp_path) for _ in "12"]
    assert [without_times(run.stdout) for run in runs] == [alone, alone]
    assert [json.loads(run.stdout)["reused_shards"] > 0 for run in runs] == [False, True]


@pytest.mark.parametrize("change", [{"effort": Effort.DEEP}, {"seed": 1}, {"time_limit": 5}])
def test_other_settings_reuse_nothing(change, tmp_path):
    task = Task(Address("module", "claim", "hypothesis", 0), None, 60)
    with (
        closing(Store(tmp_path, Briefing(QUICK, {}))) as store,
        closing(Store(tmp_path, Briefing(replace(QUICK, **change), {}))) as other,
    ):
        store.keep(task, Outcome(Finding(Status.SAMPLED, ""), code=store.code, traceable=True))
        assert (bool(store.find(task)), other.find(task)) == (True, None)


def test_a_changed_solver_reuses_nothing(tmp_path):
    shutil.copytree(ROOT / "gamecheck", tmp_path / "gamecheck")
    shutil.copytree(ROOT / "theorems", tmp_path / "gamecheck" / "theorems")

    def reused():
        done = gamecheck("check", "nimsum.inverse", "--method=enumeration", "--json", cwd=tmp_path)
        return json.loads(done.stdout)["reused_shards"]

    assert (reused(), reused()) == (0, 1)
    with (tmp_path / "gamecheck" / "games" / "heaps.py").open("a") as solver:
        solver.write("CHANGED = True\n")
    assert reused() == 0


def interrupt(gates, *arguments):
    process = gates.start_held(*arguments)
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in errors) == (130, False)
    assert children
    assert not [child for child in children if child.is_running()]
    gates.release()
    gates.log.write_text("")
    return output


@posix_only
def test_ctrl_c_reports_what_was_finished_and_the_next_run_resumes(gates):
    output = interrupt(gates, "claims.py:holds")
    sweep = sweep_in(output)
    assert (json.loads(output)["interrupted"], sweep["result"]) == (True, "unknown")
    assert sweep["cases"] == 20
    assert sweep["detail"].endswith("finished: all integers from 0 to 19")

    sweep = sweep_in(gates.check("claims.py:holds").stdout)
    assert (sweep["result"], sweep["cases"]) == ("bounded", 40)
    assert sorted(gates.visits()) == list(range(20, 40))

    assert json.loads(gates.check("claims.py:holds").stdout)["reused_shards"] == 0


@posix_only
@pytest.mark.parametrize("changed", ["mine.py", "neighbour.py", "late.py", "bad.txt"])
def test_a_change_to_anything_that_a_users_claim_reads_is_noticed(gates, changed):
    files = {
        "neighbour.py": "BAD = -1\n",
        "late.py": "BAD = -1\n",
        "bad.txt": "-1",
        "mine.py": "import neighbour\nfrom claims import *\n@claim(over=Numbers())\ndef mine(n):\n"
        "    import late\n    bad = int(Path('bad.txt').read_text())\n"
        "    return passes_the_gates(n) and n not in (-1, bad, late.BAD, neighbour.BAD)\n",
    }
    for name, text in files.items():
        (gates.folder / name).write_text(text)
    interrupt(gates, "mine.py")
    (gates.folder / changed).write_text(files[changed].replace("-1", "7"))
    claims = json.loads(gates.check("mine.py").stdout)["claims"]
    assert claims[0]["counterexample"]["value"] == {"n": 7}


def test_a_data_file_is_noticed_from_another_folder_and_in_the_cache_folder(gates, monkeypatch):
    (gates.folder / "mine.py").write_text(
        "from claims import *\n@claim(over=Numbers())\ndef mine(n):\n"
        "    return n != int(Path('bad.txt').read_text())\n"
    )
    monkeypatch.setenv("GATES", str(gates.folder))
    monkeypatch.setenv("GAMECHECK_CACHE", str(gates.folder))
    # A second claim that no case meets leaves the run undecided, so the shards are kept.
    with (gates.folder / "mine.py").open("a") as file:
        file.write("@claim(over=Numbers())\ndef open_question(n):\n    suppose(False, 'more')\n")
        file.write("from gamecheck import suppose\n")

    def status(folder, bad):
        folder.mkdir(exist_ok=True)
        (folder / "bad.txt").write_text(bad)
        arguments = gates.folder / "mine.py", "--method=enumeration", "--jobs=1", "--json"
        return json.loads(gamecheck("check", *arguments, cwd=folder).stdout)["claims"][0]["status"]

    assert status(gates.folder / "one", "-1") == "bounded"
    assert status(gates.folder / "other", "7") == "refuted"
    assert status(gates.folder / "one", "7") == "refuted"


def test_a_predicate_that_raises_an_interrupt_is_an_error_with_its_place(gates):
    (gates.folder / "mine.py").write_text(
        "from claims import *\n@claim(over=Numbers())\ndef mine(n):\n    raise KeyboardInterrupt\n"
    )
    assert (
        "KeyboardInterrupt (mine.py, line 4)" in sweep_in(gates.check("mine.py").stdout)["detail"]
    )


def test_workers_end_with_a_parent_that_is_killed(gates):
    process = gates.start_held("claims.py:holds")
    worker = psutil.Process(gates.visits()[25][0])
    scratch = Path(worker.cmdline()[-1])
    assert scratch.is_dir()
    process.kill()
    process.communicate(timeout=60)
    wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    assert not scratch.exists()


def test_a_shard_is_run_again_if_its_process_dies(gates):
    (gates.folder / "crash-once").touch()
    done = gates.check("claims.py:holds", "--jobs", 1)
    assert (done.returncode, sweep_in(done.stdout)["cases"]) == (0, 40)
    assert gates.visits()[19] != gates.visits()[20]


def test_a_shard_that_kills_every_process_costs_only_its_own_check(gates):
    (gates.folder / "crash").touch()
    done = gates.check("claims.py", "--jobs", 1)
    assert done.returncode == 1
    assert [c["status"] for c in json.loads(done.stdout)["claims"]] == ["error", "refuted"]


@pytest.mark.parametrize("damage", ["junk", "pages", "table"])
def test_a_damaged_store_is_rebuilt(damage, tmp_path, capsys):
    task = Task(Address("source", "claim", "enumeration", 0), None, 60)
    path = tmp_path / "shards.sqlite"

    def kept_and_found():
        with closing(Store(tmp_path, Briefing(QUICK, {}))) as store:
            passed = Outcome(Finding(Status.BOUNDED, "", 1), code=store.code, traceable=True)
            store.keep(task, passed)
        with closing(Store(tmp_path, Briefing(QUICK, {}))) as store:
            return store.find(task) == passed

    if damage == "table":
        with closing(sqlite3.connect(path)) as database:
            database.execute("CREATE TABLE shards (other)")
    else:
        assert kept_and_found()
        path.write_bytes(path.read_bytes()[: 4096 * (damage == "pages")] + b"junk" * 3000)
    assert kept_and_found()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("bad", ["int(os.getenv('BAD'))", "int(max(os.listdir('bad')))"])
def test_the_environment_and_the_list_of_a_folder_are_noticed(gates, bad, monkeypatch):
    (gates.folder / "bad").mkdir()
    (gates.folder / "mine.py").write_text(
        "from claims import *\nfrom gamecheck import suppose\n"
        f"claim('mine', over=Numbers())(lambda n: n != {bad})\n"
        "claim('left-open', over=Numbers())(lambda n: suppose(False))\n"
    )
    statuses = []
    for number in ("-1", "7"):
        monkeypatch.setenv("BAD", number)
        (gates.folder / "bad" / number).touch()
        statuses.append(json.loads(gates.check("mine.py").stdout)["claims"][0]["status"])
    assert statuses == ["bounded", "refuted"]


def test_a_worker_without_the_users_files_gets_a_copy(tmp_path):
    files = (("mine.py", b"import parts.one"), ("parts/one.py", b"ONE = 1"))
    copy = Sources(str(tmp_path / "elsewhere"), "mine.py", files).locate(tmp_path)
    assert (copy.parent / "parts" / "one.py").read_bytes() == b"ONE = 1"
    assert Sources(str(copy.parent), "mine.py", files).locate(tmp_path / "unused") == copy


def test_long_work_shows_the_time_left(monkeypatch, capsys):
    clock = iter([0, 1, 61])
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    with progress.progress_display("shards") as report:
        report(10, 1000, "")
        report(110, 1000, "bouton.theorem")
    assert (
        capsys.readouterr().err == "110 of 1,000 shards done, about 9 min left (bouton.theorem)\n"
    )
