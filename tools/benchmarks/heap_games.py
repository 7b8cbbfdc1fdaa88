"""Has `conjecture` find and prove each game's theorem, and prints the share and the times."""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

OUR_GAMES = Path(__file__).resolve().parent / "textbook" / "games.json"


def gamecheck(*arguments):
    command = [sys.executable, "-m", "gamecheck", *arguments, "--json"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def conjecture(rules, game):
    options = ["--heaps", str(game["heaps"]), *["--misere"] * game.get("misere", False)]
    options += ["--where", game["where"]] if "where" in game else []
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        done = gamecheck("conjecture", rules, *options, "--certificates", folder)
        seconds = time.perf_counter() - start
        found = json.loads(done.stdout) if done.stdout else {"status": "bad input"}
        if found["status"] == "proved" and gamecheck("verify", folder).returncode:
            found["status"] = "proved, but not confirmed by cvc5"
    return found, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "lists",
        nargs="*",
        type=Path,
        default=[OUR_GAMES],
        help="NAME.json beside NAME.py. A game has a name, heaps, and perhaps where and misere",
    )
    for path in parser.parse_args().lists:
        print("| Game | Status | Seconds | P-positions |\n|---|---|--:|---|")
        statuses, times = [], []
        for game in json.loads(path.read_text("utf-8")):
            found, seconds = conjecture(f"{path.with_suffix('.py')}:{game['name']}", game)
            pattern = found.get("formula") or ("an automaton" if found.get("automaton") else "")
            print(f"| {game['name']} | {found['status']} | {seconds:.1f} | {pattern} |", flush=True)
            statuses.append(found["status"])
            times.append(seconds)
        proved = statuses.count("proved")
        print(
            f"\n{path.name}: {proved} of {len(statuses)} proved ({proved / len(statuses):.0%}),"
            f" in a median of {median(times):.1f} s.\n"
        )


if __name__ == "__main__":
    main()
