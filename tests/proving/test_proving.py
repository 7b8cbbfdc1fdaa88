"""Five lines in, and out comes a proof that can be replayed and taught."""

import json
import re

import pytest
from support import ROOT, gamecheck

from gamecheck import check, library
from gamecheck.catalogue import catalogue
from gamecheck.checking.engines.proofs import FoundProof, lemmas_of
from gamecheck.checking.loading import claims_in
from gamecheck.logic import FormulaError, Int, datatype, define, lemma, run
from gamecheck.proving.prover import prove

EXERCISES = ROOT / "tools/benchmarks/exercises/first.py"
HELPED = """
from gamecheck import *
from gamecheck.logic import Int, lemma
from gamecheck.library import xor, nimsum_commutative

def triangle(n):
    return 0 if n <= 0 else n + triangle(n - 1)

def cubes(n):
    return 0 if n <= 0 else n * n * n + cubes(n - 1)

@claim(over=Integers(min=0))
def gauss(n):
    return 2 * triangle(n) == n * (n + 1)

@claim(over=Integers(min=0))
def nicomachus(n):
    return cubes(n) == triangle(n) * triangle(n)

@claim(over=Integers(min=0))
def unread(n):
    return len(str(n)) > 0
"""


def proofs_in(folder, target, *options):
    done = gamecheck(
        "check", target, "--method", "proof", "--json", "--jobs", 1, *options, cwd=folder
    )
    return {each["id"]: each for each in json.loads(done.stdout)["claims"]}


def test_exercises_are_proved_and_their_certificates_are_replayed(tmp_path):
    (tmp_path / "mine.py").write_text(EXERCISES.read_text())
    found = proofs_in(tmp_path, "mine.py", "--certificates", "proofs")
    assert [name for name, each in found.items() if each["status"] != "proved"] == [
        "best-for-both-is-reached"
    ]
    assert "outcome in Nim (definitions.nim-winner)" in found["two-heaps"]["evidence"][0]["detail"]
    replayed = json.loads(gamecheck("verify", "proofs", "--json", cwd=tmp_path).stdout)
    assert [each["confirmed"] for each in replayed["theorems"]] == [True] * 13


def test_show_tells_the_argument(tmp_path):
    text = " ".join(gamecheck("show", f"{EXERCISES}:even-total", cwd=tmp_path).stdout.split())
    for part in (
        "Lemma helper_1",
        "sum(numbers) mod 2",
        "Case the empty list",
        "the induction hypothesis",
        "definitions.nim-winner",
    ):
        assert part in text


def test_when_stuck_it_names_the_line_or_the_goal_and_takes_help(tmp_path):
    (tmp_path / "mine.py").write_text(HELPED)
    alone = {name: each["evidence"][0] for name, each in proofs_in(tmp_path, "mine.py").items()}
    assert alone["gauss"]["result"] == "proved"
    assert "mine.py, line 22: `str(n)` calls a function" in alone["unread"]["detail"]
    assert "cubes(n) = triangle(n) · triangle(n)" in alone["nicomachus"]["detail"]
    assert alone["nicomachus"]["declined"]
    (tmp_path / "mine.py").write_text(
        HELPED + "proved_by(nicomachus, gauss)\nproved_by(unread, gauss)\n"
    )
    helped = proofs_in(tmp_path, "mine.py")
    assert (helped["nicomachus"]["status"], helped["unread"]["status"]) == ("proved", "unknown")


