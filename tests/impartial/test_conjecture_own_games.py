"""A user's function goes into a proof only as what Python would do with it."""

import json
from dataclasses import replace
from itertools import product

import pytest
from support import ROOT
from typer.testing import CliRunner

from gamecheck.cli import app
from gamecheck.errors import InputError
from gamecheck.impartial.conjecture import check_conjecture, deciding, proofs, read_rules
from gamecheck.impartial.conjecture.game import Game
from gamecheck.impartial.conjecture.reading import Unreadable
from gamecheck.impartial.conjecture.report import Report, conjecture_text
from gamecheck.impartial.formulas.clock import Clock
from gamecheck.impartial.formulas.expressions import ListedMove
from gamecheck.impartial.formulas.parsing import parse_formula
from gamecheck.impartial.formulas.translation import translate
from gamecheck.impartial.games import parse_rules
from gamecheck.logic import constant, run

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
UNREADABLE = [
    ("return range(n)", "line 6: `range.n.` can have more than 100"),
    ("return [n - 1, n - 2]", "a move leaves -"),
    ("return [n + 1] if n == 10**15 else []", f"at n = {FAR} a move leaves {FAR + 1}"),
    ("return [n - 1] if isinstance(n, int) and n else []", "calls something other than"),
    ("return [n - 1] if n is 0 else []", "more than a proof can use"),
    ("return [0] if n and 1 // (n - 10**15) else []", f"divides by zero.* at n = {FAR}"),
    ("if n > 5: return [0] if 1 // (n - 9) else []\nreturn []", "divides by zero.* at n = 9"),
    ("return [0 for k in (1, 2) if 1 // (n - k) if n > k]", "divides by zero.* at n = 1"),
    ("ks = [1]\nif n > 10**6: ks = ks + range(4, 6)\nreturn []", "neither two numbers nor two"),
    ("return [] if n < 10**6 else {0} + {1}", "neither two numbers nor two lists"),
    ("return [] if n < 10**6 else [0] + AMOUNTS", "neither two numbers nor two lists"),
    ("ks = [0] if n < 10**6 else (0,)\nreturn ks + [] if n else []", "nor two lists"),
    ("if n > 10**6: unused = {(1, [2])}\nreturn []", "puts a collection in a set"),
    ("if n > 10**6: return (k async for k in [0])\nreturn []", "async for"),
    ("return [0] if n & (n // 2) else []", "needs every bit"),
    ("return [n - (1, 2)[n % 2]] if n > 1 else []", "more than a proof can use"),
    ("if n != 10**15: return []", "can end without `return`"),
    ("if n != 10**15: k = 1\nreturn [n - k] if n else []", "line 7: `k`"),
    ("k = 0\nfor j in AMOUNTS: k = j\nreturn [n - k] if n > 9 else []", "is changed in a loop"),
    ("for k in AMOUNTS:\n  if k <= n: return [n - k]\nreturn []", "line 7: `return"),
    ("one = []\nother = one\nif n: one.append(0)\nreturn other", "line 7: `one`"),
    ("one = []\nother = one\nif n: other.append(0)\nreturn one", "line 7: `other`"),
    ("k = 1\nfound = (n - k for _ in [0] if n > 5)\nk = 2\nreturn found", "line 7"),
    ("min = max\nreturn [min(0, n - 1)] if n else []", "line 6: `max`"),
    ("while False: pass\nreturn []", "line 6: `while"),
]


def rules_with(body, folder, header=HEADER):
    file = folder / "game.py"
    file.write_text(header + "".join(f"    {line}\n" for line in body.splitlines()), "utf-8")
    return f"{file}:options"


def read(rules, names="n"):
    return read_rules.read_rules(Game(parse_rules(rules), len(names)), names, Clock(600))


def options_in_logic(rules, position):
    moves = rules.listed_moves(list(map(constant, position)))
    return {tuple(map(run, to)) for is_open, to in moves if run(is_open)}


@pytest.mark.parametrize("body", READABLE, ids=range(len(READABLE)))
def test_the_moves_in_the_logic_are_pythons(body, tmp_path):
    game = read(rules_with(body, tmp_path))
    namespace = {}
    exec((tmp_path / "game.py").read_text("utf-8"), namespace)
    for n in [*range(13), *range(FAR - 2, FAR + 3)]:
        if body.startswith("(heap,)"):
            expected = set(namespace["options"]((n,)))
        else:
            expected = {(left,) for left in namespace["options"](n)}
        assert options_in_logic(game, (n,)) == expected, n


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("body", "cause"), UNREADABLE, ids=range(len(UNREADABLE)))
def test_what_could_be_misread_is_refused(body, cause, tmp_path):
    with pytest.raises(Unreadable, match=cause):
        read(rules_with(body, tmp_path))


