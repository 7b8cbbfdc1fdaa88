"""What several test files share."""

import json
import os
import subprocess
import sys
from pathlib import Path

from gamecheck.checking.runner import run_claims
from gamecheck.checking.settings import Effort, Settings
from gamecheck.games import Decision, Game, Leaf, from_plain

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"
PUBLISHED = json.loads((DATA / "published.json").read_text(encoding="utf-8"))
QUICK = Settings(Effort.QUICK)


def gamecheck(*arguments, cwd, stdin=None, **environment):
    """Runs the command as a user would. No run may end in a traceback."""
    done = subprocess.run(
        [sys.executable, "-m", "gamecheck", *map(str, arguments)],
        cwd=cwd,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def without_times(output):
    claims = json.loads(output)["claims"]
    for evidence in (evidence for claim in claims for evidence in claim["evidence"]):
        del evidence["seconds"]
    return claims


def record_of(claim, settings=QUICK):
    (record,) = run_claims([claim], settings).records
    return record


def findings(record):
    return {evidence.method: evidence.finding for evidence in record.evidence}


def two_player(tree):
    return from_plain({"players": ["Ann", "Bob"], "tree": tree})


def centipede(length):
    nodes = []
    for turn in range(length):
        taken = (turn + 2, turn) if turn % 2 == 0 else (turn, turn + 2)
        nodes += [Decision(turn % 2, ("take", "pass")), Leaf(taken)]
    return Game(("Ann", "Bob"), (*nodes, Leaf((length, length))))
