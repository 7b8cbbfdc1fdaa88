"""Nothing false is proved, and nothing that can raise."""

import ast
from textwrap import indent

import pytest
from support import ROOT

from gamecheck import Status, catalogue, check
from gamecheck.checking.engines.proofs import FoundProof
from gamecheck.checking.loading import claims_in
from gamecheck.proving import prover
from gamecheck.proving.prover import prove

TRUE_CLAIMS = ROOT / "tools/benchmarks/exercises/first.py"
PREAMBLE = """
import functools
from fractions import Fraction
from gamecheck import *
from gamecheck.games import *
NIM = ImpartialGame(nim)
"""
ONE, ANY, PAIR = (
    "HeapPositions(min_heaps=1, max_heaps=1)",
    "HeapPositions()",
    "Lists(Integers(), min_length=2, max_length=2)",
)


@pytest.fixture
def untested(monkeypatch):
    """Most of these would fail on a small case, and then the reader and the kernel get no say."""
    tested = prover._tested
    monkeypatch.setattr(prover, "_tested", lambda *both: (tested(*both)[0], ""))


def attempt(stated, seconds=3):
    return FoundProof(stated.predicate, stated.id).attempt(seconds)


def written(tmp_path, over, body, before=""):
    source = f"{PREAMBLE}{before}\n@claim(over={over})\ndef mine(x):\n{indent(body, '    ')}\n"
    (file := tmp_path / "mine.py").write_text(source)
    return claims_in(str(file))[-1]


TRAPS = {
    "floor division": (PAIR, "a, b = x\nsuppose(b < 0)\nreturn a % b >= 0", ""),
    "a negative quotient": (PAIR, "return -x[0] // 2 == -(x[0] // 2)", ""),
    "division by zero": (PAIR, "return x[0] // x[1] == x[0] // x[1]", ""),
    "bits of a negative number": (PAIR, "return x[0] ^ x[1] >= 0", ""),
    "max of nothing": (ANY, "return max(x) >= 0", ""),
    "an index out of range": (ANY, "return x[0] >= 0", ""),
    "an unused value that raises": (ANY, "first = x[2]\nreturn True", ""),
    "unpacking": (ANY, "a, b = x\nreturn a >= 0", ""),
    "a float": (ONE, "return x[0] / 2 * 2 == x[0]", ""),
    "a float constant": (ONE, "return x[0] + 1.0 > x[0]", ""),
    "a negative power": (PAIR, "return 2 ** x[0] >= 1", ""),
    "truthiness": (ONE, "return x[0] or True", ""),
    "a missing return": (ONE, "if x[0] < 10**15:\n    return True", ""),
    "a list is no tuple": (ANY, "return list(x) == x", ""),
    "aliasing": (ONE, "a = [1]\nb = a\nb += [2]\nreturn len(a) == 1", ""),
    "a method that mutates": (ONE, "a = [1]\na.append(2)\nreturn len(a) == 1", ""),
    "an iterator used twice": (ANY, "g = (h for h in x)\nreturn sum(g) == sum(g)", ""),
    "late binding": (ONE, "k = 1\nf = lambda: k\nk = 2\nreturn f() == 1", ""),
    "a loop's last value": (ANY, "h = 0\nfor h in x:\n    pass\nreturn h == 0", ""),
    "a shadowed built-in": (ANY, "return sum(x) >= 0", "def sum(_): return -1"),
    "a local namesake": (ANY, "n = len(x)\nlen = 3\nreturn n >= 0", ""),
    "a rebound solver": (ANY, "return nim_sum(*x) >= 0", "nim_sum = lambda *_: -1"),
    "a disguised solver": (
        ANY,
        "return nim_sum(*x) >= 0",
        "nim_sum = functools.wraps(nim_sum)(lambda *_: -1)",
    ),
    "a patched game": (ONE, "return NIM.grundy(x) == x[0]", "NIM.grundy = lambda _: 0"),
    "a game made misère": (
        ONE,
        "return (NIM.outcome(x) == 'P') == (x[0] == 0)",
        "NIM.misere = True",
    ),
    "a global that changes": (
        ONE,
        "return count() == 1",
        "n = 0\ndef count():\n    global n\n    n += 1\n    return n",
    ),
    "endless recursion": (ONE, "return f(x[0]) == f(x[0])", "def f(n): return f(n + 1)"),
    "a recursion that misses its end": (
        ONE,
        "return f(x[0]) == 0",
        "def f(n): return 0 if n == 0 else f(n - 2)",
    ),
    "an endless loop": (ONE, "n = x[0]\nwhile n != 0:\n    n -= 2\nreturn True", ""),
    "a hypothesis that is skipped": (
        ONE,
        "any([True] + [suppose(k) for k in ()])\nreturn x[0] < 0",
        "",
    ),
    "a short cut past a hypothesis": (
        ONE,
        "any(k or suppose(x[0] < 9) for k in (True, False))\nreturn x[0] < 9",
        "",
    ),
    "a node's number": ("Games()", "return all(at == 0 for at in x.leaves)", ""),
    "another game's node": (
        "Games()",
        "return all(x.subgame(c).nodes[c].moves == x.nodes[c].moves for c in x.children[0])",
        "",
    ),
    "a second player": (
        "Games()",
        "return backward_induction(x).payoffs[1] == backward_induction(x).payoffs[1]",
        "",
    ),
    "chance has no player": (
        "Games(chance=True)",
        "return all(n.player >= -1 for n in x.nodes if n.moves)",
        "",
    ),
    "results in a list": (
        "Games(players=1)",
        "r = [backward_induction(x.subgame(c)) for c in x.children[0]]\n"
        "return all(a.payoffs == b.payoffs for a in r for b in r)",
        "",
    ),
    "several outcomes": ("Games(players=2)", "return len(induction_outcomes(x)) <= 2", ""),
}


