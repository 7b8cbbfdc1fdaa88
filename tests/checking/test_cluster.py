"""A real Dask scheduler and two workers, on loopback."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
from gates import Gates, sweep_in, wait_until
from support import QUICK, without_times

from gamecheck._runtime.provenance import running_code
from gamecheck._runtime.user_imports import Sources
from gamecheck.checking.sharding import workers
from gamecheck.checking.sharding.processes import end_run, run_task
from gamecheck.checking.sharding.schedule import _require_same_code
from gamecheck.checking.sharding.tasks import Address, Briefing, Task
from gamecheck.checking.sharding.workers import workers_for
from gamecheck.errors import InputError

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    gates, card = Gates(tmp_path / "gates"), tmp_path / "scheduler.json"

    def dask(*arguments, folder=tmp_path):
        return subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, "--scheduler-file", card, *LOOPBACK],
            cwd=folder,
            env={**os.environ, "GATES": str(gates.folder), "DASK_TEMPORARY_DIRECTORY": "."},
            stderr=subprocess.DEVNULL,
        )

    processes = [dask("scheduler", "--port", "0")]
    processes += [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)

            def add_worker(folder):
                processes.append(dask("worker", "--nthreads", "1", "--no-nanny", folder=folder))
                wait_until(lambda: len(client.nthreads()) == len(alive()))

            def alive():
                return [worker for worker in processes[1:] if worker.poll() is None]

            yield gates, address, processes[1:], add_worker
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_results_of_this_machine(cluster):
    gates, address, workers, add_worker = cluster
    arguments = ["claims.py", "false.unique-outcome", "nimsum.inverse", "--effort=quick", "--fresh"]
    run = gates.start_held(*arguments, "--scheduler", address)
    _, holder = gates.visits()[25]
    (ended,) = (worker for worker in workers if worker.pid == holder)
    ended.kill()
    gates.release()
    output, errors = run.communicate(timeout=120)
    assert (run.returncode, "Traceback" in errors) == (0, False)
    (survivor,) = (worker for worker in workers if worker is not ended)
    assert {gates.visits()[n][1] for n in (20, 39)} == {survivor.pid}
    assert not psutil.Process(survivor.pid).children()
    shutil.rmtree(gates.folder / ".gamecheck" / "claims")  # the remembered counterexample
    assert without_times(output) == without_times(gates.check(*arguments).stdout)

    if sys.platform != "win32":
        gates.log.write_text("")
        run = gates.start_held("claims.py:holds", "--scheduler", address)
        run.send_signal(signal.SIGINT)
        sweep = sweep_in(run.communicate(timeout=60)[0])
        assert (run.returncode, sweep["result"], sweep["cases"]) == (130, "unknown", 20)
        assert not psutil.Process(survivor.pid).children()

    (bare := gates.folder / "bare").mkdir()
    (bare / "gamecheck.py").write_text("raise ImportError('not installed')")
    add_worker(bare)
    refusal = pytest.raises(InputError, match=r"cannot import gamecheck: .*not installed")
    with refusal, workers_for(None, address):
        pass


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port"])
def test_a_malformed_address_is_bad_input_and_leaves_no_client_to_hang_at_exit(address):
    with pytest.raises(InputError, match="--scheduler"), workers_for(None, address):
        pass
    assert {client.status for client in distributed.Client._instances} <= {"closed"}


def test_even_an_outcome_that_cannot_be_kept_names_the_code_that_made_it(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "import sqlite3\nfrom gamecheck import Games, claim\nsqlite3.connect(':memory:').close()\n"
        "@claim(over=Games(up_to=1))\ndef mine(game):\n    return True\n"
    )
    briefing = pickle.dumps(Briefing(QUICK, {str(file): Sources.of(str(file))}))
    try:
        for claim_id, result in [("mine", "bounded"), ("missing", "error")]:
            task = Task(Address(str(file), claim_id, "enumeration", 0), None, 60)
            outcome = pickle.loads(run_task(str(file), briefing, pickle.dumps(task)))
            assert (outcome.value.result, outcome.traceable) == (result, False)
            assert outcome.code.keys() == running_code().keys()
    finally:
        end_run(str(file))


def test_a_worker_with_other_versions_is_refused():
    ours = {"Python": running_code()["Python"], "z3-solver": "5.5"}
    _require_same_code(ours, ours | {"Python": "{}.{}.99".format(*sys.version_info)})
    with pytest.raises(InputError, match=r"z3-solver is 4\.8 there and 5\.5 here"):
        _require_same_code(ours, ours | {"z3-solver": "4.8"})
    with pytest.raises(InputError, match=r"a worker of the cluster runs Python 3\.2,"):
        _require_same_code(ours, ours | {"Python": "3.2.0"})


def test_another_python_is_refused_before_any_work(cluster, monkeypatch):
    address = cluster[1]
    monkeypatch.setattr(workers, "sys", SimpleNamespace(version_info=(3, 2, 0)))
    refusal = r"the worker at tcp://.* runs Python 3\.\d+, and this is Python 3\.2\."
    with pytest.raises(InputError, match=refusal), workers_for(1, address):
        pass
