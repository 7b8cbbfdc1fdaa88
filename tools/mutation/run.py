"""Mutates the solver and its fast paths, and counts what the theorems and self-checks catch.

Exit status: 0 the labels fit the results; 1 they do not; 2 nothing was measured.
"""

import argparse
import gc
import json
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import chdir
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import score
from hypothesis import given, settings, strategies as st
from mutants import mutants_of, name_of, sabotaged
from trials import PACKAGES, Copy, TrialError

CHECKOUT = Path(__file__).resolve().parents[2]
NOT_ALGORITHMS = (
    "__init__",
    "arguments",
    "builder",
    "display",
    "examples",
    "expressions",
    "kernels",
    "labels",
    "memory",
    "numbers",
    "parameters",
    "plain",
    "plain_fields",
    "rules",
    "solved",
    "words",
)
CHECKS_FOR_A_KNOWN_SURVIVOR = 3


def arguments():
    paths = (path for name in PACKAGES for path in (CHECKOUT / "gamecheck" / name).glob("*.py"))
    files = sorted(name_of(path) for path in paths if path.stem not in NOT_ALGORITHMS)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", metavar="FILE", help=f"by default {' '.join(files)}")
    parser.add_argument("--effort", choices=("quick", "standard", "deep"), default="quick")
    parser.add_argument(
        "--thorough", action="store_true", help="run every check on the labelled survivors too"
    )
    parser.add_argument("--out", type=Path, help="write each mutant's result here, as JSON lines")
    options = parser.parse_args()
    if unknown := set(options.files) - set(files):
        parser.error(f"{', '.join(sorted(unknown))}: choose among {', '.join(files)}")
    options.files = list(dict.fromkeys(options.files)) or files
    options.out = (options.out or Path(os.devnull)).resolve()
    return options


def checks_that_reach(mutant, checks, on_import):
    """A statement that runs on import may matter to any check that uses its file."""
    lines = {(mutant.file, line) for line in mutant.statement}
    if lines & on_import:
        return [c for c in checks if any(file == mutant.file for file, _ in c.lines)]
    return [check for check in checks if lines & check.lines]


def confirm_route(trial, mutant, original, checks):
    """What would run the mutant must pass the original, and notice a certain crash."""
    controls = {
        "survived": replace(mutant, source=original),
        "crashed": sabotaged(mutant, original),
    }
    for expected, control in controls.items():
        if (result := trial(control, checks)[0]) != expected:
            raise TrialError(f"a control for {mutant.key} {result}, and should have {expected}")


def results(copy, options, labels):
    checks, on_import = copy.baseline()
    claims = len({check.claim for check in checks})
    print(f"The unmutated copy passes {len(checks)} checks of {claims} claims.", flush=True)
    originals = {file: (copy.package / file).read_text(encoding="utf-8") for file in options.files}
    imported, swapped = [], []
    for file in options.files:
        for mutant in mutants_of(copy.package / file):
            called = any((file, line) in on_import for line in mutant.body)
            (swapped if mutant.body and not called else imported).append(mutant)
    catches, confirmed = defaultdict(Counter), set()

    def run(mutant, trial):
        nearby, in_file = catches[mutant.file, mutant.function], catches[mutant.file]
        reaching = checks_that_reach(mutant, checks, on_import)
        if reaching and (route := (mutant.file, mutant.function, trial)) not in confirmed:
            fastest = min(reaching, key=lambda check: check.seconds)
            control = mutant if trial == copy.by_swapping else replace(mutant, body=range(0))
            confirm_route(trial, control, originals[mutant.file], [fastest])
            confirmed.add(route)
        reaching.sort(
            key=lambda c: (-nearby[c.name], -in_file[c.name], c.method != "enumeration", c.seconds)
        )
        most = (
            CHECKS_FOR_A_KNOWN_SURVIVOR if mutant.key in labels and not options.thorough else None
        )
        for kind in ("theorem", "self-check"):
            result, check = trial(mutant, [c for c in reaching if c.kind == kind][:most])
            if result != "survived":
                break
        nearby[check] += 1
        in_file[check] += 1
        return {"key": mutant.key, "file": mutant.file, "result": result, "by": check, "kind": kind}

    print(f"Running {len(imported) + len(swapped)} mutants.", flush=True)
    yield from (run(mutant, copy.by_importing) for mutant in imported)
    copy.load()
    yield from (run(mutant, copy.by_swapping) for mutant in swapped)


def warm_up():
    """Hypothesis loads much on its first use, which each child would otherwise repeat."""
    for library in ("sympy", "z3"):
        import_module(library)
    settings(database=None, max_examples=5)(given(st.lists(st.integers()))(lambda _: None))()
    gc.freeze()


def main():
    options, labels, start = arguments(), score.read_labels(), time.monotonic()
    os.nice(10)
    # A compiled mutant would take seconds to build, and could write outside its arrays.
    sys.modules["numba"] = None
    rows = []
    with tempfile.TemporaryDirectory() as folder, chdir(folder), options.out.open("w") as out:
        Path("setup.cfg").write_text("[mutmut]\nsource_paths=gamecheck\n")
        warm_up()
        for row in results(Copy(CHECKOUT, Path.cwd(), options.effort), options, labels):
            rows.append(row)
            print(json.dumps(row), file=out, flush=True)

    faults = list(score.label_faults(rows, labels, options.files))
    print(*faults, "", score.table(rows, labels), "", sep="\n")
    print(f"{time.monotonic() - start:.0f} s, with {sum(os.times()[:4]):.0f} s of processor time.")
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except TrialError as error:
        print(f"Nothing was measured: {error}", file=sys.stderr)
        sys.exit(2)
