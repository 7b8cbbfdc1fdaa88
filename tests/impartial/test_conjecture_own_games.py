"""A user's function goes into a proof only as what Python would do with it."""

import json
from itertools import count, product

import pytest
from support import ROOT
from typer.testing import CliRunner

from gamecheck.cli import app
from gamecheck.errors import InputError
from gamecheck.impartial.conjecture import check_conjecture, deciding, formal, moves
from gamecheck.impartial.conjecture.game import Game
from gamecheck.impartial.conjecture.report import Report, conjecture_text
from gamecheck.impartial.formulas.parsing import heap_names
from gamecheck.impartial.games import parse_rules
from gamecheck.logic import StepFailed
from gamecheck.proving.clock import Clock
from gamecheck.proving.reading.values import Unreadable

EXAMPLE = f"{ROOT / 'examples' / 'my_game.py'}:options"
FAR = 10**15
HEADER = "AMOUNTS = {1, 3, 4}\nBACK = -2\n\n\ndef options(n):\n"

READABLE = [
    "return [n - k for k in AMOUNTS if k <= n]",
    "return (n - k for k in ({1, 4} if n & 1 else {1, 2}) if n - k >= 0)",
    "return range(max(0, n - 3), n)",
    "return [n - k for k in range(1, min(7, n) + 1, 2) if k not in AMOUNTS or n % 3]",
    "return [n // 2, n - 1] if n else []",
    "return [n - BACK**2] if n > 3 else []",
    "return ([n - 1] if n else []) + ([n - 5] if n > 10**15 else [])",
    "if n == 0: return []\nif n % 2 == 0: return [n - 2]\nif n % 2: return [n - 1]",
    "k = 1\nif n % 3 == 0: k = 2\nelif n > 9: k = k + 4\nreturn [n - k] if n >= k else []",
    "found = []\nfor k in (1, 2, 6):\n  left = n - k\n  if left >= 0: found.append(left)\n"
    "return found",
    "found = []\nif n > 4:\n  found.append(n - 5)\n  if n % 4 == 0: return found\n"
    "if n: found.append(n - 1)\nreturn found",
    "if n < 2: return\nyield n - 2\nyield from (n - k for k in AMOUNTS if k < n)",
    "if n > 0: return [n - k for k in (1, 2) if k <= n and 2 // n >= 0]\nreturn []",
    "if n == 0: return []\nk = 1 + 7 % n % 2\nreturn [n - k] if k <= n else []",
    "return [n - k for k in (1, 3) if k < n if 5 // (n - k) < 2] if n else []",
    "(heap,) = n\nreturn [(heap - 1,)] if n[0] else []",
]
OF_ANY_LENGTH = [
    "return range(n)",
    "return range(n - 1, -1, -2)",
    "return [n - k for k in range(2, n + 1, 3)]",
    "return sorted({n - k for k in range(1, n + 1) if k & (k - 1) == 0})",
    "return list(set(k // 2 for k in range(n)) | {j for j in range(n) if j % 3})",
    "return [k + j for k in range(n // 2) for j in range(-k, k)]",
    "return [n - (1, 2)[n % 2]] if n > 1 else []",
    "return [0] if n & (n // 2) or n & -n == 4 else []",
    "for k in range(n):\n  if k % 3 == 1: continue\n  yield k",
    "for k in (1, 2, 5):\n  if k > n: break\n  yield n - k",
    "for k in (1, 3):\n  if k <= n: return [n - k]\nreturn []",
    "one, two = list(), 0\nmore = []\nfor k in range(n):\n  more += [k] * (k % 2)\nreturn more",
    "found = []\nfor k in range(n):\n  if k % 2: found = found + [k, k - 1]\nreturn found",
    "found = set()\nk = 1\nwhile k <= n:\n  found.add(n - k)\n  k *= 2\nreturn found",
    "found = []\nk = 2\nwhile k < n:\n  found.extend([k, k - 1])\n  k += 3\nreturn found",
    "k = n - 1\nfound = []\nwhile k >= 0 and n - k < 9:\n  found.append(k)\n  k -= 2\nreturn found",
    "k, most = 1, n // 2\nwhile n - k >= 0 and k <= most:\n  yield n - k\n  k += 1",
    "return sorted(set(range(n)) - {n - 2, n - 3}) + list({0, 4} & set(range(n)))",
    "found = set(range(n + 1))\nfound.discard(n)\nreturn filter(lambda k: k % 3, found)",
    "for k in (j // 2 for j in range(n)):\n  yield k",
    "def down(k):\n  yield from range(k)\nreturn [2 * j for j in down(n // 2)]",
]
UNREADABLE = [
    ("return [n - 1, n - 2]", "a move leaves -"),
    ("return [n + 1] if n == 10**15 else [n - 1] if n else []", "no measure was found"),
    ("return [n - 1] if isinstance(n, int) and n else []", "asks for the type"),
    ("return [n - 1] if n is 0 else []", "asks for the identity"),
    ("return [0] if n and 1 // (n - 10**15) else []", f"may raise an error at n = {FAR}"),
    ("if n > 5: return [0] if 1 // (n - 9) else []\nreturn []", "error at n = 9"),
    ("return [0 for k in (1, 2) if 1 // (n - k) if n > k]", "error at n = [12]"),
    ("return [0 for k in range(n) if 1 // (k - 10**15)]", "may raise an error"),
    ("ks = [1]\nif n > 10**6: ks = ks + range(4, 6)\nreturn []", "no operation on sequences"),
    ("return [] if n < 10**6 else {0} + {1}", "no operation on sequences"),
    ("return [] if n < 10**6 else [0] + AMOUNTS", "no operation on sequences"),
    ("ks = [0] if n < 10**6 else (0,)\nreturn ks + [] if n else []", "different kinds"),
    ("if n > 10**6: unused = {(1, [2])}\nreturn []", "may have no hash"),
    ("if n > 10**6: return (k async for k in [0])\nreturn []", "is asynchronous"),
    ("if n != 10**15: return []", f"may raise an error at n = {FAR}"),
    ("if n != 10**15: k = 1\nreturn [n - k] if n else []", "line 7: `k`"),
    ("k = 0\nfor j in AMOUNTS: k = j\nreturn [n - k] if n > 9 else []", "line 7"),
    ("for k in AMOUNTS:\n  if k <= n: return [n - k]\nreturn []", "line 6"),
    ("return [n - list({1, 2})[0]] if n > 5 else []", "order of a set"),
    ("return [n - len({1, n % 2})] if n > 5 else []", "which of its items are equal"),
    ("one = []\nother = one\nif n: one.append(0)\nreturn other", "line 8.*another name"),
    ("one = []\nother = one\nif n: other.append(0)\nreturn one", "line 8.*another name"),
    ("one = []\nboth = [one]\nif n: one.append(0)\nreturn both[0]", "line 8.*another name"),
    (
        "one = []\nfor k in range(n):\n  if not one: one.append(k)\nreturn one",
        "is read in the loop",
    ),
    (
        "one, k = [], 0\ntwo = []\nfor j in range(n):\n  k += 1\n  two.append(j - k)\nreturn two",
        "`k`",
    ),
    ("for k in range(n):\n  if k == 10**6: break\n  yield k", "may have no value"),
    ("k = 1\nfound = (n - k for _ in [0] if n > 5)\nk = 2\nreturn found", "line 7"),
    ("min = max\nreturn [min(0, n - 1)] if n else []\nmax = 1", "line 6: `max`"),
    ("one = [0] * min(n, 1)\none.extend(k + 1 for k in one if k < n - 9)\nreturn one", "line 7"),
    ("one = AMOUNTS | {1}\nif n > 10**6: one.add(1)\nreturn []", "line 7"),
    ("one = [n - 1]\nfor one[0] in range(9, n): pass\nreturn one[:n]", "as its loop's name"),
    ("return [0] * (len(range(n)) > 0)", f"may raise an error at n = {2**63}"),
    (
        "def less(k: Missing): return k - 1\nreturn [less(n)] if n else []",
        "`Missing` is not defined",
    ),
    ("return sorted([0], reverse=None) if n else []", "is no number"),
    ("return [0] if 0 < n < 100**4000 else []", "too large"),
    (
        "return [0] if 0 < n < (1 << 4096) * (1 << 4096) * (1 << 4096) * (1 << 4096) else []",
        "digits",
    ),
    ("k = 0\nwhile k != n:\n  yield k\n  k += 2", "more than limits"),
    ("k = 0\nwhile k > -n:\n  yield k\n  k += 1", "more than limits"),
    ("j = 1\nfor k in (n - j for _ in range(2)):\n  j += 1\n  yield max(k, 0)", "loop may change"),
    ("return [(n - 1,)] if n else []", "not a number"),
]


