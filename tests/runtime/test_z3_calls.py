"""Z3 is used by one thread at a time, and Ctrl-C stops it."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import z3

from gamecheck import check, check_conjecture
from gamecheck._runtime.z3_calls import one_thread_at_a_time
from gamecheck.catalogue import select
from gamecheck.logic import Int, lemma
from gamecheck.logic.steps import STEP_SECONDS


@pytest.fixture(autouse=True)
def ctrl_c_as_in_a_terminal():
    """A shell has its background jobs ignore it."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def test_threads_take_turns(monkeypatch):
    inside, overlaps, ask = threading.Lock(), [], z3.Solver.check

    def watched(solver, *assumptions):
        overlaps.append(inside.locked())
        with inside:
            return ask(solver, *assumptions)

    monkeypatch.setattr(z3.Solver, "check", watched)
    claims = select(["nimsum.commutative", "nimsum.inverse"])
    with ThreadPoolExecutor(3) as pool:
        results = [pool.submit(check, claim, effort="quick") for claim in claims]
        results.append(pool.submit(check_conjecture, "subtraction:1,2", "n % 3 == 0"))
    assert [result.result().status for result in results] == ["proved"] * 3
    assert set(overlaps) == {False}


def test_ctrl_c_cancels_a_query_that_would_never_end(monkeypatch):
    x, y, z = Int.variables("x y z")
    fermat = lemma(given=[x > 0, y > 0, z > 0], then=x**3 + y**3 != z**3)(lambda proof: None)
    ask, endings = z3.Solver.check, []

    def interrupted(solver):
        signal.raise_signal(signal.SIGINT)
        answer = ask(solver)
        endings.append(solver.reason_unknown())
        return answer

    monkeypatch.setattr(z3.Solver, "check", interrupted)
    limit = STEP_SECONDS.set(60)
    with pytest.raises(KeyboardInterrupt):
        _ = fermat.proof
    STEP_SECONDS.reset(limit)
    assert endings in (["canceled"], ["interrupted"])


def test_a_ctrl_c_that_something_swallows_still_stops_the_work():
    @one_thread_at_a_time()
    def swallowing():
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        swallowing()
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