def test_a_decorator_is_not_looked_through(tmp_path):
    header = "import functools\n\n\n@functools.cache\ndef options(n):\n"
    with pytest.raises(Unreadable, match="decorator"):
        read(rules_with("return []", tmp_path, header))


def test_a_game_on_two_heaps_is_read_and_proved(tmp_path):
    body = "a, b = n\nsteps = [(1, 0), (0, 1), (1, 1)]\n"
    body += "return [(a - x, b - y) for x, y in steps if x <= a and y <= b]"
    rules = rules_with(body, tmp_path)
    game = read(rules, "ab")
    for position in product(range(3), repeat=2):
        assert options_in_logic(game, position) == set(parse_rules(rules).options(position))
    assert check_conjecture(rules, "a % 2 == b % 2 == 0", time_limit=600).status == "proved"


@pytest.mark.parametrize(
    ("rules", "misere", "formula"),
    [(EXAMPLE, True, "n % 8 in (1, 3, 6)"), ("subtraction:1,2", True, "n % 3 == 1")],
    ids=["own", "subtraction"],
)
def test_a_formula_is_guessed_and_proved(rules, misere, formula):
    verdict = check_conjecture(rules, misere=misere, time_limit=600)
    assert (verdict.status, verdict.formula.text, verdict.guessed) == ("proved", formula, True)


def test_a_guess_is_refuted_where_the_rule_changes_far_out(tmp_path):
    rules = rules_with("return [n - 1, n - 2] if n > 10**15 else [n - 1] if n else []", tmp_path)
    found = check_conjecture(rules, time_limit=600).refutation
    assert (found.position, found.move, found.minimal) == ((FAR + 2,), (FAR,), True)


def test_where_nothing_can_be_guessed_a_formula_is_asked_for(tmp_path):
    with pytest.raises(InputError, match="give a FORMULA"):
        check_conjecture("nim")
    with pytest.raises(InputError, match=r"no period shows.*begin: 0, 1, 3, 7, 15"):
        check_conjecture(rules_with("return range((n + 1) // 2, n)", tmp_path), time_limit=600)


def test_an_unreadable_game_is_only_bounded_and_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr(deciding, "_MOVES_AT_LAST", 100)
    verdict = check_conjecture(rules_with("return range(n)", tmp_path), "n == 0", time_limit=600)
    assert (verdict.status, verdict.lemma) == ("bounded", None)
    assert "cannot go into a proof: line 6" in conjecture_text(Report(verdict, None))


def test_a_misreading_is_an_error_and_no_proof(monkeypatch):
    take_one = ListedMove(parse_formula("n > 0"), (parse_formula("n - 1"),))
    monkeypatch.setattr(read_rules, "read_moves", lambda *_, **__: (take_one,))
    verdict = check_conjecture(EXAMPLE, "n % 2 == 0", time_limit=600)
    assert (verdict.status, verdict.lemma) == ("error", None)


def test_the_kernel_itself_refuses_a_game_that_need_not_end():
    stay = ListedMove(parse_formula("n == 10**15 + 1"), (parse_formula("n"),))
    game, formula = read(EXAMPLE), translate(parse_formula("n % 8 in (0, 3, 5)"))
    endless = Game(replace(game, moves=(*game.moves, stay)), 1)
    assert proofs.prove(endless, formula, Clock(600)) is None


def test_a_colleague_verifies_the_certificates(tmp_path):
    pytest.importorskip("cvc5")

    def gamecheck(*arguments):
        done = CliRunner().invoke(app, [*arguments, "--time-limit", "600", "--json"])
        return done.exit_code, json.loads(done.stdout), done.stderr

    status, proved, _ = gamecheck("conjecture", EXAMPLE, "--certificates", str(tmp_path))
    assert (status, proved["formula"], len(proved["moves"])) == (0, "n % 8 in (0, 3, 5)", 4)
    status, verified, _ = gamecheck("verify", str(tmp_path))
    assert (status, verified["checked"]) == (0, proved["proof"]["steps"])
    status, _, notes = gamecheck("conjecture", EXAMPLE, "n == 0", "--certificates", str(tmp_path))
    assert (status, "of an earlier proof" in notes) == (1, True)