def rules_with(body, folder, header=HEADER):
    file = folder / "game.py"
    file.write_text(header + "".join(f"    {line}\n" for line in body.splitlines()), "utf-8")
    return f"{file}:options"


def read(rules, heaps=1):
    return formal.FormalGame(Game(parse_rules(rules), heap_names(heaps)), Clock(600))


@pytest.mark.parametrize("body", READABLE + OF_ANY_LENGTH, ids=count())
def test_the_moves_in_the_logic_are_pythons(body, tmp_path):
    game = Game(parse_rules(rules_with(body, tmp_path)), ("n",))
    listed, namespace = moves.MoveList(game, Clock(600)), {}
    exec((tmp_path / "game.py").read_text("utf-8"), namespace)
    for n in [*range(20), *(range(FAR - 2, FAR + 3) if body in READABLE else ())]:
        if body.startswith("(heap,)"):
            expected = set(namespace["options"]((n,)))
        else:
            expected = {(left,) for left in namespace["options"](n)}
        assert set(listed.options((n,))) == expected, n


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("body", "cause"), UNREADABLE, ids=range(len(UNREADABLE)))
def test_what_could_be_misread_is_refused(body, cause, tmp_path):
    with pytest.raises(Unreadable, match=cause):
        read(rules_with(body, tmp_path))