def test_a_lemma_of_her_own_is_a_way_in(tmp_path):
    source = (
        "from gamecheck import *\nfrom gamecheck.library import bit_count, bit_length\n"
        "from gamecheck.logic import Int, lemma\nn = Int.variable('n')\n"
        "@lemma(then=bit_count(n) <= bit_length(n), induction_on=n)\n"
        "def few_ones(proof):\n"
        "    proof.qed(by=[bit_count.at(n), bit_length.at(n), proof.hypothesis().at(n=n // 2)])\n"
        "@claim(over=Integers(min=0))\ndef ones(k):\n"
        "    return (k * k).bit_count() <= (k * k).bit_length()\n"
        "proved_by(ones, few_ones)\n"
    )
    (tmp_path / "mine.py").write_text(source)
    assert (
        "few_ones"
        in gamecheck("show", "mine.py:ones", cwd=tmp_path)
        .stdout.partition("Proof of ones")[2]
        .partition("Witness")[0]
    )
    assert proofs_in(tmp_path, "mine.py")["ones"]["status"] == "proved"


def test_a_definition_may_be_plain_python():
    Pile = datatype("Pile", empty={}, on={"top": Int, "rest": "Pile"})

    @define(Pile, returns=Int, decreasing="pile")
    def tallest(pile):
        if pile.is_empty:
            return 0
        return max(pile.top, tallest(pile.rest))

    @define(Int, returns=Int, decreasing="n")
    def ones(n):
        return n % 2 + ones(n // 2) if n > 0 else 0

    pile = Pile.variable("pile")
    assert (run(tallest(Pile.on(2, Pile.on(7, Pile.empty)))), run(ones(255))) == (7, 8)
    assert lemma(then=tallest(pile) >= 0, induction_on=pile)(
        lambda p: p.qed(by=[tallest, p.hypothesis()])
    ).proof

    @define(Int, returns=Int)
    def halved(n):
        return n * 0.5 if n else 0

    with pytest.raises(FormulaError, match=r"`0\.5` is not exact"):
        run(halved(1))


def test_the_library_has_each_proved_theorem_under_its_id(tmp_path):
    assert library.bouton_theorem.name == "theorem"
    assert library.xor.name == "xor"
    with pytest.raises(AttributeError, match="bouton_theorem"):
        _ = library.bouton_theorm
    listed = json.loads(
        gamecheck(
            "list", "--mentions", "xor", "--mentions", "nim_sum", "--json", cwd=tmp_path
        ).stdout
    )
    assert listed["lemmas"]
    assert all(
        "xor(" in each["statement"] and hasattr(library, each["name"]) for each in listed["lemmas"]
    )
    assert gamecheck("list", "--mentions", "xro", cwd=tmp_path).returncode == 2


def test_built_in_claims_do_not_search():
    stated = claims_in("gamecheck.theorems.nimsum.claims")
    assert not any(isinstance(each, FoundProof) for claim in stated for each in claim.checks)


def test_every_theorem_that_can_be_read_follows_from_its_lemmas_as_the_docs_say():
    stated = [(each, lemmas_of(each)) for each in catalogue() if each.kind == "theorem"]
    tried = {
        each.id: prove(each.predicate, each.id, lemmas, 600) for each, lemmas in stated if lemmas
    }
    read = {id: found for id, found in tried.items() if "cannot be read" not in found.obstacle}
    assert all(found.lemma for found in read.values())
    page = (ROOT / "docs" / "trust.md").read_text("utf-8").partition("The reader can read these")[2]
    assert set(re.findall(r"`([\w.-]+)`", page.partition("\n\n")[0])) == set(read)


def test_a_proved_claim_gets_the_short_search_in_one_process_and_in_many(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from gamecheck import Integers, claim\n"
        "@claim(over=Integers(min=0))\ndef twice(n):\n    return 2 * n >= n\n"
    )
    (twice,) = claims_in(str(tmp_path / "mine.py"))
    short, here = (
        {x.method: x.finding.cases for x in check(twice, effort=effort).evidence}
        for effort in ("quick", "standard")
    )
    (shared,) = json.loads(gamecheck("check", "mine.py", "--json", cwd=tmp_path).stdout)["claims"]
    assert {each["method"]: each["cases"] for each in shared["evidence"]} == here
    assert here["search"] < 2 * short["search"]
