"""A status is earned by the code as it is now, and by nothing else."""

import importlib
import json
import shlex
import shutil
import sys
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import pytest
from gamecheck.theorems.nimsum import proofs as nimsum
from support import findings, gamecheck

from gamecheck import (
    Games,
    HeapPositions,
    InputError,
    analyse,
    check,
    check_conjecture,
    claim,
    proved_by,
)
from gamecheck.checking.settings import Effort, Settings
from gamecheck.logic import (
    TRUE,
    And,
    Bool,
    Exists,
    Int,
    Real,
    abstract_sort,
    datatype,
    define,
    lemma,
)
from gamecheck.logic.printing import Printer
from gamecheck.reporting.proofs import proof_data

n = Int.variable("n")
PREAMBLE = """from gamecheck import *
from gamecheck.logic import *
n, m = Int.variables("n m")
"""


def false_beyond_any_search():
    one_heap = HeapPositions(min_heaps=1, max_heaps=1)
    return claim("small", over=one_heap)(lambda h: len(str(h[0])) < 1000)


def stated(formula):
    return lemma(then=formula, name="stated")(lambda proof: None)


def checked(source, folder, *options):
    (folder / "mine.py").write_text(PREAMBLE + source)
    return gamecheck("check", "mine.py", "--effort=quick", "--jobs=1", *options, cwd=folder)


@pytest.mark.parametrize("is_ours", [False, True])
def test_a_true_lemma_earns_a_users_claim_nothing(is_ours):
    proved_by(
        small := false_beyond_any_search(), nimsum.associative if is_ours else stated(n + 0 == n)
    )
    record = check(small, effort="quick")
    assert (record.status, record.has_kernel_proof) == ("bounded", False)
    assert "not raised" in findings(record)["proof"].detail


def test_a_false_lemma_still_fails_the_claim_that_cites_it():
    proved_by(small := false_beyond_any_search(), stated(n < 10**9))
    assert check(small, effort="quick").status == "error"


@pytest.mark.parametrize(
    ("lemmas", "named", "cause"),
    [
        ((), {}, "names no lemma"),
        ((), {"lemma": "a part"}, "names no lemma"),
        ((), {"lemma": nimsum.associative}, "leave out `lemma=`"),
        ((n == n,), {}, "marked @lemma"),
        (([],), {}, "marked @lemma"),
    ],
)
def test_proved_by_needs_a_lemma(lemmas, named, cause):
    with pytest.raises(InputError, match=cause):
        proved_by(false_beyond_any_search(), *lemmas, **named)


def test_a_cited_lemma_is_reported_and_certified_under_its_own_name(tmp_path):
    source = (
        "@lemma(then=n + 0 == n)\ndef small(proof): pass\n"
        "the_claim = claim('small', over=HeapPositions())(lambda h: len(str(h)) < 10**6)\n"
        "proved_by(the_claim, small)\n"
    )
    done = checked(source, tmp_path, "--certificates=proofs")
    assert done.stdout.count("status is not raised") == 1
    claims = json.loads((tmp_path / "reports/partial/results.json").read_bytes())["claims"]
    assert {c["id"]: c["status"] for c in claims} == {"small": "bounded", "small.lemma": "proved"}
    manifest = json.loads((tmp_path / "proofs/manifest.json").read_bytes())
    assert [theorem["id"] for theorem in manifest["theorems"]] == ["mine.py:small.lemma"]
    shown = gamecheck("show", "mine.py", cwd=tmp_path).stdout
    assert "status is not raised" in shown
    assert "n + 0 = n" in shown


@pytest.mark.parametrize(
    ("edited", "rule"),
    [
        ("game.py", "def options(n): return [n - k for k in AMOUNTS if k <= n]"),
        ("amounts.py", "from amounts import AMOUNTS\n"),
        ("rules/amounts.py", "from rules.amounts import AMOUNTS\n"),
    ],
)
def test_an_edited_file_is_read_again(edited, rule, tmp_path):
    options = "\ndef options(n):\n    return [n - k for k in AMOUNTS if k <= n]\n"
    game, answers = f"{tmp_path / 'game.py'}:options", []
    (tmp_path / "rules").mkdir()
    (tmp_path / "game.py").write_text(rule + options)
    for amounts in ("(1, 2)", "(1, 3)"):
        (tmp_path / edited).write_text(f"AMOUNTS = {amounts}" + options * (edited == "game.py"))
        answers.append((check_conjecture(game, "n % 3 == 0").status, analyse(game, "3").outcome))
    assert answers == [("proved", "P"), ("refuted", "N")]


def test_each_folder_has_its_own_neighbours_even_if_they_are_imported_late(tmp_path):
    outcomes = []
    for folder, take in [("a", 2), ("b", 3), ("a", 3)]:
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "take.py").write_text(f"K = {take}")
        (tmp_path / folder / "game.py").write_text(
            "def options(n):\n    from take import K\n    return [n - K] * (n >= K)"
        )
        outcomes.append(analyse(f"{tmp_path / folder / 'game.py'}:options", "2").outcome)
    assert outcomes == ["N", "P", "P"]


def test_a_neighbour_that_the_user_imported_is_read_again_and_stays_hers(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "her_amount.py").write_text("K = 2")
    hers = importlib.import_module("her_amount")
    (tmp_path / "her_amount.py").write_text("K = 3")
    (tmp_path / "game.py").write_text(
        "from her_amount import K\ndef options(n): return [n - K] * (n >= K)"
    )
    assert analyse(f"{tmp_path / 'game.py'}:options", "2").outcome == "P"
    assert sys.modules.pop("her_amount") is hers


class Near(int):
    def __eq__(self, other):
        return abs(other - 1234) < 1

    __hash__ = int.__hash__


