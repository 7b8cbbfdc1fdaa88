"""Counts the true exercises that `check` proves, and times the search for each proof."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

EXERCISES = sorted((Path(__file__).resolve().parent / "exercises").glob("*.py"))


def searches(path, effort):
    """For each claim, whether it was proved, and the seconds that the search took."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--method", "proof", "--effort", effort, "--jobs", "1", "--fresh", "--json"]
        command = [sys.executable, "-m", "gamecheck", "check", path, *options, "--out", folder]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    claims = json.loads(done.stdout)["claims"]
    return [(each["status"] == "proved", each["evidence"][0]["seconds"]) for each in claims]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=EXERCISES)
    parser.add_argument("--effort", default="standard")
    arguments = parser.parse_args()
    print("| File | Proved | Median proof | Slowest proof | Slowest to give up |")
    print("|---|--:|--:|--:|--:|")
    for path in arguments.files:
        found = searches(path, arguments.effort)
        proofs, others = ([s for is_proved, s in found if is_proved == x] or [0] for x in (1, 0))
        times = " | ".join(f"{each:.1f} s" for each in (median(proofs), max(proofs), max(others)))
        proved = sum(is_proved for is_proved, _ in found)
        print(f"| {path.name} | {proved} of {len(found)} | {times} |", flush=True)


if __name__ == "__main__":
    main()