def test_a_cached_generator_is_refused_as_it_is_used_up(tmp_path):
    header = "from functools import cache\n@cache\ndef takes(n):\n    yield 1\ndef options(n):\n"
    with pytest.raises(Unreadable, match="caches an iterator"):
        read(rules_with("return [n - k for k in takes(n) if k <= n]", tmp_path, header))


def test_no_loops_item_is_taken_for_a_heap(tmp_path):
    rules = rules_with("return [(*n[:10], left) for left in range(n[10])]", tmp_path)
    assert check_conjecture(rules, "k == 0", heaps=11, time_limit=600).status == "proved"


@pytest.mark.parametrize(("heap", "seconds"), [(2, 10), (300, 3)])
def test_a_function_that_never_returns_is_named(heap, seconds, tmp_path, monkeypatch):
    monkeypatch.setattr("gamecheck.impartial.conjecture.game.SECONDS_FOR_A_SMALL_POSITION", 0.2)
    monkeypatch.setattr("gamecheck.impartial.conjecture.deciding._SECONDS_OF_GRACE", 0)
    rules = rules_with(f"while n == {heap}: pass\nreturn []", tmp_path)
    with pytest.raises(InputError, match=rf"options\({heap}\) did not return"):
        check_conjecture(rules, "n >= 0", time_limit=seconds)


def test_a_decorator_is_not_looked_through(tmp_path):
    header = "def only(function):\n    return lambda *n: []\n\n\n@only\ndef options(n):\n"
    with pytest.raises(Unreadable, match="more than plain parameters"):
        read(rules_with("return range(n)", tmp_path, header))


