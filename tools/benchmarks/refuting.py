"""Counts the false claims that `check` refutes, beside plain Hypothesis, and times two commands."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

import hypothesis
from hypothesis import strategies as st

from gamecheck import ChompBoards, HeapPositions, Profiles, WinDrawLossGames
from gamecheck.checking.answers import UnmetError
from gamecheck.checking.deadline import OutOfTime, deadline
from gamecheck.checking.loading import claims_in
from gamecheck.games import Board, Chance, Decision, Game, Leaf, LimitError

HERE = Path(__file__).resolve().parent
SECONDS = 60
SOLVER = """
def solve(tree):
    if isinstance(tree, tuple):
        return tree
    return max(map(solve, tree["moves"].values()), key=lambda payoffs: payoffs[tree["player"]])
"""


def plain_games(domain):
    """As a user of Hypothesis alone would write them."""
    is_win_or_loss = isinstance(domain, WinDrawLossGames)
    players = 2 if is_win_or_loss else domain.players or 2
    values = st.sampled_from([1, -1, 0][: 2 + domain.draws]) if is_win_or_loss else st.integers()
    rows = st.tuples(*[values.map(Fraction)] * players)
    if is_win_or_loss or domain.zero_sum:
        rows = rows.map(lambda row: (row[0], -row[0]))

    def node(owner, below):
        moves, odds = tuple(map(str, range(len(below)))), (Fraction(1, len(below)),) * len(below)
        top = Chance(moves, odds) if owner == players else Decision(owner, moves)
        return top, *(each for subtree in below for each in subtree)

    owners = st.integers(0, players - 1 + domain.chance)
    trees = st.recursive(
        rows.map(lambda row: (Leaf(row),)),
        lambda trees: st.builds(node, owners, st.lists(trees, min_size=1)),
    )
    return trees.map(lambda nodes: Game(tuple(map(str, range(players))), nodes))


def with_a_profile(game):
    moves = {at: st.integers(0, len(game.children[at]) - 1) for at in game.decisions()}
    return st.fixed_dictionaries({"game": st.just(game), "profile": st.fixed_dictionaries(moves)})


def plain_strategy(domain):
    if isinstance(domain, HeapPositions):
        heaps = st.integers(0, domain.max_size)
        return st.lists(heaps, min_size=domain.min_heaps, max_size=domain.max_heaps).map(tuple)
    if isinstance(domain, ChompBoards):
        return st.builds(Board, st.integers(1, 30), st.integers(1, 30))
    if isinstance(domain, Profiles):
        return plain_games(domain.games).flatmap(with_a_profile)
    return plain_games(domain)


def plain_hypothesis_refutes(claim, seed):
    """With its default of 100 examples. Only a failure is sought, and not its shrinking."""
    domain, failures = claim.predicate.domain, []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(plain_strategy(domain).filter(domain.contains))
    def test(case):
        try:
            if not failures and not (claim(**case) if isinstance(case, dict) else claim(case)):
                failures.append(case)
        except (UnmetError, LimitError, RecursionError):
            pass

    try:
        with deadline(SECONDS):
            test()
    except (OutOfTime, MemoryError, OverflowError):
        pass
    return bool(failures)


def timed(folder, *arguments):
    """What the program printed, and the processor time of it and its workers."""
    before = sum(os.times()[2:4])
    variables = os.environ | {"GAMECHECK_CACHE": str(folder / "cache")}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=variables, capture_output=True, text=True
    )
    return done.stdout, sum(os.times()[2:4]) - before


def compare(folder, file, seed):
    shutil.copy(file, folder)
    for claim in claims_in(str(file)):
        target, options = f"{file.name}:{claim.id}", ["--seed", str(seed), "--jobs", "1", "--json"]
        text, seconds = timed(folder, "-m", "gamecheck", "check", target, *options)
        (result,) = json.loads(text)["claims"]
        start = time.monotonic()
        # In a process of its own, since a huge case may fill its memory.
        peer = subprocess.run(
            [
                "timeout",
                str(SECONDS),
                sys.executable,
                __file__,
                "--plain",
                claim.id,
                "--seed",
                str(seed),
                file,
            ],
            cwd=folder,
            capture_output=True,
            text=True,
        )
        found = result["status"] == "refuted", peer.stdout.strip() == "True"
        cells = (
            claim.id,
            result["status"],
            f"{seconds:.0f} s",
            "refuted" * found[1] or "not refuted",
        )
        print("|", " | ".join([*cells, f"{time.monotonic() - start:.0f} s"]), "|", flush=True)
        yield *found, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(HERE.glob("claims/*.py")))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--times", action="store_true", help="time `check` and `audit` instead")
    parser.add_argument("--plain", metavar="ID", help=argparse.SUPPRESS)
    options = parser.parse_args()
    files = [file.resolve() for file in options.files]
    if options.plain:
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
        (claim,) = (each for each in claims_in(str(files[0])) if each.id == options.plain)
        print(plain_hypothesis_refutes(claim, options.seed))
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if options.times:
            (folder / "plain.py").write_text(SOLVER, encoding="utf-8")
            for command in ("check --jobs 1", "audit backward-induction plain.py:solve"):
                seconds = timed(folder, "-m", "gamecheck", *command.split())[1]
                print(f"`gamecheck {command}`: {seconds:.1f} s of processor time")
            return
        print(
            "| Claim | gamecheck | Processor time | Plain Hypothesis | Time |\n" + "|---" * 5 + "|"
        )
        rows = [row for file in files for row in compare(folder, file, options.seed)]
    ours, theirs, seconds = zip(*rows, strict=True)
    print(f"\nOf {len(rows)}, gamecheck refutes {sum(ours)}, and plain Hypothesis {sum(theirs)}.")
    print(f"The slowest takes {max(seconds):.0f} s of processor time.")


if __name__ == "__main__":
    main()
