"""The work that is timed, what it is timed beside, and the targets."""

import sys
from dataclasses import replace
from functools import partial
from math import comb
from pathlib import Path

import answers
from measuring import Comparison, Row, Side
from ternary import node_count

# Preperiod and period. 0.77: OEIS A002186. 0.137: OEIS A002187.
# The others: github.com/tczajka/octal-games, SolvedGames.md at commit 57e893a.
PUBLISHED = {
    "0.77": (71, 12),
    "0.137": (52, 34),
    "0.45": (498, 20),
    "0.156": (3479, 349),
    "0.16": (105351, 149459),
    "0.56": (326640, 144),
    "0.127": (46578, 4),
    "0.376": (2268248, 4),
    "0.354": (10061916, 1180),
}
# One limit for every game, so that it gives no answer away.
MAX_HEAP = 50_000_000
LONG_FROM_VALUES = 1_000_000
HERE = Path(__file__).resolve().parent
RULES = HERE / "rule_games.py"
HEAVY_IMPORTS = "import z3, sympy, hypothesis"


def gamecheck(*arguments):
    return [sys.executable, "-m", "gamecheck", *arguments]


def window(code):
    """How many values Guy and Smith's theorem asks for: 2n₀ + 2p + k."""
    return 2 * sum(PUBLISHED[code]) + len(code.removeprefix("0."))


def solve_row(supplies, name, depth, package=None, **targets):
    def prepare():
        walker = package and supplies.walker(package)
        path, value = supplies.game(depth)
        return Comparison(
            Side(gamecheck("solve", path, "--json"), answers.solve),
            walker and Side([*walker, path], answers.walk),
            {"outcomes": [[value, -value]], "nodes": node_count(depth)},
        )

    work = f"`solve --json`, ternary of depth {depth} ({node_count(depth):,} nodes)"
    beside = f"{package} and a walk" if package else "the generator's value"
    return Row(name, work, beside, prepare, **targets)


def rules_row(supplies, name, game, open_spiel=None, **targets):
    def prepare():
        peer = [sys.executable, HERE / "peers" / "walk_rules.py", RULES, game]
        if open_spiel:
            python, _ = supplies.walker("open_spiel")
            peer = [python, HERE / "peers" / "walk_open_spiel_states.py", open_spiel]
        ours = Side(gamecheck("solve", f"{RULES}:{game}", "--json"), answers.solve_rules)
        return Comparison(ours, Side(list(map(str, peer)), answers.walk_states))

    beside = "OpenSpiel's game and a memoised walk" if open_spiel else "a bare memoised walk"
    return Row(f"rules.{name}", f"`solve --json`, the rules of {game}", beside, prepare, **targets)


def chomp_row(supplies, name, rows, columns, *, alone=False, **targets):
    def prepare():
        # The largest board of the growth series is past the default limit.
        limit = ["--limit", str(comb(rows + columns, rows))] if alone else []
        command = gamecheck("analyse", "chomp", f"{rows}x{columns}", *limit, "--json")
        ours = Side(command, answers.analyse)
        if alone:
            return Comparison(ours)
        read = partial(answers.chomp_c, rows=rows, columns=columns)
        return Comparison(ours, Side([supplies.baseline("chomp"), str(rows), str(columns)], read))

    work = f"`analyse chomp {rows}x{columns}` ({comb(rows + columns, rows):,} positions)"
    return Row(name, work, "" if alone else "chomp.c", prepare, **targets)


def period_side(code, max_heap=MAX_HEAP):
    command = gamecheck("period", f"octal:{code}", "--max-heap", str(max_heap), "--json")
    return Side(command, answers.period)


def period_row(name, code):
    preperiod, period = PUBLISHED[code]
    long = window(code) >= LONG_FROM_VALUES
    ours = replace(period_side(code), warm_up=period_side("0.16") if long else None)
    comparison = Comparison(
        ours, known={"status": "proved", "preperiod": preperiod, "period": period}
    )
    work = f"`period octal:{code}` ({window(code):,} values)"
    beside = f"published: preperiod {preperiod:,}, period {period:,}"
    return Row(name, work, beside, lambda: comparison, long=long)


def cut_off_row(name, code, values):
    ours = replace(period_side(code, values - 1), statuses=(3,))
    comparison = Comparison(ours, known={"status": "unknown"})
    work = f"`period octal:{code}`, cut off at {values:,} values"
    return Row(name, work, "too few for a period", lambda: comparison)


