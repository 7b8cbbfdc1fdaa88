"""Programs written against a release keep working, and what users stored keeps opening."""

import json
import re
import shutil

import api_page
import promises
import pytest
from support import DATA, ROOT, gamecheck

from gamecheck import library, read_game
from gamecheck.catalogue import select
from gamecheck.games import from_plain, induction_outcomes, to_plain
from gamecheck.logic.fingerprints import released_fingerprints

FIRST = DATA / "released" / "1"
RECORD_THEM = "if this is meant to last, run `python tools/promises.py`"


@pytest.mark.parametrize(
    ("facts", "starts"),
    [
        (promises.python_facts, ("gamecheck.", "result ")),
        (promises.command_facts, ("command ", "pytest ")),
        (promises.json_facts, ("json ",)),
    ],
    ids=["python", "commands", "json"],
)
def test_the_public_surface_is_the_recorded_one(facts, starts):
    promised = {fact for fact in promises.recorded() if fact.startswith(starts)}
    present = set(facts())
    assert sorted(promised - present) == [], "users rely on these"
    assert sorted(present - promised) == [], RECORD_THEM


def test_no_claim_id_is_lost():
    promised = {fact for fact in promises.recorded() if fact.startswith("claim ")}
    assert promised
    assert sorted(promised - set(promises.claim_facts())) == []


def test_a_restated_theorem_has_its_new_fingerprint_on_record():
    restated = [name for name in promises.new_fingerprints() if released_fingerprints(name)]
    assert restated == [], RECORD_THEM


def test_the_api_page_names_what_is_exported_and_what_results_have():
    assert api_page.page_text() == promises.API_PAGE, "run `python tools/api_page.py`"
    named = set(re.findall(r"^- `(?:class )?(\w+)", promises.API_PAGE, re.MULTILINE))
    assert [name for name, _ in promises.exports() if name.rpartition(".")[2] not in named] == []
    for _, kind, attributes in promises.result_attributes():
        assert set(attributes) <= promises.members(kind)


def test_the_docs_and_examples_import_only_public_names():
    public = {name for name, _ in promises.exports()}
    public |= {f"gamecheck.library.{name}" for name in dir(library)}
    for page in [*ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.py")]:
        text = page.read_text(encoding="utf-8")
        for module, names in re.findall(r"from (gamecheck[\w.]*) import ([\w, ]+)", text):
            assert {f"{module}.{name}" for name in names.split(", ")} <= public, page.name


@pytest.mark.parametrize("ending", ["efg", "yaml", "json"])
def test_a_stored_game_opens_whole(ending):
    game = read_game(FIRST / f"game.{ending}")
    assert (game.title, game.players) == ('Café "entry"', ("Zoë", "Bob"))
    assert to_plain(game)["tree"] == json.loads((FIRST / "game.json").read_bytes())["tree"]
    assert [tuple(map(str, each)) for each in induction_outcomes(game)] == [("7/6", "7/30")]


def test_stored_results_keep_their_keys_and_their_counterexamples_still_refute():
    results = json.loads((FIRST / "results.json").read_bytes())
    assert results["schema"] == 1
    assert {f"json check has {key}" for key in promises.key_paths(results)} <= promises.recorded()
    stored = {claim["id"]: claim["counterexample"] for claim in results["claims"]}
    tree, heaps = select(["false.nash-is-perfect", "false.misere-xor"])
    assert not tree(from_plain(stored[tree.id]["value"]))
    assert not heaps(tuple(stored[heaps.id]["value"]))


def test_a_stored_counterexample_is_still_remembered(tmp_path):
    shutil.copy(FIRST / "remembered" / "mine.py", tmp_path)
    shutil.copytree(FIRST / "remembered" / "folder", tmp_path / ".gamecheck")
    done = gamecheck("check", "mine.py", "--effort=quick", "--jobs=1", "--json", cwd=tmp_path)
    first = json.loads(done.stdout)["claims"][0]["evidence"][0]
    assert (first["method"], first["result"]) == ("remembered", "refuted")
