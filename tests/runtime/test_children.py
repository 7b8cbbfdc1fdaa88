import os
import subprocess
import sys
from contextlib import closing, suppress
from queue import Empty
from textwrap import dedent, indent

import psutil
import pytest

from gamecheck._runtime.children import Child

PATIENCE = 120
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
STARTS_A_SLEEPER = """
    sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    parent.send([os.getpid(), sleeper.pid])
    time.sleep(600)
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Writes the body of a child's `main` where only this process's `sys.path` leads."""
    monkeypatch.syspath_prepend(tmp_path)

    def write(body):
        head = "import os, subprocess, sys, time\ndef main(parent):\n"
        (tmp_path / "the_child.py").write_text(head + indent(dedent(body), "    "))
        return "the_child"

    return write


def wait_for_the_end_of(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            for _ in range(PATIENCE * 20):
                if process.status() == psutil.STATUS_ZOMBIE:
                    break
                with suppress(psutil.TimeoutExpired):
                    process.wait(0.05)
            else:
                pytest.fail(f"{process} lives on")


def test_messages_go_both_ways_whatever_is_printed_or_read(module, tmp_path, monkeypatch, capfd):
    (tmp_path / "sitecustomize.py").write_text("print('early', end='', flush=True)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    body = "os.write(1, b'late')\nparent.send((sys.stdin.read(), parent.receive() * 2))"
    with closing(Child(module(body))) as child:
        with pytest.raises(Empty):
            child.receive(0)
        child.send(b"\n\r\x1a" * 100_000)
        assert child.receive(PATIENCE) == ("", b"\n\r\x1a" * 200_000)
    assert capfd.readouterr() == ("", "late")


def test_a_discreet_child_leaves_no_trace(module, tmp_path, capfd):
    body = "os.write(2, b'noise')\nparent.send(os.listdir())\nopen('litter', 'w')"
    with closing(Child(module(body), discreet=True)) as child:
        assert child.receive(PATIENCE) == []
    assert capfd.readouterr() == ("", "")
    assert not child.scratch.exists()
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize(
    "before", ["", pytest.param("os.fork() or time.sleep(600)", marks=posix_only)]
)
def test_a_death_is_noticed_after_the_last_message(module, before):
    with closing(Child(module(f"{before}\nparent.send('last')\nos._exit(7)"))) as child:
        assert child.receive(PATIENCE) == "last"
        with pytest.raises(EOFError):
            child.receive(PATIENCE)
        child.send("too late")
        assert child.kill() == 7


@posix_only
def test_closing_a_child_ends_its_descendants(module):
    with closing(Child(module(STARTS_A_SLEEPER))) as child:
        processes = list(map(psutil.Process, child.receive(PATIENCE)))
    wait_for_the_end_of(processes)


@posix_only
def test_a_child_and_its_descendants_end_with_a_parent_that_is_killed(module, tmp_path):
    script = (
        "from gamecheck._runtime.children import Child\n"
        f"child = Child({module(STARTS_A_SLEEPER)!r})\n"
        "print(*child.receive(), flush=True)\nchild.receive()"
    )
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as parent:
        processes = [psutil.Process(int(pid)) for pid in parent.stdout.readline().split()]
        parent.kill()
    assert len(processes) == 2
    wait_for_the_end_of(processes)