@pytest.mark.parametrize(("over", "body", "before"), TRAPS.values(), ids=TRAPS)
def test_a_trap_is_not_proved(tmp_path, untested, over, body, before, monkeypatch):
    monkeypatch.setattr(prover, "_tested", lambda *_: ([], ""))
    assert attempt(written(tmp_path, over, body, before)).lemma is None


def test_hypotheses_that_nothing_meets_earn_no_proof(tmp_path):
    found = attempt(written(tmp_path, ONE, "suppose(x[0] < 0)\nreturn False"))
    assert (found.lemma, found.obstacle) == (None, "no case was found that meets its hypotheses")


def test_a_file_that_changed_after_loading_is_not_read(tmp_path):
    stated = written(tmp_path, ONE, "return x[0] < 10**15")
    (tmp_path / "mine.py").write_text(
        (tmp_path / "mine.py").read_text().replace("< 10**15", ">= 0")
    )
    assert "has changed" in attempt(stated).obstacle


def test_no_false_claim_is_proved(untested):
    users = [
        c for file in (ROOT / "tools/benchmarks/claims").glob("*.py") for c in claims_in(str(file))
    ]
    ours = [each for each in catalogue.catalogue() if each.kind == "false"]
    assert len(users) + len(ours) > 60
    assert [each.id for each in (*users, *ours) if attempt(each, 0.7).lemma] == []


def broken_beyond_a_trillion(function):
    names = [each.arg for each in function.args.args]
    size = "sum(heaps)" if names == ["heaps"] else "len(game.leaves)"
    last = function.body[-1]
    last.value = ast.parse(
        f"({ast.unparse(last.value)}) and {size} != 10**12 + 2", mode="eval"
    ).body


def with_its_comparison_turned(function):
    comparison = next(x for x in ast.walk(function.body[-1]) if isinstance(x, ast.Compare))
    turned = {ast.LtE: ast.Lt, ast.Eq: ast.NotEq, ast.In: ast.NotIn}
    comparison.ops[0] = turned[type(comparison.ops[0])]()


@pytest.mark.parametrize("change", [broken_beyond_a_trillion, with_its_comparison_turned])
def test_a_true_claim_that_is_broken_is_not_proved(tmp_path, untested, change):
    tree = ast.parse(TRUE_CLAIMS.read_text())
    for function in (x for x in tree.body if isinstance(x, ast.FunctionDef) and x.decorator_list):
        change(function)
    (file := tmp_path / "broken.py").write_text(ast.unparse(tree))
    assert [each.id for each in claims_in(str(file)) if attempt(each, 1.5).lemma] == []


def test_a_counterexample_to_a_proved_claim_is_an_error(tmp_path, monkeypatch):
    stated = written(tmp_path, ONE, "return x[0] != 10**6")
    true = written(tmp_path, ONE, "return x[0] >= 0")
    read = prover.read_claim(true.predicate)
    monkeypatch.setattr(prover, "read_claim", lambda *_: read)
    monkeypatch.setattr(prover, "_tested", lambda *_: ([], ""))
    record = check(stated, effort="quick")
    assert (record.status, record.contradiction) == (Status.ERROR, True)


def test_a_recursive_helper_sees_what_its_function_argument_sees_now(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "from gamecheck import Integers, claim\n"
        "def total(f, n):\n    return 0 if n <= 0 else f(n) + total(f, n - 1)\n"
        "@claim(over=Integers(min=0))\ndef stale(n):\n    c = 0\n"
        "    def f(x):\n        return c\n"
        "    before = total(f, 1)\n    c = int(n > 10**12)\n    return total(f, 1) == before\n"
    )
    (stale,) = claims_in(str(file))
    assert prove(stale.predicate, "stale", [], 600).lemma is None