def octal_row(supplies, code):
    alone, last_heap = period_row("octal", code), window(code) - 1

    def prepare():
        command = [supplies.baseline("octal"), code.removeprefix("0."), str(last_heap)]
        published = alone.prepare()
        read = partial(answers.period_and_values, last_heap=last_heap)
        ours = replace(published.ours, read=read, warm_up=published.ours)
        return Comparison(ours, Side(command, answers.octal_c), published.known)

    beside = "octal.c, and the published period"
    return replace(alone, beside=beside, prepare=prepare, time_target=0.1, long=True)


def deep_row(targets, effort):
    located = [str(Path(t).resolve()) if t.endswith(".py") else t for t in targets]

    def side(effort, jobs):
        options = ["--effort", effort, "--jobs", str(jobs), "--fresh", "--out", "out"]
        return Side(gamecheck("check", *located, *options), answers.check, statuses=(0, 1, 3))

    ours = replace(side(effort, 2), warm_up=side("quick", 2))
    comparison = Comparison(ours, side(effort, 1), {"exit status": 0})
    claims = " ".join(targets) or "all claims"
    work = f"`check --effort {effort} --jobs 2` ({claims})"
    return Row("deep", work, "`--jobs 1`", lambda: comparison, time_target=1 / 1.7, long=True)


def start_row(name, arguments, read, known):
    imports = Side([sys.executable, "-c", HEAVY_IMPORTS])
    comparison = Comparison(Side(gamecheck(*arguments), read), imports, known)
    work = f"`gamecheck {' '.join(arguments)}`"
    return Row(name, work, f"`{HEAVY_IMPORTS}`", lambda: comparison, time_target=0.4)


def compared_rows(supplies, deep, *, small):
    both = {"time_target": 1.0, "memory_target": 1.0}
    codes = ("0.77", "0.137", "0.45") if small else ("0.56", "0.127", "0.376", "0.354")
    # The nim-sum is 7, and a winning move takes a heap h to h ⊕ 7.
    nim = {"outcome": "N", "winning moves": [[3, 6, 5], [4, 1, 5], [4, 6, 2]]}
    spiel_games = [
        ("tic-tac-toe", "tic_tac_toe", "tic_tac_toe"),
        ("connect-four", "connect_four", "connect_four(rows=4,columns=4)"),
    ]
    return [
        solve_row(supplies, "solve.open-spiel", 6 if small else 12, "open_spiel", **both),
        solve_row(supplies, "solve.pygambit", 5 if small else 10, "pygambit", time_target=0.1),
        rules_row(supplies, "race", "short_race" if small else "race", time_target=2),
        rules_row(supplies, "walk", "tic_tac_toe" if small else "connect_four", time_target=2),
        *(rules_row(supplies, *each) for each in spiel_games[: 1 if small else 2]),
        chomp_row(supplies, "chomp", *((6, 13) if small else (15, 16)), **both),
        octal_row(supplies, "0.156" if small else "0.16"),
        *(period_row(f"period.{code}", code) for code in codes),
        deep_row(deep or ["false.misere-xor"], "quick") if small else deep_row(deep, "deep"),
        start_row("start.help", ["--help"], answers.help_page, {"names the commands": True}),
        start_row("start.nim", ["analyse", "nim", "4,6,5", "--json"], answers.analyse, nim),
    ]


def growth_series(supplies, *, small):
    """For each kind of work, its sizes and rows at about a tenth, once and ten times the size."""
    depths = (3, 5, 7) if small else (10, 12, 14)
    boards = ((4, 5), (6, 7), (7, 9)) if small else ((12, 16), (15, 16), (15, 20))
    code, larger = ("0.45", "0.156") if small else ("0.16", "0.376")
    tenth = window(code) // 10
    return {
        "solve": [(node_count(d), solve_row(supplies, f"solve.{d}", d)) for d in depths],
        "chomp": [
            (comb(m + n, m), chomp_row(supplies, f"chomp.{m}x{n}", m, n, alone=True))
            for m, n in boards
        ],
        "period": [
            (tenth, cut_off_row("period.tenth", code, tenth)),
            *((window(c), period_row(f"period.{c}", c)) for c in (code, larger)),
        ],
    }