@pytest.mark.parametrize(
    "body",
    [
        "a, b = n\nsteps = [(1, 0), (0, 1), (1, 1)]\n"
        "return [(a - x, b - y) for x, y in steps if x <= a and y <= b]",
        "for step in product((0, 1), repeat=2):\n  after = list(n)\n"
        "  for i in (0, 1): after[i] -= step[i]\n"
        "  if any(step) and min(after) >= 0: yield after",
    ],
    ids=count(),
)
def test_a_game_on_two_heaps_is_read_and_proved(body, tmp_path):
    rules = rules_with(body, tmp_path, "from itertools import product\n" + HEADER)
    game = read(rules, 2)
    for position in product(range(3), repeat=2):
        assert set(game.list.options(position)) == set(parse_rules(rules).options(position))
    assert check_conjecture(rules, "a % 2 == b % 2 == 0", time_limit=600).status == "proved"


@pytest.mark.parametrize(
    ("rules", "misere", "formula"),
    [(EXAMPLE, True, "n % 8 in (1, 3, 6)"), ("subtraction:1,2", True, "n % 3 == 1")],
    ids=["own", "subtraction"],
)
def test_a_formula_is_guessed_and_proved(rules, misere, formula):
    verdict = check_conjecture(rules, misere=misere, time_limit=600)
    assert (verdict.status, verdict.formula.text, verdict.guessed) == ("proved", formula, True)


def test_a_rule_that_changes_far_out_refutes_a_formula_and_spoils_a_guess(tmp_path, monkeypatch):
    rules = rules_with("return [n - 1, n - 2] if n > 10**15 else [n - 1] if n else []", tmp_path)
    found = check_conjecture(rules, "n % 2 == 0", time_limit=600).refutation
    assert (found.position, found.move, found.minimal) == ((FAR + 2,), (FAR,), True)
    monkeypatch.setattr("gamecheck.impartial.conjecture.discovery.MOST_POSITIONS", 500)
    guess = check_conjecture(rules, time_limit=600)
    assert (guess.status, guess.formula) == ("unknown", None)
    assert "`n % 2 == 0` fitted the smallest" in conjecture_text(Report(guess, None))


def test_an_unreadable_game_is_only_bounded_and_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr(deciding, "_MOVES_AT_LAST", 100)
    rules = rules_with("return range(int(n / 1))", tmp_path)
    for formula in ("n == 0", None):
        verdict = check_conjecture(rules, formula, time_limit=600)
        assert (verdict.status, verdict.lemma, verdict.formula.text) == ("bounded", None, "n == 0")
        assert "cannot go into a proof: game.py, line 6" in conjecture_text(Report(verdict, None))


def test_a_misreading_is_an_error_and_no_proof(monkeypatch):
    def take_one(n):
        return [n - 1] if n else []

    rightly = moves.read_moves
    monkeypatch.setattr(
        moves, "read_moves", lambda _, *rest, **more: rightly(take_one, *rest, **more)
    )
    verdict = check_conjecture(EXAMPLE, "n % 2 == 0", time_limit=600)
    assert (verdict.status, verdict.lemma) == ("error", None)


def test_the_kernel_itself_refuses_a_game_that_need_not_end(tmp_path, monkeypatch):
    rules = rules_with("return [n] if n == 10**15 else [n - 1] if n else []", tmp_path)
    ending = read(EXAMPLE)
    monkeypatch.setattr(formal, "measure_for", lambda *_: (ending.rank, ending._lowers))
    with pytest.raises(StepFailed, match="lowers_the_measure"):
        _ = read(rules).play.is_n.laws


def test_a_colleague_verifies_the_certificates(tmp_path):
    pytest.importorskip("cvc5")

    def gamecheck(*arguments):
        done = CliRunner().invoke(app, [*arguments, "--time-limit", "600", "--json"])
        return done.exit_code, json.loads(done.stdout), done.stderr

    status, proved, _ = gamecheck("conjecture", EXAMPLE, "--certificates", str(tmp_path))
    assert (status, proved["formula"], len(proved["moves"])) == (0, "n % 8 in (0, 3, 5)", 2)
    status, verified, _ = gamecheck("verify", str(tmp_path))
    assert (status, verified["checked"]) == (0, proved["proof"]["steps"])
    status, _, notes = gamecheck("conjecture", EXAMPLE, "n == 0", "--certificates", str(tmp_path))
    assert (status, "of an earlier proof" in notes) == (1, True)
