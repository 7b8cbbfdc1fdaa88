"""Times gamecheck beside its peers as whole processes, and compares their answers.

Exit status: 0 all ran and is as it should be; 1 an answer differs, a process failed or a target is
missed; 2 bad input; 3 none of those, but something was skipped or not measured.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

import machine
import table
from growth import run_series
from measuring import exit_status, run_row
from rows import compared_rows, growth_series
from supplies import Supplies

INTERRUPTED = 130


def positive(text):
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def interpreter(text):
    if not (found := shutil.which(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a program")
    # Following links would leave a virtual environment.
    return str(Path(found).absolute())


def writable(text):
    if Path(text).is_dir() or not Path(text).parent.is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is not a file in a folder that exists")
    return Path(text)


def make_parser():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "names",
        nargs="*",
        metavar="NAME",
        help="solve, chomp, octal, period, deep, start, or one row, such as period.0.56."
        " With --growth: solve, chomp, period. Default: all",
    )
    add(
        "--repeat",
        type=positive,
        default=3,
        metavar="N",
        help="timed runs, after a warm-up (default: 3; long rows run once)",
    )
    add("--small", action="store_true", help="toy sizes: compare the answers, and judge no target")
    add("--growth", action="store_true", help="time gamecheck alone, from a tenth to ten times")
    add("--deep", nargs="+", default=[], metavar="TARGET", help="claims for deep (default: all)")
    add("--json", type=writable, metavar="FILE", help="save the results here, after each row")
    add(
        "--peer-python",
        type=interpreter,
        default=sys.executable,
        metavar="PATH",
        help="an interpreter with open_spiel and pygambit (default: this one)",
    )
    return parser


def chosen(choices, names, parser):
    def matches(choice, name):
        return f"{choice}.".startswith(f"{name}.")

    for name in names:
        if not any(matches(choice, name) for choice in choices):
            parser.error(f"no benchmark is named {name!r}. There are: {', '.join(choices)}")
    return [
        work
        for choice, work in choices.items()
        if not names or any(matches(choice, name) for name in names)
    ]


def measure(options, supplies, parser):
    def run(row):
        print(f"{row.name}: ", end="", file=sys.stderr, flush=True)
        result = run_row(row, options.repeat, judged=not options.small)
        print(result.verdict, file=sys.stderr)
        return result

    if options.growth:
        kinds = growth_series(supplies, small=options.small)
        for series in chosen(kinds, options.names, parser):
            yield from run_series(series, run)
    else:
        rows = compared_rows(supplies, options.deep, small=options.small)
        yield from map(run, chosen({row.name: row for row in rows}, options.names, parser))


def main():
    parser = make_parser()
    options = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8")
    hardware, versions = machine.hardware(), machine.versions()
    results, judged, interrupted = [], not options.small, False
    with tempfile.TemporaryDirectory(prefix="gamecheck-benchmarks-") as folder:
        supplies = Supplies(Path(folder), options.peer_python, versions)
        try:
            for result in measure(options, supplies, parser):
                results.append(result)
                if options.json:
                    rows = [table.row_data(result, judged=judged) for result in results]
                    data = {"hardware": hardware, "versions": versions, "rows": rows}
                    options.json.write_text(json.dumps(data, indent=2) + "\n", encoding="utf-8")
        except KeyboardInterrupt:
            interrupted = True
            print(f"interrupted. Rows finished: {len(results)}", file=sys.stderr)
    if results:
        print(table.markdown(results, hardware, versions, judged=judged))
    return INTERRUPTED if interrupted else exit_status(results)


if __name__ == "__main__":
    sys.exit(main())
