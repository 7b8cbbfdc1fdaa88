"""Runs `tests/data/gated.py` in the background, and steers it."""

import json
import os
import shutil
import subprocess
import sys
import time

from support import DATA, gamecheck

PATIENCE = 120


def wait_until(condition):
    end = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)
    return found


class Gates:
    def __init__(self, folder):
        self.folder = folder
        (folder / ".gamecheck").mkdir(parents=True)
        self.log = folder / ".gamecheck" / "log"
        self.log.touch()
        shutil.copy(DATA / "gated.py", folder / "claims.py")

    def check(self, *arguments):
        return gamecheck("check", *arguments, "--json", cwd=self.folder, GATES=str(self.folder))

    def start_held(self, *arguments):
        """Returns once the claim `holds` is waiting at 25, with two shards behind it."""
        (self.folder / "hold").touch()
        process = subprocess.Popen(
            [sys.executable, "-m", "gamecheck", "check", *map(str, arguments), "--json"],
            cwd=self.folder,
            env={**os.environ, "GATES": str(self.folder)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        wait_until(lambda: 25 in self.visits() or process.poll() is not None)
        return process

    def release(self):
        (self.folder / "hold").unlink()

    def visits(self):
        """For each number checked, the process that last did so and its parent."""
        lines = (map(int, line.split()) for line in self.log.read_text().splitlines())
        return {n: (process, parent) for n, process, parent in lines}


def sweep_in(output):
    (evidence,) = (x for x in json.loads(output)["claims"][0]["evidence"] if x["method"] != "proof")
    return evidence