@pytest.mark.parametrize(
    "is_it",
    [
        lambda x: x == 1234 + 0j,
        lambda x: complex(1234) == x,
        lambda x: x == Decimal(1234),
        lambda x: x == Near(5000),
        lambda x: type(x) is Fraction and x == 1234,
    ],
)
def test_all_real_payoffs_are_never_claimed_past_what_can_be_followed(is_it):
    def never(game):
        return not any(is_it(x) for leaf in game.leaves.values() for x in leaf)

    domain = Games(players=1, up_to=1, symbolic_up_to=1)
    found = findings(check(claim(over=domain, samples=1)(never), effort="quick"))["symbolic"]
    assert found.declined or found.result == "refuted"
    assert "type" not in globals()


def test_different_statements_print_differently():
    ten = define(returns=Int, name="c")(lambda: 10)
    c, real_n, truth = Int.variable("c"), Real.variable("n"), Bool.variable("true")
    pair = datatype("Pair", pair={"a": Int, "is_pair": Bool}).variable("p")
    fake = abstract_sort("Int").variable("n")
    formulas = [
        *(c == ten(), c == c, ten() == ten()),
        *(n == real_n, n == n, fake == fake, And(n < real_n), And(real_n < n)),
        *(And(truth, TRUE), And(TRUE, truth)),
        *(pair.a == Int.variable("p.a"), Int.variable("p.a") == pair.a),
    ]
    texts = [Printer([each.term]).closed(each.term) for each in formulas]
    assert [pair for pair in combinations(texts, 2) if pair[0] == pair[1]] == []

    even = define(Int, returns=Bool, name="even")(lambda n: Exists(c, n == c + c))
    shifted = define(Int, returns=Bool, name="shifted")(lambda n: Exists(c, n == c + ten()))
    parameter = define(Int, returns=Int, name="more")(lambda c: c + ten())
    both = And(even(n), shifted(n), parameter(n) > 0)
    assert sorted(proof_data([stated(both == both)])["definitions"]) == [
        "c := 10",
        "even(n: Int) := ∃ c: Int. n = c + c",
        "more(c′: Int) := c′ + c",
        "shifted(n: Int) := ∃ c′: Int. n = c′ + c",
    ]


def test_namesakes_on_one_page_are_told_apart():
    one, two = define(returns=Int, name="k")(lambda: 1), define(returns=Int, name="k")(lambda: 2)

    @lemma(then=one() == one())
    def named(proof):
        proof.step("both", proof.let("n", n + 1) > n)

    data = proof_data([named, stated(two() == two())])
    assert data["theorems"][0]["statement"] != data["theorems"][1]["statement"]
    assert data["theorems"][0]["steps"][1]["formula"] == "n < n′"


@pytest.mark.parametrize(
    "mistake",
    [
        "@define(Int, returns=Int)\ndef f(k): return k + m",
        "@define(Int, returns=Int)\ndef f(k): k + 1",
        "@define(Int, returns=Int)\ndef f(k): return f(k - 1)",
        "@define(Int, returns=Int)\ndef f(k): return k > 0",
    ],
)
def test_a_fault_in_a_definition_is_placed_there(mistake, tmp_path):
    done = checked(mistake + "\n@lemma(then=f(n) == n)\ndef same(proof): pass", tmp_path)
    assert "(mine.py, line 4)" in done.stdout
    assert "user1" not in done.stdout


def test_a_failed_step_is_explained_once(tmp_path):
    source = "@lemma(then=n + 1 > n)\ndef base(proof): proof.step('too bold', n > 5)\n"
    for k in (2, 3):
        source += f"@lemma(then=n + {k} > n)\ndef on_{k}(proof): proof.qed(by=base)\n"
    text = checked(source, tmp_path).stdout
    assert (text.count("too bold"), text.count("countermodel")) == (1, 1)
    assert text.count("it rests on what fails in base") == 2


RARE = """
@claim(over=HeapPositions(min_heaps=1, up_to=1, sampled_size=10**6), samples=100)
def rare(heaps):
    print(heaps, file=open("seen", "a"))
    return True
"""


def test_a_seed_gives_the_same_samples_whatever_else_is_loaded(tmp_path):
    seen = []
    for constants in ("", "LUCKY = [31415, 271828, 500]"):
        (tmp_path / "other.py").write_text(constants)
        checked("import other" + RARE, tmp_path, "--method=hypothesis", "--fresh")
        seen.append((tmp_path / "seen").read_text())
        (tmp_path / "seen").unlink()
    assert seen[0] == seen[1]
    assert max(map(len, seen[0].replace(",", " ").split())) >= 6


def test_the_printed_line_finds_a_remembered_counterexample_without_the_memory(tmp_path):
    domain = HeapPositions(min_heaps=1, max_heaps=1, up_to=1, sampled_size=99)

    def samples(seed):
        seen = set()
        noting = claim(over=domain, samples=5, steps=1)(lambda heaps: not seen.add(repr(heaps)))
        (sampling,) = (each for each in noting.checks if each.method == "hypothesis")
        sampling.run(Settings(Effort.QUICK, seed))
        return seen

    rare = max(samples(7) - samples(0))
    source = f"claim('rare', over={domain}, samples=5, steps=1)(lambda h: repr(h) != {rare!r})"
    assert checked(source, tmp_path).returncode == 0
    assert checked(source, tmp_path, "--seed=7").returncode == 1
    line = checked(source, tmp_path).stdout.partition("Reproduce with: gamecheck")[2].split("\n")[0]
    shutil.rmtree(tmp_path / ".gamecheck")
    assert gamecheck(*shlex.split(line), cwd=tmp_path).returncode == 1
